"""Cuts a long run of items into lists."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def chunks(items: Iterable[T], size: int = 500) -> Iterator[list[T]]:
    """Lists short enough for one `IN (...)` or one batch."""
    remaining = iter(items)
    while chunk := list(islice(remaining, size)):
        yield chunk
