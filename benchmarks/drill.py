"""The fault drill: whatever dies, the timelines and their subscribers end as in a clean run.

python -m benchmarks.drill --data ../shared/data
python -m benchmarks.drill --short
"""

import argparse
import json
import random
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.drill_cluster import Cluster, Servers
from benchmarks.editor.stand_in import stand_in
from ingest.files import read_articles
from ingest.files.name_lists import read_names
from newstext import Article, Entity
from timelines.demo import ENTITIES
from timelines.demo.outlets import read_outlets
from timelines.names import tracking
from timelines.operations.status import status
from timelines.reading import views
from timelines.runtime.tuning import tune_process
from timelines.runtime.workers import STAGES, backlog, drain
from timelines.service import Service
from timelines.settings import Settings
from timelines.store.editor import requests
from timelines.store.names import entities
from timelines.store.updates import change_log
from timelines.store.writing import daybook
from timelines.stream import ARTICLES, INPUTS, LATEST, Message, entity_topic
from timelines.stream.messages import MAX_MESSAGE_BYTES, MAX_SOURCES, article_message

Timelines = dict[str, list[dict[str, Any]]]

VICTIMS = ("filter", "summarize", "filter", "summarize", "deliver")


@dataclass(frozen=True)
class Script:
    """What to feed, and in how many rounds. Each round has one kill."""

    entities: Sequence[Entity]
    articles: Sequence[Article]
    rounds: int
    editor: str = "none"


class Drill:
    """With `servers` it restarts them. Without, it is embedded, and the disk refuses writes."""

    def __init__(self, service: Service, cluster: Cluster, servers: Servers | None) -> None:
        self.service = service
        self.cluster = cluster
        self.servers = servers
        self.counts: Counter[str] = Counter()
        self.chance = random.Random(0)

    def run(self, script: Script) -> None:
        for stage, workers in (("filter", 2), ("summarize", 2), ("deliver", 1)):
            self.cluster.start(stage, workers)
        size, parts = len(script.articles), 2 * script.rounds
        shares = [
            script.articles[size * n // parts : size * (n + 1) // parts] for n in range(parts)
        ]
        for number in range(script.rounds):
            stage = VICTIMS[number % len(VICTIMS)]
            self._feed(shares[2 * number])
            for fault in (1, 2, 3, 4):
                if number == script.rounds * fault // 5:
                    self._harm(fault, script.articles[0])
            self._await_progress("filter")
            self._await_progress(stage)
            self._feed(shares[2 * number + 1])
            self._kill_at_work(stage)
        self.cluster.wait(self._is_at_rest)

    def _is_at_rest(self) -> bool:
        if any(backlog(self.service, stage) for stage in STAGES):
            return False
        with self.service.database.read() as connection:
            is_written = not (daybook.stale_slugs(connection) or requests.waiting(connection)[0])
            is_delivered = not change_log.undelivered_slugs(connection)
        return is_written and is_delivered

    def _harm(self, fault: int, known: Article) -> None:
        if fault == 1:
            oversized = article_message(replace(known, text="x" * MAX_MESSAGE_BYTES))
            self._send(
                [Message(ARTICLES, "", b'{"text": "cut o'), oversized, article_message(known)]
            )
        elif fault == 2:
            self.cluster.start("filter,summarize", 1)
            self.counts["workers added"] += 1
        elif self.servers:
            server = "kafka" if fault == 3 else "postgres"
            self.servers.do("restart", server)
            self.counts[f"restarts of {server}"] += 1
        elif fault == 3:
            with self.cluster.unable_to_write():
                self._send([article_message(known)])
                self.cluster.wait(lambda: self.cluster.log.read_text().count("disk") >= 3)
            self.counts["spells of refused writes"] += 1

    def _feed(self, articles: Sequence[Article]) -> None:
        self._send([article_message(article) for article in articles])

    def _send(self, messages: list[Message]) -> None:
        def sent() -> bool:
            self.service.stream.publish(messages)
            return True

        self.cluster.wait(sent)

    def _await_progress(self, stage: str) -> None:
        """Killing workers faster than they start would test nothing."""
        lags: list[int] = []

        def has_fallen() -> bool:
            lags.append(self.service.stream.lag(stage, INPUTS[stage]))
            return lags[-1] < max(1, *lags)

        self.cluster.wait(has_fallen)

    def _kill_at_work(self, stage: str) -> None:
        deadline = time.monotonic() + 3
        self.cluster.wait(lambda: backlog(self.service, stage) or time.monotonic() > deadline)
        time.sleep(self.chance.uniform(0, 0.3))
        self.cluster.kill_one(stage)
        self.counts["kills"] += 1
        self.counts["kills that left messages waiting"] += backlog(self.service, stage) > 0


def standing_timelines(service: Service) -> Timelines:
    with service.database.read() as connection:
        tracked = entities.load(connection)
    return {one.slug: views.timeline(service, one).to_json()["entries"] for one in tracked}


def messages_on(service: Service, topic: str) -> list[dict[str, Any]]:
    with closing(service.stream.follow(topic, from_start=True)) as batches:
        held = [record for batch in iter(lambda: next(batches), []) for record in batch]
    return [json.loads(record.value) for record in held if record.value]


def subscribe(service: Service, slug: str, counts: Counter[str]) -> list[dict[str, Any]]:
    entries: dict[str, dict[str, Any]] = {}
    last_id = 0
    for event in messages_on(service, entity_topic(slug)):
        counts["events" if event["id"] > last_id else "repeated events dropped"] += 1
        if event["id"] > last_id and event["type"] in ("added", "revised"):
            entries[event["entry"]["id"]] = event["entry"]
        elif event["id"] > last_id and event["type"] == "removed":
            del entries[event["entry"]["id"]]
        last_id = max(last_id, event["id"])
    return sorted(entries.values(), key=lambda one: (one["date"], -one["importance"], one["text"]))


def verify(service: Service, clean: Timelines, stored: int, counts: Counter[str]) -> bool:
    found, now = standing_timelines(service), status(service)
    latest = {m["entity"]["slug"]: m["entries"] for m in messages_on(service, LATEST)}
    sent = {
        slug: [
            entry
            | {"sources": entry["sources"][:MAX_SOURCES], "source_count": len(entry["sources"])}
            for entry in entries
        ]
        for slug, entries in clean.items()
    }
    subscribed = {slug: subscribe(service, slug, counts) for slug in clean}
    checks = {
        "articles stored": (sum(now.articles.values()) - now.articles["waiting"], stored),
        "dead letters": (now.dead_letters, 2),
        "equal timelines": (sum(found[slug] == clean[slug] for slug in clean), len(clean)),
        "equal subscribers": (sum(subscribed[slug] == sent[slug] for slug in clean), len(clean)),
        "equal latest messages": (sum(latest.get(s, []) == sent[s] for s in clean), len(clean)),
    }
    counts["articles handled again"] = now.arrivals["repeated"]
    for name, count in counts.items():
        print(f"  {name}: {count:,}")
    for name, (count, wanted) in checks.items():
        print(f"  {name}: {count:,} of {wanted:,}", flush=True)
    return all(count == wanted for count, wanted in checks.values())


def installation(home: Path, script: Script, **moved: Any) -> Service:
    """The defaults, whatever the environment says: the drill must not reach a real store."""
    quick: dict[str, Any] = {"partitions": 6, "write_seconds": 5.0, "kafka_session_seconds": 4.0}
    quick |= {"editor": script.editor, "editor_minutes": 0, "editor_tokens": 10**9}
    service = Service(Settings.model_construct(home=home, **quick, **moved))
    for entity in script.entities:
        tracking.track(service, entity)
    drain(service, ["filter"])
    return service


def rehearse(
    home: Path, script: Script, servers: Servers | None, clean: Timelines, stored: int
) -> bool:
    print("Kafka and PostgreSQL" if servers else "Embedded", flush=True)
    addresses = servers.do("start") if servers else ["", ""]
    with (
        installation(
            home, script, database_url=addresses[0], kafka_servers=addresses[1]
        ) as service,
        closing(Cluster(service.settings, home / "log")) as cluster,
    ):
        drill = Drill(service, cluster, servers)
        drill.run(script)
        return verify(service, clean, stored, drill.counts)


def read_script(data: Path | None) -> Script:
    if data:
        rows = read_articles(next((data / "stream").glob("*.jsonl.gz")))
        articles = [row for row in rows if isinstance(row, Article)]
    else:
        articles = [
            Article("\n\n".join(s.paragraphs), s.published, f"http://{o.host}{s.path}", s.title)
            for o in read_outlets()
            for s in o.stories
        ]
    articles.sort(key=lambda article: article.published)
    fresh = [replace(one, seen=one.published + timedelta(hours=1)) for one in articles]
    if data:
        return Script(read_names(data / "stream" / "entities.json"), fresh, rounds=20)
    return Script(ENTITIES, fresh, rounds=5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    size = parser.add_mutually_exclusive_group(required=True)
    size.add_argument("--data", type=Path, help="the shared data folder: 20 kills")
    size.add_argument("--short", action="store_true", help="the demo's fiction: 5 kills")
    parser.add_argument("--only", choices=["servers", "embedded"])
    parser.add_argument("--editor", action="store_true", help="with a stand-in for the editor")
    parser.add_argument("--port", type=int, default=25532, help="the first of three free ports")
    arguments = parser.parse_args()
    tune_process()
    script, passed = read_script(arguments.data), []
    with TemporaryDirectory() as name, stand_in() as editor:
        script = replace(script, editor=editor.address) if arguments.editor else script
        folder = Path(name)
        with installation(folder / "clean", script) as service:
            service.submit(script.articles)
            drain(service)
            clean, stored = standing_timelines(service), status(service).arrivals["new"]
        if not all(clean.values()):
            raise SystemExit("A timeline of the clean run is empty, and would prove nothing.")
        entries = sum(map(len, clean.values()))
        edited = sum(one["wording"] == "edited" for listed in clean.values() for one in listed)
        print(f"Clean run: {len(script.articles):,} articles, {entries:,} entries, {edited} edited")
        if arguments.only != "embedded":
            servers = Servers(folder, arguments.port)
            try:
                passed.append(rehearse(folder / "servers", script, servers, clean, stored))
            finally:
                servers.do("stop")
        if arguments.only != "servers":
            passed.append(rehearse(folder / "embedded", script, None, clean, stored))
    if not all(passed):
        raise SystemExit("The drill failed.")


if __name__ == "__main__":
    main()
