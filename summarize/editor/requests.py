"""What is asked of a language model, and the reading of its answer."""

import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

# The smallest context that a server has by default. A request and its answer must fit.
CONTEXT_TOKENS = 4096

Schema = dict[str, Any]

# Small vocabularies give each digit and mark a token, and a long word several.
_TOKEN = re.compile(r"[A-Za-z]{1,8}| (?=\d)|\S")
_THINKING = re.compile(r"\A.*</think>", re.DOTALL)
_FRAMING_TOKENS = 20


def count_tokens(text: str) -> int:
    """An estimate that errs on the high side."""
    return len(_TOKEN.findall(text))


@dataclass(frozen=True)
class Request:
    """`name` is that of the JSON `schema`, which the instructions must describe in words too."""

    name: str
    instructions: str
    text: str
    schema: Schema
    answer_tokens: int

    @cached_property
    def hash(self) -> str:
        asked = json.dumps([self.instructions, self.text, self.schema])
        return hashlib.sha256(asked.encode()).hexdigest()[:32]

    @cached_property
    def tokens(self) -> int:
        return count_tokens(self.instructions) + count_tokens(self.text) + _FRAMING_TOKENS

    def read(self, answer: str) -> dict[str, Any] | None:
        """The answer's object, if it has the schema's fields. What lists hold is not checked."""
        text = _THINKING.sub("", answer)
        try:
            found, _ = json.JSONDecoder().raw_decode(text, text.index("{"))
        except (ValueError, RecursionError):
            return None
        fields = self.schema["properties"].items()
        is_whole = all(name in found and _is_a(found[name], of["type"]) for name, of in fields)
        return dict(found) if is_whole else None


# Gives the answer to a request, or None while there is none.
Answers = Callable[[Request], str | None]


def record(**fields: Schema) -> Schema:
    """An object as every server can enforce it: flat, with each field required and no other."""
    required = list(fields)
    return {
        "type": "object",
        "properties": fields,
        "required": required,
        "additionalProperties": False,
    }


def list_of(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def one_of(*choices: str) -> Schema:
    return {"type": "string", "enum": list(choices)}


TEXT, NUMBER, YES_OR_NO = {"type": "string"}, {"type": "integer"}, {"type": "boolean"}

_TYPES = {"array": list, "object": dict, "string": str, "integer": int, "boolean": bool}


def conforms(value: Any, schema: Schema) -> bool:
    if not _is_a(value, schema["type"]) or value not in schema.get("enum", [value]):
        return False
    if isinstance(value, list):
        return all(conforms(item, schema["items"]) for item in value)
    fields = schema.get("properties", {}).items()
    return all(name in value and conforms(value[name], of) for name, of in fields)


def _is_a(value: Any, kinds: str | list[str]) -> bool:
    allowed = [kinds] if isinstance(kinds, str) else kinds
    return any(type(value) is _TYPES.get(kind, type(None)) for kind in allowed)
