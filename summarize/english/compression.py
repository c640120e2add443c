"""Finds the whole constituents that a sentence can lose and still say nothing new.

The main clause always stays, with its negation, its hedges and whoever is quoted for it.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from summarize.english import lexicon
from summarize.english.parsing import children, extent, main_verb, root_of, subject_of
from summarize.english.wording import Cut, outside_quotations

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_DASHES = ("—", "–", "--", "―", "-")
_SET_OFF = ("appos", "relcl", "acl", "advcl", "prep", "conj", "npadvmod")
_CONTINUATIONS = ("to", "as", "of", "for", "from", "into", "by")
_SHORTEST_CLAUSE = 4


def optional_cuts(sentence: "Doc") -> list[Cut]:
    """Each can be made or not, whatever is done with the others. Longest first."""
    if _is_misparsed(sentence):
        return []
    text = sentence.text
    cuts = {
        *_openings(sentence),
        *_asides(sentence),
        *_endings(sentence),
        *_between_dashes(sentence),
    }
    safe = [cut for cut in outside_quotations(text, cuts) if not _carries_claim(sentence, cut)]
    return sorted(safe, key=lambda cut: (cut.start - cut.end, cut))


def linking_cuts(sentence: "Doc") -> list[Cut]:
    """An "also" or a "later" before the main verb, which points to a sentence that is gone."""
    verbs = {main_verb(sentence), root_of(sentence)}
    adverbs = [word for verb in verbs for word in verb.lefts if word.lower_ in lexicon.LINKING]
    alone = [Cut(*extent(word)) for word in adverbs if not word.n_lefts + word.n_rights]
    return outside_quotations(sentence.text, alone)


def headline_cut(sentence: "Doc") -> list[Cut]:
    """A headline that scraping ran into the lead: a clause, then a capital with no stop between."""
    verb = root_of(sentence)
    for finite in (verb, *children(verb, "ccomp", "conj")):
        subject = subject_of(finite)
        if subject is None or subject.i > finite.i or subject.left_edge.i < _SHORTEST_CLAUSE:
            continue
        first, before = subject.left_edge, sentence[: subject.left_edge.i]
        has_clause = any(token.dep_ == "ROOT" or token.dep_ == "ccomp" for token in before)
        unbroken = not any(t.text in ",;:" or t.lower_ in lexicon.REPORTING for t in before)
        if first.is_title and before[-1].pos_ in ("NOUN", "PROPN") and has_clause and unbroken:
            return outside_quotations(sentence.text, [Cut(0, first.idx)])
    return []


def _is_misparsed(sentence: "Doc") -> bool:
    """A "that" or a "while" opens a clause in which the parser found no verb."""
    return any(token.dep_ == "mark" and token.head.pos_ == "PROPN" for token in sentence)


def _openings(sentence: "Doc") -> Iterator[Cut]:
    """All that comes before the subject and a comma, as in "In a surprise move, ..."."""
    verb = main_verb(sentence)
    subject = subject_of(verb)
    if subject is None or subject.i > verb.i:
        return
    opening = sentence[: subject.left_edge.i]
    if len(opening) > 1 and opening[-1].text == "," and not lexicon.NEGATION.search(opening.text):
        heads = [token for token in verb.lefts if token.i < opening.end and not token.is_punct]
        circumstances = all(head.dep_ in ("prep", "advcl", "advmod", "npadvmod") for head in heads)
        restricts = opening[0].lower_ in ("for", "to", "under", "without")
        begins_list = opening[-2].pos_ == "PROPN" and any(children(subject, "conj"))
        if heads and circumstances and not restricts and not begins_list:
            yield Cut(0, subject.left_edge.idx)


def _asides(sentence: "Doc") -> Iterator[Cut]:
    """Phrases between commas, or between a comma and the end."""
    for token in sentence:
        if token.dep_ not in _SET_OFF or token.head.i > token.i:
            continue
        words = [word for word in token.subtree if not word.is_punct or word.is_quote]
        if not words or not words[0].i:
            continue
        first, last = words[0], words[-1]
        if token.dep_ == "conj":
            if first.nbor(-1).lower_ != "and" or token.head != root_of(sentence):
                continue
            first = first.nbor(-1)
        comma = first.nbor(-1)
        if comma.text != "," or not _is_aside(token, first) or _awaits_object(comma.nbor(-1)):
            continue
        if _ends_sentence(last):
            yield Cut(comma.idx, len(sentence.text))
        elif token.dep_ in ("appos", "relcl", "acl") and _is_whole_aside(token, last):
            closing = last.nbor()
            yield Cut(comma.idx, closing.idx + 1, "," if _needs_comma(token.head, closing) else "")


def _is_whole_aside(aside: "Token", last: "Token") -> bool:
    """A comma inside an aside, as in "Ansel, Ohio" or "a bold, new paper", is not its end."""
    if last.nbor().text != "," or aside.head.dep_ in ("appos", "amod", "compound", "nmod"):
        return False
    following = last.nbor(2)
    is_inside = any(above.dep_ == "appos" for above in aside.ancestors)
    return not is_inside and following.tag_[:2] in ("VB", "MD", "IN", "TO", "RB", "CC")


def _awaits_object(word: "Token") -> bool:
    """As in "for offering, then withdrawing, a deal"."""
    return word.lower_.endswith("ing") and word.i > 0 and word.nbor(-1).pos_ == "ADP"


def _needs_comma(noun: "Token", closing: "Token") -> bool:
    """Whether what follows an aside on this noun is itself set off."""
    if closing.i + 1 == len(closing.doc):
        return False
    following = closing.nbor()
    before_verb = noun.dep_.startswith("nsubj") and noun.head.i > closing.i
    is_finite = following.tag_ == "VBD" and following.lower_ not in lexicon.REPORTING
    return not (before_verb or is_finite or following.text in _CONTINUATIONS)


def _is_aside(token: "Token", first: "Token") -> bool:
    if token.dep_ == "appos":
        # In "his lawyer, Ann Lee," the name is the point; in a list, no item is an aside.
        is_name = token.pos_ == "PROPN" and first.pos_ == "PROPN"
        return token.head.pos_ == "PROPN" and not is_name and not any(children(token.head, "conj"))
    if token.dep_ == "relcl":
        return first.tag_ in ("WDT", "WP", "WP$", "WRB") and first.lower_ != "that"
    if token.dep_ == "advcl":
        return (
            first.tag_ == "VBG" or first.lower_ in lexicon.DETACHABLE_CLAUSES or token.i > first.i
        )
    if token.dep_ == "conj":
        # After an earlier comma, ", and" may close a list and not open a clause.
        return token.doc[token.head.i : first.i - 1].text.count(",") < 2
    return first.lower_ not in ("but", "except", "not", "pending", "provided", *_CONTINUATIONS)


def _endings(sentence: "Doc") -> Iterator[Cut]:
    """Circumstances that close the main clause with no comma, as in "... amid protests"."""
    verb = root_of(sentence)
    text = sentence.text
    if verb != main_verb(sentence) or verb.pos_ == "AUX":
        return
    for token in verb.rights:
        first = token.left_edge
        if first.i < _SHORTEST_CLAUSE or lexicon.NEGATION.search(text, 0, first.idx):
            continue
        if first.nbor(-1).lower_ in lexicon.INTERVALS:
            continue
        opener = next(children(token, "mark"), first)
        clause = token.dep_ == "advcl" and opener.lower_ in lexicon.DETACHABLE_CLAUSES
        phrase = token.dep_ == "prep" and token.lower_ in lexicon.DETACHABLE_PHRASES
        setting = token.dep_ == "prep" and sentence[token.i : token.i + 2].text in (
            "in a",
            "in an",
            "in what",
        )
        complete = any(child.i < first.i for child in children(verb, "dobj", "ccomp", "xcomp"))
        if (clause or phrase or (setting and complete)) and _ends_sentence(token.right_edge):
            yield Cut(first.idx, len(text))


def _between_dashes(sentence: "Doc") -> Iterator[Cut]:
    dashes = [
        token
        for token in sentence[1:]
        if token.text in _DASHES and (token.text not in "-–" or token.nbor(-1).whitespace_)
    ]
    verb = root_of(sentence)
    if len(dashes) == 2 and not dashes[0].i < verb.i < dashes[1].i:
        yield Cut(dashes[0].idx, dashes[1].idx + len(dashes[1]), " ")
    elif len(dashes) == 1 and dashes[0].i > verb.i + 2 and not _turns_round(dashes[0]):
        yield Cut(dashes[0].idx, len(sentence.text))


def _turns_round(dash: "Token") -> bool:
    return dash.doc[dash.i + 1 : dash.i + 2].text in ("but", "though", "yet", "or")


def _ends_sentence(last: "Token") -> bool:
    return all(token.is_punct and not token.is_quote for token in last.doc[last.i + 1 :])


def _carries_claim(sentence: "Doc", cut: Cut) -> bool:
    """Whether a cut would take the main verb, a condition, a denial or the source of the rest."""
    span = sentence.char_span(cut.start, cut.end, alignment_mode="expand")
    if not span:
        return True
    if lexicon.QUALIFIER.search(span.text) or root_of(sentence) in span:
        return True
    if lexicon.DENIAL.search(span.text) or lexicon.HEDGE.search(span.text):
        return True
    for token in span:
        if token.lower_ in lexicon.REPORTING and token.pos_ == "VERB" and token.dep_ != "relcl":
            said = children(token, "ccomp", "xcomp")
            if not any(clause in span for clause in said):
                return True
    return False
