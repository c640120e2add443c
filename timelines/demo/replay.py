"""Takes the newsroom's articles through the real crawler, filter and summarizer."""

from contextlib import closing
from datetime import datetime
from pathlib import Path
from threading import Event

from newstext import Entity
from timelines.crawl import Crawler, add_source
from timelines.demo.newsroom import Newsroom
from timelines.names import tracking
from timelines.reading import views
from timelines.runtime.workers import STAGES, Worker
from timelines.service import Service
from timelines.settings import Settings

ENTITIES = (
    Entity(
        "Nora Halvane",
        profile="Nora Halvane is a fictional civil engineer. She is the chief engineer of the "
        "harbour of Skerrow, and is responsible for the safety of its flood barrier.",
    ),
    Entity(
        "Ostrell Marine",
        ("Ostrell",),
        "organization",
        profile="Ostrell Marine is a fictional engineering company in Skerrow. It builds sea "
        "defences, among them the town's flood barrier, and its shares are publicly traded.",
    ),
    Entity(
        "Skerrow flood barrier",
        ("flood barrier", "Skerrow barrier"),
        "topic",
        profile="The Skerrow flood barrier is a fictional set of four steel gates that protects "
        "the homes of a port from storms and high tides.",
    ),
)


def demo_settings(
    home: Path,
    parser_model: str | None = None,
    port: int = 0,
    encoder_model: Path | None = None,
    ranker_model: Path | None = None,
) -> Settings:
    """The defaults, whatever the environment says: fiction must not reach a real store."""
    return Settings.model_construct(
        home=home,
        parser_model=parser_model,
        encoder_model=encoder_model,
        ranker_model=ranker_model,
        port=port,
        lookup=False,
        partitions=1,
        host_delay=0.0,
        recheck_hours=[],
        crawl_tick=0.02,
    )


class Demo:
    """A service that follows `ENTITIES` in the newsroom. It must run on the newsroom's clock."""

    def __init__(self, service: Service, newsroom: Newsroom) -> None:
        self._service = service
        self._newsroom = newsroom
        self.tracked = [tracking.track(service, entity, tags=["fiction"]) for entity in ENTITIES]
        for feed in newsroom.feeds():
            add_source(service, feed, look=False)

    def advance(self, now: datetime, stop: Event | None = None) -> None:
        """Set the clock, crawl what is published by then, and bring the timelines up to date."""
        self._newsroom.clock.now = now
        Crawler(self._service, self._newsroom.resolve).once(stop)
        with closing(Worker(self._service, STAGES, stop or Event())) as worker:
            worker.run(once=True)

    def timelines(self) -> list[views.Timeline]:
        return [views.timeline(self._service, tracked) for tracked in self.tracked]
