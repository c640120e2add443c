"""What one check found."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from newstext.cleaning import clean_line
from timelines.errors import reason_for

State = Literal["ok", "warning", "failed", "off"]


@dataclass(frozen=True)
class Check:
    """`detail` is what was found, and `advice` what to do about it."""

    name: str
    state: State
    detail: str
    advice: str = ""


def attempt(name: str, trial: Callable[[], str], advice: str) -> Check:
    """Run a trial that says what it did. However it fails, the other checks go on."""
    try:
        return Check(name, "ok", trial())
    except Exception as error:
        return failed(name, error, advice)


def failed(name: str, error: Exception, advice: str) -> Check:
    return Check(name, "failed", clean_line(reason_for(error))[:500].rstrip(".") + ".", advice)
