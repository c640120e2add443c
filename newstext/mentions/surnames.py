"""Each use of one word of a person's name in an article, with the words around it."""

import re
from functools import lru_cache
from typing import NamedTuple

from newstext.mentions.given_names import GIVEN_NAMES
from newstext.mentions.name_words import (
    BYSTANDERS,
    HONORIFICS,
    MONTHS,
    OFFICES,
    PARTICLES,
    PLACE_PREFIXES,
    SUFFIXES,
    THINGS,
)
from newstext.mentions.searchable import Searchable


class Use(NamedTuple):
    """ "Sen. Ann B. Lee Jr." has the title "senator", the names ("ann", "b") before, and "jr".

    `starts` has the offset of each name before, then that of the word itself. `end` is past the
    suffix. `after` holds the capitalised words that follow.
    """

    starts: tuple[int, ...]
    end: int
    title: str = ""
    before: tuple[str, ...] = ()
    suffix: str = ""
    after: tuple[str, ...] = ()

    @property
    def is_qualified(self) -> bool:
        return bool(self.before or self.title or self.suffix)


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
_CLOSED = (",", ":", ";", "\n\n", "“", "”", "—")
_LOWER_CASE_LEADS = PARTICLES | OFFICES.keys() | {"of", "vice", "vice-president"}
# Such as "anti-Lee", and the French "d'Ann Lee".
_PREFIX = re.compile(r"^(?:(?:[Aa]nti|[Pp]ro|[Nn]on|[Pp]ost|[Pp]re)-|[a-z]{1,6}')(?=[A-Z])")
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
    title, before, backs = _read_lead_up(_lead_up(cased, start))
    starts = tuple([start - back for back in backs])
    if title in PLACE_PREFIXES:
        return None
    tail = _TAIL.match(cased, end)
    assert tail
    if tail.end() == end:
        return Use(starts, end, title, before)
    after = []
    for word in _WORD.finditer(text.lower, *tail.span("after")):
        if word[0] in BYSTANDERS and cased[word.start()].isupper() and len(word[0]) > 1:
            break
        after.append(word[0])

    if after and after[0] in _GOVERNMENT:
        return Use(starts, end, title or "administration", before)
    if not THINGS.isdisjoint(after[: 1 if start >= text.title_start else 3]):
        return None
    if tail["rule"] and not after:
        title = title or "administration"
    suffix = (tail["suffix"] or "").lower().replace("junior", "jr")
    return Use(starts, tail.start("after"), title, before, suffix, tuple(after))


def _lead_up(cased: str, start: int) -> str:
    """The words before `start` that could be titles or names."""
    kept = 0
    for word in reversed(cased[max(0, start - _REACH) : start].split(" ")):
        if word.endswith(_CLOSED) or (
            word.islower() and word.strip("-\n") not in _LOWER_CASE_LEADS
        ):
            break
        kept += len(word) + 1
    return cased[start - max(0, kept - 1) : start]


@lru_cache(maxsize=4096)
def _read_lead_up(lead_up: str) -> tuple[str, tuple[str, ...], tuple[int, ...]]:
    """The title, the names after it, and how far back each name and the word itself begin."""
    title, backs = "", [0]
    names: list[str] = []
    if lead_up[-1:].strip() not in {"", "-", "."}:
        return "", (), (0,)
    for token in reversed(list(_BEFORE.finditer(lead_up))):
        if token[0] == ".":  # tokenised text: "Mr . Lee"
            continue
        unquoted = _PREFIX.sub("", token[0].lstrip("\"'“(["))
        word, back = unquoted.rstrip(".-"), len(lead_up) - token.end() + len(unquoted)
        is_quoted = unquoted != token[0]
        if is_quoted and word.endswith(('"', "”", ")", "'")):  # a nickname: Ann "Bee" Lee
            continue
        lower, earlier = word.lower(), lead_up[: token.start()].lower()
        stopped = unquoted.endswith(".") or lead_up.startswith(" .", token.end())
        if title := _title(word, stopped, earlier, bool(names)):
            break
        if lower == "of" and names and earlier.endswith("secretary "):
            return "secretary", tuple(names[1:]), tuple(backs[1:])
        if word in PARTICLES and not stopped:
            backs[0] = backs[0] if names else back
            continue
        is_initial = len(word) == 1 and (stopped or word not in "AI")
        if not word[:1].isupper() or not (is_initial or _is_name(lower, stopped)):
            break
        names.insert(0, lower)
        backs.insert(0, back)
        if is_quoted:
            break
    if names[-2:] in (["u", "s"], ["u", "k"], ["u", "n"], ["d", "c"]):  # "in the U.S. Lee said"
        return "", (), (0,)
    return title, tuple(names), tuple(backs)


def _title(word: str, stopped: bool, earlier: str, before_name: bool) -> str:
    lower = word.lower()
    office = lower if lower in OFFICES else lower.rpartition("-")[2]
    if office in OFFICES and not (stopped and office == OFFICES[office]):
        is_deputy = OFFICES[office] == "president" and earlier.endswith(("vice ", "vice-"))
        return "vice president" if is_deputy or lower == "vice-president" else OFFICES[office]
    is_title = lower in HONORIFICS or (lower in PLACE_PREFIXES and not before_name)
    return lower if is_title and word[0].isupper() else ""


def _is_name(word: str, stopped: bool) -> bool:
    if stopped or word in SUFFIXES:
        return False
    if word in GIVEN_NAMES or word in _ALSO_GIVEN:
        return True
    return word not in BYSTANDERS and word[-1].isalpha() and not word.endswith("'s")
