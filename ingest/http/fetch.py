"""Polite, bounded fetching: robots.txt, each host's rate, conditional requests and deadlines."""

import asyncio
import base64
import re
import time
from contextlib import aclosing
from datetime import datetime, timedelta
from typing import Self

import httpx

from ingest.http.addresses import AsyncGuardedTransport, Guard, web_address
from ingest.http.pace import LONGEST_PAUSE, NotYet, Pace
from ingest.http.replies import PAGE_BYTES, FetchError, Reply, decompress, retry_after, too_large
from ingest.http.robots import Robots

REDIRECTS = 10
UNSTATED_PAUSE = timedelta(minutes=5)
_CONNECT_SECONDS = 10.0
_SMALL_BODY = 200_000
_MAX_AGE = re.compile(r"\bmax-age=(\d{1,9})")
_MEDIA = ("image/", "audio/", "video/", "application/pdf")
# The publisher wants a login, a payment or no crawlers: that is its right.
_CLOSED = (401, 402, 403, 410, 451)


class Fetcher:
    """Fetches from many hosts at once, and from each no faster than it allows.

    No cookie is ever kept or sent. Use it as `async with Fetcher(...) as fetcher`.
    """

    def __init__(
        self,
        user_agent: str,
        guard: Guard,
        *,
        pace: Pace | None = None,
        delay: float = 1.0,
        deadline: float = 30.0,
    ) -> None:
        self.guard = guard
        self._user_agent = user_agent
        self._token = user_agent.partition("/")[0]
        self._pace = pace or Pace()
        self._delay = delay
        self._deadline = deadline
        self._transport = AsyncGuardedTransport(guard)
        self._robots = Robots(lambda url: self.get(url, robots=False), self._pace.clock)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def aclose(self) -> None:
        await self._transport.aclose()

    async def pause(self, url: str, length: timedelta, reason: str) -> NotYet:
        """Leave a host alone, for a refusal that came in words and not as a status."""
        until = self._pace.clock() + length
        await self._pace.pause(web_address(url).netloc.decode(), until)
        return NotYet(reason, until)

    async def sitemaps(self, url: str) -> list[str]:
        """The sitemaps that the site's robots.txt names."""
        return list((await self._robots.rules(_origin(web_address(url)))).sitemaps)

    async def get(
        self,
        url: str,
        *,
        etag: str = "",
        last_modified: str = "",
        limit: int = PAGE_BYTES,
        robots: bool = True,
        delay: float = 0.0,
        patience: float = 0.0,
    ) -> Reply:
        """Fetch an address, following redirects. Raises `FetchError`, `Forbidden` or `NotYet`.

        The deadline covers every hop, but not the time spent waiting for a host's turn. A server
        that is known to be slow gets `patience` more seconds, to connect and in all.
        """
        conditions = {"If-None-Match": etag, "If-Modified-Since": last_modified}
        deadline = self._deadline + patience
        target, time_left, permanent = web_address(url), deadline, True
        for hop in range(REDIRECTS + 1):
            gap = max(delay, self._delay, await self._permission(target) if robots else 0)
            try:
                async with self._pace.turn(target.netloc.decode(), gap) as sent:
                    started = time.monotonic()
                    async with asyncio.timeout(time_left):
                        response = await self._send(target, conditions, sent, patience)
                async with aclosing(response):
                    async with asyncio.timeout(time_left - (time.monotonic() - started)):
                        if not response.is_success and self._transport.keeps(target):
                            await _drain(response)
                        if not response.has_redirect_location:
                            return await self._read(response, target, limit, permanent and hop > 0)
            except TimeoutError:
                raise FetchError(f"no whole answer within {deadline:g} seconds") from None
            except (httpx.HTTPError, OSError) as error:
                raise FetchError(_in_plain_words(error)) from error
            time_left -= time.monotonic() - started
            permanent &= response.status_code in (301, 308)
            target = _redirected(target, response.headers["location"])
        raise FetchError(f"more than {REDIRECTS} redirects", final=True)

    async def _permission(self, url: httpx.URL) -> float:
        """The crawl delay, if robots.txt allows the address."""
        rules = await self._robots.rules(_origin(url))
        if not rules.can_fetch(str(url), self._token):
            raise FetchError("the site's robots.txt forbids fetching it", final=True)
        return min(rules.crawl_delay(self._token) or 0, LONGEST_PAUSE.total_seconds())

    async def _send(
        self, url: httpx.URL, conditions: dict[str, str], sent: asyncio.Event, patience: float
    ) -> httpx.Response:
        async def trace(step: str, _: object) -> None:
            if step.endswith("send_request_body.complete"):
                sent.set()

        headers = {"User-Agent": self._user_agent, "Accept": "*/*", "Accept-Encoding": "gzip"}
        headers |= {name: value for name, value in conditions.items() if value}
        if url.userinfo:
            credentials = base64.b64encode(f"{url.username}:{url.password}".encode())
            headers["Authorization"] = f"Basic {credentials.decode()}"
        encoded = httpx.Headers(headers, encoding="utf-8")
        extensions = {"timeout": {"connect": _CONNECT_SECONDS + patience}, "trace": trace}
        request = httpx.Request("GET", url, headers=encoded, extensions=extensions)
        response = await self._transport.handle_async_request(request)
        asked = response.headers.get("retry-after")
        if response.status_code == 429 or (response.status_code == 503 and asked):
            await response.aclose()
            until = _retry_time(asked or "", self._pace.clock())
            await self._pace.pause(url.netloc.decode(), until)
            raise NotYet(f"the server asked for a pause ({response.status_code})", until)
        return response

    async def _read(
        self, response: httpx.Response, url: httpx.URL, limit: int, moved: bool
    ) -> Reply:
        status, headers = response.status_code, response.headers
        if not response.is_success and status != 304:
            answer = f"{status} {httpx.codes.get_reason_phrase(status)}".strip()
            raise FetchError(
                f"the server answered {answer}", status=status, final=status in _CLOSED
            )
        content_type = headers.get("content-type", "").partition(";")[0].strip().lower()
        if content_type.startswith(_MEDIA):
            raise FetchError(f"it is {content_type[:40]}, not text", final=True)
        if int(headers.get("content-length", "0")) > limit:
            raise too_large(limit)
        received = bytearray()
        async for chunk in response.aiter_raw():
            received += chunk
            if len(received) > limit:
                raise too_large(limit)
        packed = headers.get("content-encoding", "").lower() in ("gzip", "deflate", "br", "zstd")
        # Twice, because servers compress a .xml.gz file again.
        body = decompress(decompress(bytes(received), limit, declared=packed), limit)
        max_age = _MAX_AGE.search(headers.get("cache-control", ""))
        return Reply(
            url=str(url.copy_with(userinfo=b"")),
            body=body,
            content_type=content_type,
            charset=response.charset_encoding,
            etag=headers.get("etag", ""),
            last_modified=headers.get("last-modified", ""),
            max_age=int(max_age[1]) if max_age else 0,
            unchanged=status == 304,
            moved=moved,
        )


async def _drain(response: httpx.Response) -> None:
    """A connection can be used again only once its answer has been read to the end."""
    if response.status_code != 304:
        size = 0
        async for chunk in response.aiter_raw():
            if (size := size + len(chunk)) > _SMALL_BODY:
                break


def _origin(url: httpx.URL) -> str:
    return f"{url.scheme}://{url.netloc.decode()}"


def _redirected(url: httpx.URL, location: str) -> httpx.URL:
    try:
        return web_address(url.join(location))
    except (httpx.InvalidURL, ValueError):
        raise FetchError("it redirects to a malformed address", final=True) from None


def _retry_time(header: str, now: datetime) -> datetime:
    seconds = retry_after(header, now)
    pause = UNSTATED_PAUSE if seconds is None else timedelta(seconds=max(seconds, 1))
    return now + min(pause, LONGEST_PAUSE)


def _in_plain_words(error: Exception) -> str:
    detail = str(error)[:200]
    if "CERTIFICATE_VERIFY_FAILED" in detail:
        return "the server's TLS certificate is not valid"
    if "[SSL" in detail:
        return "the server does not answer on https: its address may have to begin with http://"
    if isinstance(error, httpx.ProxyError):
        return f"the proxy refused: {detail}"
    if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
        return f"could not connect: {detail or 'no answer'}"
    return f"the connection broke: {detail or 'it was closed'}"
