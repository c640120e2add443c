"""Joins what `track` was told with what is already stored and what Wikipedia knows."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ingest.files.name_lists import ListedName
from newstext import Entity, Kind, Problem
from timelines.cli.context import say
from timelines.names import Tracked
from timelines.names.tracking import validated

if TYPE_CHECKING:
    from timelines.names.lookup import LookedUp, Lookup


@dataclass(frozen=True)
class Options:
    """The options that apply to every name of one command."""

    kind: Kind | None
    tags: tuple[str, ...]
    required: tuple[str, ...]
    excluded: tuple[str, ...]
    dropped: tuple[str, ...]
    threshold: str | None
    slug: str

    def joined(self, *lists: tuple[str, ...]) -> tuple[str, ...]:
        unwanted = {word.casefold() for word in self.dropped}
        return tuple(word for words in lists for word in words if word.casefold() not in unwanted)


def prepare(
    listed: ListedName,
    old: Tracked | None,
    options: Options,
    lookup: "Lookup | None",
    *,
    ask: bool,
) -> tuple[Tracked, "LookedUp | None"]:
    """The entity as it should be tracked, and what became of its page, if that was in question.

    With `ask`, a doubtful name is a Problem.
    """

    bare = Entity(listed.entity.name, kind=listed.entity.kind)
    start = old or Tracked(0, options.slug, bare, kind_read_from=0)
    without_page = (listed.page or "").lower() == "none"
    if listed.page and ask and not (lookup or without_page):
        raise Problem("--page needs a look-up, which --no-lookup or `lookup = false` forbids.")
    wanted = _changed(start, listed, options)
    afresh = _changed(_without_page(start), listed, options) if start.page else wanted
    found = None
    if without_page:
        from timelines.names.lookup import LookedUp

        wanted, found = afresh, LookedUp(afresh.entity, "")
    elif lookup and (listed.page or not old):
        stated = bool(options.kind or listed.kind_stated)
        found = lookup.complete(afresh.entity, listed.page, kind_stated=stated)
        _tell(found, ask=ask, chosen=bool(listed.page))
        if found.page:
            kept = wanted.entity.aliases if found.page == start.page else ()
            entity = replace(found.entity, aliases=options.joined(kept, found.entity.aliases))
            wanted = replace(wanted, entity=entity, page=found.page)
    if start.page and wanted.page != start.page:
        say(f"{start.name}: the aliases and profile that it had with {start.page} are dropped.")
    return wanted, found


def _changed(start: Tracked, listed: ListedName, options: Options) -> Tracked:

    given, had = listed.entity, start.entity
    gains_capitals = had.name.islower() and given.name.lower() == had.name
    entity = replace(
        had,
        name=given.name if options.slug or gains_capitals else had.name,
        aliases=options.joined(had.aliases, given.aliases),
        kind=options.kind or (given.kind if listed.kind_stated else had.kind),
        profile=given.profile or had.profile,
        required=options.joined(had.required, given.required, options.required),
        excluded=options.joined(had.excluded, given.excluded, options.excluded),
    )
    if options.kind or listed.kind_stated:
        start = replace(start, kind_read_from=None)
    tags = options.joined(start.tags, listed.tags, options.tags)
    threshold = start.threshold if options.threshold is None else _threshold(options.threshold)
    return validated(replace(start, entity=entity, tags=tags, threshold=threshold))


def _tell(found: "LookedUp", *, ask: bool, chosen: bool) -> None:
    note = "\n".join([found.note, *(f"  {choice}" for choice in found.choices)])
    if found.doubtful and ask:
        raise Problem(f"{note}\nChoose with --page TITLE, or use --page none.")
    if found.doubtful:
        name = found.entity.name
        note += f"\n{name} is tracked without a page; `track NAME --page TITLE` chooses one."
    elif (found.page or found.choices) and ask and not chosen:
        note += "\nIf that is not whom you mean, repeat this with --page TITLE or --page none."
    if note:
        say(note)


def _without_page(tracked: Tracked) -> Tracked:
    """A wrong page must leave nothing behind, and its aliases cannot be told from the user's."""
    return replace(
        tracked, page="", entity=replace(tracked.entity, aliases=(), profile="", related=())
    )


def _threshold(typed: str) -> float | None:
    try:
        return None if typed.lower() == "default" else float(typed.replace(",", "."))
    except ValueError:
        raise Problem(f"--threshold must be from 0 to 1, or 'default', not '{typed}'.") from None
