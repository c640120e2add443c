"""For a notebook: rows or a DataFrame in, and a timeline out, with no data folder."""

import sys
import warnings
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import partial
from typing import Any

from ingest.dates.times import shows_day_first
from ingest.dates.typed_days import Day, parse_period
from ingest.files import fields
from ingest.files.rows import field_key
from newstext import Article, Kind, Problem, slugify
from summarize import Limits
from timelines.reading.dossiers import Dossier
from timelines.reading.narrowing import View
from timelines.reading.views import check_view
from timelines.service import real_time
from timelines.settings import did_you_mean, load_settings
from timelines.standalone import Standalone

FIELDS = ("text", "published", "url", "title", "source")


def articles_from(
    rows: Any, columns: Mapping[str, str] | None = None, *, day_first: bool | None = None
) -> list[Article]:
    """Articles from a DataFrame or from dictionaries, whose columns are read as a file's are.

    `columns` names those that are called otherwise, as in {"text": "story_body"}.
    Bad rows are left out, with a warning.
    """
    records = _records(rows)
    if tabular := [row for row in records if isinstance(row, Mapping)]:
        _check_columns(list(dict.fromkeys(str(key) for row in tabular for key in row)), columns)
    records = [_renamed(row, columns or {}) for row in records]
    if day_first is None:
        dates = (fields.date_text(row) for row in records if isinstance(row, Mapping))
        orders = set(map(shows_day_first, dates)) - {None}
        day_first = orders.pop() if len(orders) == 1 else None
    articles, faults = [], []
    for number, row in enumerate(records):
        try:
            found = [row] if isinstance(row, Article) else fields.read_row(row, day_first, False)
            articles += [one for one in found if isinstance(one, Article)]
        except Problem as problem:
            faults.append(f"row {number}: {problem}")
    if faults and not articles:
        raise Problem(f"No article could be read; {faults[0]}.")
    if faults:
        warnings.warn(f"Left out {len(faults):,} of the rows; {faults[0]}.", stacklevel=2)
    return articles


def timeline_from(
    rows: Any,
    name: str,
    *,
    aliases: Sequence[str] = (),
    kind: Kind | None = None,
    length: int | None = None,
    since: Day = None,
    until: Day = None,
    columns: Mapping[str, str] | None = None,
    day_first: bool | None = None,
) -> Dossier:
    """A timeline from every row given, unfiltered, as `timelines summarize` writes it."""
    settings, now = load_settings(None), real_time()
    first, last = parse_period(since, until)
    check_view(length, first, last)
    articles = articles_from(rows, columns, day_first=day_first)
    known_as = (aliases,) if isinstance(aliases, str) else tuple(aliases)
    limits = Limits(length or settings.timeline_length, since=first, until=last, extras=True)
    writing = Standalone(settings, partial(print, file=sys.stderr))
    entity, entries = writing.about(articles, name, known_as, kind, limits)
    return Dossier(slugify(entity.name), entity.name, 1, now, entries, View(length, first, last))


def _records(rows: Any) -> list[Any]:
    if hasattr(rows, "notna"):  # pandas has four ways to spell an empty cell
        frame = rows.reset_index() if rows.index.name not in (None, *rows.columns) else rows
        return list(frame.astype(object).where(frame.notna(), None).to_dict("records"))
    if isinstance(rows, str | Mapping) or not isinstance(rows, Iterable):
        raise Problem("Give a DataFrame, or a list with a dictionary for each article.")
    return list(rows)


def _check_columns(present: list[str], columns: Mapping[str, str] | None) -> None:
    listing = f" The columns are {', '.join(present)[:300]}."
    for field, column in (columns or {}).items():
        if field not in FIELDS:
            raise Problem(f"An article has no '{field}'. The keys may be {', '.join(FIELDS)}.")
        if column not in present:
            hint = did_you_mean(str(column), present) or listing
            raise Problem(f"There is no column '{column}'.{hint}")
    keys = [*map(field_key, present), *(columns or {})]
    for field, other in (("text", "published"), ("published", "text")):
        if not fields.Columns().rate([*keys, other]):
            hint = f"Name it with columns={{'{field}': ...}}."
            raise Problem(f"There is no column '{field}'.{listing} {hint}")


def _renamed(row: Any, columns: Mapping[str, str]) -> Any:
    if not isinstance(row, Mapping):
        return row
    chosen = {field: row.get(column) for field, column in columns.items()}
    others = {key: value for key, value in row.items() if field_key(str(key)) not in chosen}
    return {key: value for key, value in (chosen | others).items() if _is_filled(value)}


def _is_filled(value: Any) -> bool:
    """NaN and NaT alone differ from themselves."""
    return not (isinstance(value, float | date) and value != value)
