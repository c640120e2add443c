"""The index of words, on both stores."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from newstext import Article
from newstext.query import Query
from tests.timelines import news
from tests.timelines.commands import timelines
from timelines.operations.backups import back_up, copy_into
from timelines.searching.finding import search
from timelines.service import Service
from timelines.store.archive import articles, merging
from timelines.store.searching import article_search

TEXTS = {
    "quit": ("Lee quits", "Ann Lee resigned from the harbour board."),
    "start": ("A new start", "The board of the harbour will start work. Lee was absent."),
    "art": ("Gallery opens", "José Mujica opened an art gallery with AT&T and Amazon.com."),
    "bank": ("The Bank of England", "It kept its rate. Ann leered. The WHO was silent."),
    "board": ("Harbour board sued", "A lawsuit names the harbour board. The board denies it."),
}


def made(key, title, text, day):
    published = datetime(2024, 1, 1, 12, tzinfo=UTC) + timedelta(day)
    outlet = "uk.herald.example" if day % 2 else "coast.example"
    return Article(text, published, f"https://{outlet}/{key}", title, seen=published)


ARTICLES = [made(key, *told, day) for day, (key, told) in enumerate(TEXTS.items())]


def store(service, some):
    with service.database.write() as connection:
        articles.mark_judged(connection, [(one, True) for one in merging.merge(connection, some)])


@pytest.fixture
def filled(any_store_service):
    store(any_store_service, ARTICLES)
    return any_store_service


def found(service, query, **options):
    result = search(service, query, **{"order": "newest", **options})
    return [hit.article.url.rpartition("/")[2] for hit in result.articles]


def test_stems_phrases_alternatives_and_exclusions(filled):
    expected = {
        "resigns": ["quit"],
        "art": ["art"],
        "harbour, board!": ["board", "start", "quit"],
        '"harbour boards"': ["board", "quit"],
        '"ann lee"': ["quit"],
        '"bank of england" rate': ["bank"],
        "who": ["bank"],
        "gallery OR lawsuits": ["board", "art"],
        "lee quit OR absent": ["start", "quit"],
        'harbour -"harbour board"': ["start"],
        "-harbour": ["bank", "art"],
        '"jose mujica" AT&T amazon': ["art"],
        "JOSÉ amazon.com": ["art"],
        "?!": [],
    }
    assert {query: found(filled, query) for query in expected} == expected


SPELT = {
    "pl": ("Board changes", "On Monday Michał Włodarek resigned."),
    "no": ("Søren Bjørnvik leaves", "He was seen with Anke Weißgerb."),
    "umlaut": ("A dispute", "Jörg Brückhaus was a poet."),
    "digraph": ("A dispute", "Joerg Brueckhaus had a pot."),
    "de": ("Streit", "Der Rücktritt des Vorstands wurde nach langen Verhandlungen bekannt."),
    "es": ("Puerto", "Los fiscales acusaron el lunes a la naviera de falsificar documentos."),
    "ru": ("Порт", "Игорь Волкарев ушёл в отставку в понедельник."),
}
FOUND_AS_SPELT = {
    **dict.fromkeys(["Włodarek", "Wlodarek", '"michal wlodarek resigns"'], ("pl",)),
    **dict.fromkeys(["Bjørnvik", "Bjornvik", "Bjoernvik", "Weissgerb", "Weißgerb"], ("no",)),
    **dict.fromkeys(["Brückhaus", "brueckhaus", '"Joerg Brueckhaus"'], ("digraph", "umlaut")),
    **dict.fromkeys(["Rücktritte", "Verhandlung Vorstand", "Ruecktritt"], ("de",)),
    **dict.fromkeys(["acusado", "documento fiscal"], ("es",)),
    **dict.fromkeys(["Волкарев", "Volkarev"], ("ru",)),
    "poet": ("umlaut",),
    "dispute -Brückhaus": (),
}


def assert_found_as_spelt(service):
    assert {query: tuple(found(service, query)) for query in FOUND_AS_SPELT} == FOUND_AS_SPELT


def test_other_spellings_and_the_stems_of_other_languages(any_store_service):
    spelt = [made(key, *told, day) for day, (key, told) in enumerate(SPELT.items())]
    store(any_store_service, spelt)
    assert_found_as_spelt(any_store_service)
    for typed, marked in [
        ("Wlodarek", "Włodarek"),
        ("Weissgerb", "Weißgerb"),
        ("acusó", "acusaron"),
    ]:
        snippet = search(any_store_service, typed).articles[0].snippet
        assert [piece for piece, is_marked in snippet.pieces() if is_marked] == [marked]

    later = spelt[-1].seen + timedelta(days=9)
    store(any_store_service, [replace(spelt[0], text="Nobody resigned.", seen=later)])
    assert found(any_store_service, "Wlodarek") == []


def test_order_period_outlet_and_pages(filled, monkeypatch):
    assert found(filled, "lee", order="best") == ["quit", "start"]
    assert found(filled, "harbour", since=date(2024, 1, 2), until=date(2024, 1, 2)) == ["start"]
    assert found(filled, "harbour", outlet="https://www.Herald.example/") == ["start"]
    monkeypatch.setattr(article_search, "RANKED", 2)
    monkeypatch.setattr(article_search, "SORTED", 1)
    pages = [found(filled, "the", order="best", limit=1, offset=n) for n in range(5)]
    assert sorted(key for page in pages for key in page) == ["bank", "board", "quit", "start"]
    assert search(filled, "the", limit=1).total == 4


def test_a_common_phrase_is_read_only_as_far_as_its_page_needs(any_store_service, monkeypatch):
    monkeypatch.setattr(article_search, "READ_AT_LEAST", 4)
    texts = ["The harbour board met.", "The board left the harbour."]
    some = [made(str(day), "News", f"{texts[day % 2]} Day {day}.", day) for day in range(40)]
    store(any_store_service, some)
    is_indexed = any_store_service.database.is_sqlite
    with any_store_service.database.read() as connection:
        for typed, newest in {'"harbour board"': 38, 'board -"harbour board"': 39}.items():
            asked = connection, Query.parse(typed), article_search.Scope(), "newest"
            first, whole = article_search.find(*asked, 3), article_search.find(*asked, 20)
            assert (first.total, first.is_estimate) == (20, not is_indexed)
            assert (whole.total, whole.is_estimate, whole.ids[:3]) == (20, False, first.ids)
            days = [str(day) for day in range(newest, -1, -2)]
            assert found(any_store_service, typed) == days


def test_any_text_is_a_query(filled):
    pieces = st.sampled_from([*"\"'-*():^&|!\\%_<>{}\0 ", "OR", "NEAR", "NOT", "lee", " ", "İß²"])

    @given(st.lists(pieces | st.text(max_size=3), max_size=12).map("".join))
    @settings(max_examples=120, suppress_health_check=list(HealthCheck))
    def check(typed):
        result = search(filled, typed)
        assert result.total == len(result.articles)

    check()


def test_the_index_follows_new_versions_and_pruning(filled):
    later = ARTICLES[0].seen + timedelta(days=9)
    store(filled, [replace(ARTICLES[0], title="Lee stays", text="She was kept on.", seen=later)])
    assert found(filled, "resigned OR quits") == []
    assert found(filled, "stays kept") == ["quit"]
    with filled.database.write() as connection:
        articles.prune(connection, articles.unwanted(connection, later), later)
    assert found(filled, "lee OR gallery") == ["quit"]
    store(filled, [replace(ARTICLES[2], seen=later)])
    assert found(filled, "gallery") == ["art"]


def test_a_restored_backup_can_be_searched(filled, settings, tmp_path):
    back_up(filled, tmp_path / "backup.db")
    with Service(settings.model_copy(update={"home": tmp_path / "other"})) as restored:
        copy_into(restored, tmp_path / "backup.db")
        assert found(restored, "resigns") == ["quit"]


def test_the_command_finds_articles_and_events(service):
    news.follow(service)
    home = service.settings.home
    result = timelines(home, "search", "resigns", "-haddock", "--format", "json").json()
    assert result["total"] == 2
    assert set(result["articles"][0]) >= {"url", "title", "outlet", "published", "snippet"}
    assert [one["date"] for one in result["entries"]] == [news.DAYS[-1]]
    assert "*resigned*" in timelines(home, "search", "resigns", "--name", "quill").out
    assert "no option --sinse" in timelines(home, "search", "a", "--sinse", "2024").err
