"""Which of an article's people a bare surname refers to.

An article has a usual bearer of each surname. A use goes to someone else only on evidence beside
it, since a few lost mentions cost a well-known person less than false ones cost a relative.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field

from newstext.given_names import Gender
from newstext.name_words import HIGH_OFFICES, HONORIFICS
from newstext.searchable import Searchable
from newstext.surnames import Use

_KIN = (
    r"(?:(wife|daughter|sister|mother|widow|niece|lady|granddaughter)"
    r"|husband|sons?|brother|father|nephew|grandson|children|spouse)\b"
)
_KIN_BEFORE = re.compile(rf"\b{_KIN}(?: and [\w ]{{1,30}})?[ ,—–-]{{1,3}}(?:[\w.]+ ){{0,2}}$")
_KIN_AFTER = re.compile(rf" ?, (?:(?:the|his|her|\w+ ?'s) (?:[\w'-]+ ){{0,3}})?{_KIN}")
# The first pronoun, if it comes before another name, a quotation or the sentence's end.
_PRONOUN = re.compile(
    r"(?<=[a-z]ed) (?:her|him)\b|\b(?:(she|her|herself)|(he|his|himself))\b|[A-Z](?![a-z]+day)|[.?!\n\"“”]"
)
_NEAR = 100
# A standfirst may use the surname before the story gives the name in full.
_OPENING = 400
_STILL_IN_MIND = 600
_MAX_BEARERS = 12


@dataclass(eq=False)
class Bearer:
    """Someone with the surname. `namings` are the spans of their full name, in order.

    A `doubtful` one may be no person at all, such as "Skeptics Lee" at a sentence's start.
    """

    gender: Gender = ""
    namings: list[tuple[int, int]] = field(default_factory=list)
    titles: set[str] = field(default_factory=set)
    suffix: str = ""
    doubtful: bool = False
    is_relative: bool = False


def resolve(text: Searchable, bearers: list[Bearer], bare: list[Use]) -> list[Bearer | None]:
    """The bearer meant by each bare use. It may be one whom the article never names in full."""
    cast = _Cast(text, bearers, bare)
    return [cast.meant_by(use) for use in bare]


def gender_lean(text: Searchable, uses: Sequence[Use]) -> int:
    """How many more of these uses go with "she" or "Ms" than with "he" or "Mr"."""
    votes = [HONORIFICS.get(use.title) or _gender_after(text, use.end) for use in uses[:16]]
    return votes.count("female") - votes.count("male")


def agreement(gender: Gender, lean: int) -> int:
    """The votes of `gender_lean` for a gender, less those against it."""
    return lean if gender == "female" else -lean if gender == "male" else 0


class _Cast:
    def __init__(self, text: Searchable, bearers: list[Bearer], bare: list[Use]) -> None:
        self._text = text
        self._bare = bare
        self._lean = gender_lean(text, bare)
        self._bearers = sorted(bearers, key=lambda bearer: bearer.namings[0])[:_MAX_BEARERS]
        for bearer in self._bearers:
            self._describe(bearer)
        self._holders = {
            title: self._holder(title) for title in sorted({use.title for use in bare})
        }
        if self._lacks_usual_bearer():
            self._bearers.insert(0, Bearer(_leaning(self._lean), [(0, 0)]))
        self._bearers.sort(key=lambda bearer: bearer.namings[0])
        self._usual = max(self._bearers, key=self._prominence)
        self._is_family = any(
            one.is_relative or one.suffix == "jr" or one.titles & HIGH_OFFICES
            for one in self._bearers
        )

    def meant_by(self, use: Use) -> Bearer | None:
        if use.suffix:
            return next((one for one in self._bearers if one.suffix == use.suffix), None)
        if holder := self._holders[use.title]:
            return holder
        stated = HONORIFICS.get(use.title, "")
        possible = [one for one in self._bearers if not _clash(stated, one.gender)]
        if len(possible) < 2:
            return possible[0] if possible else None
        at = use.starts[-1]
        if at >= self._text.title_start:
            return max(possible, key=self._prominence)
        gender = stated or _gender_after(self._text, use.end)
        latest = max(possible, key=lambda one: _last_named(one, at))

        def claim(bearer: Bearer) -> float:
            named_at = _last_named(bearer, at)
            score = 3.0 if bearer is self._usual else -9.0 if named_at < 0 else 0.0
            if bearer is latest and not bearer.doubtful and bearer.suffix != "jr":
                is_fresh = at - named_at < _STILL_IN_MIND
                score += 3.5 if is_fresh and not self._is_family else 1.5 if is_fresh else 0.5
            if gender and bearer.gender:
                score += 1.5 if gender == bearer.gender else -1.5
            return score

        return max(possible, key=claim)

    def _describe(self, bearer: Bearer) -> None:
        lower = self._text.lower
        for start, end in bearer.namings[:3]:
            kin = _KIN_AFTER.match(lower, end) or _KIN_BEFORE.search(
                lower, max(0, start - 45), start
            )
            if kin:
                bearer.is_relative = not bearer.titles & HIGH_OFFICES
                bearer.gender = bearer.gender or ("female" if kin[1] else "")
            bearer.gender = bearer.gender or _gender_after(self._text, end)

    def _holder(self, title: str) -> Bearer | None:
        """Who holds an office. For "President Lee", that may be someone new."""
        office = "president" if title == "administration" else title
        if not office or office in HONORIFICS:
            return None
        holders = [one for one in self._bearers if office in one.titles]
        if holders or office not in HIGH_OFFICES:
            return holders[0] if len(holders) == 1 or office in HIGH_OFFICES else None
        titled = [use for use in self._bare if use.title == title]
        lean = gender_lean(self._text, titled)
        for bearer in self._bearers:
            if self._may_hold(bearer, office, lean):
                return bearer
        self._bearers.append(
            Bearer(_leaning(lean), [(titled[0].starts[-1], titled[0].end)], {office})
        )
        return self._bearers[-1]

    def _may_hold(self, bearer: Bearer, office: str, lean: int) -> bool:
        other_offices = bearer.titles - HONORIFICS.keys() - {"candidate", "nominee", "leader"}
        if bearer.is_relative or bearer.suffix == "jr" or other_offices:
            return False
        if bearer.gender != "female":
            return agreement(bearer.gender, lean) >= 0
        # Wives and daughters of heads of state are named far more often than husbands and sons.
        end = bearer.namings[0][1]
        apposition = self._text.lower[end : end + 50].partition(".")[0]
        return lean > 0 or (apposition.lstrip().startswith(",") and office in apposition)

    def _lacks_usual_bearer(self) -> bool:
        """Whether the bare uses are mostly of someone too well known to be introduced."""
        plain = [use for use in self._bare if not use.suffix]
        return bool(plain) and not any(self._fits(one, plain[0].end) for one in self._bearers)

    def _fits(self, bearer: Bearer, first_use: int) -> bool:
        votes = agreement(bearer.gender, self._lean)
        named_at = bearer.namings[0][0]
        is_headlined = bearer.namings[-1][0] >= self._text.title_start
        if bearer.suffix == "jr":
            return first_use > named_at and not any(use.suffix for use in self._bare)
        if votes < -1:
            return False
        if first_use > named_at or bearer.titles & HIGH_OFFICES:
            return not (bearer.is_relative and votes < 0)
        if bearer.is_relative:
            return is_headlined and votes >= 0
        return is_headlined or votes > 0 or (votes == 0 and named_at - first_use < _OPENING)

    def _prominence(self, bearer: Bearer) -> float:
        score = 2.0 * (bearer is self._bearers[0]) + 0.5 * bool(bearer.titles & HIGH_OFFICES)
        score += 1.5 * (bearer.namings[-1][0] >= self._text.title_start)
        score += 0.6 * max(-3, min(3, agreement(bearer.gender, self._lean)))
        return score - 2.5 * bearer.is_relative - 5.0 * (bearer.suffix == "jr") - bearer.doubtful


def _gender_after(text: Searchable, end: int) -> Gender:
    pronoun = _PRONOUN.search(text.cased, end, end + _NEAR)
    return "" if not pronoun else "female" if pronoun[1] else "male" if pronoun[2] else ""


def _last_named(bearer: Bearer, at: int) -> int:
    place = bisect_right(bearer.namings, (at + 1, 0))
    return bearer.namings[place - 1][0] if place else -1


def _leaning(lean: int) -> Gender:
    return "female" if lean > 0 else "male" if lean < 0 else ""


def _clash(a: Gender, b: Gender) -> bool:
    return bool(a and b and a != b)
