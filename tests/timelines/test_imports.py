"""Rows that share an address, the order of imports, and undoing one."""

import runpy
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import permutations

import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations

from newstext import Article
from newstext.editions import read_latest
from tests.timelines import news
from tests.timelines.test_tallies import assert_tallies_hold
from timelines.errors import NotFound
from timelines.names import tracking
from timelines.operations import importing
from timelines.operations.importing import import_articles, undo
from timelines.runtime.workers import drain
from timelines.searching.finding import search
from timelines.stages import upkeep
from timelines.store.archive import articles, merging
from timelines.store.engine import schema
from timelines.store.migrations import FOLDER

MONDAY = datetime(2024, 6, 3, 9, tzinfo=UTC)
RESIGNED = Article(
    "Mara Quill resigned on Monday after a dispute with the board.",
    MONDAY,
    "https://coast.example/quill",
)
ARRESTED = replace(RESIGNED, text=RESIGNED.text.replace("resigned", "was arrested"))
FINED = replace(RESIGNED, text=RESIGNED.text.replace("resigned", "was fined"))
PIER = replace(RESIGNED, text="The council opened a new pier, which took two years to build.")
AT_A_PORTAL = [
    replace(one, url="https://portal.example/view", text=one.text.partition("\n")[0], seen=None)
    for one in news.story()[::2]
]


@pytest.fixture
def service(any_store_service):
    return any_store_service


def bring(service, *rows):
    counts = import_articles(service, rows)
    drain(service)
    return counts


def texts(service):
    with service.database.read() as connection:
        return [one.article.text for one in articles.load(connection, schema.articles.c.id > 0)]


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        (RESIGNED, ARRESTED, 1),
        (RESIGNED, PIER, 2),
        (replace(RESIGNED, title="Quill goes"), replace(PIER, title="QUILL GOES!"), 1),
        (RESIGNED, replace(RESIGNED, text=f"{RESIGNED.text} {PIER.text}", title="Quill goes"), 1),
        (
            replace(RESIGNED, title="In brief"),
            replace(PIER, title="In brief", published=MONDAY + timedelta(1)),
            2,
        ),
        (
            replace(RESIGNED, title="Live", url="https://coast.example/live#post-1"),
            replace(FINED, title="Live", url="https://coast.example/live#post-2"),
            2,
        ),
    ],
)
def test_rows_at_one_address_are_versions_only_of_one_story(service, first, second, count):
    kept = [first.text, second.text][-count:]
    assert bring(service, first, second) == (count, 0)
    assert sorted(texts(service)) == sorted(kept)
    assert [*read_latest([first, second], lambda one: one.text).values()] == kept
    assert bring(service, first, second) == (0, count)
    assert sorted(texts(service)) == sorted(kept)


def test_each_story_at_a_portal_has_its_entry_and_its_later_versions(service):
    mara = news.follow(service, [])
    for one in AT_A_PORTAL:
        bring(service, one)
    assert news.days(service, mara) == news.DAYS
    last = AT_A_PORTAL[-1]
    bring(service, replace(last, title="Quill out", text=last.text.replace("boardroom", "bitter")))
    assert len(texts(service)) == 5
    assert "bitter" in news.entries(service, mara)[-1].sources[0].sentence


def test_stories_that_share_only_a_long_gallery_stay_apart(service):
    gallery = " ".join(f"Photo {n}: the harbour in {1900 + n}. Hide caption." for n in range(200))
    stories = {"Quill goes": "mq", "A pier opens": "pier"}
    rows = [
        replace(PIER, title=title, text=" ".join([*(f"{word}{n}" for n in range(150)), gallery]))
        for title, word in stories.items()
    ]
    assert bring(service, *rows) == (2, 0)


def test_an_article_that_has_gained_a_link_is_known(service):
    linked = replace(RESIGNED, source="Coast Courier")
    bring(service, replace(linked, url=""))
    assert bring(service, linked) == (0, 1)
    bring(service, replace(linked, published=MONDAY + timedelta(hours=2)))
    assert len(texts(service)) == 1
    bring(service, replace(linked, source="Keld Ledger"))
    assert len(texts(service)) == 2


def test_the_latest_import_wins_even_after_a_clock_that_was_ahead(service):
    mara, now = news.follow(service, []), service.clock()
    bring(service, RESIGNED)
    service.clock = lambda: now + timedelta(365)
    bring(service, ARRESTED)
    service.clock = lambda: now
    assert bring(service, RESIGNED) == (1, 0)
    assert "resigned" in news.entries(service, mara)[0].text
    news.read(service, [replace(FINED, seen=now + timedelta(hours=1))])
    assert texts(service) == [FINED.text]


def test_a_known_row_outranks_an_import_that_still_waits(service):
    bring(service, RESIGNED)
    import_articles(service, [ARRESTED])
    assert bring(service, RESIGNED) == (0, 1)
    assert texts(service) == [RESIGNED.text]


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_the_order_of_handling_changes_neither_the_text_nor_what_undoing_gives(service, order):
    rows = [RESIGNED, ARRESTED, RESIGNED]
    for row in rows:
        import_articles(service, [row])
    for place in order:
        with service.database.write() as connection:
            merging.merge(connection, [replace(rows[place], seen=MONDAY, imported=(place + 1, 1))])
    for number in (3, 2, 1):
        assert texts(service) == [rows[number - 1].text]
        undo(service, number)
    drain(service)
    assert texts(service) == []


def test_undoing_restores_what_was_replaced_and_removes_what_was_added(service):
    crawled = news.story()[0]
    mara = news.follow(service, [crawled])
    before = news.entries(service, mara)
    bring(service, replace(crawled, text=crawled.text.replace("appointed", "sacked as")), ARRESTED)
    assert len(news.entries(service, mara)) == 2
    assert undo(service, 1) == (1, 1)
    drain(service)
    assert news.entries(service, mara) == before
    assert (search(service, "arrested").total, search(service, "sacked").total) == (0, 0)
    assert search(service, "appointed").total == 1
    assert_tallies_hold(service)
    assert undo(service, 1) == (0, 0)
    assert [(one.articles, one.undone) for one in importing.listed(service)] == [(2, True)]
    with pytest.raises(NotFound, match="no import 2"):
        undo(service, 2)


@pytest.mark.parametrize("number", [1, 2])
def test_an_article_that_another_import_brought_too_stays(service, number):
    bring(service, RESIGNED)
    bring(service, RESIGNED)
    undo(service, number)
    drain(service)
    assert texts(service) == [RESIGNED.text]


def test_a_password_in_an_address_is_not_stored(service):
    mara = news.follow(service, [replace(RESIGNED, url="https://bob:hunter2@coast.example/3")])
    assert news.entries(service, mara)[0].sources[0].url == "https://coast.example/3"


def test_no_text_is_deleted_unless_the_user_asks(service):
    bring(service, PIER)
    now = service.clock()
    service.clock = lambda: now + timedelta(5000)
    upkeep.prune(service)
    assert texts(service) == [PIER.text]


@pytest.mark.parametrize("mistyped", [False, True])
def test_text_days_count_from_when_an_article_last_had_a_name(service, mistyped):
    service.settings.text_days, now = 30, service.clock()
    mara = news.follow(service, news.story()[:1])
    if mistyped:
        tracking.track(service, replace(news.MARA, required=("robbotics",)))
    else:
        tracking.untrack(service, mara)
    drain(service)
    for days, left in [(29, 1), (31, 0)]:
        service.clock = lambda days=days: now + timedelta(days)
        upkeep.prune(service)
        assert len(texts(service)) == left
    assert "Not searched: 1 stored article" in search(service, "Quill").unsearched


def test_the_upgrade_drops_a_password_that_was_stored(service, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr("newstext.article.without_credentials", lambda url: url)
        rows = [replace(one, url=one.url.replace("//", "//zoë:hunter2@")) for one in news.story()]
        mara = news.follow(service, rows)
    assert "hunter2" in everything(service)
    [migration] = FOLDER.glob("versions/*_passwords.py")
    with (
        service.database.write() as connection,
        Operations.context(MigrationContext.configure(connection)),
    ):
        runpy.run_path(str(migration))["upgrade"]()
    assert "hunter2" not in everything(service)
    assert news.days(service, mara, length=50) == news.DAYS
    assert news.entries(service, mara)[0].sources[0].url.endswith(f".example/{news.DAYS[0]}")


def everything(service):
    with service.database.read() as connection:
        return str([connection.execute(t.select()).all() for t in schema.metadata.sorted_tables])
