"""Completes a name from Wikipedia, and always says whom it took the name for."""

from dataclasses import replace
from functools import cache
from typing import Self

from ingest.wikipedia.mediawiki import Allowance
from ingest.wikipedia.profiles import Ambiguous, MatchedPage, Unreachable, Wikipedia
from newstext import Entity
from newstext.mentions.variants import usual_order
from timelines.names.looked_up import LookedUp, Retry
from timelines.names.tracking import MAX_LIST_LENGTH, MAX_NAME_LENGTH
from timelines.settings import Settings, contact


def open_wikipedia(
    settings: Settings, *, longest_wait: float | None = None, background: bool = False
) -> Wikipedia:
    """A client with the operator's contact and proxy, at the pace that this process shares."""
    contact.is_settled(settings)
    return Wikipedia(
        settings.user_agent,
        settings.wikipedia_url,
        settings.wikidata_url,
        patient=background,
        identified=bool(settings.contact),
        proxy=settings.proxy,
        longest_wait=longest_wait,
        allowance=_allowance(settings.wikipedia_url, settings.user_agent),
    )


@cache
def _allowance(url: str, user_agent: str) -> Allowance:
    return Allowance()


class Lookup:
    """After one failure to reach Wikipedia, it asks no more."""

    def __init__(
        self, settings: Settings, *, longest_wait: float | None = None, background: bool = False
    ) -> None:
        self.wikipedia = open_wikipedia(settings, longest_wait=longest_wait, background=background)
        self._failure: Unreachable | None = None

    def __enter__(self) -> Self:
        self.wikipedia.__enter__()
        return self

    def __exit__(self, *details: object) -> None:
        self.wikipedia.__exit__(*details)

    def complete(
        self, entity: Entity, page: str | None = None, *, kind_stated: bool = False
    ) -> LookedUp:
        """What the user gave is kept. A named `page` that does not exist is a Problem."""
        failure, note = self._failure, ""
        try:
            if not failure:
                kind = entity.kind if kind_stated else None
                name = usual_order(entity.name) if entity.kind == "person" else entity.name
                result = self.wikipedia.look_up(name, page, kind)
        except Unreachable as error:
            failure = self._failure = error
            note = f"{str(error).rstrip('.')}. Going on without Wikipedia: it is asked again later."
        if failure:
            retry = Retry(str(failure).rstrip("."), failure.wait, page or "", kind_stated)
            return LookedUp(entity, note, retry=retry)
        if isinstance(result, MatchedPage):
            rest = Retry(result.warning, 0, result.title, kind_stated) if result.warning else None
            known = merged(entity, result.entity, kind_stated)
            return LookedUp(known, _matched(result), result.url, retry=rest)
        if isinstance(result, Ambiguous):
            return LookedUp(
                entity, f"{result.reason}.", "", result.choices, not result.only_similar
            )
        return LookedUp(entity, f"Wikipedia has no page for '{entity.name}'.")


def merged(given: Entity, known: Entity, kind_stated: bool) -> Entity:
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


def _matched(match: MatchedPage) -> str:
    described = f", {match.description}" if match.description else ""
    namesakes = "Others share this name." if match.has_namesakes else ""
    matched = f"Matched on Wikipedia: {match.title}{described} ({match.url})."
    return " ".join(filter(None, [matched, namesakes, match.warning]))
