"""What a page holds besides its story: captions, prompts, bylines and lists of links."""

import re
from collections.abc import Sequence

_PROMPT = re.compile(
    r"(?:advertisement|story continue[sd]|read more|related:|sign up|subscribe)", re.I
)


def ends_like_prose(line: str) -> bool:
    return line.rstrip("\"'”’)] ").endswith((".", "?", "!", "…", ":"))


def mark_lines(lines: Sequence[str], title: str) -> list[bool]:
    return [line == title or bool(_PROMPT.match(line)) for line in lines]


def find_inserts(line: str) -> list[tuple[int, int]]:
    return []
