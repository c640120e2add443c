"""What keeps a sentence from standing alone as the news of its day."""

import re
from typing import TYPE_CHECKING

from newstext.words import STOP_WORDS
from summarize import lexicon
from summarize.parsing import AUXILIARIES, children, is_past, root_of, subject_of
from summarize.wording import unquoted

if TYPE_CHECKING:
    from spacy.tokens import Token

FEWEST_WORDS, MOST_WORDS = 4, 40

_STRAY_MARK = re.compile(r"[“”\"()\[\]`]")
_WORD = re.compile(r"[^\W\d_]+")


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
    if lexicon.RELATIVE_TIME.search(text):
        return "relative time"
    if lexicon.PLAN.search(own_words):
        return "plan"
    if lexicon.BACK_REFERENCE.search(own_words) or _has_loose_pronoun(own_words):
        return "needs context"
    return None


def clause_flaw(verb: "Token", *, logged: bool, breaking: bool) -> str | None:
    """Why the clause of this verb tells of nothing that happened.

    A chronology tells the past in the present tense, and so does "says". A `breaking` lead may
    have "is resigning".
    """
    if logged:
        return None
    if verb.pos_ not in ("VERB", "AUX") or subject_of(verb) is None:
        return "no clause"
    if verb.lower_ in lexicon.SAYING and not any(children(verb, "ccomp", "xcomp", "dobj")):
        return "no clause"
    if breaking and verb.tag_ == "VBG" and any(children(verb, "aux")):
        return None
    if not is_past(verb) and root_of(verb.doc).lower_ not in lexicon.REPORTING:
        return "not past"
    return None


def is_plan(verb: "Token") -> bool:
    modal = any(word.lower_ in lexicon.MODALS for word in children(verb, *AUXILIARIES))
    complements = [verb, *children(verb, "acomp")]
    return modal or any(
        word.lower_ in lexicon.PLANNING and any(children(word, "xcomp")) for word in complements
    )


def is_fragment(sentence: str) -> bool:
    """Whether it lacks its full stop, as a heading or a caption does."""
    return "." not in sentence.rstrip("”\"’') ")[-1:] and "!" not in sentence[-3:]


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
