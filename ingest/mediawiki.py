"""A client for the MediaWiki action API, which Wikipedia and Wikidata share."""

import json
import time
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

import httpx

from ingest.replies import retry_after
from ingest.rows import clean_line
from newstext import Problem

MAX_REPLY_BYTES = 20_000_000
MAX_BATCHES = 20
DEADLINE = 30.0
_GAP = 0.3  # Wikimedia allows 200 requests a minute
_SHORTEST_PAUSE = 5.0
_BUSY_CODES = ("maxlag", "ratelimited")


class Unreachable(Problem):
    """The service cannot be used just now, so asking about another name would fail as well."""


class MediaWiki:
    """Asks one question at a time, and waits when told to.

    A `patient` client is a background job: it yields to a lagging server and waits for minutes.
    """

    def __init__(
        self,
        label: str,
        url: str,
        user_agent: str,
        *,
        patient: bool = False,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._label = label
        self._url = url
        self._patient = patient
        self._sleep = sleep
        self._next_turn = 0.0
        self._client = httpx.Client(
            headers={b"User-Agent": user_agent.encode(), b"Accept-Encoding": b"gzip"},
            timeout=httpx.Timeout(10.0, connect=3.0),
            follow_redirects=True,
        )

    def close(self) -> None:
        self._client.close()

    def query(self, **parameters: str) -> dict[str, Any]:
        """Run `action=query` to its last batch. `pages` comes back as one merged list."""
        merged: dict[str, Any] = {}
        pages: dict[str, dict[str, Any]] = {}
        onward: dict[str, str] = {}
        for _ in range(MAX_BATCHES):
            answer = self.call(action="query", **parameters, **onward)
            batch = answer.get("query", {})
            merged |= batch
            for part in batch.get("pages", []):
                page = pages.setdefault(part["title"], {})
                for key, value in part.items():
                    page[key] = page.get(key, []) + value if isinstance(value, list) else value
            previous, onward = onward, answer.get("continue", {})
            if not onward or onward == previous:
                break
        return merged | {"pages": list(pages.values())}

    def call(self, **parameters: str) -> dict[str, Any]:
        """Send one request, and again if the server is busy."""
        parameters |= {"format": "json", "formatversion": "2"}
        if self._patient:
            parameters["maxlag"] = "5"
        attempts, longest_pause = (5, 300.0) if self._patient else (2, 10.0)
        for attempt in range(attempts):
            response, body = self._send(parameters)
            if response.status_code not in (429, 503):
                answer = self._decode(response, body)
                error = answer.get("error")
                if not error:
                    return answer
                if error.get("code") not in _BUSY_CODES:
                    said = clean_line(str(error.get("info") or error.get("code"))[:200])
                    raise Problem(f"{self._label} refused the request: {said}")
            asked = retry_after(response.headers.get("retry-after", ""))
            pause = max(_SHORTEST_PAUSE * 2**attempt, asked or 0)
            if pause > longest_pause or attempt == attempts - 1:
                break
            self._sleep(pause)
        raise Unreachable(f"{self._label} is busy, and asks for fewer requests: try again later")

    def _send(self, parameters: dict[str, str]) -> tuple[httpx.Response, bytes]:
        if (wait := self._next_turn - time.monotonic()) > 0:
            self._sleep(wait)
        started = time.monotonic()
        self._next_turn = started + _GAP
        body = bytearray()
        try:
            with self._client.stream("GET", self._url, params=parameters) as response:
                for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > MAX_REPLY_BYTES:
                        raise Problem(f"{self._label}'s answer is over {MAX_REPLY_BYTES:,} bytes")
                    if time.monotonic() - started > DEADLINE:
                        raise httpx.ReadTimeout("timed out")
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            host, cause = urlsplit(self._url).hostname, str(error) or "no answer"
            raise Unreachable(f"{self._label} could not be reached at {host}: {cause}") from None
        return response, bytes(body)

    def _decode(self, response: httpx.Response, body: bytes) -> dict[str, Any]:
        if not response.is_success:
            status = f"{response.status_code} {httpx.codes.get_reason_phrase(response.status_code)}"
            raise Unreachable(f"{self._label} answered {status}".strip())
        try:
            answer = json.loads(body)
        except (ValueError, RecursionError):
            answer = None
        if not isinstance(answer, dict):
            raise Unreachable(f"{self._label} did not answer in JSON: is {self._url} its API?")
        return answer
