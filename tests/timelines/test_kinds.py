import json
from functools import partial

import pytest

from newstext import Entity
from tests.timelines import commands, news
from tests.timelines.web.serving import client_of
from timelines.names import tracking
from timelines.runtime.workers import drain

FIRM = "Ostrell Marsh"  # by its shape, a person
LEADS = {
    "2024-03-05": "Ostrell Marsh said on Tuesday it had bought a ferry line for $4 million.",
    "2024-04-09": "Ostrell Marsh Inc. closed its Keld shipyard on Tuesday and cut 400 jobs.",
}


def story():
    return news.archived([news.article(day, lead) for day, lead in LEADS.items()])


def kind_of(service):
    return tracking.find(service, FIRM).entity.kind


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setenv("TIMELINES_LOOKUP", "false")
    monkeypatch.setenv("TIMELINES_WORKERS", "1")
    return partial(commands.timelines, tmp_path / "home")


@pytest.fixture
def archive(tmp_path):
    path = tmp_path / "archive.jsonl"
    path.write_text("\n".join(json.dumps({"text": t, "date": day}) for day, t in LEADS.items()))
    return path


def test_a_guess_is_mended_when_articles_arrive(any_store_service):
    tracking.follow(any_store_service, FIRM)
    drain(any_store_service)
    assert kind_of(any_store_service) == "person"
    news.read(any_store_service, story())
    assert kind_of(any_store_service) == "organization"
    assert news.days(any_store_service, tracking.find(any_store_service, FIRM)) == list(LEADS)


def test_a_stated_kind_stays(service):
    news.follow(service, story(), Entity(FIRM, kind="person"))
    assert kind_of(service) == "person"


def test_a_queued_archive_and_a_list_of_names(run, archive, tmp_path):
    (tmp_path / "names.txt").write_text("ostrell marsh\n")
    assert run("import", archive).status == 0
    run("track", "--from", tmp_path / "names.txt", "--no-lookup")
    run("track", FIRM, "--slug", "stated", "--no-lookup")
    run("track", FIRM, "--slug", "stated", "--kind", "person", "--no-lookup")
    assert run("run", "--once").status == 0
    kinds = {row["slug"]: row["kind"] for row in run("list", "--format", "json").json()}
    assert kinds == {"ostrell-marsh": "organization", "stated": "person"}


def test_summarize_reads_the_kind_from_its_files(run, archive):
    outcome = run("summarize", archive, "--entity", "ostrell marsh", "--since", "2025")
    assert "taken as an organization" in outcome.err


def test_the_follow_box_and_the_api_read_the_store(service):
    news.read(service, story())
    with client_of(service) as client:
        client.post("/entities", data={"name": FIRM})
        assert kind_of(service) == "organization"
        add = partial(client.post, "/api/v1/entities")
        assert add(json={"name": FIRM, "slug": "read"}).json()["kind"] == "organization"
        add(json={"name": FIRM, "slug": "stated", "kind": "topic"})
        client.patch("/api/v1/entities/read", json={"kind": "person"})
    drain(service)
    kinds = [tracking.find(service, slug).entity.kind for slug in ("read", "stated")]
    assert kinds == ["person", "topic"]
