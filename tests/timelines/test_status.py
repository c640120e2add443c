import json
import socket
import threading
from dataclasses import replace

import pytest
from prometheus_client.parser import text_string_to_metric_families

from newstext import Entity
from tests.timelines import news
from tests.timelines.processes import command
from tests.timelines.waiting import until
from timelines.crawl import add_source
from timelines.errors import Unavailable
from timelines.names import tracking
from timelines.runtime.metrics import exposition
from timelines.runtime.workers import drain
from timelines.service import Service
from timelines.store.crawl.sources import Sources
from timelines.stream import kafka_clients

SPANISH = (
    "El ayuntamiento aprobó ayer el presupuesto para las obras del puerto, que empezarán en la "
    "primavera y durarán por lo menos dos años, según dijo la alcaldesa a los periodistas."
)
POLISH = (
    "Rada miasta przyjęła wczoraj budżet na prace w porcie, które rozpoczną się wiosną i potrwają "
    "co najmniej dwa lata, jak powiedziała dziennikarzom pani burmistrz."
)


@pytest.fixture
def closed_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{reserved.getsockname()[1]}"


def samples(service):
    families = text_string_to_metric_families(exposition(service).decode())
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


def test_every_article_is_accounted_for(any_store_service):
    service, first = any_store_service, news.story()[0]
    tracking.track(service, news.MARA, threshold=0.0)
    tracking.track(service, Entity("Owen Pike"), threshold=1.0)
    texts = ["Owen Pike opened a bakery on the quay.", "The ferry was late again.", SPANISH, POLISH]
    others = [replace(first, text=text, title="", url="") for text in texts]
    corrected = replace(first, text=f"{first.text} She starts in May.", seen=service.clock())
    service.submit([*news.story(), first, corrected, *others])
    drain(service, ["filter"])
    service.submit([first])
    tracking.track(service, Entity("Sam Reed"))
    add_source(service, "http://127.0.0.1/feed", look=False)
    sources = Sources(service.database)
    [source] = sources.all()
    sources.record_poll(source, replace(source, failures=2, error="no \x1b[31mfeed"))

    now = json.loads(command(service.settings, "status", "--format", "json"))
    assert now["arrivals"] == {"new": 14, "updated": 1, "repeated": 1}
    outcomes = {"accepted": 10, "rejected": 1, "unrelated": 2, "foreign": 1}
    assert now["articles"] == {**outcomes, "waiting": 0, "pruned": 0}
    assert (now["lag"]["filter"], now["backfills"]) == (1, ["Sam Reed"])
    assert 0 < now["space"]["article texts"] < sum(now["space"].values()) <= now["store_bytes"]
    assert "http://127.0.0.1/feed: no feed" in command(service.settings, "status")

    measured = samples(service)
    assert measured["timelines_lag", "summarize"] == now["lag"]["summarize"] > 0
    assert measured["timelines_articles", "accepted"] == 10
    assert measured["timelines_arrivals_total", "new"] == 14
    assert measured["timelines_failing_sources",] == measured["timelines_stream_up",] == 1


def test_status_says_that_the_broker_is_down(settings, closed_port, monkeypatch):
    monkeypatch.setattr(kafka_clients, "CONNECT_MS", 200)
    settings.kafka_servers = closed_port
    threads = set(threading.enumerate())
    report = command(settings, "status")
    assert f"Kafka at {closed_port} cannot be used" in report
    assert "Dead letters  0" in report
    with Service(settings) as service:
        assert samples(service)["timelines_stream_up",] == 0
        with pytest.raises(Unavailable, match="ECONNREFUSED"):
            service.submit(news.story())
    until(lambda: set(threading.enumerate()) <= threads)


def test_a_database_that_is_down_is_named_without_its_password(settings, closed_port):
    settings.database_url = f"postgresql://editor:hunter2@{closed_port}/news"
    with pytest.raises(Unavailable, match="refused") as outage:
        command(settings, "status")
    assert "hunter2" not in str(outage.value)
