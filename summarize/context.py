"""What a sentence leaves to the earlier ones of its article, which an entry will not have."""

from typing import TYPE_CHECKING

from newstext.weights import idf
from summarize import lexicon
from summarize.parsing import subject_of
from summarize.versions import Version
from summarize.wording import unquoted

if TYPE_CHECKING:
    from spacy.tokens import Token

# A surname with a lower IDF is in the news so often that it needs no first name.
HOUSEHOLD_NAME = 3.0


def alludes(version: Version) -> bool:
    """Whether it speaks of "the letter" or "those charges" as of something known."""
    return bool(lexicon.ALLUSION.search(unquoted(version.text))) or _opens_with_epithet(version)


def count_unexplained(version: Version) -> int:
    """How many things it brings in with nothing but "the" or "that" to say which."""
    if _stands_first(version):
        return 0
    own_words = unquoted(version.text)
    return sum(_is_bare_noun(token) and token.text in own_words for token in version.verb.doc)


def is_self_contained(version: Version) -> bool:
    """False if the subject is "the plan" or a bare surname, which earlier sentences explain."""
    subject = subject_of(version.verb)
    if subject is None or _stands_first(version):
        return True
    phrase = list(subject.subtree)
    if any(token in phrase for token in version.name_tokens()):
        return True
    if subject.pos_ == "PROPN":
        words = [token for token in phrase if token.lower_.rstrip(".") not in lexicon.COURTESIES]
        return len(words) > 1 or subject.is_upper or idf(subject.lower_) < HOUSEHOLD_NAME
    is_explained = any(token.pos_ == "PROPN" for token in phrase)
    return is_explained or phrase[0].lower_ != "the"


def _stands_first(version: Version) -> bool:
    return version.witness.passage.position == 0 or version.witness.passage.logged


def _opens_with_epithet(version: Version) -> bool:
    """As "The Ohio senator" does, for somebody whom an earlier sentence named."""
    subject = subject_of(version.verb)
    if subject is None or subject.n_rights or subject.lower_ not in lexicon.EPITHETS:
        return False
    return subject.left_edge.i == 0 and subject.left_edge.lower_ == "the"


def _is_bare_noun(noun: "Token") -> bool:
    if noun.pos_ != "NOUN" or not noun.i or noun.lower_ in lexicon.COMMON_GROUND:
        return False
    before, after = noun.nbor(-1), noun.doc[noun.i + 1 : noun.i + 2].text
    is_definite = before.lower_ in ("the", "that") and before.dep_ == "det" and before.head == noun
    is_described = noun.n_rights > 0 or after in lexicon.DESCRIBING
    return is_definite and not is_described and not _came_earlier(noun)


def _came_earlier(word: "Token") -> bool:
    return any(earlier.lower_[:5] == word.lower_[:5] for earlier in word.doc[: word.i])
