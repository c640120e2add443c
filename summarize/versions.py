"""The ways in which one sentence can be put as an entry."""

import re
from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING

from newstext import Entity
from summarize import lexicon
from summarize.compression import clause_cuts, headline_cut, linking_cuts, optional_cuts, title_cut
from summarize.day_words import DayWords, find_day_words
from summarize.drafts import Edit
from summarize.evidence import Witness
from summarize.flaws import clause_flaw, is_fragment, is_plan, wording_flaw
from summarize.parsing import Parse, children, main_verb, root_of, subject_of
from summarize.reports import LEAD
from summarize.wording import Cut, apply_cuts

if TYPE_CHECKING:
    from spacy.tokens import Token

MOST_CUTS = 4


@dataclass(frozen=True, eq=False)
class Version:
    """`verb` heads the main clause, in the parse of the first witness."""

    text: str
    witnesses: tuple[Witness, ...]
    verb: "Token"
    edits: tuple[Edit, ...]
    flaw: str | None
    on_the_day: bool

    @property
    def witness(self) -> Witness:
        return self.witnesses[0]

    def name_tokens(self) -> list["Token"]:
        """The head word of each mention of the entity."""
        sentence = self.verb.doc
        text = sentence.text
        spans = (
            sentence.char_span(*found.span(), alignment_mode="expand")
            for name in dict.fromkeys(self.witness.names)
            for found in re.finditer(re.escape(name), text)
        )
        return [span.root for span in spans if span]


def find_versions(entity: Entity, witness: Witness, parse: Parse) -> list[Version]:
    """The sentence without its day words, and with each choice of what else can go."""
    sentence = parse(witness.text)
    if witness.passage.position < LEAD and (headline := headline_cut(sentence)):
        sentence = parse(apply_cuts(witness.text, headline))
    original = sentence.text
    day_words = find_day_words(sentence, witness.report.day, witness.report.published_day)
    options = optional_cuts(sentence)[:MOST_CUTS]
    if entity.kind == "person" and witness.names:
        options += title_cut(sentence, original.find(witness.names[0]))

    main = main_verb(sentence)
    always = day_words.cuts + linking_cuts(sentence)
    clauses: list[tuple[Token, list[Cut]]] = [(main, [])]
    clauses += [(verb, cuts) for verb in day_words.verbs[:1] if (cuts := clause_cuts(verb))]
    versions: dict[str, Version] = {}
    for verb, framing in clauses:
        on_the_day = witness.passage.logged or _is_dated(verb, day_words.verbs, whole=not framing)
        flaw = _event_flaw(entity, verb, witness, day_words, on_the_day)
        inside = [cut for cut in options if not any(_overlap(cut, edge) for edge in framing)]
        if not on_the_day:
            inside = [cut for cut in inside if not _says_when(original, cut)]
        for count in range(len(inside) + 1):
            for chosen in combinations(inside, count):
                text = apply_cuts(original, [*always, *framing, *chosen])
                if text in versions or not _names_entity(text, entity, witness):
                    continue
                edits: list[Edit] = ["named"] if witness.named else []
                if framing or chosen:
                    edits.append("compressed")
                found = flaw or wording_flaw(text)
                versions[text] = Version(text, (witness,), verb, tuple(edits), found, on_the_day)
    return list(versions.values())


def survives_parsing(version: Version, parse: Parse) -> bool:
    """Whether edited text, parsed afresh, still has the main clause that it was meant to have."""
    if not version.edits:
        return True
    sentence = parse(version.text)
    verbs = (main_verb(sentence), root_of(sentence))
    if any(children(root_of(sentence), "mark")):
        return False
    return any(verb.lower_ == version.verb.lower_ and subject_of(verb) for verb in verbs)


def _is_dated(verb: "Token", dated: list["Token"], *, whole: bool) -> bool:
    """The date may be on the verb, on one joined to it, or on either side of a "said"."""
    if not whole:
        return True
    related = [verb, root_of(verb.doc), *children(verb, "conj")]
    if verb.lower_ in lexicon.REPORTING:
        related += children(verb, "ccomp")
    return any(found in related for found in dated)


def _event_flaw(
    entity: Entity, verb: "Token", witness: Witness, day_words: DayWords, on_the_day: bool
) -> str | None:
    if is_plan(verb):
        return "plan"
    if is_fragment(witness.passage.text):
        return "fragment"
    if verb in day_words.other_verbs:
        return "another day"
    if not on_the_day and lexicon.EARLIER_OPENING.match(verb.doc.text):
        return "another day"
    if witness.passage.dated and not on_the_day and not witness.report.leads:
        return "another day"
    if entity.kind != "topic" and (_has_unknown_subject(verb, witness) or _has_stray_pronoun(verb)):
        return "needs context"
    breaking = witness.is_lead and not witness.passage.dated
    flaw = clause_flaw(verb, logged=witness.passage.logged, breaking=breaking)
    # On a topic, how things stand is news too: "The quake's toll stands at 900."
    is_situation = flaw == "not past" and not witness.passage.dated and entity.kind == "topic"
    return None if is_situation else flaw


def _has_unknown_subject(verb: "Token", witness: Witness) -> bool:
    """A "he" that comes before the entity's name is somebody from an earlier sentence."""
    subject = subject_of(verb)
    if subject is None or subject.lower_ not in lexicon.SINGULAR_PRONOUNS:
        return False
    return not any(name in verb.doc.text[: subject.idx] for name in witness.names)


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


def _says_when(text: str, cut: Cut) -> bool:
    """Without an opening "A month ago," old news would pass for the day's."""
    return cut.start == 0 and bool(lexicon.ANOTHER_TIME.search(text, 0, cut.end))


def _names_entity(text: str, entity: Entity, witness: Witness) -> bool:
    return entity.kind == "topic" or any(name in text for name in witness.names)


def _overlap(a: Cut, b: Cut) -> bool:
    return a.start < b.end and b.start < a.end
