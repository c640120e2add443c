"""Runs the application until it is told to stop."""

import asyncio
import ipaddress
import logging
import os
import socket
import sys
import threading

import uvicorn

from newstext import Problem
from timelines.service import Service
from timelines.settings import Settings
from timelines.web.app import create_app

GRACE_SECONDS = 2
# A read gives up the interpreter at each step of a query, and a thread that is parsing or
# extracting then keeps it for this long. Python's usual 5 ms add up to a slow answer.
SWITCH_SECONDS = 0.0002

log = logging.getLogger(__name__)


def serve(service: Service, stop: threading.Event) -> None:
    """Serve in the calling thread, which need not be the main one."""
    settings = service.settings
    with _listen(settings) as listener:
        config = uvicorn.Config(
            create_app(service, stop),
            log_config=None,
            access_log=False,  # an address may carry the read token
            server_header=False,
            ws="none",
            lifespan="off",
            forwarded_allow_ips=settings.trusted_proxies,
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
        if (settings.public_url or settings.host_names) and not settings.token:
            log.warning("No token is set: whoever reaches the dashboard can change everything.")
        sys.setswitchinterval(SWITCH_SECONDS)
        log.info("The dashboard is at %s/", settings.public_url or _address(listener))
        asyncio.run(_Server(config, stop).serve([listener]))


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, stop: threading.Event) -> None:
        super().__init__(config)
        self._stop = stop

    async def main_loop(self) -> None:
        """Renews the Date header each second. Uvicorn's own loop wakes ten times as often."""
        while not (await self.on_tick(0) or await asyncio.to_thread(self._stop.wait, 1)):
            pass


def _listen(settings: Settings) -> socket.socket:
    host, port = settings.host.strip("[]"), settings.port
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise Problem(f"The dashboard cannot listen on '{host}': no such address.") from None
    family, *_, address = min(found, key=lambda one: one[0] != socket.AF_INET)
    if not (settings.token or ipaddress.ip_address(address[0]).is_loopback):
        raise Problem(
            f"On {host}, others could reach the dashboard. Set TIMELINES_TOKEN to a secret first."
        )
    try:
        listener = socket.create_server(address, family=family)
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise Problem(
            f"The dashboard cannot listen on port {port} of {host}: {cause}. "
            "Choose another with --port."
        ) from None
    # Connections inherit this. Without it, each reply on one waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = "localhost"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
