"""Checks of the installation itself: the store, the stream and the models."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import func

from newstext import Article, Document, Entity, Problem
from summarize import Limits, summarize
from summarize.judge import ranker
from timelines.doctor.checks import Check, attempt
from timelines.service import Service
from timelines.settings import Settings
from timelines.store.engine import counters
from timelines.store.engine.database import Database
from timelines.store.operations import census
from timelines.stream import INPUTS

LEAST_FREE_BYTES = 500_000_000
# Reading a larger file through would keep the user waiting for minutes.
LARGEST_VERIFIED = 2_000_000_000

_NAME = Entity("Mara Quill")
_STORY = Article(
    "Mara Quill resigned as chief executive of Tidewater Robotics on Monday after a dispute with "
    "the board. Quill had led the company for five years.",
    datetime(2024, 6, 3, 12, tzinfo=UTC),
    "https://courier.example/quill",
    "Mara Quill resigns",
)


def examine(service: Service) -> Iterator[Check]:
    settings = service.settings
    yield attempt("Store", lambda: _store(service), store_advice(settings))
    yield _disk(settings.home)
    yield attempt(
        "Broker" if settings.kafka_servers else "Stream",
        lambda: _stream(service),
        "Check `kafka_servers`, the TLS and SASL settings, and that the account may create topics."
        if settings.kafka_servers
        else store_advice(settings),
    )
    yield attempt(
        "Filter model",
        lambda: _filter(service),
        "Check `relevance_model`, or remove it. LightGBM needs the system's libgomp1 (libomp on "
        "macOS).",
    )
    yield attempt(
        "Language models",
        lambda: _writer(service),
        "Check the settings that end in `_model`, or remove them. A model that is fetched needs "
        "the network once.",
    )
    ranking = attempt(
        "Ranking model",
        lambda: _ranker(settings),
        "Until it works, `ask` ranks sentences by their words alone.",
    )
    yield replace(ranking, state="warning") if ranking.state == "failed" else ranking


def examine_place(settings: Settings) -> Iterator[Check]:
    """The place of a store that has yet to be made."""
    with closing(Database(settings.database_url, settings.home)) as database:
        place = (database.file or settings.home).absolute()
        folder = next(path for path in (place, *place.parents) if path.is_dir())
        if not os.access(folder, os.W_OK) and (database.file or folder != place):
            yield Check("Store", "failed", f"{folder} is read-only.", "Choose another data folder.")
        elif not (database.file or _may_create_tables(database)):
            refusal = f"This account may not create tables in {database.name}."
            yield Check("Store", "failed", refusal, "Make it the owner of that database.")
        else:
            none = f"There is none at {database.name} yet. Following a name makes it."
            yield Check("Store", "ok", none)
    yield _disk(folder)


def _may_create_tables(database: Database) -> bool:
    with database.read() as connection:
        return bool(connection.scalar(func.has_schema_privilege(func.current_schema(), "CREATE")))


def store_advice(settings: Settings) -> str:
    if settings.database_url:
        return "Check `database_url`, and that the server is running."
    return (
        f"Check that you may write to {settings.home}, and that its disk has room. "
        "`timelines copy` restores a backup in place of a damaged file."
    )


def _store(service: Service) -> str:
    database = service.database
    with database.write() as connection:
        counters.add(connection, {"checks": 1})
    with database.read() as connection:
        verified = database.is_sqlite and census.total_bytes(connection) <= LARGEST_VERIFIED
        if (
            verified
            and (fault := connection.exec_driver_sql("PRAGMA quick_check").scalar()) != "ok"
        ):
            raise Problem(f"{service.store_name} is damaged: {fault}")
    return f"{service.store_name} can be read and written{', and is whole' * verified}."


def _disk(folder: Path) -> Check:
    free = shutil.disk_usage(folder).free
    detail = f"{free / 1e9:,.1f} GB are free in {folder}."
    if free < LEAST_FREE_BYTES:
        return Check("Disk", "warning", detail, "Make room, or move the data folder.")
    return Check("Disk", "ok", detail)


def _stream(service: Service) -> str:
    waiting = sum(service.stream.lag(stage, topic) for stage, topic in INPUTS.items())
    servers = service.settings.kafka_servers
    name = f"Kafka at {servers}" if servers else "The embedded log"
    return f"{name} answers. Messages waiting: {waiting:,}."


def _filter(service: Service) -> str:
    [score] = service.model.score([(Document(_STORY), _NAME)])
    return f"It gave an invented article the score {score:.2f}."


def _ranker(settings: Settings) -> str:
    rank = ranker.load_ranker(ranker.MODEL.locate(settings.ranker_model, settings.proxy))
    score = rank("Who resigned?", _STORY.title)
    return f"It gave the answer to an invented question the score {score:.1f}."


def _writer(service: Service) -> str:
    if not (entries := summarize([_STORY], _NAME, Limits(), service.writer)):
        raise Problem("they loaded, but wrote nothing of an invented article")
    return f"They wrote of an invented article: “{entries[0].text}”"
