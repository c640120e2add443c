"""What an editor asks of an entry, and word overlap with a reference cannot teach.

It should be news of its day, have the entity at its heart, and bring in no stranger. The amounts
are set by reading timelines, on the scale of the ranker's scores.
"""

from newstext import Entity
from newstext.weights import idf
from summarize import lexicon
from summarize.evidence import Witness
from summarize.parsing import AUXILIARIES, children, root_of, subject_of
from summarize.reports import LEAD
from summarize.versions import Version
from summarize.wording import unquoted

TIMELY, CENTRAL, SELF_CONTAINED = 0.05, 0.08, 0.03
LEADING, EDITED, FUSED, STATE, SPEECH = 0.03, 0.01, 0.02, -0.05, -0.025
ALLUSION = -0.05
# A surname with a lower IDF is in the news so often that it needs no first name.
HOUSEHOLD_NAME = 3.0
# What remains of a day's weight for each failing of its best draft.
WEAKENING, TOPIC_WEAKENING = 0.87, 0.97


def sentence_merit(entity: Entity, witness: Witness) -> float:
    """As far as it can be told without a parse."""
    early = any(0 <= witness.text.find(name) < 80 for name in witness.names)
    timely = witness.passage.dated or witness.is_lead
    return TIMELY * timely + CENTRAL / 2 * early + LEADING * _tops_story(entity, witness)


def version_merit(entity: Entity, version: Version) -> float:
    verb = version.verb
    return (
        TIMELY * _is_timely(version)
        + CENTRAL * _centrality(entity, version)
        + SELF_CONTAINED * _is_self_contained(version)
        + LEADING * _tops_story(entity, version.witness)
        + EDITED * bool(version.edits)
        + FUSED * ("fused" in version.edits)
        + ALLUSION * (entity.kind != "topic" and _alludes(version))
        + STATE * _is_state(version)
        + SPEECH * (verb.lower_ in lexicon.SAYING)
    )


def strength(entity: Entity, version: Version) -> float:
    """From 0 to 1: how far the day deserves its weight, if this is the best that it has."""
    passage = version.witness.passage
    failings = 1.5 * (not _is_timely(version)) + 1.5 * (1 - _centrality(entity, version))
    failings += (not version.on_the_day and passage.position > 0) / 2
    failings += _may_be_namesake(entity, version.witness) / 2
    failings += (not _is_self_contained(version)) + _is_state(version) + _alludes(version)
    weakening = TOPIC_WEAKENING if entity.kind == "topic" else WEAKENING
    return round(float(weakening**failings), 3)


def _may_be_namesake(entity: Entity, witness: Witness) -> bool:
    """A bare surname, in an article that is mostly about others."""
    bare = entity.kind == "person" and " " in entity.name and " " not in "".join(witness.names)
    return bare and witness.report.focus < 0.5


def _tops_story(entity: Entity, witness: Witness) -> float:
    """Highest for the first sentence of the day's article about a person or organization."""
    if entity.kind == "topic":
        return 0.0
    return witness.is_lead * witness.report.focus * (1 - witness.passage.position / LEAD) * 2


def _alludes(version: Version) -> bool:
    """Whether it speaks of "the letter" or "those charges" as of something known."""
    return bool(lexicon.ALLUSION.search(unquoted(version.text)))


def _is_state(version: Version) -> bool:
    verb = version.verb
    is_present = verb.tag_ in ("VBZ", "VBP") and verb.lower_ not in lexicon.REPORTING
    return verb.lower_ in lexicon.STATES or (is_present and not version.witness.passage.logged)


def _is_timely(version: Version) -> bool:
    """Dated, or in the lead. Further down, and in the past perfect, comes background."""
    background = any(word.lower_ == "had" for word in children(version.verb, *AUXILIARIES))
    return version.on_the_day or (version.witness.is_lead and not background)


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


def _is_self_contained(version: Version) -> bool:
    """False if the subject is "the plan" or a bare surname, which earlier sentences explain."""
    subject = subject_of(version.verb)
    witness = version.witness
    if subject is None or witness.passage.position == 0 or witness.passage.logged:
        return True
    phrase = list(subject.subtree)
    if any(token in phrase for token in version.name_tokens()):
        return True
    if subject.pos_ == "PROPN":
        words = [token for token in phrase if token.lower_.rstrip(".") not in lexicon.COURTESIES]
        return len(words) > 1 or subject.is_upper or idf(subject.lower_) < HOUSEHOLD_NAME
    is_explained = any(token.pos_ == "PROPN" for token in phrase)
    return is_explained or phrase[0].lower_ != "the"
