"""Brings the pieces of a name's calendar as far as the answers at hand allow."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from newstext.languages.detecting import ENGLISH
from summarize.editor.drafts import EventMaker
from summarize.editor.lines import Reading, read_packet
from summarize.editor.packets import Packet, packets_of
from summarize.editor.pieces import Piece, pieces_of
from summarize.editor.requests import Answers, Request
from summarize.events.days import MIDDLING
from summarize.events.reports import quote
from summarize.selection.choice import BIG
from summarize.selection.days import Days
from summarize.selection.edition import MINOR, UNLISTED, Edition
from summarize.selection.events import Event
from summarize.timeline import Period, Source
from summarize.write.writer import Writer


@dataclass(frozen=True)
class Edited:
    """A piece's checked events, the periods that they speak for, and the sentences behind that.

    Until the requests that are `waiting` have answers, it holds what is left of earlier ones, and
    `asked` has the packets that they are for. `faults` says why lines were refused.
    An event's `rank` is the number of its packet.
    """

    events: tuple[Event, ...] = ()
    closed: Mapping[Period, int] = field(default_factory=dict)
    read: frozenset[str] = frozenset()
    faults: tuple[str, ...] = ()
    asked: tuple[Packet, ...] = ()
    waiting: tuple[Request, ...] = ()


def together(pieces: Iterable[Edited]) -> Edited:
    listed = list(pieces)
    return Edited(
        tuple(event for piece in listed for event in piece.events),
        {period: worth for piece in listed for period, worth in piece.closed.items()},
        frozenset().union(*(piece.read for piece in listed)),
    )


def edition_of(pieces: Iterable[Edited]) -> Edition:
    whole = together(listed := list(pieces))
    by_packet = (groupby(piece.events, key=lambda event: event.rank) for piece in listed)
    answers = [list(events) for groups in by_packet for _, events in groups]
    return Edition(answers, whole.closed, whole.read)


@dataclass(frozen=True)
class Editor:
    """A language model's `answers`, and the `language` that it is to write in."""

    answers: Answers
    language: str = ENGLISH

    def edit(self, days: Days, writer: Writer) -> Edition:
        return edition_of(self.edit_piece(days, writer, one, Edited()) for one in pieces_of(days))

    def edit_piece(self, days: Days, writer: Writer, piece: Piece, earlier: Edited) -> Edited:
        """Once nothing waits, the result is that of the articles and the answers alone.

        Packets that `earlier` has `asked` are seen through first, though the piece has changed
        since. Otherwise a piece that changes faster than it is answered would never be edited.
        """
        packets = packets_of(days, piece, self.language)
        current = self._from(packets, days, writer, piece)
        if not current.waiting:
            return current
        pending = current
        if earlier.asked and earlier.asked != packets:
            late = self._from(earlier.asked, days, writer, piece)
            earlier, pending = (earlier, late) if late.waiting else (late, current)
        standing = _what_stands(earlier, days, piece, packets)
        return replace(standing, asked=pending.asked, waiting=pending.waiting)

    def _from(self, packets: Sequence[Packet], days: Days, writer: Writer, piece: Piece) -> Edited:
        readings = [read_packet(packet, self.answers) for packet in packets]
        if waiting := tuple(request for reading in readings for request in reading.waiting):
            return Edited(asked=tuple(packets), waiting=waiting)
        maker = EventMaker(days, writer)
        events: list[Event] = []
        read: set[str] = set()
        closed = dict.fromkeys(piece.weights if packets else (), UNLISTED)
        unanswered: set[Period] = set()
        for number, (packet, reading) in enumerate(zip(packets, readings, strict=True)):
            sent = [period for one in packet.excerpts for period in one.periods]
            if _is_no_answer(reading, packet, days):
                unanswered.update(sent if piece.every else piece.weights)
                continue
            events += (replace(maker.event(line), rank=number) for line in reading.passed)
            for line in reading.failed:
                unanswered.update(() if line.cited else sent)
                for period in line.periods & closed.keys():
                    closed[period] = max(closed[period], line.worth)
            read.update(one.key for one in packet.excerpts)
        faults = tuple(line.fault for reading in readings for line in reading.failed)
        return Edited(tuple(events), _without(closed, unanswered), frozenset(read), faults)


def _is_no_answer(reading: Reading, packet: Packet, days: Days) -> bool:
    """Its lines mostly fail, or it has none of worth where the quoting writer has a big event."""
    if reading.mostly_fails or any(line.worth > MINOR for line in reading.passed + reading.failed):
        return reading.mostly_fails
    heaviest = max((period for one in packet.excerpts for period in one.periods), key=days.weight)
    quoted = days.quoted(heaviest) if days.weight(heaviest) >= MIDDLING else ()
    return any(event.draft.strength >= BIG for event in quoted)


def _what_stands(earlier: Edited, days: Days, piece: Piece, packets: Sequence[Packet]) -> Edited:
    """Its lines whose sources are still there. What it has not read is quoted."""
    present = {_printing(one.source) for one in piece.every}
    for period in piece.weights if earlier.events else ():
        for report in days.reports(period):
            present.update((report.url, quote(report, one)) for one in report.passages)
    events = []
    quoted: set[Period] = set()
    for event in earlier.events:
        if all(_printing(source) in present for source in event.draft.basis):
            sources = tuple(one for one in event.draft.sources if _printing(one) in present)
            events.append(replace(event, draft=replace(event.draft, sources=sources)))
        else:
            quoted.update(event.evidence.values())
    unread = (one for packet in packets for one in packet.excerpts if one.key not in earlier.read)
    quoted.update(period for one in unread for period in one.periods)
    quoted.update(earlier.closed.keys() - piece.weights.keys())
    return Edited(tuple(events), _without(earlier.closed, quoted), earlier.read)


def _without(closed: Mapping[Period, int], periods: set[Period]) -> dict[Period, int]:
    return {period: worth for period, worth in closed.items() if period not in periods}


def _printing(source: Source) -> tuple[str, str]:
    return source.url, source.sentence
