"""Where an article names an entity."""

import re
from functools import cache, partial

from newstext.entity import Entity
from newstext.mentions.bearers import Bearer, agreement, gender_lean, resolve
from newstext.mentions.forms import Forms, forms_of, is_spelt_one_way
from newstext.mentions.given_names import GIVEN_NAMES, gender_of, same_given_name
from newstext.mentions.name_words import HIGH_OFFICES, HONORIFICS, PARTICLES
from newstext.mentions.people import Person
from newstext.mentions.phrases import Phrase
from newstext.mentions.searchable import Searchable
from newstext.mentions.surnames import Use, find_uses
from newstext.spelling import WAYS, Spell, may_be_respelt

# With no full name anywhere, a surname counts only if the title or this much of the story has it.
LEAD_CHARACTERS = 300

_Span = tuple[int, int, bool]
_ACTS = re.compile(r" (?:said|says|has|had|will|announced|reported|declined|agreed|denied)\b")
_SHORT_ARTICLE = 1000
_INTRODUCTION = 500
_TITLE_REACH = 5000
_PARTNER = re.compile(r"\b([A-Z]\w+) (?:and|&) $")
_WITH_PARTNER = re.compile(r" and [A-Z][a-z]+ [A-Z]")
_Others = dict[tuple[str, str], Bearer]


class MentionFinder:
    """Finds any number of entities in one article, in each way of spelling it."""

    def __init__(self, story: str, title: str, page: str) -> None:
        """`story` is `page` with its furniture blanked out."""
        self._finder = cache(partial(_Finder, story, title, page))
        self._is_spelt_one_way = not may_be_respelt(f"{story} {title}")
        self.title_start = len(story) + 2

    def find(self, entity: Entity) -> list[_Span]:
        """(start, end, full) in order, without overlaps. Spans past the story are in the title."""
        spells = WAYS[:1] if self._is_spelt_one_way and is_spelt_one_way(entity) else WAYS
        ways = [(self._finder(spell), forms_of(entity, spell)) for spell in spells]
        if any(finder.has_any(forms.excluded) for finder, forms in ways):
            return []
        if entity.required and not any(finder.has_any(forms.required) for finder, forms in ways):
            return []
        return without_overlaps([span for finder, forms in ways for span in finder.find(forms)])


class _Finder:
    """Searches one spelling of an article. Entities with one surname share the work."""

    def __init__(self, story: str, title: str, page: str, spell: Spell) -> None:
        self._story, self._page = story, page
        self._text = Searchable(story, title, spell)
        self._uses: dict[str, list[Use]] = {}
        self._spell = spell

    def has_any(self, phrases: list[Phrase]) -> bool:
        return any(phrase.find(self._text) for phrase in phrases)

    def find(self, forms: Forms) -> list[_Span]:
        """Spans of the article as it is written."""
        named = sorted(span for phrase in forms.phrases for span in phrase.find(self._text))
        spans = [(start, end, True) for start, end in named]
        for place, person in enumerate(forms.people):
            spans += self._of_person(person, [] if place else named)
        if spans:
            spans += [span for phrase in forms.short for span in self._shortened(phrase)]
        original = self._text.spelt.original
        return [(original(start), original(end), full) for start, end, full in spans]

    def _of_person(self, person: Person, named: list[tuple[int, int]]) -> list[_Span]:
        spans = self._by_word(person, person.name.surname, named) + self._in_lower_case(person)
        if person.first_word:
            named = sorted(named + [(start, end) for start, end, full in spans if full])
            spans += self._by_word(person, person.first_word, named)
        return spans

    def _shortened(self, phrase: Phrase) -> list[_Span]:
        """A first word must stand alone and act: "Acme said", but not "in Boston"."""
        spans, cased = phrase.find(self._text), self._text.cased
        if not phrase.is_acronym:
            spans = [
                (start, end)
                for start, end in spans
                if not cased[end + 1 : end + 2].isupper() or cased[end] != " "
                if not cased.endswith(" in ", 0, start)
            ]
            if not any(_ACTS.match(cased, end) for _, end in spans):
                return []
        return [(start, end, False) for start, end in spans]

    def _in_lower_case(self, person: Person) -> list[_Span]:
        """A topic taken for a person is still found."""
        given = person.name.given
        if not given or given[0] in GIVEN_NAMES:
            return []
        rest = " ".join((*given, person.name.surname))[1:]
        if rest not in self._text.cased:
            return []
        return [
            (*span, True) for span in Phrase(given[0][0] + rest, any_case=True).find(self._text)
        ]

    def _by_word(self, person: Person, word: str, named: list[tuple[int, int]]) -> list[_Span]:
        if word not in self._uses:
            self._uses[word] = find_uses(self._text, word)
        own = Bearer(person.gender, list(named), set(person.titles), person.name.suffix)
        others: _Others = {}
        bare: list[Use] = []
        is_surname = word == person.name.surname
        covered = {start for start, _ in named}
        has_junior = any(use.suffix == "jr" and len(use.before) < 2 for use in self._uses[word])
        for use in self._uses[word]:
            if use.before or use.after:
                use = self._as_in_story(use, person, others)
            if is_surname and use.before:
                self._note_partner(use, person, own, others)
            if use.starts[-1] in covered:
                own.titles.add(use.title)
            elif (
                is_surname
                and use.is_qualified
                and (start := self._own_start(person, use, has_junior)) is not None
            ):
                own.namings.append((start, use.end))
                own.titles.add(use.title)
            elif use.before and not _is_double_surname(person, use):
                _note_other(others, use.before, use)

            elif use.after and not is_surname:
                _note_other(others, use.after, use)
            elif not use.after and not self._is_given_name(word, use):
                bare.append(use)
        own.namings.sort()
        own.titles -= {"", "administration"}
        spans = [(start, end, True) for start, end in own.namings]
        if not own.namings:
            if others or not self._goes_without_saying(person, word, bare):
                return []
            return [(use.starts[-1], use.end, False) for use in bare if not use.suffix]
        if bare and (person.goes_by_surname or not is_surname):
            meant = resolve(self._text, [own, *others.values()], bare)
            spans += [
                (use.starts[0], use.end, False)
                for use, bearer in zip(bare, meant, strict=True)
                if bearer is own
            ]
        return spans

    def _own_start(self, person: Person, use: Use, has_junior: bool) -> int | None:
        start = person.named_from(use, has_junior)
        if start == use.starts[-1] and use.title and not use.suffix:
            return start - _title_length(self._text.cased, start)
        return start

    def _as_in_story(self, use: Use, person: Person, others: _Others) -> Use:
        """Where Every Word Has A Capital, only known names are taken for names."""
        start = use.starts[-1]
        if start < self._text.title_start and not self._text.cased[start : use.end].isupper():
            return use
        known = {part for spelling in person.spellings for part in spelling.given}
        known.update(key[0] for key in others)
        first = next(
            (
                place
                for place, name in enumerate(use.before)
                if name in known or name in GIVEN_NAMES
            ),
            len(use.before),
        )
        if len(use.before) - first > 2 and all(len(name) > 1 for name in use.before[first:]):
            first = len(use.before)
        pair = " ".join((self._text.cased[start : use.end], *use.after[:1])).title()
        in_story = self._text.cased.find(pair, 0, min(self._text.title_start, _TITLE_REACH)) >= 0
        after = use.after if in_story else ()
        title = use.title if first == 0 else ""
        return use._replace(
            title=title, before=use.before[first:], starts=use.starts[first:], after=after
        )

    def _is_given_name(self, word: str, use: Use) -> bool:
        """ "Paul" in "Paul and Ann Lee"."""
        return word in GIVEN_NAMES and bool(_WITH_PARTNER.match(self._text.cased, use.end))

    def _note_partner(self, use: Use, person: Person, own: Bearer, others: _Others) -> None:
        """In "Ann and Bob Lee", Ann is a Lee too."""
        start, cased = use.starts[0], self._text.cased
        if not cased.endswith((" and ", " & "), 0, start):
            return
        if not (partner := _PARTNER.search(cased, max(0, start - 30), start)):
            return
        given = partner[1].lower()
        if any(same_given_name(given, name) for name in person.name.given[:1]):
            if not person.name.suffix:
                own.namings.append(partner.span(1))
        elif given in GIVEN_NAMES:
            _note_other(others, (given,), Use((partner.start(1),), partner.end(1)))

    def _goes_without_saying(self, person: Person, word: str, bare: list[Use]) -> bool:
        """Whether an alias of one word is this person, in an article that names nobody in full."""
        if not bare:
            return False
        if word != person.name.surname:
            return word in person.listed and (word not in GIVEN_NAMES or self._leads(bare))
        titles = {use.title for use in bare}
        votes = agreement(person.gender, gender_lean(self._text, bare))
        if titles & person.titles:
            return votes >= 0
        # Whoever also goes by a given name probably shares the surname with someone better known.
        is_alias = person.listed == {word} and self._leads(bare)
        is_introduced = self._is_introduced(person, bare[0].end)
        if person.name.suffix or not (is_alias or is_introduced):
            return False
        is_short = self._text.title_start < _SHORT_ARTICLE
        if "administration" in titles or titles & HIGH_OFFICES:
            return votes >= 0 and (is_short or votes > 1) and person.gender != "female"
        return votes > 1 or (votes >= 0 and (is_short or is_introduced or not person.gender))

    def _is_introduced(self, person: Person, first_use: int) -> bool:
        """Whether a caption or a subheading gives the full name just before its first use."""
        end = self._text.spelt.original(first_use)
        start = max(0, end - _INTRODUCTION)
        before = self._spell(self._page[start:end])
        at = before.text.lower().find(" ".join((*person.name.given, person.name.surname)))
        is_furniture = self._story.startswith("\n", start + before.original(at))
        return bool(person.name.given) and at >= 0 and is_furniture

    def _leads(self, bare: list[Use]) -> bool:
        return any(use.end <= LEAD_CHARACTERS or use.end > self._text.title_start for use in bare)


def _title_length(cased: str, start: int) -> int:
    title = cased[max(0, start - 20) : start]
    return len(title) - len(
        title[: title.rstrip(" .").replace("\n", " ").rfind(" ") + 1].rstrip('"“(')
    )


def _is_double_surname(person: Person, use: Use) -> bool:
    """ "García Márquez" for Gabriel García Márquez, and "De Niro" for Robert De Niro."""
    if PARTICLES.issuperset(use.before) and use.before != ("al",):
        return True
    return len(use.before) == 1 < len(use.before[0]) and use.before == person.name.given[1:][-1:]


def _note_other(others: _Others, names: tuple[str, ...], use: Use) -> None:
    given = next((name for name in names if name in GIVEN_NAMES), None)
    key = (given or names[-1], use.suffix)
    if key not in others:
        others[key] = Bearer(gender_of(key[0]), suffix=use.suffix, doubtful=given is None)
    others[key].namings.append(
        (use.starts[names.index(key[0]) if names == use.before else 0], use.end)
    )
    if use.title not in {"", "administration"}:
        others[key].titles.add(use.title)
        others[key].gender = others[key].gender or HONORIFICS.get(use.title, "")


def without_overlaps(spans: list[_Span]) -> list[_Span]:
    kept: list[_Span] = []
    for span in sorted(spans, key=lambda span: (span[0], -span[1], not span[2])):
        if not kept or span[0] >= kept[-1][1]:
            kept.append(span)
    return kept
