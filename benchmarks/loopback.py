"""A web server in a process of its own, so that its work is not counted as the crawler's."""

import asyncio
import multiprocessing
import socket
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

# Called with the host, the path, the request's head, and the connection to answer on.
Site = Callable[[str, str, str, asyncio.StreamWriter], Awaitable[None]]


def answer(body: bytes = b"", status: int = 200, *headers: str) -> bytes:
    lines = [f"HTTP/1.1 {status} -", f"Content-Length: {len(body)}", "Connection: close", *headers]
    return "\r\n".join(lines).encode() + b"\r\n\r\n" + body


def to_loopback(host: str) -> list[str]:
    return ["127.0.0.1"]


@contextmanager
def serving(site: Site) -> Iterator[int]:
    """Yields the port."""
    with socket.create_server(("127.0.0.1", 0), backlog=1024) as listener:
        spawn = multiprocessing.get_context("spawn")
        process = spawn.Process(target=_serve, args=(site, listener), daemon=True)
        process.start()
        try:
            yield listener.getsockname()[1]
        finally:
            process.terminate()
            process.join()


def _serve(site: Site, listener: socket.socket) -> None:
    async def handle(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.IncompleteReadError):
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            host = head.partition("Host: ")[2].partition(":")[0]
            await site(host, head.split()[1], head, writer)
        writer.close()

    async def run() -> None:
        await (await asyncio.start_server(handle, sock=listener, backlog=1024)).serve_forever()

    asyncio.run(run())
