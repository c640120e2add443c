"""What forbids a sentence as an entry, whatever the judge thinks of it."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import TYPE_CHECKING

from newstext.words import STOP_WORDS
from summarize.english import lexicon
from summarize.english.parsing import AUXILIARIES, children, root_of, subject_of
from summarize.english.terms import terms
from summarize.english.wording import unquoted

if TYPE_CHECKING:
    from spacy.tokens import Token

FEWEST_WORDS, MOST_WORDS = 4, 55
SHORTEST, LONGEST = 15, 600  # characters

_TAIL = re.compile(r"[a-z]+\b(?!-)|[,;’)]")
_STRAY_MARK = re.compile(r"[“”\"\[\]`]|\((?![^()]*\))|^[^(]*\)")
_WORD = re.compile(r"[^\W\d_]+")


def could_report(text: str) -> bool:
    """Not a question, nor the end of a sentence that something on the page cut in two."""
    return SHORTEST <= len(text) <= LONGEST and "?" not in text[-3:] and not _TAIL.match(text)


def is_hopeless(text: str) -> bool:
    """Whether no cut could make an entry of it, so that it is not worth a parse."""
    own_words = unquoted(text)
    return bool(
        own_words.startswith("~")
        or "?" in own_words
        or _STRAY_MARK.search(own_words)
        or lexicon.FURNITURE.search(text)
        or lexicon.NARRATOR.search(own_words)
    )


def wording_flaw(text: str) -> str | None:
    own_words = unquoted(text)
    if not FEWEST_WORDS <= len(text.split()) <= MOST_WORDS:
        return "length"
    if is_hopeless(text):
        return "not a report"
    if lexicon.UNFINISHED.search(text):
        return "unfinished"
    if lexicon.NEAR_TIME.search(own_words):
        return "relative time"
    return "loose pronoun" if _has_loose_pronoun(own_words) else None


def clause_flaw(verb: "Token", names: Collection[str], *, terse: bool) -> str | None:
    """Why the clause of this verb cannot say who did what. `names` stand for the entity."""
    sentence = verb.doc
    if is_plan(verb):
        return "plan"
    if terse:
        # The parser takes the verb of a headline or chronology for a noun, as in "Lee quits".
        has_subject = sentence[0].text in names or sentence[0].pos_ not in ("VERB", "AUX")
        if not has_subject:
            return "no subject"
    elif verb.pos_ not in ("VERB", "AUX") or subject_of(verb) is None:
        return "no clause"
    if verb.lower_ in lexicon.SAYING and not any(children(verb, "ccomp", "xcomp", "dobj", "prep")):
        return "no clause"
    return (
        "loose pronoun" if _has_unknown_subject(verb, names) or _has_stray_pronoun(verb) else None
    )


def is_plan(verb: "Token") -> bool:
    """Of something still to come. To announce one, as in "..., the firm said", is an event."""
    if lexicon.PLAN.search(verb.doc[max(0, verb.i - 2) : verb.i + 4].text):
        return True
    if verb != root_of(verb.doc):
        return False
    modal = any(word.lower_ in lexicon.MODALS for word in children(verb, *AUXILIARIES))
    complements = [verb, *children(verb, "acomp")]
    return modal or any(
        word.lower_ in lexicon.PLANNING and any(children(word, "xcomp")) for word in complements
    )


def contradicts(first: str, second: str) -> bool:
    """Whether one denies what the other affirms, as "not guilty" does "guilty"."""
    (said, denied), (other_said, other_denied) = _claims(first), _claims(second)
    only, other_only = said - other_said, other_said - said
    return bool((only & other_denied) or (other_only & denied)) or any(
        (one in only and other in other_only) or (other in only and one in other_only)
        for one, other in map(terms, lexicon.OPPOSITES)
    )


def is_taken_back(headline: str, opening: str) -> bool:
    """Pages are corrected from the top, and their headlines are often left as they were."""
    is_retracted = lexicon.RETRACTION.search(opening) and not lexicon.RETRACTION.search(headline)
    return bool(is_retracted) or contradicts(headline, opening)


@lru_cache(1000)
def _claims(text: str) -> tuple[set[str], set[str]]:
    denied = set(terms(" ".join(lexicon.NEGATED.findall(text))))
    return set(terms(text)) - denied, denied


def is_fragment(sentence: str) -> bool:
    """Whether it lacks its full stop, as a heading or a caption does."""
    return "." not in sentence.rstrip("”\"’') ")[-1:] and "!" not in sentence[-3:]


def _has_unknown_subject(verb: "Token", names: Collection[str]) -> bool:
    """A "he" that comes before the entity's name is somebody from an earlier sentence."""
    subject = subject_of(verb)
    if subject is None or subject.lower_ not in lexicon.SINGULAR_PRONOUNS:
        return False
    return not any(name in verb.doc.text[: subject.idx] for name in names)


def _has_stray_pronoun(verb: "Token") -> bool:
    """In "Ann Lee thanked him" and "In a vote, they agreed", no earlier word can be meant."""
    for pronoun in (*children(verb, "nsubj"), *verb.doc[verb.i + 1 : verb.i + 2]):
        earlier = verb.doc[: pronoun.i]
        if pronoun.lower_ in ("him", "her") and pronoun.tag_ == "PRP":
            others = (word for word in earlier if word.head != verb and word.dep_ != "compound")
            return not any(word.pos_ == "PROPN" for word in others)
        if pronoun.lower_ in ("they", "them"):
            return not any(word.tag_ in ("NNS", "NNPS", "CC") for word in earlier)
    return False


def _has_loose_pronoun(text: str) -> bool:
    """Whether a pronoun comes before any word that it could stand for."""
    words = _WORD.findall(text)
    for index, word in enumerate(words):
        if word.lower() in lexicon.SINGULAR_PRONOUNS:
            opens_with_name = index > 0 and words[0].lower() not in STOP_WORDS
            return not opens_with_name and not any(name[0].isupper() for name in words[1:index])
        if word.lower() in lexicon.OTHER_PRONOUNS and STOP_WORDS.issuperset(
            earlier.lower() for earlier in words[:index]
        ):
            return True
    return False
