"""The address guard: nothing that a publisher writes can lead a request into a private network."""

import asyncio
import ipaddress
import re
import socket
import ssl
import urllib.request
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from typing import Any

import httpx

from newstext import Problem

Resolver = Callable[[str], Sequence[str]]

# IPv6 ranges whose last 32 bits are an IPv4 address: mapped, compatible and NAT64.
_WRAPPERS = [ipaddress.ip_network(net) for net in ("::ffff:0:0/96", "::/96", "64:ff9b::/96")]
_LOCAL = re.compile(r"(?:.*\.)?localhost|::1|127\.[\d.]+")
# The Wayback Machine limits new connections, not requests.
KEPT_ALIVE = ("web.archive.org", "archive.org")
_ADDRESSES_TRIED = 4
_CONNECT_FAILURES = (httpx.ConnectError, httpx.ConnectTimeout)


class Forbidden(Problem):
    """An address that is never requested."""


def resolve(host: str) -> list[str]:
    """The addresses of a host, in the system's order of preference."""
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        if any(ip in network for network in _WRAPPERS):
            ip = ipaddress.IPv4Address(int(ip) & 0xFFFFFFFF)
        elif ip.is_site_local:
            return False
        else:
            ip = ip.sixtofour or ip
    return ip.is_global and not ip.is_multicast and not ip.is_reserved


def trusted_certificates() -> ssl.SSLContext:
    """The public authorities, which some systems lack, and the system's, which may be private."""
    context = httpx.create_ssl_context()
    context.load_default_certs()
    return context


def web_address(url: str | httpx.URL) -> httpx.URL:
    """Parse an address, refusing all but http and https."""
    try:
        parsed = httpx.URL(url)
        if parsed.scheme in ("http", "https") and parsed.host and (parsed.port or 0) < 65536:
            return parsed
    except (httpx.InvalidURL, UnicodeError):
        pass
    raise Forbidden(f"{str(url)[:200]!r} is not an http or https address")


class Guard:
    """Decides where a request may connect.

    Hosts in `allowed_hosts` may be private. Without `proxy`, the environment's `HTTP_PROXY`,
    `HTTPS_PROXY` and `NO_PROXY` apply.
    """

    def __init__(
        self, allowed_hosts: Iterable[str] = (), resolver: Resolver = resolve, proxy: str = ""
    ) -> None:
        self.allow(allowed_hosts)
        self._resolver = resolver
        self._proxy = proxy
        self._environment = urllib.request.getproxies_environment()

    def allow(self, hosts: Iterable[str]) -> None:
        """Replace the hosts that may be private."""
        self._allowed = frozenset(host.lower().strip("[]") for host in hosts)

    def addresses(self, url: str | httpx.URL) -> Sequence[str]:
        """Resolve and check a URL's host. Raises `Forbidden`, or `httpx.ConnectError`."""
        url = web_address(url)
        try:
            found = self._resolver(url.raw_host.decode())
        except (OSError, UnicodeError) as error:
            raise httpx.ConnectError(f"the name {url.host} was not found") from error
        if url.host not in self._allowed and not all(map(is_public, found)):
            raise Forbidden(f"{url.host} has a private address, and is not in allowed_hosts")
        return found

    def route(self, request: httpx.Request) -> tuple[str | None, list[httpx.Request]]:
        """The proxy, if any, and the request once for each checked address.

        Each copy names its address in place of the host, so that no second lookup can give
        another. A proxy does its own lookup, and may know names that this machine does not.
        """
        url = request.url
        if proxy := self._proxy_for(url):
            with suppress(httpx.ConnectError):
                self.addresses(url)
            return proxy, [request]
        extensions = {**request.extensions, "sni_hostname": url.raw_host.decode()}
        return None, [
            httpx.Request(
                request.method,
                url.copy_with(host=address),
                headers=request.headers,
                stream=request.stream,
                extensions=extensions,
            )
            for address in self.addresses(url)[:_ADDRESSES_TRIED]
        ]

    def _proxy_for(self, url: httpx.URL) -> str | None:
        if self._proxy:
            return self._proxy
        proxy = self._environment.get(url.scheme) or self._environment.get("all")
        if not proxy or _LOCAL.fullmatch(url.host):
            return None
        return None if urllib.request.proxy_bypass(url.netloc.decode()) else proxy


class AsyncGuardedTransport(httpx.AsyncBaseTransport):
    """For `httpx.AsyncClient`: checks every request, redirects included.

    Each request has its own connection. A kept one would be found by its address, and skip the
    next host's certificate check. So a host whose connections must be kept has a pool of its own.
    """

    def __init__(self, guard: Guard) -> None:
        self._guard = guard
        # The event loop's own pool is so small that a few dead name servers would fill it.
        self._lookups = ThreadPoolExecutor(64, thread_name_prefix="lookup")
        self._pools: dict[tuple[str, str | None], httpx.AsyncHTTPTransport] = {}

    def keeps(self, url: httpx.URL) -> bool:
        return url.host in KEPT_ALIVE

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        routed = self._lookups.submit(self._guard.route, request)
        proxy, (*first, last) = await asyncio.wrap_future(routed)
        if self.keeps(request.url):
            if (key := (request.url.host, proxy)) not in self._pools:
                self._pools[key] = httpx.AsyncHTTPTransport(**self._options(proxy, kept=20))
            transport = self._pools[key]
        else:
            transport = httpx.AsyncHTTPTransport(**self._options(proxy))
        for attempt in first:
            with suppress(*_CONNECT_FAILURES):
                return await transport.handle_async_request(attempt)
        return await transport.handle_async_request(last)

    async def aclose(self) -> None:
        self._lookups.shutdown(wait=False, cancel_futures=True)
        for pool in self._pools.values():
            await pool.aclose()

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        return trusted_certificates()

    def _options(self, proxy: str | None, kept: int = 0) -> dict[str, Any]:
        if proxy and not proxy.startswith(("http://", "https://")):
            if "://" in proxy:
                raise httpx.ProxyError("only http and https proxies can be used")
            proxy = f"http://{proxy}"
        limits = httpx.Limits(max_keepalive_connections=kept, keepalive_expiry=60)
        return {"proxy": proxy, "limits": limits, "verify": self._tls}
