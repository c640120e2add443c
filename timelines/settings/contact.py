"""The operator's contact, which is asked for once and kept in `timelines.toml`."""

import json
import re
import threading
from contextlib import suppress
from pathlib import Path

from newstext import Problem
from timelines.settings import FILE_NAME, Settings, read_file

WHY = (
    "Wikipedia wants to know who runs a program that asks it. Without an e-mail address or a web "
    "address of yours, it may refuse, and allows ten requests a minute at most."
)

_CONTACT = re.compile(r"[^@\s]+@[^@\s]+\.[^@\s]+|https?://\S+")
_LINE = re.compile(r"(?im)^[ \t]*(?:timelines[-_])?contact[ \t]*=.*\n?")
_LONGEST = 200
# A form that is sent twice must not write the line twice.
_saving = threading.Lock()


def is_settled(settings: Settings) -> bool:
    """Whether one was given or declined. It takes up what another process has saved since."""
    if not settings.contact:
        with suppress(Problem, OSError):  # A file that is being edited stops no running service.
            saved = read_file(settings.home / FILE_NAME).get("contact")
            if isinstance(saved, str) and saved.isascii() and saved.isprintable():
                settings.contact = saved
    return "contact" in settings.model_fields_set


def save(settings: Settings, typed: str) -> None:
    """An empty contact declines, and is remembered too."""
    contact = typed.strip()
    plain = contact.isascii() and contact.isprintable() and len(contact) <= _LONGEST
    if contact and not (plain and _CONTACT.fullmatch(contact)):
        raise Problem("A contact is an e-mail address, or a web address that begins with https://.")
    settings.contact = contact  # It serves this process even if the file cannot be written.
    path = settings.home / FILE_NAME
    try:
        with _saving:
            _write(path, contact)
    except OSError as error:
        raise Problem(f"The contact cannot be saved in {path}: {error.strerror}.") from None


def _write(path: Path, contact: str) -> None:
    """In place, since the file may be a link, or belong to another user than the caller."""
    written = path.read_text(encoding="utf-8-sig") if path.exists() else ""
    line = f"contact = {json.dumps(contact)}\n"
    if _LINE.search(written):
        path.write_text(_LINE.sub(lambda _: line, written), encoding="utf-8")
    else:
        with path.open("a", encoding="utf-8") as file:
            file.write(line if written.endswith("\n") or not written else f"\n{line}")
