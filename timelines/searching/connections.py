"""The people and organizations who share a name's events."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, lru_cache

from newstext import Entity, Kind
from newstext.mentions.legal_forms import without_legal_form
from newstext.query import Term
from timelines.names import catalog
from timelines.parser_model import locate_parser
from timelines.reading import research
from timelines.reading.narrowing import Sieve, View, naming, stranger
from timelines.service import Service
from timelines.store.names.entities import Tracked

MOST_CONNECTIONS = 60
REMEMBERED_LINES = 20_000

_KINDS: dict[str, Kind] = {"PERSON": "person", "ORG": "organization"}


@dataclass(frozen=True)
class Connection:
    """A person or organization that shares events with a followed name."""

    name: str
    """Its fullest name."""
    kind: Kind
    """What it is taken for."""
    slug: str
    """Its slug if it is followed too, and otherwise empty."""
    events: int
    """How many events the two share."""
    first: date
    """The day of the first shared event."""
    last: date
    """The day of the last one."""


def connections(
    service: Service, tracked: Tracked, since: date | None = None, until: date | None = None
) -> list[Connection]:
    """Those who share the most events come first."""
    return look(service, tracked, View(since=since, until=until))[0]


def look(
    service: Service, tracked: Tracked, view: View, seconds: float | None = None
) -> tuple[list[Connection], int]:
    """Also returns how many days there was no time to read."""
    dossier = research.look(service, tracked, replace(view, every=True), seconds)
    if not dossier.entries:
        return [], dossier.unread
    find = _name_finder(locate_parser(service.settings.parser_model, service.settings.proxy))
    named = Counter(found for entry in dossier.entries for found in find(entry.text))
    followed = {one.entity: one.slug for one in catalog.followed(service) if one.id != tracked.id}
    lines = " . ".join(entry.text for entry in dossier.entries)
    known = [one for one in followed if one.kind != "topic" and Term.of(one.name).is_in(lines)]
    found = []
    for other, kind in _distinct(named, known, tracked.entity):
        sieve = Sieve(View(), tracked.name, other)
        if days := [entry.date for entry in dossier.entries if sieve.keeps(entry)]:
            slug = followed.get(other, "")
            found.append(Connection(other.name, kind, slug, len(days), days[0], days[-1]))
    found.sort(key=lambda one: (-one.events, one.name))
    return found[:MOST_CONNECTIONS], dossier.unread


def _distinct(
    named: Counter[tuple[str, str]], followed: Iterable[Entity], own: Entity
) -> list[tuple[Entity, Kind]]:
    """Each once, by the fullest name, and as whatever it is most often taken for."""
    labels: dict[str, str] = {}
    for (name, label), _ in sorted(named.items(), key=lambda pair: (-pair[1], pair[0])):
        labels.setdefault(name, label)
    kept: list[tuple[Entity, Kind]] = [(one, one.kind) for one in followed]
    taken = [naming(one) for one in (own, *followed)]
    likely = [name for name, label in labels.items() if label in _KINDS][: 3 * MOST_CONNECTIONS]
    for name in sorted(likely, key=lambda name: labels[name] != "PERSON" or " " not in name):
        kind = _KINDS[labels[name]]
        is_surname = kind == "person" and " " not in name
        if not is_surname and not any(query.matches(name) for query in taken):
            kept.append((stranger(name), kind))
            taken.append(naming(Entity(name, kind=kind)))
    return kept


@cache
def _name_finder(model: str) -> Callable[[str], list[tuple[str, str]]]:
    """The parser's own recognizer, which tells people and firms from places and products."""
    import spacy

    pipeline = spacy.load(model, enable=["ner"])

    @lru_cache(REMEMBERED_LINES)
    def find(text: str) -> list[tuple[str, str]]:
        names = ((_bare(found.text), found.label_) for found in pipeline(text).ents)
        return [(name, label) for name, label in names if len(name) > 1 and not name.islower()]

    return find


def _bare(name: str) -> str:
    name = (
        name.replace("’", "'")
        .removeprefix("the ")
        .removeprefix("The ")
        .removeprefix("U.S. ")
        .removesuffix("'s")
    )
    return without_legal_form(name.strip(" '\"“”,"))
