"""Following a name over stored articles: what the index proposes, and whose turn it is."""

import random
from contextlib import closing
from dataclasses import replace
from threading import Event

import psycopg
import pytest
from sqlalchemy import make_url, true, update

from newstext import Document, Entity, NameIndex
from tests.timelines import news
from tests.timelines.news import MARA, days, read
from timelines.names import tracking
from timelines.runtime.workers import STAGES, Worker, drain
from timelines.service import Service
from timelines.stages import backfill, scans
from timelines.store.archive import articles, indexability, merging
from timelines.store.engine import schema
from timelines.store.names import backfills, candidates, matches
from timelines.store.names.entities import Tracked

NAMES = [
    MARA,
    Entity("Robert O'Dalley", ("Bob O’Dalley",), profile="A senator."),
    Entity("Søren Løkvik", ("Løkvik",)),
    Entity("José Muñez-Abara"),
    Entity("Kim Dae-ran", ("Kim",)),
    Entity("Hans Großmann"),
    Entity("Ann Lee Jr."),
    Entity("Q&T", kind="organization"),
    Entity("The Who", kind="organization"),
    Entity("U.V.A.", ("UVA",), "organization"),
    Entity("Harbour and Sons Holdings", ("H2O 1e5x",), "organization"),
    Entity("Tides.com", kind="organization"),
    Entity("C++", kind="topic"),
    Entity("flying universities", ("is",), "topic"),
    Entity("Ærø Ferries", kind="organization"),
    Entity("潮水机器人", ("Прибой", "น้ำขึ้น"), "organization"),
]
SPELLINGS = [
    *(name for entity in NAMES for name in (entity.name, *entity.aliases)),
    *("Soren Lokvik", "Jose Munez Abara", "Márá Qüill", "Sen. O'Dalley", "Q & T", "Q and T"),
    *("Harbour & Sons Holdings", "Mara Quıll", "Mara\nQuill", "Lee Jr.", "Mara Quiḻl"),
]
USUAL = [*map(chr, range(1, 128)), *indexability.SIGNS, "'s", "’s", "://", "</", "&#", "www.", "1."]
ODD = ["🙂", "🤔", "\u0301", "\u200b", "\xad", "\ue000", "\ufe0f", "的", "²", "\x92", "\u2066", "→"]


def invented(chance, number):
    def mention():
        name = chance.choice(SPELLINGS)
        name = chance.choice([name, name, name, name.upper(), name.lower()])
        before, after = (chance.choice(chance.choice([USUAL, USUAL, [" "], ODD])) for _ in "ab")
        return f"{chance.choice(['', 'and ', 'x'])}{before}{name}{after}{chance.choice(' sx')}"

    title, text = (mention(), "") if number % 4 == 0 else ("Today", mention())
    return replace(
        news.story()[0], url=f"https://a.example/{number}", title=title, text=f"{text} said so."
    )


def missed_and_spared(service, arrivals):
    """The pairs that a scan finds and the look-up does not, and how many it need not read."""
    with service.database.write() as connection:
        merging.merge(connection, arrivals)
    missed, spared, found = [], 0, set()
    with service.database.read() as connection:
        stored = articles.load(connection, true())
        for entity in NAMES:
            proposed = candidates.proposed(connection, Tracked(0, "", entity))
            if proposed is None:
                found.add(entity)
                continue
            proposed.update(candidates.unindexed(connection))
            index = NameIndex([entity])
            for one in stored:
                spared += one.id not in proposed
                if index.candidates(one.article) and Document(one.article).is_about(entity):
                    found.add(entity)
                    missed += [] if one.id in proposed else [(entity.name, one.article)]
    return missed, spared / len(NAMES) / len(stored), found


def test_the_index_proposes_every_article_that_a_scan_finds(any_store_service):
    chance = random.Random(0)
    arrivals = [invented(chance, number) for number in range(1500)]
    filler = "So it went. " * (indexability.INDEXED_CHARACTERS // 12)
    arrivals.append(replace(news.story()[0], title="", text=f"{filler} Then Mara Quill spoke."))
    missed, spared, found = missed_and_spared(any_store_service, arrivals)
    assert missed == []
    assert found == set(NAMES)
    assert spared > 0.3


def test_every_letter_and_sign_of_a_plain_article_is_read_alike(any_store_service):
    texts = [f"a{sign}Mara Quill{sign}x" for sign in USUAL]
    texts += [f"Mar{letter} Qu{letter}ll, or Qu{letter}ll" for letter in indexability.LETTERS]
    arrivals = [
        replace(news.story()[0], url=f"https://a.example/{number}", title="", text=text)
        for number, text in enumerate(texts)
    ]
    assert all(map(indexability.is_plain, arrivals))
    missed, _, found = missed_and_spared(any_store_service, arrivals)
    assert missed == [] and MARA in found


def test_a_database_that_splits_words_otherwise_is_scanned(settings, database_url):
    url = make_url(database_url)
    other = url.set(database=f"{url.database}_c").render_as_string(hide_password=False)
    with psycopg.connect(database_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {url.database}_c TEMPLATE template0 LOCALE 'C'")
        try:
            with Service(settings.model_copy(update={"database_url": other})) as service:
                read(service, [replace(news.story()[0], title="", text="“Mara Quill” spoke.")])
                tracked = tracking.track(service, MARA)
                drain(service, ["filter"])
                assert len(matched(service, tracked)) == 1
        finally:
            connection.execute(f"DROP DATABASE {url.database}_c WITH (FORCE)")


def matched(service, tracked):
    with service.database.read() as connection:
        return matches.articles_of(connection, tracked.id)


def waiting(service, tracked):
    with service.database.read() as connection:
        return backfills.is_waiting(connection, tracked.id)


def about(name, number=0):
    lead = f"{name} opened a sailing school for children on Tuesday"
    return replace(news.article("2024-09-03", lead, path=f"{name}/{number}"), text=f"{lead}.")


@pytest.fixture
def archive(any_store_service, monkeypatch):
    """Much on one name and little on another. `read` counts the articles that scans read."""
    service, match = any_store_service, backfill._match
    service.submit([*(about("Mara Quill", number) for number in range(30)), about("Ines Varga")])
    drain(service, ["filter"])
    service.read = 0

    def counted(matcher, batch):
        service.read += len(batch)
        return match(matcher, batch)

    monkeypatch.setattr(backfill, "_match", counted)
    monkeypatch.setattr(backfill, "BATCH", 2)
    return service


def test_only_candidates_are_read_once_old_articles_are_known_to_be_plain(archive):
    with archive.database.write() as connection:
        connection.execute(update(schema.articles).values(plain=False))
    ines = tracking.track(archive, Entity("Ines Varga"))
    drain(archive, ["filter"])
    assert (archive.read, len(matched(archive, ines))) == (31, 1)
    tracking.rebuild(archive, [ines])
    drain(archive, ["filter"])
    assert (archive.read, len(matched(archive, ines))) == (32, 1)


def test_articles_that_no_longer_match_are_read_too(archive):
    tracked = tracking.track(archive, Entity("Sailors", ("Ines Varga",), "topic"))
    drain(archive, ["filter"])
    assert len(matched(archive, tracked)) == 1
    tracking.track(archive, Entity("Sailors", (), "topic"))
    drain(archive, ["filter"])
    assert matched(archive, tracked) == []


def test_very_many_names_share_one_scan(archive, monkeypatch):
    monkeypatch.setattr(scans, "MOST_LOOKED_UP", 1)
    tracked = [tracking.track(archive, Entity(name)) for name in ("Ines Varga", "Otto Brandt")]
    drain(archive, ["filter"])
    assert (archive.read, [len(matched(archive, one)) for one in tracked]) == (31, [1, 0])


@pytest.mark.parametrize("head_start", [0, 3])
def test_a_rare_name_does_not_wait_for_a_common_one(archive, head_start):
    scanner, mara = backfill.Backfill(archive), tracking.track(archive, MARA)
    for _ in range(head_start):
        scanner.step()
    ines = tracking.track(archive, Entity("Ines Varga"))
    assert scanner.step() and scanner.step()
    assert not waiting(archive, ines) and waiting(archive, mara)
    drain(archive, ["filter"])
    assert (archive.read, len(matched(archive, mara))) == (31, 30)


def test_a_run_of_new_names_neither_starves_nor_restarts_an_earlier_one(archive):
    scanner, mara = backfill.Backfill(archive), tracking.track(archive, MARA)
    for number in range(31):
        tracking.track(archive, Entity(f"Firm {number}", kind="organization"))
        scanner.step()
    assert not waiting(archive, mara)
    assert archive.read == 30


def test_news_is_written_while_a_name_is_still_being_read_for(archive):
    otto = tracking.track(archive, Entity("Otto Brandt"), threshold=0.0)
    drain(archive)
    mara = tracking.track(archive, MARA)
    archive.submit([about("Otto Brandt")])
    with closing(Worker(archive, STAGES, Event())) as worker:
        for _ in range(3):
            worker._step(once=False)
    assert waiting(archive, mara)
    assert days(archive, otto) == ["2024-09-03"]
