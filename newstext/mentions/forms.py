"""An entity's name and aliases, prepared for searching."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from newstext.entity import Entity
from newstext.mentions.name_words import BYSTANDERS, EVERYDAY_NAMES, PARTICLES, TRADES
from newstext.mentions.people import Person, read_person
from newstext.mentions.phrases import Phrase
from newstext.mentions.variants import organization_variants, person_variants, usual_order
from newstext.spelling import Spell, spellings
from newstext.weights import is_known
from newstext.words import STOP_WORDS


class Forms(NamedTuple):
    """Any of `people` and `phrases` names the entity; `short` ones count once it is named."""

    people: list[Person]
    phrases: list[Phrase]
    short: list[Phrase]
    required: list[Phrase]
    excluded: list[Phrase]


@lru_cache(maxsize=4096)
def forms_of(entity: Entity, spell: Spell) -> Forms:
    """What to look for in a text that is spelt in the same way."""
    entity = entity.bearer

    def spelt(names: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(spell(name).text for name in names))

    people = _people(entity, spell) if entity.kind == "person" else []
    written = people[0].other_aliases if people else spelt([entity.name, *entity.aliases])
    written = [re.sub(r" \(.{0,80}\)$", "", name) for name in written]
    short = []
    if entity.kind == "organization":
        names = (_capitalised(written[0]), *written[1:])
        written = [variant for name in names for variant in organization_variants(name)]
        short = _short_forms(written[0])
    return Forms(
        people,
        [Phrase(name, any_case=entity.kind == "topic") for name in dict.fromkeys(written)],
        [Phrase(name, any_case=False) for name in short if name not in written],
        [Phrase(word, any_case=True) for word in spelt(entity.required)],
        [Phrase(word, any_case=True) for word in spelt(entity.excluded)],
    )


@lru_cache(maxsize=4096)
def is_spelt_one_way(entity: Entity) -> bool:
    entity = entity.bearer
    listed = (entity.name, *entity.aliases, *entity.required, *entity.excluded)
    return len(spellings("\n".join(listed))) == 1


def _people(entity: Entity, spell: Spell) -> list[Person]:
    """The person under the usual name and its aliases, and then under each other full name."""
    name, *aliases = (spell(usual_order(one)).text for one in (entity.name, *entity.aliases))
    if not (person := read_person(replace(entity, name=name, aliases=tuple(aliases)))):
        return []
    variants = (spell(variant).text for variant in person_variants(entity.name))
    others = (read_person(Entity(variant)) for variant in dict.fromkeys(variants))
    return [person, *filter(None, others)]


def _capitalised(name: str) -> str:
    """An organization typed as "target" is no target. One such as "adidas" may be written so."""
    if not name.islower() or not (" " in name or name in EVERYDAY_NAMES or is_known(name)):
        return name
    first, *rest = name.split()
    later = (word if word in STOP_WORDS or word in PARTICLES else word.title() for word in rest)
    return " ".join([first.title(), *later])


def _short_forms(name: str) -> list[str]:
    """The initials of a long name, and "Acme" for "Acme Holdings"."""
    parts = name.split()
    initials = "".join(part[0] for part in parts if part[0].isupper())
    short = [initials] if len(initials) > 1 else []
    if len(parts) > 1 and parts[-1].lower() in TRADES and parts[0].lower() not in BYSTANDERS:
        short.append(parts[0])
    return short
