"""An entity's name and aliases, prepared for searching."""

import re
from functools import lru_cache
from typing import NamedTuple

from newstext.entity import Entity
from newstext.name_words import BYSTANDERS, TRADES
from newstext.people import Person, read_person
from newstext.phrases import Phrase, without_legal_form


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
        written = [without_legal_form(name) for name in written]
        short = _short_forms(written[0])
    return Forms(
        person,
        [Phrase(name, any_case=entity.kind == "topic") for name in dict.fromkeys(written)],
        [Phrase(name, any_case=False) for name in short if name not in written],
        [Phrase(word, any_case=True) for word in entity.required],
        [Phrase(word, any_case=True) for word in entity.excluded],
    )


def _short_forms(name: str) -> list[str]:
    """The initials of a long name, and "Acme" for "Acme Holdings"."""
    parts = name.split()
    initials = "".join(part[0] for part in parts if part[0].isupper())
    short = [initials] if len(initials) > 1 else []
    if len(parts) > 1 and parts[-1].lower() in TRADES and parts[0].lower() not in BYSTANDERS:
        short.append(parts[0])
    return short
