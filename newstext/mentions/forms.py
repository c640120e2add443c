"""An entity's name and aliases, prepared for searching."""

import re
from functools import lru_cache
from typing import NamedTuple

from newstext.entity import Entity
from newstext.mentions.name_words import BYSTANDERS, EVERYDAY_NAMES, PARTICLES, TRADES
from newstext.mentions.people import Person, read_person
from newstext.mentions.phrases import Phrase, without_legal_form
from newstext.weights import is_known
from newstext.words import STOP_WORDS


class Forms(NamedTuple):
    """Any of `phrases` names the entity; `short` ones count once the article has named it."""

    person: Person | None
    phrases: list[Phrase]
    short: list[Phrase]
    required: list[Phrase]
    excluded: list[Phrase]


@lru_cache(maxsize=2048)
def forms_of(entity: Entity) -> Forms:
    person = read_person(entity) if entity.kind == "person" else None
    written = person.other_aliases if person else [entity.name, *entity.aliases]
    written = [re.sub(r" \(.{0,80}\)$", "", name) for name in written]
    short = []
    if entity.kind == "organization":
        written = [without_legal_form(name) for name in (_capitalised(written[0]), *written[1:])]
        short = _short_forms(written[0])
    return Forms(
        person,
        [Phrase(name, any_case=entity.kind == "topic") for name in dict.fromkeys(written)],
        [Phrase(name, any_case=False) for name in short if name not in written],
        [Phrase(word, any_case=True) for word in entity.required],
        [Phrase(word, any_case=True) for word in entity.excluded],
    )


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
