"""Tells the versions of an article from other stories at its address, such as a portal's link."""

import pickle
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import time, timedelta
from heapq import nsmallest
from io import SEEK_END
from itertools import pairwise
from tempfile import SpooledTemporaryFile
from typing import IO, TypeVar
from zlib import crc32

from newstext.article import Article
from newstext.urls import address_key

_WORD = re.compile(r"\w+")
_COMPARED_CHARACTERS = 20_000
_OPENING = 600  # characters
_TEXT_CLUES = 6
_BYTES_IN_MEMORY = 20_000_000

T = TypeVar("T")


class Editions:
    """The articles met so far. A new one is compared only with those that share a clue with it."""

    def __init__(self, spool: IO[bytes]) -> None:
        self._spool = spool
        self._offsets: dict[str, int] = {}
        self.key_by_clue: dict[str, str] = {}

    def place(self, article: Article) -> Article:
        """The article with its `edition`: an earlier version's, or else one of its own."""
        if article.url:
            if article.edition is None:
                article = replace(article, edition=self._edition_of(article))
            self._offsets[article.key] = self._spool.seek(0, SEEK_END)
            pickle.dump(article, self._spool)
            if article.edition:
                self.key_by_clue.update(dict.fromkeys(clues(article), article.key))
        return article

    def _edition_of(self, article: Article) -> str:
        if (address := address_key(article.url)) not in self._offsets:
            return ""
        keys = dict.fromkeys([address, *filter(None, map(self.key_by_clue.get, clues(article)))])
        margins = {one.edition or "": _margin(article, one) for one in map(self._latest, keys)}
        likeliest = max(margins, key=margins.__getitem__)
        return likeliest if margins[likeliest] > 0 else article.digest[:16]

    def _latest(self, key: str) -> Article:
        self._spool.seek(self._offsets[key])
        article: Article = pickle.load(self._spool)
        return article


@contextmanager
def no_editions_yet() -> Iterator[Editions]:
    with SpooledTemporaryFile(_BYTES_IN_MEMORY) as spool:
        yield Editions(spool)


def read_latest(articles: Iterable[Article], read: Callable[[Article], T]) -> dict[str, T]:
    """By key, what `read` makes of the version that was seen last, or else that comes last."""
    latest: dict[str, tuple[tuple[float, str], T]] = {}
    with no_editions_yet() as editions:
        for article in map(editions.place, articles):
            rank = (article.seen.timestamp(), article.digest) if article.seen else (0.0, "")
            if article.key not in latest or rank >= latest[article.key][0]:
                latest[article.key] = rank, read(article)
    return {key: reading for key, (_, reading) in latest.items()}


def clues(article: Article) -> list[str]:
    """Its headline and a sample of its text, of which another version very likely has one."""
    sample = nsmallest(_TEXT_CLUES, (crc32(pair.encode()) for pair in _word_pairs(article)))
    headline = [_headline(article)] if article.title else []
    address = address_key(article.url)
    return [f"{address} {clue}" for clue in (article.digest, *headline, *sample)]


def _margin(new: Article, old: Article) -> float:
    """Above zero if they tell one story: they share enough of the shorter one's pairs of words."""
    ours, theirs = _word_pairs(new), _word_pairs(old)
    share = len(ours & theirs) / min(len(ours), len(theirs))
    # Two stories may have the captions of one long gallery, but neither has the other's opening.
    openings = (_word_pairs(new, _OPENING), theirs), (_word_pairs(old, _OPENING), ours)
    kept = max(len(opening & other) / len(opening) for opening, other in openings)
    return min(share, 2 * kept) - _share_needed(new, old)


def _share_needed(new: Article, old: Article) -> float:
    fragments = {one.url.partition("#")[2] for one in (new, old)} - {""}
    if len(fragments) == 2:  # the posts of a live blog have one headline, and much in common
        return 0.9
    if _is_fetched_again(new, old):
        return -1
    if not (new.title and old.title):
        return 0.5
    if _headline(new) != _headline(old):
        return 2 / 3
    # "Morning briefing" heads another story each day.
    apart = abs(new.published.timestamp() - old.published.timestamp())
    return -1 if timedelta(seconds=apart) < timedelta(hours=20) else 0.2


def _is_fetched_again(new: Article, old: Article) -> bool:
    """A page that keeps its very time of publication may be rewritten, or withdrawn."""
    if new.imported or not (new.seen and old.seen) or new.published.time() == time():
        return False
    return new.published == old.published and abs(new.seen - old.seen) > timedelta(minutes=1)


def _headline(article: Article) -> str:
    return " ".join(_WORD.findall(article.title.casefold()))


def _word_pairs(article: Article, characters: int = _COMPARED_CHARACTERS) -> set[str]:
    words = _WORD.findall(article.text[:characters].casefold())
    return set(map(" ".join, pairwise(["", *words, ""])))
