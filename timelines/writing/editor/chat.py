"""A request and its answer in OpenAI's chat format, which endpoints and batches share."""

from typing import Any, NamedTuple

from newstext import Problem
from newstext.cleaning import clean_text
from summarize.editor.requests import Request

# The estimate errs on the high side, but never by so much.
LEAST_SHARE_READ = 0.4


class BadAnswer(Problem):
    """The model answered, and what it wrote is of no use."""


class Usage(NamedTuple):
    read: int
    written: int


def body_of(request: Request, model: str) -> dict[str, Any]:
    schema = {"name": request.name, "strict": True, "schema": request.schema}
    return {
        "model": model,
        "messages": [
            {"role": "system", "content": request.instructions},
            {"role": "user", "content": request.text},
        ],
        "response_format": {"type": "json_schema", "json_schema": schema},
    }


def usage_of(completion: Any) -> Usage:
    """A count that the server does not give is 0."""
    counts = (_at(completion, "usage", name) for name in ("prompt_tokens", "completion_tokens"))
    return Usage(*(count if type(count) is int and 0 < count < 10**9 else 0 for count in counts))


def answer_in(completion: Any, request: Request | None) -> str:
    """Raises BadAnswer unless it is whole and, if the request is known, what that asked for."""
    content = _at(completion, "choices", 0, "message", "content")
    if _at(completion, "choices", 0, "finish_reason") == "length":
        raise BadAnswer("The answer was cut off at its limit of tokens.")
    if not isinstance(content, str) or not (answer := clean_text(content)):
        raise BadAnswer("The answer is empty.")
    if request and 0 < usage_of(completion).read < LEAST_SHARE_READ * request.tokens:
        raise BadAnswer(
            "The server read only part of the request. It needs 4,096 tokens of context."
        )
    if request and request.read(answer) is None:
        raise BadAnswer("The answer is not the JSON that was asked for.")
    return answer


def error_in(reply: Any) -> str:
    """What a server says is wrong, wherever it puts that."""
    paths = [("error", name) for name in ("message", "param", "type", "code")]
    said = (_at(reply, *path) for path in (*paths, ("error",), ("message",), ("detail",)))
    return " ".join(str(one) for one in said if isinstance(one, str | list))


def _at(value: Any, *path: str | int) -> Any:
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value
