"""Completes a name from Wikipedia, and always says whom it took the name for."""

from dataclasses import dataclass, replace
from typing import Self

from ingest.wikipedia import Ambiguous, Choice, Match, Unreachable, Wikipedia
from newstext import Entity
from timelines.names.tracking import MAX_LIST_LENGTH, MAX_NAME_LENGTH
from timelines.settings import Settings


@dataclass(frozen=True)
class Found:
    """The entity to track, and a `note` for the user. If `doubtful`, the user should choose."""

    entity: Entity
    note: str
    page: str = ""
    choices: tuple[Choice, ...] = ()
    doubtful: bool = False


class Lookup:
    """After one failure to reach Wikipedia, it asks no more."""

    def __init__(self, settings: Settings) -> None:
        self.wikipedia = Wikipedia(
            settings.user_agent, settings.wikipedia_url, settings.wikidata_url
        )
        self.reachable = True

    def __enter__(self) -> Self:
        self.wikipedia.__enter__()
        return self

    def __exit__(self, *details: object) -> None:
        self.wikipedia.__exit__(*details)

    def complete(
        self, entity: Entity, page: str | None = None, *, kind_stated: bool = False
    ) -> Found:
        """What the user gave is kept. A named `page` that does not exist is a Problem."""
        if not self.reachable:
            return Found(entity, "")
        try:
            result = self.wikipedia.look_up(entity.name, page, entity.kind if kind_stated else None)
        except Unreachable as failure:
            self.reachable = False
            return Found(entity, f"{str(failure).rstrip('.')}. Going on without Wikipedia.")
        if isinstance(result, Match):
            return Found(_merged(entity, result.entity, kind_stated), _matched(result), result.url)
        if isinstance(result, Ambiguous):
            return Found(entity, f"{result.reason}.", "", result.choices, not result.only_similar)
        return Found(entity, f"Wikipedia has no page for '{entity.name}'.")


def _merged(given: Entity, known: Entity, kind_stated: bool) -> Entity:
    def joined(ours: tuple[str, ...], theirs: tuple[str, ...]) -> tuple[str, ...]:
        fitting = (name for name in theirs if len(name) <= MAX_NAME_LENGTH)
        return tuple(dict.fromkeys([*ours, *fitting]))[:MAX_LIST_LENGTH]

    return replace(
        given,
        aliases=joined(given.aliases, known.aliases),
        kind=given.kind if kind_stated else known.kind,
        profile=given.profile or known.profile,
        related=joined(given.related, known.related),
    )


def _matched(match: Match) -> str:
    described = f", {match.description}" if match.description else ""
    namesakes = "Others share this name." if match.has_namesakes else ""
    matched = f"Matched on Wikipedia: {match.title}{described} ({match.url})."
    return " ".join(filter(None, [matched, namesakes, match.warning]))
