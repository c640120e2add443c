"""The ways to write one person's name, and whether a use in an article is one of them."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from newstext.entity import Entity
from newstext.mentions.given_names import Gender, gender_of, same_given_name
from newstext.mentions.name_words import FAMILY_NAME_FIRST, HONORIFICS, OFFICES, PARTICLES, SUFFIXES
from newstext.mentions.surnames import Use
from newstext.words import words

_NAME_PART = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")
_PRONOUN = re.compile(r"\b(?:(she|her)|he|his)\b")
_PROFILE_OFFICE = re.compile(r"\b(wife|husband|son|daughter|lady|vice|brother|sister)\b|\w+")


class Spelling(NamedTuple):
    """A name in lower case, taken apart."""

    title: str
    given: tuple[str, ...]
    surname: str
    suffix: str


@dataclass
class Person:
    """`listed` holds the words of the name that are aliases on their own."""

    name: Spelling
    spellings: list[Spelling]
    gender: Gender = ""
    listed: set[str] = field(default_factory=set)
    titles: set[str] = field(default_factory=set)
    other_aliases: list[str] = field(default_factory=list)

    @property
    def first_word(self) -> str:
        """The name's first word, if the person goes by it, as in Korean names."""
        first = self.name.given[0] if self.name.given else ""
        return first if first in self.listed or first in FAMILY_NAME_FIRST else ""

    @property
    def goes_by_surname(self) -> bool:
        """False where the last word is a syllable of the given name, as in Korean names."""
        name = self.name
        is_syllable = len(name.surname) < 4 or len(name.given) == 2
        return name.surname in self.listed or not (self.first_word and is_syllable)

    def named_from(self, use: Use, has_junior: bool) -> int | None:
        """Where this person's full name starts in a use of the surname, if it is there.

        `has_junior` says that the article calls somebody "Jr." as a matter of course.
        """
        for spelling in self.spellings:
            if not spelling.given:
                is_alike = not use.before and _same_suffix(spelling.suffix, use.suffix)
                if is_alike and spelling.title in {"", use.title}:
                    return use.starts[-1]
                continue
            for place, given in enumerate(use.before):
                middle = tuple(name for name in use.before[place + 1 :] if name not in PARTICLES)
                if not same_given_name(given, spelling.given[0]) or not self._allows(middle):
                    continue
                # Formal papers add the "Jr." that most leave out: "Joseph R. Lee Jr.".
                formal = bool(middle) and not (has_junior or self._has_initial)
                if _same_suffix(spelling.suffix, use.suffix) or (formal and not spelling.suffix):
                    return use.starts[place]
        return None

    def _allows(self, middle: tuple[str, ...]) -> bool:
        known = [spelling.given[1:] for spelling in self.spellings if spelling.given[1:]]
        if not middle or not known:
            return len(middle) < 3
        return any(
            own[0] == middle[0]
            or (own[0][0] == middle[0][0] and 1 in (len(own[0]), len(middle[0])))
            or (len(own[-1]) > 1 and own[-1] == middle[-1])
            for own in known
        )

    @property
    def _has_initial(self) -> bool:
        return any(len(part) == 1 for part in self.name.given)


def read_person(entity: Entity) -> Person | None:
    """None where the name is no given name and surname: "Sting", "Catherine the Great".

    The name and its aliases are in plain letters.
    """
    name = _take_apart(entity.name)
    if name is None or not (name.given or name.title):
        return None
    person = Person(name, [name], _gender(entity, name), titles=_offices_in(entity.profile))
    for alias in entity.aliases:
        spelling = _take_apart(alias)
        if spelling is None:
            person.other_aliases.append(alias)
        elif not (spelling.given or spelling.title or spelling.suffix):
            if spelling.surname in (*name.given[:1], name.surname, *name.surname.split("-")):
                person.listed.add(spelling.surname)
            else:
                person.other_aliases.append(alias)
        elif spelling.surname == name.surname:
            person.spellings.append(spelling)
        elif words(alias) != words(entity.name):
            person.other_aliases.append(alias)
    if person.first_word and len(name.given) + name.surname.count("-") == 2:
        person.other_aliases.append(entity.name)  # "Kim Jong Un" is "Kim Jong-un" too
    return person


def _take_apart(name: str) -> Spelling | None:
    plain = re.sub(r' \(.{0,80}\)$| ["“].{1,30}["”]', "", name.lower().strip())
    parts = plain.replace(".", " ").replace(",", " ").split()
    if not parts or not all(map(_NAME_PART.fullmatch, parts)) or {"of", "the", "and"} & set(parts):
        return None
    suffix = parts.pop() if len(parts) > 1 and parts[-1] in SUFFIXES else ""
    title = ""
    for place in reversed(range(len(parts) - 1)):
        if parts[place] in OFFICES or parts[place] in HONORIFICS:
            title = OFFICES.get(parts[place], parts[place])
            title = "vice president" if parts[:2] == ["vice", "president"] else title
            parts = parts[place + 1 :]
            break
    *given, surname = parts
    given[1:] = [part for part in given[1:] if part not in PARTICLES]
    return Spelling(title, tuple(given), re.sub(r"^[ae]l-", "", surname), suffix)


def _same_suffix(own: str, used: str) -> bool:
    return own == used or ("jr" not in (own, used) and not (own and used))


def _gender(entity: Entity, name: Spelling) -> Gender:
    if known := gender_of(name.given[0]) if name.given else "":
        return known
    pronoun = _PRONOUN.search(entity.profile[:1000].lower())
    return "" if not pronoun else "female" if pronoun[1] else "male"


def _offices_in(profile: str) -> set[str]:
    """The offices that a profile gives before it speaks of relatives."""
    offices = set()
    for word in _PROFILE_OFFICE.finditer(profile[:300].lower()):
        if word[1]:
            break
        if word[0] in OFFICES:
            offices.add(OFFICES[word[0]])
    return offices
