"""Asks an OpenAI-compatible endpoint, and learns from its refusals which options it takes."""

import asyncio
import json
from typing import Any

import httpx

from ingest.http.addresses import AsyncGuardedTransport, Forbidden, Guard
from newstext import Problem
from newstext.cleaning import clean_line
from summarize.editor.requests import Request
from timelines.settings import Settings
from timelines.writing.editor.chat import BadAnswer, body_of, error_in
from timelines.writing.editor.choice import Choice

REPLY_BYTES = 2_000_000
CONNECT_SECONDS = 15
# A model that will not stop reasoning counts that against the answer's length.
REASONING_TOKENS = 4000
LONGEST_REASON = 300


class Trouble(Problem):
    """The endpoint should be left alone for so many `seconds`, or else for a growing pause."""

    def __init__(self, message: str, seconds: float = 0) -> None:
        super().__init__(message)
        self.seconds = seconds


class NotServed(Trouble):
    """It takes no request now."""


class Refused(NotServed):
    """It would not take this request, as a content filter may not. It may take others."""


class NoAnswer(Trouble):
    """It took this request, and failed at it. It may do better another time."""


class Client:
    def __init__(self, choice: Choice, settings: Settings) -> None:
        self.choice = choice
        self._settings = settings
        self._options: dict[str, Any] = {"temperature": 0, "reasoning_effort": "none"}
        self._has_schemas = True
        self._length = "max_tokens"  # Ollama would silently ignore the other name

    async def complete(self, request: Request) -> Any:
        """The server's chat completion, as it is."""
        seconds = self._settings.editor_deadline
        if not (self.choice.key.isascii() and self.choice.key.isprintable()):
            raise NotServed("The editor's key has characters that no key has.")
        try:
            async with asyncio.timeout(seconds):
                while True:
                    response, reply = await self._post(self._body(request))
                    if response.is_success:
                        return reply
                    said = self._without_key(error_in(reply) or response.reason_phrase)
                    if not (response.status_code in (400, 422) and self._gives_way(said)):
                        raise _refusal(response, said)
        except TimeoutError:
            raise NoAnswer(f"The editor gave no answer in {seconds:g} seconds.", seconds) from None
        except (httpx.ConnectError, httpx.ConnectTimeout, Forbidden) as error:
            raise NotServed(
                f"The editor at {self.choice.address} cannot be reached: {error}."
            ) from None
        except httpx.HTTPError as error:
            raise NoAnswer(f"The editor broke off: {self._without_key(repr(error))}.") from None

    def _body(self, request: Request) -> dict[str, Any]:
        body = body_of(request, self.choice.model) | self._options
        if not self._has_schemas:
            del body["response_format"]
        reasons = self._length != "max_tokens" and body.get("reasoning_effort") != "none"
        return body | {self._length: request.answer_tokens + reasons * REASONING_TOKENS}

    def _gives_way(self, said: str) -> bool:
        """Give up one option that a refusal names. False if it names none."""
        effort = self._options.get("reasoning_effort")
        if "temperature" in said and "temperature" in self._options:
            del self._options["temperature"]
        elif effort and ("reasoning" in said or "think" in said):
            self._options.pop("reasoning_effort")
            if effort == "none" and "low" in said:
                self._options["reasoning_effort"] = "low"
        elif ("response_format" in said or "json_schema" in said) and self._has_schemas:
            self._has_schemas = False
        elif "max_tokens" in said and "context" not in said and self._length == "max_tokens":
            self._length = "max_completion_tokens"
        else:
            return False
        return True

    async def _post(self, body: dict[str, Any]) -> tuple[httpx.Response, Any]:
        settings, choice = self._settings, self.choice
        guard = Guard([*settings.allowed_hosts, *choice.trusted_hosts], proxy=settings.proxy)
        headers = {"Content-Type": "application/json", "Accept-Encoding": "identity"}
        headers |= {"Authorization": f"Bearer {choice.key}"} if choice.key else {}
        timeout = httpx.Timeout(None, connect=CONNECT_SECONDS)
        address, received = f"{choice.address}/chat/completions", bytearray()
        async with (
            httpx.AsyncClient(transport=AsyncGuardedTransport(guard), timeout=timeout) as client,
            client.stream("POST", address, content=json.dumps(body), headers=headers) as response,
        ):
            async for chunk in response.aiter_bytes():
                if len(received := received + chunk) > REPLY_BYTES:
                    raise BadAnswer(f"The answer is longer than {REPLY_BYTES:,} bytes.")
        try:
            return response, json.loads(received)
        except (ValueError, RecursionError):
            if response.is_success:
                raise NotServed(f"{choice.address} does not answer as a chat endpoint.") from None
            return response, None

    def _without_key(self, said: str) -> str:
        return clean_line(said.replace(self.choice.key, "…") if self.choice.key else said)


def _refusal(response: httpx.Response, said: str) -> Problem:
    status = response.status_code
    if status in (401, 403):  # what it says may repeat a part of the key
        return NotServed(f"The editor refused the key ({status}).")
    message = f"The editor answered {status}: {said[:LONGEST_REASON].rstrip('.')}."
    if status in (400, 413, 422) and any(word in said for word in ("context", "too l", "n_ctx")):
        return BadAnswer(f"{message} It needs 4,096 tokens of context.")
    if status in (408, 500):
        return NoAnswer(message)
    if "quota" in said:
        return NotServed(message, 3600)
    if status in (400, 413, 422):
        return Refused(message)
    asked = response.headers.get("retry-after", "")
    return NotServed(message, int(asked) if asked.isdecimal() and len(asked) < 9 else 0)
