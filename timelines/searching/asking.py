"""Answers a plain question from the archive, with the sentences that the answer rests on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal

from newstext import Problem, questions
from newstext.cleaning import clean_line
from newstext.languages.detecting import ENGLISH, language_of
from newstext.mentions.sentences import stranger
from newstext.plurals import counted
from summarize import Source
from summarize.editor import questions as editing
from summarize.editor.editing import Editor
from summarize.editor.questions import Said
from summarize.judge import ranker
from timelines.errors import NotFound
from timelines.names import Tracked, tracking
from timelines.reading.basis import queued_articles
from timelines.reading.narrowing import read_query
from timelines.searching.excerpts import (
    Excerpt,
    Reading,
    Whose,
    best_excerpts,
    choose_articles,
    varied,
)
from timelines.service import Service
from timelines.store.editor import requests
from timelines.writing.editor import consulting
from timelines.writing.editor.consulting import Consulted, Spending

MAX_QUESTION_LENGTH = 500
SHOWN, SHOWN_OF_ONE_ARTICLE = 5, 2
# An editor also reads what follows the best sentences, since a "she" there may hold the answer.
SENT_OF_ONE_ARTICLE, SENT_WITH_FOLLOWING = 4, 8

Editing = Literal["off", "unasked", "waiting", "answered", "none", "refused", "failed"]
_NOTES: dict[Editing, str] = {
    "answered": "The editor, a language model, wrote this answer, and it was checked against "
    "the sentences that it cites.",
    "none": "The editor found no answer to this in the archive.",
    "refused": "The editor's answer failed the checks, and is not shown.",
    "waiting": "The editor's answer is still to come.",
    "failed": "The editor gave no answer that could be used. `timelines editor retry` asks again.",
}


@dataclass(frozen=True)
class Answer:
    """`answer` is the editor's, and rests on the first `cited` sources. `note` is for the reader.

    `estimate` says what it would take to ask an `editor` that is still `unasked`.
    """

    question: str
    answer: str | None
    excerpts: list[Excerpt]
    note: str
    editor: Editing = "off"
    cited: int = 0
    estimate: str = ""

    @property
    def sources(self) -> list[Source]:
        return [one.source for one in self.excerpts]

    def to_json(self) -> dict[str, Any]:
        sources = [vars(one.source) | {"key": one.key} for one in self.excerpts]
        told = {name: getattr(self, name) for name in ("cited", "note", "editor", "estimate")}
        return {"answer": self.answer, "sources": sources, **told}


class Inquiry:
    """A question with the archive's sentences on it, best first."""

    def __init__(
        self,
        service: Service,
        question: str,
        name: Tracked | str | None = None,
        rank: ranker.Rank | None = None,
    ) -> None:
        self._service = service
        self.question, self._whose = _checked(question, name), _whose(service, name)
        with service.database.read() as connection:
            self._reading = choose_articles(connection, self.question, self._whose)
        rank, self._trouble = (rank, "") if rank or not self._reading.articles else _ranker(service)
        self._ranked = best_excerpts(self.question, self._whose, self._reading, rank)

    def answer(
        self, spending: Spending = "nothing", before_sending: Callable[[str], None] = lambda _: None
    ) -> Answer:
        return self.told(consulting.consult(self._service, self.put_to, spending, before_sending))

    def seen_through(self) -> Answer:
        """Queues the check of an answer that has come, but never the question itself."""
        told = self.answer()
        return self.answer("queue") if told.editor == "waiting" else told

    def put_to(self, editor: Editor | None) -> Said | None:
        if not (editor and self._ranked):
            return None
        about = self._whose.entity.name if self._whose else ""
        found = [(one.source, one.place) for one in self._sent()]
        return editing.answer(self.question, about, found, editor)

    def told(self, consulted: Consulted[Said | None]) -> Answer:
        said, state = consulted.result or Said("none"), self._state(consulted)
        sent = {one.source: one for one in self._sent()}
        others = (one for one in self._ranked if one.source not in said.cited)
        best = islice(varied(list(others), SHOWN_OF_ONE_ARTICLE), SHOWN - len(said.cited))
        excerpts = [*(sent[source] for source in said.cited), *best]
        notes = [_NOTES.get(state, ""), self._trouble, _queued(self._service)]
        if state != "answered":
            standing = _standing(self.question, self._whose, self._reading, excerpts)
            notes[1:1] = standing, _unknown(self._whose, self._reading), _abroad(self._reading)
        note, estimate = " ".join(filter(None, notes)), consulted.estimate * (state == "unasked")
        text = said.text or None
        return Answer(self.question, text, excerpts, note, state, len(said.cited), estimate)

    def _sent(self) -> list[Excerpt]:
        best = list(varied(self._ranked, SENT_OF_ONE_ARTICLE))
        first, rest = best[:SENT_WITH_FOLLOWING], best[SENT_WITH_FOLLOWING:]
        following = (one.next() for one in first if one.following)
        return list({one.source: one for one in (*first, *following, *rest)}.values())

    def _state(self, consulted: Consulted[Said | None]) -> Editing:
        if not (said := consulted.result):
            return "off"
        if consulted.failed:
            return "failed"
        if said.outcome == "unanswered":
            with self._service.database.read() as connection:
                is_queued = requests.by_hash(connection, consulted.waiting[0].hash)
            return "waiting" if is_queued else "unasked"
        return "waiting" if said.outcome == "unconfirmed" else said.outcome


def ask(
    service: Service, question: str, name: Tracked | str | None = None, *, consult: bool = False
) -> Answer:
    """`name` says whom it is about, followed or not. Only with `consult` is the editor asked."""
    return Inquiry(service, question, name).answer("wait" if consult else "nothing")


def _checked(typed: str, name: Tracked | str | None) -> str:
    if len(typed) > MAX_QUESTION_LENGTH:
        raise Problem(f"A question may have at most {MAX_QUESTION_LENGTH} characters.")
    question = clean_line(typed)
    if not (question and (name or read_query(questions.telling_words(question)).wanted)):
        raise Problem("Ask a question that says whom or what it is about.")
    return question


def _whose(service: Service, name: Tracked | str | None) -> Whose | None:
    if not name:
        return None
    try:
        tracked = tracking.meant(service, name)
    except NotFound:
        return Whose(tracking.tidied(stranger(str(name))), None)
    return Whose(tracked.entity.bearer, tracked.id)


def _ranker(service: Service) -> tuple[ranker.Rank | None, str]:
    settings = service.settings
    try:
        return ranker.load_ranker(ranker.MODEL.locate(settings.ranker_model, settings.proxy)), ""
    except Problem as problem:
        return None, f"They are ranked by their words alone. {problem}"


def _standing(
    question: str, whose: Whose | None, reading: Reading, found: Sequence[Excerpt]
) -> str:
    if whose and not reading.articles:
        return f"No stored article names {whose.entity.name}."
    if not found:
        return "No stored sentence has the words of this question."
    which = "latest" if questions.is_about_now(question) else "closest"
    return f"These are the archive's {which} sentences on the question. They may not answer it."


def _queued(service: Service) -> str:
    if not (count := queued_articles(service)):
        return ""
    return f"{counted(count, 'article is', 'articles are')} still waiting for `timelines run`."


def _abroad(reading: Reading) -> str:
    """Words find nothing across languages, so that silence must not pass for a denial."""
    others = sum(language_of(one.text or one.title) != ENGLISH for one in reading.articles)
    which = counted(others, "article that was found is", "articles that were found are")
    return f"{which} not in English, and may say it in other words." if others else ""


def _unknown(whose: Whose | None, reading: Reading) -> str:
    if not (reading.unknown and reading.articles):
        return ""
    about = f" on {whose.entity.name}" if whose else ""
    return f"No article{about} has {' or '.join(f'“{term}”' for term in reading.unknown)}."
