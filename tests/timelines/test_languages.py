"""News in the six other languages, from its arrival to the page."""

import gzip
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
from sqlalchemy import text

from newstext import Article, Entity
from tests.timelines import news
from tests.timelines.commands import timelines
from tests.timelines.test_releases import move_unmigrated
from tests.timelines.test_tallies import assert_tallies_hold
from tests.timelines.web.serving import client_of
from timelines import library
from timelines.formats.briefs import render_brief
from timelines.mcp.tools import Tools
from timelines.names import tracking
from timelines.runtime.workers import catch_up
from timelines.searching.finding import search
from timelines.service import Service
from timelines.settings import load_settings
from timelines.store.engine.database import Database
from timelines.store.names import unread

ANOUK = Entity("Veldhorst, Anouk van der")
# Each was published on a Tuesday, and tells of the Monday before.
LEADS = {
    "de": "Anouk van der Veldhorst ist am Montag als Chefin der Werft zurückgetreten.",
    "fr": "Anouk van der Veldhorst a été mise en examen lundi pour fraude fiscale.",
    "es": "Un juez retiró el lunes el pasaporte a Anouk van der Veldhorst por riesgo de fuga.",
    "it": "Anouk van der Veldhorst ha venduto lunedì la sua quota nel cantiere navale.",
    "pt": "Anouk van der Veldhorst foi condenada na segunda-feira a dois anos de prisão.",
    "nl": "Anouk van der Veldhorst is maandag in hoger beroep vrijgesproken van fraude.",
}
MONDAYS = [
    date(2024, month, day) for month, day in [(1, 8), (2, 5), (3, 4), (4, 8), (5, 6), (6, 3)]
]
POLISH = "Anouk van der Veldhorst została w poniedziałek zatrzymana przez policję w porcie."


def article(language, lead, monday):
    published = datetime(monday.year, monday.month, monday.day + 1, 9, tzinfo=UTC)
    return Article(lead, published, f"https://{language}.example/{monday}")


ARTICLES = [article(*told, day) for told, day in zip(LEADS.items(), MONDAYS, strict=True)]


def test_each_lead_is_quoted_on_its_day_and_marked_with_its_language(service):
    tracked = tracking.track(service, ANOUK)
    news.read(service, [*ARTICLES, article("pl", POLISH, date(2024, 7, 1))])
    entries = news.entries(service, tracked)
    assert [(one.date, one.precision) for one in entries] == [(day, "day") for day in MONDAYS]
    assert {one.sources[0].language: one.text for one in entries} == LEADS
    with service.database.read() as connection:
        assert unread.of_name(connection, tracked.id) == 1

    for format in ("text", "markdown", "csv"):
        shown = timelines(
            service.settings.home, "show", "Anouk van der Veldhorst", "--format", format
        ).out
        assert "in German" in " ".join(shown.split())
    with client_of(service) as client:
        page = client.get(f"/entities/{tracked.slug}").text
    assert "In Portuguese" in page and '<blockquote lang="nl">' in page


ACCUSATIONS = {
    "Mara Quill": "Mara Quills Verhaftung wegen Betrugs hat die ganze Werft überrascht.",
    "Joost Veldkate": "Joost Veldkates arrestatie wegens fraude kwam maandag onverwacht.",
    "Inès Carrouge": "Le parquet soupçonne l'associé d'Inès Carrouge et l'a mise en examen lundi.",
    "Robledal, Nuria": "Un juez condenó el lunes a Nuria Robledal a dos años por blanqueo.",
    "Halvex Energy A/S": "La procura ha sequestrato lunedì i conti dell'Halvex Energy per frode.",
    "João Penedal": "A polícia deteve na segunda-feira o empresário Joao Penedal por corrupção.",
    "Anouk van der Veldhorst": POLISH,
}


def test_nobody_is_cleared_or_unknown_who_is_named_only_in_another_language(any_store_service):
    service = any_store_service
    told = enumerate(ACCUSATIONS.values())
    news.read(service, [article(f"site{number}", text, MONDAYS[0]) for number, text in told])
    screened = library.screen(service, list(ACCUSATIONS)).subjects
    assert [(one.verdict, one.articles, one.unread) for one in screened] == [("review", 1, 1)] * 7
    for name, sentence in ACCUSATIONS.items():
        answer = library.ask(service, "Was there an arrest?", name)
        assert [one.sentence for one in answer.sources] == [sentence]
        assert "not in English" in answer.note


def test_an_unread_article_is_counted_wherever_coverage_is_claimed(service):
    tracking.track(service, ANOUK)
    news.read(service, [ARTICLES[0], article("pl", POLISH, MONDAYS[5])])
    brief = library.brief(service, "2024-06-01")
    assert [(one.seen, one.rejected, one.unread) for one in brief.quiet] == [(1, 0, 1)]
    text = render_brief(brief, "text")
    assert "Articles read: 0. Not read: 1." in text and "1 could not be read" in text
    with client_of(service) as client:
        assert "1 article could not be read" in client.get("/brief?since=2024-06-01").text
    assert "1 article with this name could not" in Tools(service).timeline(ANOUK.name)["note"]
    assert "1 could not be read" in library.query_timeline(service, "Veldhorst").note
    assert (
        "1 could not be read"
        in dict(library.timeline(service, ANOUK.name).grounds.facts)["Named in"]
    )
    assert search(service, "policję").total == 1


def test_the_library_takes_the_text_of_a_followed_name(service):
    tracked = tracking.track(service, ANOUK)
    news.read(service, ARTICLES[:2])
    name = "Anouk van der Veldhorst"
    assert search(service, "Werft", name=name).total == 1
    assert library.connections(service, name) == library.connections(service, tracked)
    library.mute(service, "de.example", name)
    assert len(library.timeline(service, name).entries) == 1
    library.unmute(service, "de.example", name)
    assert len(library.timeline(service, name).entries) == 2
    library.untrack(service, ANOUK.name)
    with pytest.raises(library.NotFound, match="is not tracked"):
        search(service, "Werft", name=name)


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_what_an_earlier_release_only_stored_is_read_and_found(kind, request, tmp_path):
    release = Path(__file__).parent / "releases" / "0.2.0" / "timelines.db.gz"
    (file := tmp_path / "timelines.db").write_bytes(gzip.decompress(release.read_bytes()))
    lead = "Mara Quill hat am Montag die Werft von Michał Włodarek in Keld übernommen."
    with closing(Database("", tmp_path)) as old, old.write() as connection:
        store_as_0_2(connection, article("de", lead, date(2023, 6, 5)))
    settings = load_settings(tmp_path)
    if kind == "postgresql":
        settings.database_url = request.getfixturevalue("database_url")
        move_unmigrated(file, settings.database_url)
    with Service(settings) as service:
        for query in ("Wlodarek", "Werften"):
            assert [one.article.text for one in search(service, query).articles] == [lead]
        assert_tallies_hold(service)
        catch_up(service)
        tracked = tracking.find(service, "Mara Quill")
        assert lead in [one.text for one in news.entries(service, tracked)]
        with service.database.read() as connection:
            assert unread.of_name(connection, tracked.id) == 0


def store_as_0_2(connection, foreign):
    statements = [
        "INSERT INTO articles VALUES (900, 'k', :url, '', '', 'de.example', :at, 0, :seen, 'd', "
        ":seen, :at, 1, 'foreign', 0)",
        "INSERT INTO texts VALUES (900, :text)",
        "INSERT INTO search_index (rowid, title, text) VALUES (900, '', :text)",
        "INSERT INTO counters VALUES ('outcome.foreign', 1) "
        "ON CONFLICT DO UPDATE SET value = value + 1",
    ]
    at, seen = foreign.published.isoformat(), "2023-06-06 09:00:00.000000"
    for statement in statements:
        row = {"url": foreign.url, "text": foreign.text, "at": at, "seen": seen}
        connection.execute(text(statement), row)
