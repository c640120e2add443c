"""The status in Prometheus's text format. It comes from the store, so any process can serve it."""

from collections.abc import Iterator, Mapping
from typing import Any

from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4
from prometheus_client.registry import Collector, CollectorRegistry

from timelines.operations.status import Status, status
from timelines.service import Service

CONTENT_TYPE = CONTENT_TYPE_PLAIN_0_0_4


def exposition(service: Service) -> bytes:
    registry = CollectorRegistry()
    registry.register(_Snapshot(status(service)))
    return generate_latest(registry)


class _Snapshot(Collector):
    def __init__(self, now: Status) -> None:
        self.now = now

    def collect(self) -> Iterator[Metric]:
        now = self.now
        for name, meaning, value in (
            ("stream_up", "Whether the stream can be reached.", not now.stream_error),
            ("entities", "Tracked names.", now.entities),
            ("entries", "Entries of all standing timelines.", now.entries),
            ("backfills", "Names for which stored articles are being read.", len(now.backfills)),
            ("dead_letters", "Messages that could not be handled.", now.dead_letters),
            ("owed", "Timelines, days and articles that failed and are still owed.", now.owed),
            ("upgrading", "Timelines to upgrade.", now.upgrade.timelines if now.upgrade else 0),
            ("sources", "Feeds, sitemaps and searches.", now.sources),
            ("failing_sources", "Sources that fail or have stopped.", len(now.failing_sources)),
            ("waiting_pages", "Pages that the crawler has yet to read.", now.waiting_pages),
            ("store_bytes", "The size of the database.", now.store_bytes),
        ):
            yield GaugeMetricFamily(f"timelines_{name}", meaning, value)
        yield _labelled(GaugeMetricFamily, "lag", "Waiting messages.", "stage", now.lag)
        yield _labelled(GaugeMetricFamily, "articles", "Stored articles.", "outcome", now.articles)
        yield _labelled(CounterMetricFamily, "arrivals", "Articles taken in.", "kind", now.arrivals)


def _labelled(
    kind: type[GaugeMetricFamily | CounterMetricFamily],
    name: str,
    meaning: str,
    label: str,
    values: Mapping[Any, int],
) -> Metric:
    family = kind(f"timelines_{name}", meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
