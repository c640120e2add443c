"""Answers a plain question from the archive, with the sentences that the answer rests on."""

from dataclasses import dataclass
from typing import Any

from newstext import Problem, questions
from newstext.cleaning import clean_line
from newstext.mentions.sentences import stranger
from summarize import Source
from summarize.judge import ranker
from timelines.errors import NotFound
from timelines.names import Tracked, tracking
from timelines.reading.narrowing import read_query
from timelines.searching.excerpts import Excerpt, Reading, Whose, best_excerpts, choose_articles
from timelines.service import Service

MAX_QUESTION_LENGTH = 500
SHOWN = 5


@dataclass(frozen=True)
class Answer:
    """`answer` is the editor's, and None without one. `note` says how to take the rest."""

    question: str
    answer: str | None
    excerpts: list[Excerpt]
    note: str

    @property
    def sources(self) -> list[Source]:
        return [one.source for one in self.excerpts]

    def to_json(self) -> dict[str, Any]:
        sources = [vars(one.source) | {"key": one.key} for one in self.excerpts]
        return {"answer": self.answer, "sources": sources, "note": self.note}


def ask(service: Service, question: str, name: Tracked | str | None = None) -> Answer:
    """`name` says whom it is about, and need not be followed."""
    question, whose = _checked(question, name), _whose(service, name)
    with service.database.read() as connection:
        reading = choose_articles(connection, question, whose)
    rank, trouble = _ranker(service) if reading.articles else (None, "")
    excerpts = best_excerpts(question, whose, reading, rank, SHOWN)
    notes = [_standing(question, whose, reading, excerpts), _unknown(whose, reading), trouble]
    return Answer(question, None, excerpts, " ".join(filter(None, notes)))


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
        tracked = tracking.find(service, name) if isinstance(name, str) else name
    except NotFound:
        return Whose(tracking.tidied(stranger(str(name))), None)
    return Whose(tracked.entity.bearer, tracked.id)


def _ranker(service: Service) -> tuple[ranker.Rank | None, str]:
    settings = service.settings
    try:
        return ranker.load_ranker(ranker.MODEL.locate(settings.ranker_model, settings.proxy)), ""
    except Problem as problem:
        return None, f"They are ranked by their words alone. {problem}"


def _standing(question: str, whose: Whose | None, reading: Reading, found: list[Excerpt]) -> str:
    if whose and not reading.articles:
        return f"No stored article names {whose.entity.name}."
    if not found:
        return "No stored sentence has the words of this question."
    which = "the latest on it" if questions.is_about_now(question) else "closest to the question"
    return f"These are the archive's sentences that are {which}. They may not answer it."


def _unknown(whose: Whose | None, reading: Reading) -> str:
    if not (reading.unknown and reading.articles):
        return ""
    about = f" on {whose.entity.name}" if whose else ""
    return f"No article{about} has {' or '.join(f'“{term}”' for term in reading.unknown)}."
