"""The articles behind a view that has few lines or none, so that it never seems to know nothing."""

from typing import NamedTuple

from newstext.plurals import counted
from timelines.names import Tracked, coverage
from timelines.reading.dossiers import Dossier
from timelines.service import Service

# A view with fewer lines than this lists so many articles too.
FEW_LINES, LISTED = 3, 10


class Untold(NamedTuple):
    """`articles` are the latest, but for those that their reader has ruled out."""

    heading: str
    articles: list[coverage.Judged]


def find_untold(service: Service, tracked: Tracked, dossier: Dossier) -> Untold | None:
    """None if the view speaks for itself, or if its lines cite every article."""
    view = dossier.view
    length = view.length or service.settings.timeline_length
    if view.is_narrowed or len(dossier.entries) >= min(FEW_LINES, length):
        return None
    latest, total = coverage.judged(service, tracked, "all", (view.since, view.until), LISTED)
    cited = {source.url for entry in dossier.entries for source in entry.sources}
    listed = [one for one in latest if not (one.muted or one.marked is False or one.url in cited)]
    if not total or (dossier.entries and not listed):
        return None
    when = " of this period" if view.period else ""
    if dossier.entries:
        return Untold(f"Other articles{when} that name {tracked.name}:", listed)
    naming = counted(total, f"article{when} names", f"articles{when} name")
    return Untold(f"{naming} {tracked.name}, but there is no line to show.", listed)
