"""Each server's refusals are those that its documents or its source give."""

import re
from threading import Event

import pytest

from newstext import Entity
from summarize.editor.requests import YES_OR_NO, Request, record
from tests.timelines.commands import timelines
from tests.timelines.editor_stand_in import batch_answers, completion, faithful, knowing, stand_in
from tests.timelines.news import follow, read
from tests.timelines.test_editor import switch, wordings
from tests.timelines.waiting import until
from tests.timelines.web.serving import BROWSER, client_of, page_of, texts
from timelines.operations.backups import back_up
from timelines.writing.editor import sending
from timelines.writing.editor.chat import BadAnswer
from timelines.writing.editor.choice import chosen
from timelines.writing.editor.client import NoAnswer, NotServed
from timelines.writing.editor.overview import editor_status, try_again

REQUEST = Request("ok", "Say yes. " * 100, "Well?", record(ok=YES_OR_NO), 50)
YES = completion({"ok": True})
KEY = "sk-very-secret"


@pytest.fixture
def server(service):
    with stand_in() as server:
        switch(service, server.address, editor_key=KEY, editor_deadline=5)
        yield server


def ask(service):
    return sending.Sender(service, Event()).ask(chosen(service), REQUEST)


def error(status, message, **more):
    return status, {"error": {"message": message, **more}}


def llama_cpp(body):
    assert body["response_format"]["json_schema"]["schema"] == REQUEST.schema
    return 200, completion('<think>\nA {brace}.\n</think>\n```json\n{"ok": true}\n```')


def ollama(body):
    return 200, completion({"ok": True}, "stop" if body.get("max_tokens") == 50 else "length")


def vllm(body):
    if body.get("reasoning_effort", "low") not in ("low", "medium", "high"):
        said = "('body', 'reasoning_effort'): Input should be 'low', 'medium' or 'high'"
        return 400, {"object": "error", "message": said, "code": 400}
    return 200, YES


def openai(body):
    if "max_tokens" in body:
        said = "Unsupported parameter. Use 'max_completion_tokens' instead."
        return error(400, said, param="max_tokens", code="unsupported_parameter")
    if body.get("temperature", 1) != 1:
        return error(
            400, "Only the default (1) value is supported.", param="temperature", code=None
        )
    if body.get("reasoning_effort") == "none":
        return error(400, "Supported values are 'low' and 'high'.", param="reasoning_effort")
    return 200, completion(
        {"ok": True}, "stop" if body["max_completion_tokens"] > 2000 else "length"
    )


def anthropic(body):
    if "temperature" in body:
        return error(400, "`temperature` is deprecated for this model.")
    return 200, YES


def without_schemas(body):
    return error(400, "response_format is unavailable") if "response_format" in body else (200, YES)


@pytest.mark.parametrize("reply", [llama_cpp, ollama, vllm, openai, anthropic, without_schemas])
def test_each_server_gets_a_request_that_it_takes(service, server, reply):
    server.reply, sender = reply, sending.Sender(service, Event())
    assert REQUEST.read(sender.ask(chosen(service), REQUEST)) == {"ok": True}
    tries = len(server.bodies)
    sender.ask(chosen(service), REQUEST)
    assert len(server.bodies) == tries + 1


@pytest.mark.parametrize(
    ("reply", "kind", "cause"),
    [
        (error(401, f"Incorrect API key provided: {KEY[:7]}***"), NotServed, "refused the key"),
        (error(404, f"model 'large' not found for {KEY}"), NotServed, "'large' not found"),
        (error(429, "Over the limit", type="insufficient_quota"), NotServed, "insufficient_quota"),
        (error(503, "Loading model", code=503), NotServed, "Loading model"),
        ((307, {}, ("Location", "http://127.0.0.1:9/")), NotServed, "307"),
        ((200, b"<html>Welcome</html>"), NotServed, "does not answer as a chat endpoint"),
        (error(500, "Out of memory"), NoAnswer, "Out of memory"),
        (error(400, "exceeds the available context size", n_ctx=2048), BadAnswer, "4,096"),
        ((200, completion({"ok": True}, prompt_tokens=40)), BadAnswer, "only part"),
        ((200, completion('{"ok": tr', "length")), BadAnswer, "cut off"),
        ((200, completion(None)), BadAnswer, "empty"),
        ((200, completion("Certainly!")), BadAnswer, "not the JSON"),
        ((200, b" " * 3_000_000), BadAnswer, "longer than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failure_names_its_cause_and_never_the_key(service, server, reply, kind, cause):
    server.reply = lambda body: reply
    with pytest.raises(kind, match=re.escape(cause)) as failure:
        ask(service)
    assert KEY[:7] not in str(failure.value)
    assert (editor_status(service).spent == 0) == (kind is NotServed)


def test_a_server_that_hangs_leaves_the_quoted_lines_and_is_tried_again(service, server):
    switch(service, server.address, editor_deadline=0.2)
    server.may_answer.clear()
    mara = follow(service)
    assert set(wordings(service, mara)) == {"quoted"}
    assert "no answer in 0.2 seconds" in editor_status(service).latest_failures[0]
    server.may_answer.set()
    switch(service, server.address, editor_deadline=5)
    assert try_again(service) == 1
    read(service, [])
    assert set(wordings(service, mara)) == {"edited"}


def test_a_short_pause_is_waited_out_and_a_long_one_is_said(service, server, monkeypatch):
    monkeypatch.setattr(sending, "FIRST_PAUSE", 0.05)
    replies = [(*error(429, "Slow down"), ("Retry-After", "600")), None, error(503, "Loading")]
    server.reply = lambda body: replies.pop()
    follow(service)
    now = editor_status(service)
    assert (len(server.bodies), now.answers, now.waiting) == (3, 1, 1)
    assert "Slow down" in now.trouble


def test_a_request_that_a_content_filter_refuses_stops_no_other(service, server, monkeypatch):
    monkeypatch.setattr(sending, "FIRST_PAUSE", 0.05)
    filtered = error(400, "The prompt was filtered.", code="content_filter")
    server.reply = lambda body: filtered if body == server.bodies[0] else None
    follow(service)
    follow(service, [], Entity("Tidewater Robotics", kind="organization"))
    now = editor_status(service)
    assert (server.bodies.count(server.bodies[0]), now.failed, now.trouble) == (1, 1, "")
    assert now.answers and "content_filter" in now.latest_failures[0]


def test_a_model_that_answers_a_batch_with_nonsense_is_unfit(service, tmp_path, monkeypatch):
    monkeypatch.setenv("TIMELINES_EDITOR", "batch")
    home, requests, answers = service.settings.home, tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    assert "waits for answers" in timelines(home, "editor", "test").out
    timelines(home, "editor", "export", str(requests))
    batch_answers(requests, answers, lambda body: "Certainly!")
    timelines(home, "editor", "import", str(answers))
    outcome = timelines(home, "editor", "test")
    assert "not the JSON" in outcome.out and "is unfit" in outcome.err


@pytest.mark.parametrize(("model", "verdict"), [(knowing, " is fit"), (faithful, " is unfit")])
def test_the_command_says_whether_a_model_is_fit(service, server, model, verdict):
    server.model, home = model, service.settings.home
    (home / "timelines.toml").write_text(f'editor = "{server.address}/"\neditor_model = "large"')
    outcome = timelines(home, "editor", "test")
    assert f"large{verdict}" in outcome.out + outcome.err
    assert outcome.status == (model is faithful)


def test_the_dashboard_tests_and_switches_on_an_editor_and_keeps_its_key_secret(
    service, server, tmp_path
):
    switch(service, "none", editor_key="")
    mara, server.model = follow(service), knowing
    with client_of(service) as client:
        form = {"address": server.address, "model": "large", "key": KEY}
        server.may_answer.clear()
        assert "Testing" in client.post("/editor/test", data=form, headers=BROWSER).text
        server.may_answer.set()
        until(lambda: "is fit" in client.get("/editor").text)
        assert not chosen(service).is_on
        page = page_of(client.post("/editor", data=form | {"key": ""}, headers=BROWSER))
        assert server.address in texts(page, "#editor-state p")[0]
        read(service, [])
        assert (set(wordings(service, mara)), set(server.keys)) == ({"edited"}, {f"Bearer {KEY}"})
        assert all(
            KEY not in client.get(one).text for one in ("/editor", "/status", "/api/v1/status")
        )
        back_up(service, tmp_path / "backup")
        assert KEY.encode() not in (tmp_path / "backup").read_bytes()
        client.post("/editor", data={"address": f"{server.address}/elsewhere"})
        assert not chosen(service).key
        client.post("/editor/off")
    read(service, [])
    assert set(wordings(service, mara)) == {"quoted"}
