"""Which of an article's people a bare surname refers to.

An article has a usual bearer of each surname. A use goes to someone else only on evidence beside
it, since a few lost mentions cost a well-known person less than false ones cost a relative.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field

from newstext.mentions.given_names import Gender
from newstext.mentions.name_words import HIGH_OFFICES, HONORIFICS
from newstext.mentions.searchable import Searchable
from newstext.mentions.surnames import Use

_KIN = (
    r"(?:(wife|daughter|sister|mother|widow|niece|lady|granddaughter)"
    r"|husband|sons?|brother|father|nephew|grandson|children|spouse)\b"
)
_KIN_BEFORE = re.compile(rf"\b{_KIN}(?: and [\w ]{{1,30}})?[ ,—–-]{{1,3}}(?:[\w.]+ ){{0,2}}$")
_KIN_AFTER = re.compile(rf" ?, (?:(?:the|his|her|\w+ ?'s) (?:[\w'-]+ ){{0,3}})?{_KIN}")
# The first pronoun, if it comes before another name, a quotation or the sentence's end.
_PRONOUN = re.compile(
    r"(?<=[a-z]ed) her\b|\b(?:(she|her|herself)|(he|his|himself))\b"
    r"|[A-Z](?![a-z]+day)|[.?!\n\"“”]"
)
_CLAUSE_OPENING = re.compile(
    r"(?:^|[.,;:?!\n\"“”—–)]|-|\b(?:but|that|when|while|if|as|because|although|though|after|before"
    r"|said|says|day|week|year|\w+day)) {0,2}$"
)
_FORMER = re.compile(r"former |ex-|then-")
_POSSESSIVE = ("'s", " 's", "' ")
_SPEAKS = re.compile(r"(?:,[^.,]{1,60},)? (?:said|says|told|added|wrote)\b")
_NEAR = 100
# A standfirst may use the surname before the story gives the name in full.
_OPENING = 400
_STILL_IN_MIND = 600
_FORGOTTEN = 1200
_CLEAR_LEAD = 2.0
_SAFE_LEAD = 4.0
_FEW = 4
_MAX_VOTES = 24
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
    """The bearer meant by each bare use; None where that is in doubt."""
    cast = _Cast(text, bearers, bare)
    return [cast.meant_by(use) for use in bare]


def gender_lean(text: Searchable, uses: Sequence[Use]) -> int:
    """How many more of these uses go with "she" or "Ms" than with "he" or "Mr"."""
    votes = [_gender_of_use(text, use) for use in uses[:_MAX_VOTES]]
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
            title: self._holder(title)
            for title in sorted({use.title for use in bare}, reverse=True)
        }
        self._bearers.sort(key=lambda bearer: bearer.namings[0])
        self._usual, self._lead = self._usual_bearer()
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
        if self._usual and len(self._bearers) == 1 and not stated:
            return self._usual
        usual = None if self._usual and _clash(stated, self._usual.gender) else self._usual
        rivals = [
            one
            for one in self._bearers
            if one is not usual and not _clash(stated, one.gender) and one.suffix != "jr"
        ]
        if not rivals:
            return usual
        if use.starts[-1] >= self._text.title_start:
            return usual if self._lead >= _CLEAR_LEAD else None
        return self._contested(use, usual, rivals)

    def _contested(self, use: Use, usual: Bearer | None, rivals: list[Bearer]) -> Bearer | None:
        at = use.starts[-1]
        rival = max(rivals, key=lambda one: _last_naming(one, at))
        start, end = _last_naming(rival, at)
        is_fresh = start >= 0 and at - end < _STILL_IN_MIND and not rival.doubtful
        gender = _gender_of_use(self._text, use)
        if gender and usual and usual.gender == gender != rival.gender:
            return usual
        if gender and gender == rival.gender and not (usual and usual.gender == gender):
            return rival if is_fresh or (use.title and start >= 0) else None
        usual_start, usual_end = _last_naming(usual, at) if usual else (-1, -1)
        # A passing name does not take over "the Lee campaign", nor a transcript's "LEE:".
        acts = (
            not self._text.lower.endswith(" the ", 0, at)
            and self._text.cased[use.end - 1].islower()
        )
        if acts and is_fresh and start > usual_start and self._takes_the_floor(rival, start, end):
            in_doubt = _clash(gender, rival.gender) or self._is_aside(rival, usual, start, end)
            return None if in_doubt else rival
        if not usual or (usual.is_relative and not _is_subject(self._text, at, use.end)):
            return None
        if self._lead >= _SAFE_LEAD or (self._lead >= _CLEAR_LEAD and usual_start > start):
            return usual
        is_in_mind = acts and usual_start > start and at - usual_end < _STILL_IN_MIND
        return (
            usual if is_in_mind and self._takes_the_floor(usual, usual_start, usual_end) else None
        )

    def _is_aside(self, rival: Bearer, usual: Bearer | None, start: int, end: int) -> bool:
        """Whether someone is named once, without a word to say, in a story about another."""
        if not usual or len(rival.namings) > 1 or _SPEAKS.match(self._text.lower, end):
            return False
        introduced = usual.namings[0][0]
        return introduced < start and (
            self._is_headlined(usual)
            or any(
                introduced < use.end < start or use.end > self._text.title_start
                for use in self._bare
            )
        )

    def _takes_the_floor(self, bearer: Bearer, start: int, end: int) -> bool:
        """Whether a naming brings someone on to act or speak, rather than in passing."""
        if _SPEAKS.match(self._text.lower, end):
            return True
        if self._text.lower.startswith(_POSSESSIVE, end) or bearer.titles & HIGH_OFFICES:
            return False
        if bearer.titles - HONORIFICS.keys() and not bearer.is_relative:
            return True
        is_level = not self._is_family and (len(self._bare) <= _FEW or bearer is self._usual)
        return is_level and _is_subject(self._text, start, end)

    def _describe(self, bearer: Bearer) -> None:
        lower = self._text.lower
        for start, end in bearer.namings[:2]:
            kin = _KIN_AFTER.match(lower, end) or _KIN_BEFORE.search(
                lower, max(0, start - 45), start
            )
            if kin:
                bearer.is_relative = not bearer.titles - HONORIFICS.keys() - {"adviser"}
                bearer.gender = bearer.gender or ("female" if kin[1] else "")
            if not bearer.gender and _is_subject(self._text, start, end):
                bearer.gender = _gender_after(self._text, end)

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
                bearer.titles.update({office} & {title})
                return bearer
        # "The Lee administration" may be long past, so it says less of who is meant elsewhere.
        first = (titled[0].starts[-1], titled[0].end)
        self._bearers.append(Bearer(_leaning(lean), [first], {office} & {title}))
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

    def _usual_bearer(self) -> tuple[Bearer | None, float]:
        """Who the bare uses are mostly of, and by what lead. None if never introduced."""
        first_use = next((use.end for use in self._bare if not use.suffix), 0)
        best, lead = self._bearers[0], _SAFE_LEAD
        if len(self._bearers) > 1:
            scores = {one: self._prominence(one, first_use) for one in self._bearers}
            best, second, *_ = sorted(scores, key=scores.__getitem__, reverse=True)
            lead = scores[best] - scores[second]
            if best.namings[0][0] > first_use and not self._is_in_office(best, first_use):
                lead = min(lead, 0.0 if not self._is_headlined(best) else _CLEAR_LEAD)
        return (best if self._fits(best, first_use) else None), lead

    def _fits(self, bearer: Bearer, first_use: int) -> bool:
        if bearer.suffix == "jr":
            has_parent = bearer.is_relative or self._text.has_father
            return first_use > bearer.namings[0][0] and not has_parent
        if self._is_in_office(bearer, first_use):
            return True
        votes = agreement(bearer.gender, self._lean)
        named_at = bearer.namings[0][0]
        is_headlined = self._is_headlined(bearer)
        if votes < -1 or (votes < 0 and bearer.is_relative):
            return is_headlined and not bearer.is_relative
        if first_use < named_at:
            is_close = named_at < 2 * _OPENING and not bearer.is_relative
            return votes > 1 or (votes >= 0 and (is_headlined or is_close))
        is_forgotten = first_use - _last_naming(bearer, first_use)[1] > _FORGOTTEN
        in_passing = bearer.is_relative or self._only_in_passing(bearer)
        return votes > 0 or not (is_forgotten and in_passing and len(self._bare) > 1)

    def _prominence(self, bearer: Bearer, first_use: int) -> float:
        votes = agreement(bearer.gender, self._lean)
        return (
            1.5 * (bearer is self._bearers[0])
            + 2.0 * (bearer.namings[0][0] < first_use)
            + 2.5 * self._is_headlined(bearer)
            + 0.3 * min(len(bearer.namings), 5)
            + 4.0 * self._is_in_office(bearer, first_use)
            # One pronoun proves little.
            + (0.8 if abs(votes) > 1 else 0.3) * max(-3, min(3, votes))
            - 2.5 * bearer.is_relative
            - 5.0 * (bearer.suffix == "jr")
            - 2.0 * bearer.doubtful
            - 1.0 * self._only_in_passing(bearer)
        )

    def _is_in_office(self, bearer: Bearer, first_use: int) -> bool:
        offices = bearer.titles & HIGH_OFFICES
        if not offices or self._is_former(bearer):
            return False
        is_early = bearer.namings[0][0] < first_use + _OPENING
        return is_early or any(self._holders.get(office) is bearer for office in offices)

    def _is_headlined(self, bearer: Bearer) -> bool:
        return bearer.namings[-1][0] >= self._text.title_start

    def _is_former(self, bearer: Bearer) -> bool:
        lower = self._text.lower
        return any(_FORMER.search(lower, max(0, at - 25), at) for at, _ in bearer.namings[:5])

    def _only_in_passing(self, bearer: Bearer) -> bool:
        titled = bearer.titles - HIGH_OFFICES or (bearer.titles and not self._is_former(bearer))
        return not titled and not any(_is_subject(self._text, *span) for span in bearer.namings[:5])


def _gender_of_use(text: Searchable, use: Use) -> Gender:
    if stated := HONORIFICS.get(use.title):
        return stated
    gender = _gender_after(text, use.end)
    return gender if gender and (use.title or _is_subject(text, use.starts[0], use.end)) else ""


def _gender_after(text: Searchable, end: int) -> Gender:
    pronoun = _PRONOUN.search(text.cased, end, end + _NEAR)
    if not pronoun or text.lower.startswith(_POSSESSIVE, end):
        return ""
    return "female" if pronoun[1] else "male" if pronoun[2] else ""


def _is_subject(text: Searchable, start: int, end: int) -> bool:
    if text.lower.startswith(_POSSESSIVE, end):
        return False
    return bool(_CLAUSE_OPENING.search(text.lower, max(0, start - 12), start))


def _last_naming(bearer: Bearer, at: int) -> tuple[int, int]:
    place = bisect_right(bearer.namings, (at + 1, 0))
    return bearer.namings[place - 1] if place else (-1, -1)


def _leaning(lean: int) -> Gender:
    return "female" if lean > 0 else "male" if lean < 0 else ""


def _clash(a: Gender, b: Gender) -> bool:
    return bool(a and b and a != b)
