"""Joins what `track` was told with what is already stored and what Wikipedia knows."""

from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from ingest.files.name_lists import ListedName
from newstext import Kind, Problem
from timelines.cli.context import say
from timelines.names import Tracked, following
from timelines.names.following import Proposal
from timelines.names.looked_up import LookedUp
from timelines.names.tracking import validated

if TYPE_CHECKING:
    from timelines.names.lookup import Lookup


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
) -> Proposal:
    """The entity as it should be tracked. With `ask`, a doubtful name is a Problem."""
    start = old or following.new_name(listed.entity.name, listed.entity.aliases, options.slug)
    change = partial(_changed, listed=listed, options=options)
    if (listed.page or "").lower() == "none":
        proposal = following.unmatched(start, change)
    elif lookup and (listed.page or not old):
        proposal = following.matched(start, lookup, listed.page or "", change)
        assert proposal.looked_up
        _tell(proposal.looked_up, ask=ask, chosen=bool(listed.page))
    elif listed.page and ask:
        raise Problem("--page needs a look-up, which --no-lookup or `lookup = false` forbids.")
    else:
        return Proposal(change(start))
    wanted = proposal.tracked
    if start.page and wanted.page != start.page:
        say(f"{start.name}: the aliases and profile that it had with {start.page} are dropped.")
    entity = replace(wanted.entity, aliases=options.joined(wanted.entity.aliases))
    return replace(proposal, tracked=replace(wanted, entity=entity))


def _changed(start: Tracked, listed: ListedName, options: Options) -> Tracked:
    stated = options.kind or (listed.entity.kind if listed.kind_stated else None)
    start = following.with_kind(start, stated)
    given, had = listed.entity, start.entity
    gains_capitals = had.name.islower() and given.name.lower() == had.name
    entity = replace(
        had,
        name=given.name if options.slug or gains_capitals else had.name,
        aliases=options.joined(had.aliases, given.aliases),
        profile=given.profile or had.profile,
        required=options.joined(had.required, given.required, options.required),
        excluded=options.joined(had.excluded, given.excluded, options.excluded),
    )
    tags = options.joined(start.tags, listed.tags, options.tags)
    threshold = start.threshold if options.threshold is None else _threshold(options.threshold)
    return validated(replace(start, entity=entity, tags=tags, threshold=threshold))


def _tell(found: LookedUp, *, ask: bool, chosen: bool) -> None:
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


def _threshold(typed: str) -> float | None:
    try:
        return None if typed.lower() == "default" else float(typed.replace(",", "."))
    except ValueError:
        raise Problem(f"--threshold must be from 0 to 1, or 'default', not '{typed}'.") from None
