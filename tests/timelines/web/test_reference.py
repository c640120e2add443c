"""The reference is what the models say, and the models say all that is sent."""

import json
import re
import shlex
from types import SimpleNamespace

import pytest
from jsonschema import Draft202012Validator

from tests.reference.pages import DOCS, generated
from tests.reference.tables import table
from tests.timelines import news
from tests.timelines.test_workers import check
from tests.timelines.web.serving import API, client_of
from timelines.alerts import bodies
from timelines.names import tracking
from timelines.updates import changes


def test_every_field_has_a_meaning_and_the_pages_have_it():
    outdated = [path.name for path, text in generated().items() if path.read_text("utf-8") != text]
    assert not outdated, "write them again with `python -m tests.reference`"


def test_a_field_without_a_meaning_is_named():
    with pytest.raises(LookupError, match="'score' has no meaning"):
        table({"score": {"type": "number"}})


def test_the_first_example_gives_the_reply_that_it_shows(story):
    client, page = client_of(story), (DOCS / "api.md").read_text("utf-8")
    for line in re.findall(r"^curl \$api(.*)", page, re.M):
        path, *body = shlex.split(f"/api/v1{line}")
        reply = client.post(path, json=json.loads(body[-1])) if body else client.get(path)
        news.drain(story)
    shown = json.loads(re.search(r"```json\n(.*?)```", page, re.S)[1])
    for entry, real in zip(shown["entries"], reply.json()["entries"], strict=True):
        entry["importance"] = real["importance"]  # it moves with every new judge
    assert reply.json() == shown


@pytest.mark.parametrize(
    ("address", "shape", "filled"),
    [
        (f"{API}/timeline?details=true&limit=2", "Timeline", "evidence"),
        ("/api/v1/search?q=quill", "Found", "entries"),
        ("/api/v1/brief?since=2000", "Brief", "events"),
    ],
)
def test_replies_that_no_model_writes_have_only_described_fields(story, address, shape, filled):
    client = client_of(story)
    components = client.get("/api/v1/openapi.json").json()["components"]
    for schema in components["schemas"].values():
        schema["additionalProperties"] = False
    reply = client.get(address).json()
    assert reply[filled]
    described = {"$ref": f"#/components/schemas/{shape}", "components": components}
    Draft202012Validator(described).validate(reply)


@pytest.mark.parametrize("schema", ["webhook.json", "slack.json"])
def test_the_bodies_of_webhooks_are_as_their_schemas_say(story, schema):
    tracking.untrack(story, tracking.find(story, "mara-quill"))
    hook = SimpleNamespace(slack=schema == "slack.json")
    made, _ = changes.after(story, 0, changes.Interest())
    assert {change.type for change in made} >= {"added", "untracked"}
    sent = [bodies.body(hook, change, "https://desk.example") for change in made]
    check(schema, [json.loads(body) for body in [*sent, bodies.trial(hook, story.clock())]])
