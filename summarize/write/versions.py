"""A sentence as an entry would have it: without its day words, and otherwise as it stands."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from newstext import find_dates
from summarize.english import lexicon
from summarize.english.asides import as_sentence, is_aside_on
from summarize.english.compression import headline_cut, linking_cuts, optional_cuts
from summarize.english.day_words import DayWords, find_day_words, find_period_words, is_recalled
from summarize.english.flaws import clause_flaw, is_fragment
from summarize.english.parsing import Parse, children, is_past, main_verb, root_of
from summarize.english.stand_ins import unify_names
from summarize.english.syntax import mark_grammar, measure_grammar
from summarize.english.wording import Cut, apply_cuts, unquoted
from summarize.events.dating import FRESH, LEAD
from summarize.events.evidence import Evidence, Witness
from summarize.events.promise import promise_signs
from summarize.events.reports import setting_of
from summarize.judge.signs import Signs

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_WITHIN_DEED = ("advcl", "dobj", "pcomp", "pobj", "prep", "xcomp")


@dataclass(frozen=True, eq=False)
class Version:
    """`sentence` is the witness's parse, and `cuts` what must go from it."""

    witness: Witness
    sentence: "Doc"
    day_words: DayWords

    @cached_property
    def verb(self) -> "Token":
        return main_verb(self.sentence)

    @cached_property
    def cuts(self) -> list[Cut]:
        return self.day_words.cuts + linking_cuts(self.sentence) + self._background_cuts()

    @cached_property
    def text(self) -> str:
        return apply_cuts(self.sentence.text, self.cuts)

    @property
    def anonymous(self) -> str:
        return unify_names(self.text, self.witness.names)

    @cached_property
    def on_the_day(self) -> bool:
        """The date may be on the verb, on one joined to it, or on a closing "said".

        In fresh news it may be on what was said. Later, "Police allege that she lied on May 3"
        is the news of another day.
        """
        if self.witness.report.precision != "day":
            return self.verb in self.day_words.verbs
        related = [self.verb, root_of(self.sentence)]
        if self.witness.report.lag <= FRESH.days:
            related += children(self.verb, "conj", "ccomp")
        return self.witness.passage.logged or any(v in related for v in self.day_words.verbs)

    @cached_property
    def names_its_day(self) -> bool:
        """In "Lee fled, police said on Monday", only the saying is known to be of Monday."""
        if self.witness.passage.logged or self.verb in self.day_words.verbs:
            return True
        is_disclosed = self.verb != root_of(self.sentence) and is_past(self.verb)
        if self.on_the_day:
            return not is_disclosed
        return _is_fresh(self.witness) and any(map(self._goes_with, self.day_words.verbs))

    def _goes_with(self, verb: "Token") -> bool:
        """Whether it is part of the main deed, as in "Lee won, taking ten seats on Monday"."""
        while verb != self.verb:
            opener = verb.left_edge.lower_
            if verb.dep_ not in _WITHIN_DEED or opener in lexicon.APART:
                return False
            verb = verb.head
        return True

    @property
    def discloses(self) -> bool:
        """Whether it tells that something earlier was made known: "Police said that Lee fled"."""
        said = children(self.verb, "ccomp")
        return any(is_past(verb) and verb not in self.day_words.verbs for verb in said)

    @cached_property
    def background(self) -> list["Token"]:
        """The verbs of what it recalls of the entity, where it names no day of its own."""
        recalled = [] if self.on_the_day else self.day_words.other_verbs
        return [verb for verb in recalled if is_aside_on(verb, self.witness.names)]

    def _background_cuts(self) -> list[Cut]:
        cuts = optional_cuts(self.sentence) if self.background else []
        return [cut for cut in cuts if any(cut.start == _comma_before(v) for v in self.background)]


def _comma_before(verb: "Token") -> int:
    return int(verb.left_edge.nbor(-1).idx)


def read_version(witness: Witness, parse: Parse) -> Version:
    """Where only an aside tells of the witness's period, that aside is the version."""
    sentence = parse(witness.text)
    if 0 <= witness.passage.position < LEAD and (headline := headline_cut(sentence)):
        sentence = parse(apply_cuts(witness.text, headline))
    version = _version(witness, sentence)
    if version.on_the_day or _is_fresh(witness):
        return version
    asides = (verb for verb in version.day_words.verbs if is_aside_on(verb, witness.names))
    aside = next(filter(None, map(as_sentence, asides)), None)
    return _version(witness, parse(aside)) if aside else version


def _version(witness: Witness, sentence: "Doc") -> Version:
    report = witness.report
    return Version(witness, sentence, find_day_words(sentence, report.period, report.published_day))


def _is_fresh(witness: Witness) -> bool:
    return witness.report.precision == "day" and witness.report.lag <= 1


def find_flaw(evidence: Evidence, version: Version) -> str | None:
    """What forbids it as the day's news, and no cut can mend."""
    witness = version.witness
    if witness.report.opinion:
        return "opinion"
    if is_fragment(witness.passage.text) and not witness.passage.is_headline:
        return "fragment"
    if _is_of_another_day(evidence, version):
        return "another day"
    if witness.names and not any(name in version.text for name in witness.names):
        return "no name"
    is_terse = witness.passage.logged or witness.passage.is_headline
    return clause_flaw(version.verb, witness.names, terse=is_terse)


def _is_of_another_day(evidence: Evidence, version: Version) -> bool:
    if version.verb in version.day_words.other_verbs and not version.witness.passage.logged:
        return True
    if version.on_the_day:
        return False
    if lexicon.EARLIER_OPENING.match(version.sentence.text) or is_recalled(version.verb):
        return True
    if not {cut.start for cut in version.cuts}.issuperset(map(_comma_before, version.background)):
        return True
    if version.witness.passage.position > 0 and _recalls_period(version):
        return True
    if version.witness.passage.dated:
        return not _is_fresh(version.witness)
    # A morning-after article's undated sentences cannot make a day by themselves.
    return not evidence.has_news


def _recalls_period(version: Version) -> bool:
    """Below the first sentence, "in 2014" or "last summer" marks background, whatever it dates."""
    text, day = version.text, version.witness.report.day
    return bool(lexicon.LAST_SEASON.search(text)) or any(
        one.first < one.last < day and find_period_words(text, one.start) is not None
        for one in find_dates(text, version.witness.report.published_day)
    )


def version_signs(evidence: Evidence, version: Version) -> Signs:
    """All that the judge is told of it, besides its meaning."""
    witness, text = version.witness, version.text
    passage, tokens = witness.passage, text.split()
    glance = promise_signs(evidence.entity.kind, setting_of(witness.report), *passage[:5])
    measures = {
        **glance.measures,
        **evidence.coverage,
        **evidence.measure_support(witness),
        **measure_grammar(version.sentence, witness.names),
        "verb is dated": version.on_the_day,
        "names its day": version.names_its_day,
        "other dates": len(version.day_words.other_verbs),
        "tells another time": bool(lexicon.ANOTHER_TIME.search(text)),
        "days to publication": min(witness.report.lag, 10),
        "has headline": bool(witness.report.title),
        "named in full": any(" " in name for name in witness.names.values()),
        "words": len(tokens),
        "quoted": unquoted(text).count("~") / len(text),
        "digits": sum(map(str.isdigit, text)),
        "commas": text.count(","),
    }
    return Signs(measures, {*glance.marks, *mark_grammar(version.sentence, witness.names)})
