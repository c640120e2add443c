"""Why an article was, or was not, accepted for an entity."""

from dataclasses import dataclass, field, replace
from typing import Literal

from newstext import Document
from timelines.names.matching import threshold_of
from timelines.service import Service
from timelines.store.archive import articles
from timelines.store.corrections import decisions, mutes
from timelines.store.names import matches
from timelines.store.names.entities import Tracked

MOST_REASONS = 6

Outcome = Literal["accepted", "rejected", "muted", "not named", "waiting", "pruned", "never seen"]


@dataclass(frozen=True)
class Factor:
    """One reason for an article's score."""

    text: str
    """The reason in plain words, such as "named in the headline"."""
    weight: float
    """What it adds to the score's log odds. A positive weight speaks for the article."""


@dataclass(frozen=True)
class Explanation:
    """Why an article counts for a name, or does not."""

    outcome: Outcome
    """What became of it. It is `muted` if its outlet is, `waiting` if not judged yet, and `pruned`
    if its text is gone."""
    summary: str
    """The same in a sentence or two, for a person to read."""
    score: float | None = None
    """The filter's score, from 0 to 1. It is null if the article was not scored."""
    threshold: float | None = None
    """The score that the article needed. It is null if the article was not scored."""
    factors: list[Factor] = field(default_factory=list)
    """The main reasons for the score, strongest first."""
    article: int | None = None
    """The article's number. It is null if the article was never seen, or is pruned."""
    title: str = ""
    """The article's headline."""
    url: str = ""
    """The article's address."""


def explain_url(service: Service, tracked: Tracked, url: str) -> Explanation:
    with service.database.read() as connection:
        article = articles.id_typed(connection, url)
    if article is None:
        summary = (
            "This address was never seen in a source or an import. "
            "An article that has no address is explained on the name's Articles page."
        )
        return Explanation("never seen", summary)
    return explain(service, tracked, article)


def explain(service: Service, tracked: Tracked, article: int) -> Explanation:
    with service.database.read() as connection:
        stored = articles.by_id(connection, article)
        verdict = matches.verdict(connection, article, tracked.id)
        label = decisions.label_of(connection, article, tracked.id)
        is_muted = mutes.is_silenced(connection, article, tracked.id)
    if stored is None:
        return Explanation("pruned", "This article named nobody who was tracked; its text is gone.")
    document, which = Document(stored.article), (article, stored.article.title, stored.article.url)
    if verdict is None:
        outcome, summary = _unmatched(document, tracked)
        return Explanation(outcome, summary, None, None, [], *which)

    (score, passed), threshold = verdict, threshold_of(service, tracked)
    accepted = passed if label is None else label
    summary = _scored(score, threshold)
    if label is not None:
        summary = f"You marked it as {'relevant' if label else 'not relevant'}. {summary}"
    if passed != (score >= threshold):
        summary += " The threshold has changed since; `timelines rebuild` applies it."
    if not document.is_readable:
        summary += " Its language cannot be read, so it is kept but never quoted."
    reasons = service.model.explain(document, tracked.entity.bearer)[:MOST_REASONS]
    factors = [Factor(reason.text, reason.weight) for reason in reasons]
    outcome = "muted" if is_muted else "accepted" if accepted else "rejected"
    if is_muted:
        summary = f"You have muted its outlet, so it is never quoted. {summary}"
    return Explanation(
        outcome, f"{outcome.capitalize()}. {summary}", score, threshold, factors, *which
    )


def _scored(score: float, threshold: float) -> str:
    if f"{score:.2f}" != f"{threshold:.2f}":
        return f"It scored {score:.2f}, and {threshold:.2f} is needed."
    side = "just under" if score < threshold else "no less than"
    return f"It scored {side} the {threshold:.2f} that is needed."


def _unmatched(document: Document, tracked: Tracked) -> tuple[Outcome, str]:
    entity = tracked.entity
    if not entity.admits(document.article):
        return "not named", "It does not meet the query that is followed."
    if document.is_about(entity):
        return "waiting", "It is not judged yet; `timelines run` does that."
    if not document.is_about(bare := replace(entity, required=(), excluded=())):
        absent = f"The name {entity.bearer.name} was not found in it."
        return "not named", f"{absent} Namesakes and lists of links do not count."
    for word in entity.excluded:
        if not document.is_about(replace(bare, excluded=(word,))):
            return "not named", f"It has the name, but also the excluded word “{word}”."
    wanted = ", ".join(entity.required)
    return "not named", f"It has the name, but none of the required words: {wanted}."
