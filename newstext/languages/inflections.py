"""The forms that a name takes in languages that inflect it."""

import re
from collections import Counter
from functools import lru_cache

from newstext.entity import Entity
from newstext.languages.stems import stem_in
from newstext.mentions.forms import forms_of
from newstext.spelling import WAYS, plainly, spellings
from newstext.words import words

# These write "Quills" where English has "Quill's".
BARE_GENITIVE = ("de", "nl")
# A word that is used more often than this, and never without its "s", is a name such as "Jacobs".
MOST_GENITIVES = 2

_WORD = re.compile(r"[^\W\d_]+")
_ENDS_IN_S = re.compile(r"\b[^\W\d_a-z][^\W\d_]+(?=s\b(?!['’]))")


def without_genitives(entity: Entity, story: str, title: str) -> tuple[str, str]:
    """With an apostrophe for the "s" of each genitive of the name, so that no offset moves."""
    text, own = f"{story}\n{title}", _last_words(entity)
    uses = Counter(_ENDS_IN_S.findall(text))
    names = {
        word
        for word, count in uses.items()
        if not own.isdisjoint(spellings(word.lower()))
        and (count <= MOST_GENITIVES or re.search(rf"\b{word}\b", text))
    }
    if names:
        text = re.sub(rf"\b({'|'.join(names)})s\b(?!['’])", r"\1'", text)
    return text[: len(story)], text[len(story) + 1 :]


def find_inflected(language: str, topic: Entity, text: str) -> list[tuple[int, int]]:
    """The words that have the stem of one of its names, as "libici" has that of "libico"."""
    stems = tuple(
        stem_in(language, name.lower())
        for name in (topic.name, *topic.aliases)
        if _WORD.fullmatch(name) and not name.isupper()
    )
    plain = plainly(text)
    alike = (one for one in _WORD.finditer(plain.text) if one[0].lower().startswith(stems))
    spans = ((plain.original(one.start()), plain.original(one.end())) for one in alike)
    return [
        (start, end) for start, end in spans if stem_in(language, text[start:end].lower()) in stems
    ]


@lru_cache(maxsize=4096)
def _last_words(entity: Entity) -> frozenset[str]:
    names = []
    for forms in (forms_of(entity, spell) for spell in WAYS):
        names += [words(person.name.surname) for person in forms.people]
        names += [phrase.words for phrase in (*forms.phrases, *forms.short)]
    return frozenset(name[-1] for name in names if name)
