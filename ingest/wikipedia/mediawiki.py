"""A client for the MediaWiki action API, which Wikipedia and Wikidata share."""

import json
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import httpx
from tenacity import RetryCallState, Retrying, retry_if_exception_type

from ingest.http.addresses import trusted_certificates
from ingest.http.replies import retry_after
from newstext import Problem
from newstext.cleaning import clean_line

MAX_REPLY_BYTES = 20_000_000
MAX_BATCHES = 20
DEADLINE = 30.0
CONTACT_HINT = "Wikimedia turns away programs that do not say who runs them: set `contact`"
_GAP = 0.3  # Wikimedia allows 200 requests a minute
_UNIDENTIFIED_A_MINUTE = 10  # across all its sites, for a User-Agent without a contact
_SHORTEST_PAUSE = 5.0
_BUSY_CODES = ("maxlag", "ratelimited")


class Unreachable(Problem):
    """The service cannot be used just now, so asking about another name would fail as well.

    `wait` is the number of seconds for which it must be left alone, if that is known.
    """

    def __init__(self, message: str, wait: float = 0.0) -> None:
        super().__init__(message)
        self.wait = wait


@dataclass
class _Busy(Exception):
    asked: float


def _pause(state: RetryCallState) -> float:
    """It doubles, unless the server asked for more."""
    error = state.outcome and state.outcome.exception()
    asked = error.asked if isinstance(error, _Busy) else 0
    return max(_SHORTEST_PAUSE * 2.0 ** (state.attempt_number - 1), asked)


class Allowance:
    """When the next request to any of Wikimedia's sites may go. Clients and threads share one."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._turns: deque[float] = deque(maxlen=_UNIDENTIFIED_A_MINUTE)
        self._paused_until = 0.0

    def take(self, identified: bool, longest_wait: float) -> float:
        """The seconds until the next turn, which is taken unless they are over `longest_wait`."""
        with self._lock:
            now = time.monotonic()
            turn = max(now, self._paused_until)
            if not identified and len(self._turns) == _UNIDENTIFIED_A_MINUTE:
                turn = max(turn, self._turns[0] + 61)
            if turn - now <= longest_wait:
                self._turns.append(turn)
            return turn - now

    def pause(self, seconds: float) -> None:
        with self._lock:
            self._paused_until = max(self._paused_until, time.monotonic() + seconds)


@dataclass(frozen=True)
class Manners:
    """How a client presents itself, and how long it will wait when it is told to.

    `identified` says that `user_agent` has the operator's contact. A `patient` client is a
    background job: it yields to a lagging server, and tries five times.
    """

    user_agent: str
    identified: bool
    proxy: str
    patient: bool
    longest_wait: float
    sleep: Callable[[float], None]
    allowance: Allowance


class MediaWiki:
    """Asks one question at a time, and waits when told to."""

    def __init__(self, label: str, url: str, manners: Manners) -> None:
        self._label = label
        self._url = url
        self._manners = manners
        self._next_turn = 0.0
        self._client = httpx.Client(
            headers={b"User-Agent": manners.user_agent.encode(), b"Accept-Encoding": b"gzip"},
            timeout=httpx.Timeout(10.0, connect=5.0),
            follow_redirects=True,
            proxy=manners.proxy or None,
            verify=trusted_certificates(),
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
        manners = self._manners
        if manners.patient:
            parameters["maxlag"] = "5"
        attempts = 5 if manners.patient else 2

        def is_enough(state: RetryCallState) -> bool:
            return state.attempt_number == attempts or state.upcoming_sleep > manners.longest_wait

        def give_up(state: RetryCallState) -> None:
            manners.allowance.pause(state.upcoming_sleep)
            raise self._busy(state.upcoming_sleep)

        busy = retry_if_exception_type(_Busy)
        retrying = Retrying(manners.sleep, is_enough, _pause, busy, retry_error_callback=give_up)
        return retrying(self._ask, parameters)

    def _ask(self, parameters: dict[str, str]) -> dict[str, Any]:
        response, body = self._send(parameters)
        if response.status_code not in (429, 503):
            answer = self._decode(response, body)
            if not (error := answer.get("error")):
                return answer
            if error.get("code") not in _BUSY_CODES:
                said = clean_line(str(error.get("info") or error.get("code"))[:200])
                raise Problem(f"{self._label} refused the request: {said}")
        raise _Busy(retry_after(response.headers.get("retry-after", "")) or 0)

    def _busy(self, wait: float) -> Unreachable:
        hint = "" if self._manners.identified else ". It allows more once `contact` is set"
        return Unreachable(
            f"{self._label} is busy, and asks to wait {wait:.0f} seconds{hint}", wait
        )

    def _send(self, parameters: dict[str, str]) -> tuple[httpx.Response, bytes]:
        manners = self._manners
        wait = manners.allowance.take(manners.identified, manners.longest_wait)
        if wait > manners.longest_wait:
            raise self._busy(wait)
        if (wait := max(wait, self._next_turn - time.monotonic())) > 0:
            manners.sleep(wait)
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
            refused = response.status_code == 403 and not self._manners.identified
            hint = f". {CONTACT_HINT}" if refused else ""
            raise Unreachable(f"{self._label} answered {status.strip()}{hint}")
        try:
            answer = json.loads(body)
        except (ValueError, RecursionError):
            answer = None
        if not isinstance(answer, dict):
            raise Unreachable(f"{self._label} did not answer in JSON: is {self._url} its API?")
        return answer
