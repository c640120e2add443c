"""Each use of one word of a person's name in an article, with the words around it."""

import re
from typing import NamedTuple

from newstext.given_names import GIVEN_NAMES
from newstext.name_words import (
    BYSTANDERS,
    HONORIFICS,
    MONTHS,
    OFFICES,
    PARTICLES,
    PLACE_PREFIXES,
    SUFFIXES,
    THINGS,
)
from newstext.searchable import Searchable


class Use(NamedTuple):
    """ "Sen. Ann B. Lee Jr." has the title "senator", the names ("ann", "b") before, and "jr".

    `starts` has the offset of each name before, then that of the word itself. `end` is past the
    suffix. `after` holds the capitalised words that follow, and `after_ends` where each ends.
    """

    starts: tuple[int, ...]
    end: int
    title: str = ""
    before: tuple[str, ...] = ()
    suffix: str = ""
    after: tuple[str, ...] = ()
    after_ends: tuple[int, ...] = ()


_TAIL = re.compile(
    r"(?: ?,? (?P<suffix>[JS][Rr]|II|III|IV|Junior)\b(?: ?\.(?= ?[a-z,'):]| [A-Z][a-z]+ed\b))?)?"
    r"(?P<after>(?:(?: [A-Z]\.)? [A-Z]\w{1,30}(?: ?- ?\w{1,30})?){0,3})"
    r"(?P<rule>[ -](?:administration|presidency|era|years)\b)?"
)
_WORD = re.compile(r"\w+")
_BEFORE = re.compile(r"[^\s.—–/]+\.?|[—–/]|(?<= )\.|\n\s*\n")
_DATE_BEFORE = re.compile(r"\b(?:in|of|on|last|next|this|since|until|early|late|mid|\d+)[ -]$")
_DATE_AFTER = re.compile(r" \d")
_HYPHENATED = re.compile(r"(?<![\w])(?!Anti|Pro|Non|Ex|Post|Pre|Never)[A-Z]\w+-$")
_GOVERNMENT = {"administration", "white", "presidency", "cabinet"}
_ALSO_GIVEN = {"will", "may", "april", "june", "august", "young"}
_REACH = 64


def find_uses(text: Searchable, word: str) -> list[Use]:
    """The capitalised uses of the lower-case `word`, but for those in the name of a thing."""
    uses = []
    for match in re.finditer(word.replace("-", "(?: ?- ?| )") + r"(?![^\W_])", text.lower):
        start, end = match.span()
        if text.cased[start].islower() or text.cased[start - 1 : start].isalnum():
            continue
        if word in MONTHS and _is_date(text, start, end):
            continue
        if use := _read_use(text, start, end):
            uses.append(use)
    return uses


def _is_date(text: Searchable, start: int, end: int) -> bool:
    before = _DATE_BEFORE.search(text.lower, max(0, start - 8), start)
    return bool(before or _DATE_AFTER.match(text.lower, end))


def _read_use(text: Searchable, start: int, end: int) -> Use | None:
    cased = text.cased
    if cased[start - 1 : start] == "-" and _HYPHENATED.search(cased, max(0, start - 20), start):
        return None
    title, before, starts = _read_before(cased, start)
    if title in PLACE_PREFIXES:
        return None
    tail = _TAIL.match(cased, end)
    assert tail
    if tail.end() == end:
        return Use(starts, end, title, before)
    after, ends = [], []
    for word in _WORD.finditer(text.lower, *tail.span("after")):
        if word[0] in BYSTANDERS and cased[word.start()].isupper() and len(word[0]) > 1:
            break
        after.append(word[0])
        ends.append(word.end())
    if after and after[0] in _GOVERNMENT:
        return Use(starts, end, title or "administration", before)
    if not THINGS.isdisjoint(after[: 1 if start >= text.title_start else 3]):
        return None
    if tail["rule"] and not after:
        title = title or "administration"
    suffix = (tail["suffix"] or "").lower().replace("junior", "jr")
    return Use(starts, tail.start("after"), title, before, suffix, tuple(after), tuple(ends))


def _read_before(cased: str, start: int) -> tuple[str, tuple[str, ...], tuple[int, ...]]:
    """The title, the names after it, and where each name and the word at `start` begin."""
    edge = max(0, start - _REACH)
    nearest = cased[edge:start].rstrip(" -").rpartition(" ")[2]
    if not nearest or nearest[-1] in ",:;" or (nearest.islower() and not _may_lead(nearest)):
        return "", (), (start,)
    title, names, starts = "", [], [start]
    tokens = list(_BEFORE.finditer(cased, edge, start))
    if tokens and tokens[-1].end() == start and not tokens[-1][0].endswith(("-", ".")):
        return "", (), (start,)
    for token in reversed(tokens[-6:]):
        written = token[0]
        if written == ".":  # tokenised text: "Mr . Lee"
            continue
        unquoted = written.lstrip("\"'“([")
        word = unquoted.rstrip(".-")
        opens = word != written.rstrip(".-")
        if opens and word.endswith(('"', "”", ")", "'")):  # a nickname: Ann "Bee" Lee
            continue
        lower = word.lower()
        office = lower if lower in OFFICES else lower.rpartition("-")[2]
        is_capital = word[:1].isupper()
        stopped = written.endswith(".") or cased.startswith(" .", token.end())
        if office in OFFICES and not (stopped and office == OFFICES[office]):
            title = OFFICES[office]
            if title == "president" and cased[: token.start()][-5:].lower() in {"vice ", "vice-"}:
                title = "vice president"
            break
        if is_capital and (lower in HONORIFICS or (lower in PLACE_PREFIXES and not names)):
            title = lower
            break
        if lower == "of" and names and cased[edge : token.start()].lower().endswith("secretary "):
            return "secretary", tuple(names[1:]), tuple(starts[1:])
        if lower in PARTICLES and not stopped and (names or not is_capital or lower != "al"):
            if not names:
                starts[0] = token.end() - len(unquoted)
            continue
        is_initial = len(word) == 1 and (stopped or word not in "AI")
        if not is_capital or not (is_initial or _is_name(lower, stopped)):
            break
        names.insert(0, lower)
        starts.insert(0, token.end() - len(unquoted))
        if opens:
            break
    if names and all(len(name) == 1 for name in names) and names[0] in "ud":  # "the U.S. Lee said"
        return "", (), (start,)
    return title, tuple(names), tuple(starts)


def _may_lead(word: str) -> bool:
    return word in OFFICES or word in PARTICLES


def _is_name(word: str, stopped: bool) -> bool:
    if stopped or word in SUFFIXES:
        return False
    if word in GIVEN_NAMES or word in _ALSO_GIVEN:
        return True
    return word not in BYSTANDERS and word[-1].isalpha() and not word.endswith("'s")
