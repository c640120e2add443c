"""A timeline from articles that are at hand, for `summarize`, `evaluate` and the notebook."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from newstext import Article, Entity, Kind, Problem, kind_from_usage
from newstext.mentions.usage import sample_articles
from summarize import Entry, Limits, Writer, select
from summarize.pipeline import read_days
from timelines.names.tracking import tidied
from timelines.operations.absent import missing_store
from timelines.service import Service, writer_for
from timelines.settings import Settings
from timelines.settings.editor import OFF
from timelines.writing.editor.choice import chosen
from timelines.writing.editor.consulting import consult


class Standalone:
    """It writes by the settings' method. It needs a store only to keep an editor's answers."""

    def __init__(self, settings: Settings, say: Callable[[str], None]) -> None:
        self._settings = settings
        self._say = say

    def about(
        self,
        articles: Iterable[Article],
        name: str,
        aliases: Sequence[str],
        kind: Kind | None,
        limits: Limits,
    ) -> tuple[Entity, list[Entry]]:
        """Without a `kind`, it is read from the articles."""
        entity = tidied(Entity(name, tuple(aliases), kind or "topic"))
        if not kind:
            [sample] = sample_articles([entity.name], articles := list(articles))
            entity = replace(entity, kind=kind_from_usage(entity.name, entity.aliases, sample))
        return entity, self.write(articles, entity, limits)

    def write(self, articles: Iterable[Article], entity: Entity, limits: Limits) -> list[Entry]:
        if self._settings.method == "paper":
            from summarize.paper import summarize
            from summarize.paper.incremental import IncrementalWriter

            assert isinstance(self._writer, IncrementalWriter)
            return summarize(articles, entity, limits, self._writer.paper)
        days = read_days(articles, entity, self._writer, limits.sentences_to_write)
        if not self._has_editor:
            return select(days, limits)
        with Service(self._settings) as service:
            edited = consult(service, days.edited, "wait", self._say)
        if edited.waiting:
            self._say(f"Lines are quoted while the editor owes {edited.estimate}.")
        return select(edited.result, limits)

    @cached_property
    def _writer(self) -> Writer:
        return writer_for(self._settings)

    @cached_property
    def _has_editor(self) -> bool:
        if self._settings.editor != OFF:
            return True
        with suppress(Problem):  # without one in the settings, no store is needed
            if not missing_store(self._settings):
                with Service(self._settings) as service:
                    return chosen(service).is_on
        return False
