"""OpenAI's batch files: a request a line, and an answer a line in any order."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ingest.files.json_rows import json_rows
from ingest.files.rows import BadRow, open_text
from summarize.editor.requests import Request
from timelines.writing.editor.chat import body_of, error_in

_HASH = re.compile("[0-9a-f]{32}")


class Reply(NamedTuple):
    """The chat completion for the request with this hash, and the line that it stands on."""

    line: int
    hash: str
    completion: Any


def request_lines(requests: Iterable[Request], model: str) -> Iterator[str]:
    """No limit on length is given, since servers do not agree on its name."""
    for request in requests:
        call = {"method": "POST", "url": "/v1/chat/completions", "body": body_of(request, model)}
        yield json.dumps({"custom_id": request.hash, **call}) + "\n"


def read_replies(path: Path) -> Iterator[Reply | BadRow]:
    with open_text(path) as file:
        for row in json_rows(file):
            yield row if isinstance(row, BadRow) else _reply(row.line, row.value)


def _reply(line: int, fields: Any) -> Reply | BadRow:
    hash = fields.get("custom_id") if isinstance(fields, dict) else None
    if not (isinstance(hash, str) and _HASH.fullmatch(hash)):
        return BadRow(line, "it has no custom_id of ours")
    response = fields.get("response")
    if not isinstance(response, dict):
        if "method" in fields:
            return BadRow(line, "it is a request, and not its answer")
        return BadRow(line, f"it has no response: {error_in(fields)[:200] or 'no reason is given'}")
    if (status := response.get("status_code", 200)) not in (200, "200"):
        said = error_in(response.get("body"))
        return BadRow(line, f"the server answered {status!s:.20} {said[:200]}".rstrip())
    return Reply(line, hash, response.get("body"))
