"""Joins two reports of one event, along those paths of their word graph that are safe.

A free path can give one sentence's subject the other's deed. So both must have the same subject,
verb and object, and the path must keep the first's main clause and add whole phrases that the
second hangs on the same words.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from summarize import lexicon
from summarize.flaws import wording_flaw
from summarize.parsing import SUBJECTS, Parse, children, root_of
from summarize.versions import Version
from summarize.wording import unquoted

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

PATHS = 10


def fuse_versions(first: Version, second: Version, parse: Parse) -> Iterator[Version]:
    if not _can_join(first, second):
        return
    from summarize.word_graph import fuse

    pair = parse(first.text), parse(second.text)
    for fusion in fuse(pair, PATHS):
        if fusion.sources not in ((0, 1), (1, 0)):
            continue
        opening, closing = (pair[index] for index in fusion.sources)
        head, tail = ((first, second)[index] for index in fusion.sources)
        named = not head.witness.names or any(name in fusion.text for name in head.witness.names)
        if (
            named
            and _is_clean_join(fusion.tokens, opening, closing)
            and not wording_flaw(fusion.text)
        ):
            witnesses = head.witness, tail.witness
            yield Version(fusion.text, witnesses, head.verb, ("fused",), None, head.on_the_day)


def _can_join(first: Version, second: Version) -> bool:
    plain = all(
        not lexicon.NEGATION.search(text)
        and not lexicon.HEDGE.search(text)
        and unquoted(text) == text
        and lexicon.REPORTING.isdisjoint(text.rstrip(".").split())
        for text in (first.text, second.text)
    )
    apart = first.witness.report is not second.witness.report
    return plain and apart and _skeleton(first.verb) == _skeleton(second.verb)


def _skeleton(verb: "Token") -> list[str]:
    parts = children(verb, *SUBJECTS, "auxpass", "dobj", "xcomp", "ccomp", "attr", "prt")
    return [verb.lower_, *(part.lower_ for part in parts)]


def _is_clean_join(tokens: tuple["Token", ...], opening: "Doc", closing: "Doc") -> bool:
    kept = sum(token.doc is opening for token in tokens)
    resumed = len(closing) - (len(tokens) - kept)
    if list(tokens) != [*opening[:kept], *closing[resumed:]]:
        return False
    verb, other_verb = root_of(opening), root_of(closing)
    if kept <= verb.i or resumed <= other_verb.i or _skeleton(verb) != _skeleton(other_verb):
        return False
    last, before = opening[kept - 1], closing[resumed - 1]
    ends_phrase = last == verb or any(child.right_edge == last for child in verb.rights)
    added = [token for token in closing[resumed:] if token.head.i < resumed and not token.is_punct]
    hangs_on_verb = all(t.head == other_verb and t.dep_ in ("prep", "advcl") for t in added)
    says_twice = {t.lower_ for t in opening[:kept] if not t.is_stop and not t.is_punct} & {
        t.lower_ for t in closing[resumed:]
    }
    same_word = last.lower_ == before.lower_
    return bool(added) and same_word and ends_phrase and hangs_on_verb and not says_twice
