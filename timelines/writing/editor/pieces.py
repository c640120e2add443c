"""Keeps a followed name's pieces in step with its articles and with the editor's answers."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta

from sqlalchemy import Connection

from summarize import Period
from summarize.editor import METHOD
from summarize.editor.editing import Edited, Editor, edition_of, together
from summarize.editor.pieces import Piece, pieces_of
from summarize.editor.requests import Request
from summarize.events.days import MIDDLING
from timelines.store.editor import answers, pieces, requests, state
from timelines.store.editor.pieces import Progress
from timelines.store.editor.requests import Turn, Urgency
from timelines.store.writing import daybook
from timelines.writing.drafting import Drafter

# An answer that comes later than this after the news sets off no alert.
NEWS_FOR = timedelta(days=3)


class Editing:
    """Gives a drafter its edition as it now is, and works out what to ask. All waits for `save`.

    `news` are the fresh days that may be announced now: those that came with an answer, and not
    those whose alerts wait for one.
    """

    def __init__(self, drafter: Drafter, news: Collection[date], now: datetime) -> None:
        self._drafter, self._now = drafter, now
        self._id, self._settings = drafter.tracked.id, drafter.service.settings
        self._state = state.of(drafter.connection)
        self._before = pieces.progress_of(drafter.connection, self._id)
        self._fresh = set(news)
        self._after: dict[date, Progress] = {}
        self._changed: dict[date, Edited] = {}
        self._asking: list[tuple[Request, Turn]] = []
        noted = {day: when for one in self._before for day, when in one.news.items()}
        self._noted = {day: when for day, when in noted.items() if now - when <= NEWS_FOR}
        self._noted |= dict.fromkeys(news, now)
        self.news = set(self._noted)
        if (model := self._state.in_use) is not None:
            self._edit(model)
        if self._changed or self._gone:
            self._lay_over()
        held = (one for one in self._after.values() if one.held_until and one.held_until > now)
        self.news.difference_update(*(one.news for one in held))

    @property
    def _gone(self) -> set[date]:
        return {one.first for one in self._before} - self._after.keys()

    def save(self, connection: Connection) -> None:
        if self._changed or self._gone:
            changed = [(self._after[first], edited) for first, edited in self._changed.items()]
            pieces.save(connection, self._id, changed, self._gone)
            waiting = {hash for one in self._after.values() for hash in one.waiting}
            requests.keep_only(connection, self._id, waiting)
            requests.add(connection, self._id, self._asking)

    def _edit(self, model: str) -> None:
        drafter, connection = self._drafter, self._drafter.connection
        editor = Editor(lambda one: answers.of(connection, one.hash, model), self._state.language)
        digests = daybook.digests(connection, self._id)
        waiting = [hash for one in self._before for hash in one.waiting]
        answered = answers.among(connection, waiting, model)
        queued = requests.hashes_of(connection, self._id) if waiting else set()
        begun = answered | requests.begun(connection, self._id) if waiting else set()
        before = {one.first: one for one in self._before}
        for piece in pieces_of(drafter):
            reads = [digests.get(period) for period in piece.weights], piece.every
            made = METHOD, drafter.method, model, editor.language, reads
            inputs = hashlib.sha256(repr(made).encode()).hexdigest()[:32]
            old = before.get(piece.first)
            is_current = old and old.inputs == inputs and queued.issuperset(old.waiting)
            if old and is_current and answered.isdisjoint(old.waiting):
                self._after[piece.first] = old
                continue
            overlapping = [
                o for o in self._before if o.first <= piece.last and piece.first <= o.last
            ]
            earlier = self._earlier(overlapping, begun)
            edited = editor.edit_piece(drafter, drafter.service.writer, piece, earlier)
            progress = Progress(piece.first, piece.last, inputs, [r.hash for r in edited.waiting])
            was_sent = any(begun.intersection(one.waiting) for one in overlapping)
            self._changed[piece.first] = edited
            self._after[piece.first] = self._queue(piece, edited, progress, overlapping, was_sent)

    def _earlier(self, overlapping: Sequence[Progress], begun: set[str]) -> Edited:
        """What the piece, or those that it was cut from, had come to."""
        loaded = [self._load(one.first) for one in overlapping]
        sent = (
            e.asked for e, o in zip(loaded, overlapping, strict=True) if self._is_begun(e, o, begun)
        )
        return replace(together(loaded), asked=next(sent, ()))

    def _is_begun(self, edited: Edited, progress: Progress, begun: set[str]) -> bool:
        """Whether its packets have been sent, or even wait for their second reading.

        One that has failed for good is not waited for, or the piece would never move on.
        """
        if requests.given_up(self._drafter.connection, progress.waiting):
            return False
        firsts = {packet.request.hash for packet in edited.asked}
        return bool(begun.intersection(progress.waiting) or not firsts.issuperset(progress.waiting))

    def _queue(
        self, piece: Piece, edited: Edited, new: Progress, old: Sequence[Progress], was_sent: bool
    ) -> Progress:
        now, days = self._now, {period.day for period in piece.weights}
        rests = [one.rests_until for one in old if one.rests_until]
        rests += [now + timedelta(minutes=self._settings.editor_minutes)] * was_sent
        new = replace(new, rests_until=max(rests, default=None))
        hurried = days.intersection(day for one in old for day in one.hurried)
        if not edited.waiting:
            return replace(new, hurried=hurried)
        told = {period.day for event in edited.events for period in event.evidence.values()}
        big = {day for day in self._fresh - told if piece.weights.get(Period(day), 0) >= MIDDLING}
        rests_until = new.rests_until if self._state.is_live and big <= hurried else None
        news = {day: when for day, when in self._noted.items() if day in days}
        firsts = {packet.request.hash for packet in edited.asked}
        urgency = Urgency.NEWS if news else Urgency.ARCHIVE
        turns = [
            (one, Turn(urgency, max(now, rests_until or now) if one.hash in firsts else now))
            for one in edited.waiting
        ]
        self._asking += turns
        held_until = max((one.held_until for one in old if one.held_until), default=None)
        if self._fresh & days and not (held_until and held_until > now):
            is_soon = self._state.is_live and all(turn.due <= now for _, turn in turns)
            held_until = (
                now + timedelta(seconds=self._settings.editor_alert_seconds) if is_soon else None
            )
        return replace(new, hurried=hurried | big, news=news, held_until=held_until)

    def _lay_over(self) -> None:
        drafter = self._drafter
        drafter.edition = edition_of(
            self._changed.get(day) or self._load(day) for day in sorted(self._after)
        )
        texts = {event.draft.text for one in self._changed.values() for event in one.events}
        for event in drafter.edition.events:
            if event.draft.text in texts:
                drafter.note(event)

    def _load(self, first: date) -> Edited:
        return pieces.load(self._drafter.connection, self._id, self._drafter.entity, first)
