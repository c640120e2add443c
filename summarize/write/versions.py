"""A sentence as an entry would have it: without its day words, and otherwise as it stands."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from summarize.english import lexicon
from summarize.english.compression import headline_cut, linking_cuts
from summarize.english.day_words import DayWords, find_day_words, is_recalled
from summarize.english.flaws import clause_flaw, is_fragment
from summarize.english.parsing import Parse, children, main_verb, root_of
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
        return self.day_words.cuts + linking_cuts(self.sentence)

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
        related = [self.verb, root_of(self.sentence)]
        if self.witness.report.lag <= FRESH.days:
            related += children(self.verb, "conj", "ccomp")
        return self.witness.passage.logged or any(v in related for v in self.day_words.verbs)


def read_version(witness: Witness, parse: Parse) -> Version:
    sentence = parse(witness.text)
    if 0 <= witness.passage.position < LEAD and (headline := headline_cut(sentence)):
        sentence = parse(apply_cuts(witness.text, headline))
    report = witness.report
    return Version(witness, sentence, find_day_words(sentence, report.day, report.published_day))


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
    if version.witness.passage.dated:
        return version.witness.report.lag > 1
    # A morning-after article's undated sentences cannot make a day by themselves.
    return not evidence.has_news


def version_signs(evidence: Evidence, version: Version) -> Signs:
    """All that the judge is told of it, besides its meaning."""
    witness, text = version.witness, version.text
    passage, tokens = witness.passage, text.split()
    glance = promise_signs(evidence.entity.kind, setting_of(witness.report), *passage[:5])
    measures = {
        **glance.measures,
        **evidence.measure_support(witness),
        **measure_grammar(version.sentence, witness.names),
        "verb is dated": version.on_the_day,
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
