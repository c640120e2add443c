"""Which people and organizations a line names, when nobody follows them.

The parser's recognizer proposes names. It takes products and places for people and firms, so
the way that their articles use them must bear it out.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from newstext import Document, Entity, Kind, guess_kind
from newstext.mentions.capitalised import find_names
from newstext.mentions.given_names import GIVEN_NAMES
from newstext.mentions.legal_forms import without_legal_form
from newstext.mentions.usage import usage_votes
from newstext.weights import is_known
from newstext.words import words
from timelines.parser_model import locate_parser
from timelines.service import Service

if TYPE_CHECKING:
    from spacy.language import Language

_KINDS: dict[str, Kind] = {"PERSON": "person", "ORG": "organization"}
_AT_A_PLACE = tuple(f" {word} {the}" for word in ("in", "on", "near") for the in ("", "the "))
_OF_A_THING = (" the ", " its ", " a ", " an ", "'s ", " in ")


def names_in(service: Service, text: str) -> list[tuple[str, Kind]]:
    """Whatever is neither a person nor an organization is given as a topic."""
    settings = service.settings
    found = _recognizer(settings.parser_model, settings.proxy)(text).ents
    names = {_bare(one.text): _KINDS.get(one.label_, "topic") for one in found}
    # The recognizer misses a name that ends like a month or a common word.
    for run in find_names(text):
        if 2 <= len(run.text.split()) <= 3 and _has_given_name(run.text):
            names.setdefault(run.text, "person")
    return [(name, kind) for name, kind in names.items() if len(name) > 1 and not name.islower()]


def in_full(surname: str, document: Document) -> str:
    """As the article introduces its bearer, or else as it is."""
    runs = (run.text.split() for run in document.names if run.text.endswith(f" {surname}"))
    return next((" ".join(run[-2:]) for run in runs if _has_given_name(run[-2])), surname)


def kind_in(name: str, proposed: Kind, documents: Sequence[Document]) -> Kind:
    """What these articles use a name for: a topic, unless they show that it is more."""
    votes = usage_votes(name, [document.article for document in documents])
    if not (uses := [use for document in documents for use in _uses(name, document)]):
        return "topic"
    shape, has_words = guess_kind(name), " " in name
    is_place = 2 * sum(use.before.endswith(_AT_A_PLACE) for use in uses) > len(uses)
    is_thing = 2 * sum(use.before.endswith(_OF_A_THING) for use in uses) > len(uses)
    if has_words and shape == "person" and (_has_given_name(name) or not is_thing):
        is_named = _has_given_name(name) or not all(map(is_known, words(name)))
        if votes["person"] > votes["organization"] or (proposed == "person" and is_named):
            return "person"
    # "State" is only ever a part of "Secretary of State".
    is_whole = sum(use.is_whole for use in uses) >= (1 if has_words else len(uses) / 4)
    has_shape = name.isupper() or (shape == "organization" and (has_words or is_thing))
    acts = votes["organization"] + votes["acts"] * (proposed == "organization")
    # A town, too, has a "director" now and then, but nothing happens "in" a firm.
    against = votes["person"] + sum(use.before.endswith(" in ") for use in uses) * (not has_words)
    is_body = acts > against or (
        proposed == "organization" and has_shape and not (is_place or against)
    )
    return "organization" if is_body and is_whole else "topic"


class _Use(NamedTuple):
    """The text `before` a name, and whether the name is no part of a longer one."""

    before: str
    is_whole: bool


def _uses(name: str, document: Document) -> Iterator[_Use]:
    text = document.article.text
    starts, ends = ({run[side] for run in document.names} for side in (0, 1))
    for start, end, *_ in document.mentions(Entity(name, kind="topic")):
        if not text[start].islower():
            before = " " + text[max(0, start - 12) : start].lower().replace("’", "'")
            yield _Use(before, (start in starts or before.endswith("u.s. ")) and end in ends)


def _has_given_name(name: str) -> bool:
    return name.split()[0].lower() in GIVEN_NAMES


@cache
def _recognizer(model: str | None, proxy: str) -> "Language":
    import spacy

    return spacy.load(locate_parser(model, proxy), enable=["ner"])


def _bare(name: str) -> str:
    name = (
        name.replace("’", "'")
        .removeprefix("the ")
        .removeprefix("The ")
        .removeprefix("U.S. ")
        .removesuffix("'s")
    )
    return without_legal_form(name.strip(" '\"“”,"))
