"""What an editor asks of an entry, and word overlap with a reference cannot teach.

It should be news of its day, have the entity at its heart, and bring in no stranger. The amounts
are set by reading timelines, on the scale of the ranker's scores.
"""

from collections.abc import Sequence

from newstext import Entity
from newstext.weights import cosine
from newstext.words import words
from summarize import lexicon
from summarize.context import alludes, count_unexplained, is_self_contained
from summarize.evidence import Evidence, Witness
from summarize.parsing import AUXILIARIES, children, root_of
from summarize.reports import LEAD
from summarize.terms import vector
from summarize.versions import Version
from summarize.wording import unquoted

TIMELY, CENTRAL, SELF_CONTAINED = 0.05, 0.08, 0.03
LEADING, EDITED, FUSED, STATE, SPEECH = 0.06, 0.01, 0.02, -0.05, -0.035
OPENING, TURNING, ALLUSION, COMMENT, TERSE, CLIPPED = 0.05, 0.03, -0.08, -0.05, -0.04, -0.05
# The cosine at which a sentence tells what its headline does.
HEADLINED = 0.25
FEWEST_TO_INFORM, FEWEST_AFTER_VERB = 6, 9
# What remains of a day's weight for each failing of its best draft.
WEAKENING, TOPIC_WEAKENING = 0.87, 0.97


def sentence_merit(entity: Entity, witness: Witness) -> float:
    """As far as it can be told without a parse."""
    early = any(0 <= witness.text.find(name) < 80 for name in witness.names)
    timely = witness.passage.dated or witness.is_lead
    return TIMELY * timely + CENTRAL / 2 * early + _merit_of_place(entity, witness)


def version_merit(entity: Entity, version: Version) -> float:
    verb, is_name = version.verb, entity.kind != "topic"
    return (
        TIMELY * _is_timely(version)
        + CENTRAL * _centrality(entity, version)
        + SELF_CONTAINED * is_self_contained(version)
        + _merit_of_place(entity, version.witness)
        + TERSE * (is_name and len(version.text.split()) < FEWEST_TO_INFORM)
        + CLIPPED * (is_name and _is_clipped(version))
        + EDITED * bool(version.edits)
        + FUSED * ("fused" in version.edits)
        + _merit_of_allusions(version, is_name=is_name)
        + COMMENT * (is_name and (_comments(version) or _tells_no_deed(version)))
        + TURNING * (is_name and _is_turning(entity, version))
        + STATE * _is_state(version)
        + SPEECH * (verb.lower_ in lexicon.SAYING)
    )


def strength(evidence: Evidence, version: Version, agreeing: Sequence[Witness]) -> float:
    """From 0 to 1: how far the day deserves its weight, if this is the best that it has."""
    if evidence.entity.kind == "topic":
        return round(float(TOPIC_WEAKENING ** _topic_failings(version)), 3)
    failings = _doubts(evidence.entity, version) - _assurances(evidence, version, agreeing)
    return round(float(WEAKENING ** max(failings, 0.0)), 3)


def _topic_failings(version: Version) -> float:
    failings = 1.5 * (not _is_timely(version))
    failings += (not version.on_the_day and version.witness.passage.position > 0) / 2
    return failings + (not is_self_contained(version)) + _is_state(version) + alludes(version)


def _doubts(entity: Entity, version: Version) -> float:
    """The signs of commentary, of background, or of a detail that only its article makes clear.

    An article's first sentence is written to stand alone, and later ones lean on it.
    """
    witness, undated = version.witness, not version.on_the_day
    depth = 0 if witness.passage.logged else witness.passage.position
    return (
        1.25 * undated
        + 0.75 * (undated and lexicon.REPORTING.isdisjoint(words(version.text)))
        + 1.0 * (not _is_timely(version))
        + 1.25 * (depth > 0)
        + 0.25 * (depth >= LEAD)
        + 1.0 * (1 - _centrality(entity, version))
        + 0.75 * (1 - witness.report.focus)
        + 0.5 * _may_be_namesake(entity, witness)
        + 1.0 * (not is_self_contained(version))
        + 0.75 * _is_state(version)
        + 1.5 * _tells_no_deed(version)
        + max(2.5 * alludes(version), min(count_unexplained(version), 2))
        + 2.0 * _comments(version)
        + 0.75 * (len(version.text.split()) < 2 * FEWEST_TO_INFORM)
    )


def _assurances(evidence: Evidence, version: Version, agreeing: Sequence[Witness]) -> float:
    """The signs of news: other articles tell it, its headline does, or it is a turning point."""
    others = len({witness.report.article for witness in agreeing}) - 1
    headline = evidence.event_of(vector(version.witness.report.title))
    is_headlined = cosine(version.witness.event, headline) >= HEADLINED
    # A profile recalls turning points too: in the simple past, undated, and alone.
    is_news = bool(version.on_the_day or is_headlined or others) or version.verb.tag_ != "VBD"
    return (
        0.6 * min(others, 2)
        + 1.0 * is_headlined
        + 0.75 * (is_news and bool(lexicon.TURNING_POINT.search(version.text)))
        + 1.0 * (is_news and _is_turning(evidence.entity, version))
    )


def _comments(version: Version) -> bool:
    return bool(lexicon.COMMENTARY.search(unquoted(version.text)))


def _is_turning(entity: Entity, version: Version) -> bool:
    """Whether the main verb is a turning point, and the entity's own."""
    verb = version.verb
    is_turning = lexicon.TURNING_POINT.match(verb.doc[verb.i : verb.i + 2].text)
    return bool(is_turning) and _centrality(entity, version) == 1


def _is_clipped(version: Version) -> bool:
    """Whether a cut left "offered a plan" without the words that say what it was."""
    rest = words(version.text.partition(version.verb.text)[2])
    lost = len(words(version.verb.doc[version.verb.i + 1 :].text)) - len(rest)
    is_brief = len(rest) < FEWEST_AFTER_VERB and lost > FEWEST_TO_INFORM
    return is_brief and not lexicon.TURNING_POINT.search(version.text)


def _may_be_namesake(entity: Entity, witness: Witness) -> bool:
    """A bare surname, in an article that is mostly about others."""
    bare = entity.kind == "person" and " " in entity.name and " " not in "".join(witness.names)
    return bare and witness.report.focus < 0.5


def _merit_of_place(entity: Entity, witness: Witness) -> float:
    """Highest for the first sentence of the day's article about a person or organization."""
    if entity.kind == "topic":
        return 0.0
    position = witness.passage.position
    height = witness.report.focus * (1 - position / LEAD)
    opening = OPENING if witness.passage.dated else OPENING / 3
    return witness.is_lead * (LEADING * height + opening * (position == 0))


def _merit_of_allusions(version: Version, *, is_name: bool) -> float:
    if alludes(version):
        return ALLUSION if is_name else ALLUSION / 2
    return ALLUSION / 2 * (is_name and count_unexplained(version) > 0)


def _is_state(version: Version) -> bool:
    verb = version.verb
    is_present = verb.tag_ in ("VBZ", "VBP") and verb.lower_ not in lexicon.REPORTING
    return verb.lower_ in lexicon.STATES or (is_present and not version.witness.passage.logged)


def _tells_no_deed(version: Version) -> bool:
    """Whether it only says what somebody is, was asked, would not say or had done before."""
    verb = version.verb
    purposes = {word.lower_ for word in children(verb, "xcomp")}
    if verb.lower_ in lexicon.HEARSAY and any(children(verb, "auxpass")):
        return True
    if verb.lower_ in ("declined", "refused") and purposes & lexicon.ANSWERING:
        return True
    is_description = verb.dep_ == "ROOT" and (
        verb.lower_ in lexicon.STATES or _is_past_perfect(version)
    )
    return is_description and not (version.on_the_day or lexicon.TURNING_POINT.search(version.text))


def _is_timely(version: Version) -> bool:
    """Dated, or in the lead. Further down, and in the past perfect, comes background."""
    return version.on_the_day or (version.witness.is_lead and not _is_past_perfect(version))


def _is_past_perfect(version: Version) -> bool:
    return any(word.lower_ == "had" for word in children(version.verb, *AUXILIARIES))


def _centrality(entity: Entity, version: Version) -> float:
    """1 if the entity does or undergoes what the main verb says, and 0 if it is far from it."""
    if entity.kind == "topic":
        return 1.0
    verbs = (version.verb, root_of(version.verb.doc))
    nearest = 0.0
    for name in version.name_tokens():
        while name.dep_ in ("appos", "conj"):
            name = name.head
        path = [name, *name.ancestors]
        steps = min((path.index(verb) for verb in verbs if verb in path), default=len(path))
        if name.dep_ == "compound" and entity.kind == "person":
            steps += 2  # "a Lee aide" is somebody else
        nearest = max(nearest, {1: 1.0, 2: 0.7, 3: 0.4}.get(steps, 0.0))
    return nearest
