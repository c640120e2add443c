"""Makes an event of a checked line, with all the sentences that report the same."""

from dataclasses import replace

from summarize.editor.lines import Line
from summarize.english.parsing import main_verb
from summarize.english.stand_ins import STAND_IN
from summarize.english.terms import terms
from summarize.events.evidence import Evidence, Witness
from summarize.events.reports import quote
from summarize.judge.encoder import sketch
from summarize.selection.days import Days
from summarize.selection.edition import MINOR, weight_of
from summarize.selection.events import Event
from summarize.timeline import Period
from summarize.write.drafts import Draft
from summarize.write.sourcing import find_agreeing, list_evidence, list_sources
from summarize.write.writer import Writer, event_terms


class EventMaker:
    def __init__(self, days: Days, writer: Writer) -> None:
        self._days = days
        self._writer = writer
        self._evidence: dict[Period, Evidence] = {}

    def event(self, line: Line) -> Event:
        own = Period.of(line.day, line.precision)
        filed = {one: own if own in one.periods else one.periods[0] for one in line.cited}
        agreeing = [w for one, at in filed.items() for w in self._agreeing(one.source.sentence, at)]
        basis = [one.source for one in line.cited]
        cited = {source.voice for source in basis}
        others = [one for one in list_sources(agreeing) if one.voice not in cited]
        words = self._evidence_of(own if own in filed.values() else filed[line.cited[0]]).event_of(
            line.text
        )
        draft = Draft(
            line.text,
            (*basis, *others),
            event_terms(words, agreeing),
            type=line.type,
            precision=line.precision,
            wording="edited",
            rests_on=len(basis),
            is_recalled=line.is_recalled,
            evidence=list_evidence(agreeing) | {one.key: at for one, at in filed.items()},
        )
        coverage = max(map(self._days.weight, filed.values()))
        # An old event that cannot be placed in time is of less use to a timeline.
        worth = max(MINOR, line.worth - line.is_recalled)
        return Event(line.day, weight_of(worth, coverage), self._read(draft), worth=worth)

    def _read(self, draft: Draft) -> Draft:
        """With what tells whether another line, quoted or edited, is of the same event."""
        entity, text = self._days.entity, draft.text
        if entity.kind != "topic":
            for name in sorted((entity.name, *entity.aliases), key=len, reverse=True):
                text = text.replace(name, STAND_IN)
        with self._days.running_models():
            verb, meaning = main_verb(self._writer.parse(text)), self._writer.encode(text)
        return replace(draft, deed="".join(terms(verb.text)), sketch=sketch(meaning))

    def _agreeing(self, sentence: str, period: Period) -> list[Witness]:
        evidence = self._evidence_of(period)
        saying = (one for one in evidence.witnesses if quote(one.report, one.passage) == sentence)
        witness = next(saying, None)
        return find_agreeing(evidence, witness) if witness else []

    def _evidence_of(self, period: Period) -> Evidence:
        if period not in self._evidence:
            self._evidence[period] = Evidence(self._days.entity, self._days.reports(period))
        return self._evidence[period]
