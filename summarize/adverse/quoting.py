"""Findings without an editor: each is a quoted sentence, with the others that say the same."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from newstext import DateMention, Entity, find_dates
from newstext.languages.detecting import ENGLISH
from summarize.adverse.clippings import Clipping
from summarize.adverse.findings import CRIMES, SURE, Finding, latest_first
from summarize.adverse.judge import Assessor, small_model
from summarize.adverse.shortlist import Lead
from summarize.adverse.signs import cues_of
from summarize.adverse.standing import MAY_TURN
from summarize.judge.encoder import Meaning
from summarize.timeline import Period, Precision

if TYPE_CHECKING:
    from spacy.tokens import Token

# The chances at a glance and from its parse that make a sentence worth the next, dearer step.
# Less is needed until a subject has a finding, since it may yet be called clear.
FIRST_LOOK, FURTHER_LOOK = (0.01, 0.015), (0.05, 0.08)
# The chances at which a sentence leaves a doubt, may be listed, and is.
DOUBTFUL, POSSIBLE, LIKELY = 0.18, 0.35, 0.5
# What is left of a chance when the sentence may be about somebody else. It is then never sure.
UNSURE = 0.6
# The likeness of meaning at which two sentences tell one matter, and at which an article is about
# somebody like the subject's description.
SAME_MATTER, FITTING = 0.6, 0.12
# Less is needed of two sentences that were printed on one day.
SAME_STORY = 0.3
# Beyond so many findings, only the sure ones are listed.
FEW = 5
MOST_SOURCES = 8


class Weighted(NamedTuple):
    """A lead as a finding, however unlikely, with what its sentence means."""

    lead: Lead
    finding: Finding
    meaning: Meaning


def weigh(entity: Entity, leads: Sequence[Lead], assessor: Assessor) -> list[Weighted]:
    """The leads that leave at least a doubt, the likeliest first.

    Of the sure ones, those come first that are plainest at a glance.
    """
    weighed: list[Weighted] = []
    for lead in sorted(leads, key=lambda one: -one.glance):
        clipping = lead.clipping
        least_glance, least_role = FURTHER_LOOK if weighed else FIRST_LOOK
        if weighed and MAY_TURN.search(clipping.masked):
            least_glance = least_role = 0.0
        if lead.glance < least_glance:
            continue
        signs = assessor.signs(clipping.masked)
        if small_model("role").chance(signs) < least_role:
            continue
        chance, risk, standing, is_turn = assessor.assess(clipping.masked, signs)
        if clipping.is_carried and standing != "charged":  # "he" may be somebody else
            standing = "alleged"
        if is_turn and weighed:  # an accusation is never shown without its end
            chance = max(chance, LIKELY)
        if chance >= DOUBTFUL and not _is_surely_them(entity, clipping, assessor):
            chance = round(UNSURE * chance, 2)
        if chance >= DOUBTFUL:
            when = _when(clipping, assessor)
            finding = Finding(
                clipping.quotation, risk, standing, *when, lead.sources, chance=chance
            )
            weighed.append(Weighted(lead, finding, assessor.encode(clipping.masked)))
    return sorted(weighed, key=lambda one: -min(one.finding.chance, SURE))


def quote_findings(weighed: Iterable[Weighted]) -> list[Finding]:
    """One for each matter. Only a likely sentence is cited for another."""
    matters: list[tuple[Finding, Meaning]] = []
    for _, finding, meaning in weighed:
        for place, (earlier, known) in enumerate(matters):
            if finding.text in earlier.text or earlier.text in finding.text:
                if len(finding.text) > len(earlier.text) and finding.chance >= LIKELY * UNSURE:
                    matters[place] = (
                        replace(earlier, text=finding.text, sources=finding.sources),
                        known,
                    )
                break
            likeness = SAME_STORY if _is_one_story(finding, earlier) else SAME_MATTER
            if _adds_nothing(finding, earlier) and meaning @ known >= likeness:
                if finding.chance >= LIKELY:
                    matters[place] = _joined(earlier, finding), known
                break
        else:
            matters.append((finding, meaning))
    return [finding for finding, _ in matters]


def worth_listing(findings: Sequence[Finding]) -> list[Finding]:
    """If none is likely, the likeliest is listed all the same, since it is the cause of doubt.

    So is a possible one that takes the matter further than any, as a charge after allegations,
    and the latest that may tell of its end.
    """
    ranked = sorted(findings, key=lambda one: -one.chance)
    likely = [one for one in ranked if one.chance >= LIKELY] or ranked[:1]
    listed = [one for place, one in enumerate(likely) if place < FEW or one.is_sure]
    reached = max((one.gravity[0] for one in listed), default=0)
    further = [one for one in ranked if one.chance >= POSSIBLE and one.gravity[0] > reached]
    turns = latest_first(one for one in ranked if _may_end_it(one))
    return latest_first({*listed, *further[:1], *turns[:1]})


def still_open(findings: Sequence[Finding]) -> list[Finding]:
    """Those that no later acquittal or dropped case may have ended.

    An editor tells each matter at its latest stage, so its findings do not end one another.
    """
    ends = [one for one in findings if one.standing == "cleared" and one.wording == "quoted"]
    open_ones = (one for one in findings if one.standing != "cleared")
    return [one for one in open_ones if not any(_ends(end, one) for end in ends)]


def _may_end_it(finding: Finding) -> bool:
    is_possible = finding.chance >= UNSURE * LIKELY
    return is_possible and (finding.standing == "cleared" or bool(MAY_TURN.search(finding.text)))


def _ends(end: Finding, finding: Finding) -> bool:
    """Only a sentence that speaks of a conviction or an appeal can undo one."""
    is_decided = finding.standing in ("convicted", "settled")
    if is_decided and not any(word in end.text.lower() for word in ("convict", "appeal")):
        return False
    is_alike = end.risk == finding.risk or {end.risk, finding.risk} <= {*CRIMES}
    is_later = end.period.last >= finding.period.day
    is_background = finding.precision == "reported" and _is_one_story(end, finding)
    return is_background or (is_alike and is_later)


def periods_in(clipping: Clipping) -> dict[DateMention, Period]:
    """The past days, months and years that it names. Offsets are into its masked text."""
    periods = {}
    is_datable = clipping.source.language == ENGLISH
    for found in find_dates(clipping.masked, clipping.day) if clipping.day and is_datable else ():
        for precision in ("day", "month", "year"):
            period = Period.parse(str(Period(found.first, precision)))
            if (period.day, period.last) == (found.first, found.last):
                periods[found] = period
    return {found: one for found, one in periods.items() if one.day <= clipping.source.printed}


def _is_surely_them(entity: Entity, clipping: Clipping, assessor: Assessor) -> bool:
    """A description that has nothing to do with the article points to a namesake."""
    if not (clipping.is_sure and entity.profile):
        return clipping.is_sure
    texts = (entity.profile, clipping.source.title, clipping.introduction, clipping.quotation)
    described, *told = (assessor.encode(_nameless(text, entity)) for text in texts if text)
    return any(described @ one >= FITTING for one in told)


def _nameless(text: str, entity: Entity) -> str:
    own = entity.name.split()
    return " ".join(word for word in text[:500].split() if word.strip(",.") not in own)


def _adds_nothing(finding: Finding, earlier: Finding) -> bool:
    """A later stage of a matter is a finding of its own. A bare mention of it is not."""
    if MAY_TURN.search(finding.text) and not MAY_TURN.search(earlier.text):
        return False
    return finding.standing in (earlier.standing, "alleged") and (
        earlier.standing != "cleared" or finding.standing == "cleared"
    )


def _is_one_story(finding: Finding, other: Finding) -> bool:
    days = {source.published[:10] for source in finding.sources}
    return any(source.published[:10] in days for source in other.sources)


def _joined(finding: Finding, other: Finding) -> Finding:
    sources = tuple(dict.fromkeys((*finding.sources, *other.sources)))
    return replace(finding, sources=sources[:MOST_SOURCES])


def _when(clipping: Clipping, assessor: Assessor) -> tuple[date, Precision]:
    """A date counts only if it is the sentence's one, and in the clause that tells the wrong."""
    if len(periods := periods_in(clipping)) == 1:
        [(found, period)] = periods.items()
        sentence = assessor.parse(clipping.masked)
        words = sentence.char_span(found.start, found.end, alignment_mode="expand")
        _, cue = cues_of(sentence, small_model("topic"))[0]
        if words and _is_said_of(words.root, cue):
            return period.day, period.precision
    return clipping.source.printed, "reported"


def _is_said_of(day: "Token", cue: "Token") -> bool:
    """As in "charged on Monday" and "charged in 2015", but not in "charged over a 2015 deal"."""
    verb = day.head.head if day.dep_ == "pobj" else day.head
    if verb.dep_ == "xcomp" and verb.tag_ == "VB":  # "agreed to pay on Monday"
        verb = verb.head
    tensed = (one for one in (cue, *cue.ancestors) if one.pos_ == "VERB" and one.tag_ != "VB")
    is_when = day.dep_ == "npadvmod" or day.head.lower_ in ("on", "in")
    return is_when and verb == next(tensed, None) and verb.tag_ in ("VBD", "VBN")
