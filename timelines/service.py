"""One installation: its settings, store, stream, clock and models."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from newstext import Article, Problem
from summarize import Writer
from timelines.batching import chunks
from timelines.fingerprints import Fingerprints, fingerprints_of
from timelines.settings import Settings, load_settings
from timelines.store.engine import sqlite_file
from timelines.store.engine.database import Database
from timelines.store.engine.privacy import private_folder
from timelines.store.migrations import migrate
from timelines.stream import Stream
from timelines.stream.embedded import EmbeddedStream
from timelines.stream.messages import article_message

if TYPE_CHECKING:
    from relevance import Model
    from summarize.adverse.judge import Assessor


def real_time() -> datetime:
    return datetime.now(UTC)


class Service:
    """What every command, stage and route works on. Costly parts load when first used."""

    def __init__(
        self,
        settings: Settings,
        clock: Callable[[], datetime] = real_time,
        *,
        upgrade_file: bool = True,
    ) -> None:
        """A backup needs no `upgrade_file`: it saves a SQLite file of any release as it is."""
        self.settings = settings
        self.clock = clock
        try:
            settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
            raise Problem(f"{settings.home} cannot be the data folder: {cause}.") from None
        for folder in ("locks", "uploads"):
            private_folder(settings.home / folder)
        # After a power cut, a SQLite file that is also the log is merely a little behind.
        # Beside a broker it must not be, since the broker's offsets would have moved on.
        on_kafka = bool(settings.kafka_servers)
        self.database = Database(settings.database_url, settings.home, synchronous=on_kafka)
        if self.database.file:
            sqlite_file.prepare(self.database.file)
        if upgrade_file or not self.database.file:
            migrate(self.database)

    @cached_property
    def store_name(self) -> str:
        """The file or the address, without a password."""
        return self.database.name

    @cached_property
    def stream(self) -> Stream:
        if self.settings.kafka_servers:
            from timelines.stream.kafka import KafkaStream

            return KafkaStream(self.settings)
        locks = self.settings.home / "locks"
        return EmbeddedStream(self.database, locks, self.settings.partitions, self.clock)

    @cached_property
    def model(self) -> "Model":
        from relevance import Model

        return Model.load(self.settings.relevance_model)

    @cached_property
    def writer(self) -> Writer:
        return writer_for(self.settings)

    @cached_property
    def assessor(self) -> "Assessor":
        from summarize.adverse.judge import Assessor

        return Assessor(self.writer.parse, self.writer.encode)

    @cached_property
    def fingerprints(self) -> Fingerprints:
        return fingerprints_of(self.settings)

    @property
    def timeline_fingerprint(self) -> str:
        return f"{self.fingerprints.drafting}/{self.settings.timeline_length}"

    def submit(self, arrivals: Iterable[Article]) -> None:
        """Put articles on the stream, stamping those that have no `seen` with the present."""
        now = self.clock()
        for batch in chunks(arrivals):
            self.stream.publish([article_message(replace(a, seen=a.seen or now)) for a in batch])

    def close(self) -> None:
        if "stream" in vars(self):
            self.stream.close()
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def writer_for(settings: Settings) -> Writer:
    from summarize.judge.encoder import locate_encoder
    from timelines.parser_model import locate_parser

    parser = locate_parser(settings.parser_model, settings.proxy)
    if settings.method == "paper":
        from summarize.paper.incremental import IncrementalWriter

        return IncrementalWriter(parser, settings.language_model)
    return Writer(parser, encoder=locate_encoder(settings.encoder_model, settings.proxy))


def open_folder(home: str | Path | None = None) -> Service:
    """Open a data folder, or the user's own, with the settings that a command would have."""
    return Service(load_settings(Path(home) if home else None))
