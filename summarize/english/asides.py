"""What a sentence tells of the entity in passing, as in "Lee, who resigned in May, ..."."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from summarize.english import lexicon
from summarize.english.parsing import children, extent
from summarize.english.wording import Cut, apply_cuts, outside_quotations

if TYPE_CHECKING:
    from spacy.tokens import Token


def is_aside_on(verb: "Token", names: Collection[str]) -> bool:
    """Whether the verb's clause is set off straight after one of `names`, and opens with "who"."""
    pronoun = verb.left_edge
    if verb.dep_ != "relcl" or pronoun.i < 2 or pronoun.lower_ not in ("who", "which"):
        return False
    is_subject = pronoun in children(verb, "nsubj", "nsubjpass")
    return is_subject and pronoun.nbor(-1).text == "," and pronoun.nbor(-2).text in names


def as_sentence(verb: "Token") -> str | None:
    """That clause with the name for its "who", unless it might then say what the whole does not."""
    sentence, pronoun = verb.doc, verb.left_edge
    name, (start, end) = pronoun.nbor(-2), extent(verb)
    outside = sentence.text[:start] + sentence.text[end:]
    if verb.head != name or not _stands_alone(name) or _is_hearsay(name, outside):
        return None
    titles = [word for word in name.lefts if word.dep_ == "compound" and word.pos_ == "PROPN"]
    cuts = [
        Cut(0, extent(titles[0])[0] if titles else name.idx),
        Cut(name.nbor().idx, pronoun.idx + len(pronoun)),
        Cut(end, len(sentence.text)),
    ]
    return (
        apply_cuts(sentence.text, cuts) if outside_quotations(sentence.text, cuts) == cuts else None
    )


def _stands_alone(name: "Token") -> bool:
    """In "the son of Lee, who" and "Moss and Lee, who", the clause may be about another."""
    if name.conjuncts:
        return False
    holder = name.head if name.dep_ == "appos" else name
    return holder.dep_ != "pobj" or holder.head.head.pos_ == "VERB"


def _is_hearsay(name: "Token", outside: str) -> bool:
    """In "Police say that Lee, who fled in May, ...", it is the police who say that he fled."""
    reported = any(above.dep_ == "ccomp" for above in name.ancestors)
    return reported or bool(lexicon.HEDGE.search(outside) or lexicon.DENIAL.search(outside))
