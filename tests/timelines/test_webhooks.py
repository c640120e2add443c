import json
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from datetime import timedelta

import pytest
from standardwebhooks import Webhook

from newstext import Problem
from tests.timelines import news
from tests.timelines.receiving import receiving
from timelines import library
from timelines.alerts import webhooks
from timelines.alerts.bodies import sign
from timelines.alerts.sending import send_due, send_test, send_until_stopped
from timelines.corrections import correcting
from timelines.doctor import outside
from timelines.errors import Unavailable
from timelines.names import tracking
from timelines.operations.status import status
from timelines.runtime.workers import drain
from timelines.service import Service, real_time
from timelines.stages import upkeep
from timelines.store.alerts import webhooks as stored


@pytest.fixture
def service(any_store_service):
    return any_store_service


@pytest.fixture
def receiver(service):
    service.settings.allowed_hosts = ["127.0.0.1"]
    with receiving() as server:
        yield server


def send_after(service, **wait):
    service.clock = lambda: real_time() + timedelta(**wait)
    send_due(service)


def test_the_signature_matches_the_specifications_vector():
    secret, body = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw", '{"test": 2432232314}'
    signature = sign(secret, "msg_p5jXN8AQM9LWM0D4loKWxJek", 1614265330, body)
    assert signature == "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE="


def test_a_failed_delivery_is_made_and_verifies_after_a_restart(service, receiver):
    _, secret = webhooks.add(service, receiver.url)
    news.follow(service, news.story()[:1])
    receiver.answer = 500, {}
    send_due(service)
    send_due(service)
    [state] = webhooks.subscriptions(service)
    assert (len(receiver.received), state.state, state.waiting) == (1, "failing", 1)
    assert "secret" not in repr(state)

    service.close()
    receiver.answer = 200, {}
    with Service(service.settings) as restarted:
        send_after(restarted, seconds=10)
        send_after(restarted, days=1)
    (_, first), (body, second) = receiver.received
    assert first["webhook-id"] == second["webhook-id"]
    message = Webhook(secret).verify(body, second)
    assert (message["type"], message["data"]["entry"]["date"]) == ("entry.announced", news.DAYS[0])


def test_subscribers_choose_names_tags_and_importance(service, receiver):
    news.follow(service, [])
    news.follow(service, [], news.TIDEWATER, tags=["ports"])
    webhooks.add(service, receiver.url, tags=["Ports"])
    webhooks.add(service, receiver.url, names=["Mara Quill"], importance=1.0)
    news.read(service, news.story()[:2])
    send_due(service)
    slugs = [json.loads(body)["data"]["entity"]["slug"] for body, _ in receiver.received]
    assert slugs == ["tidewater-robotics"]


def test_slack_gets_escaped_text(service, receiver):
    webhooks.add(service, receiver.url, slack=True)
    entity = replace(news.MARA, name="Mara <!channel> Quill", aliases=("Mara Quill",))
    news.follow(service, news.story()[:1], entity)
    send_due(service)
    [(body, _)] = receiver.received
    assert "|Mara &lt;!channel&gt; Quill>" in json.loads(body)["text"]


def test_slack_gets_a_backlog_one_message_at_a_time(service, receiver):
    webhooks.add(service, receiver.url, slack=True, types=["added"])
    news.follow(service, news.story())
    stop, waits = threading.Event(), []
    stop.wait = lambda seconds: waits.append((len(receiver.received), seconds))
    send_due(service, stop)
    assert len(waits) > 1
    assert waits == [(sent + 1, 1) for sent in range(len(receiver.received))]


def test_retry_after_is_heeded_and_gone_disables(service, receiver):
    number, _ = webhooks.add(service, receiver.url)
    news.follow(service, news.story()[:1])
    receiver.answer = 429, {"Retry-After": "600"}
    send_due(service)
    send_after(service, seconds=500)
    assert len(receiver.received) == 1
    receiver.answer = 410, {}
    send_after(service, seconds=700)
    send_after(service, days=1)
    assert (len(receiver.received), webhooks.subscriptions(service)[0].state) == (2, "disabled")
    receiver.answer = 200, {}
    webhooks.retry(service, number)
    send_due(service)
    assert (len(receiver.received), webhooks.subscriptions(service)[0].waiting) == (3, 0)


def test_a_delivery_that_was_given_up_goes_with_its_event(service, receiver):
    dead, slow = (webhooks.add(service, receiver.url + path)[0] for path in ("/dead", "/slow"))
    news.follow(service, news.story()[:1])
    receiver.answer = 500, {}
    send_due(service)
    with service.database.write() as connection:
        stored.postpone(
            connection, stored.next_due(connection, dead, real_time() + timedelta(1)), None
        )

    def owed_after(days):
        service.clock = lambda: real_time() + timedelta(days)
        upkeep.prune(service)
        return {one.id: (one.waiting, one.given_up) for one in webhooks.subscriptions(service)}

    assert owed_after(service.settings.event_days - 1) == {dead: (0, 1), slow: (1, 0)}
    assert owed_after(service.settings.event_days + 1) == {dead: (0, 0), slow: (1, 0)}


def test_a_private_target_is_refused_when_added_and_when_called(service, receiver):
    webhooks.add(service, receiver.url)
    service.settings.allowed_hosts = []
    with pytest.raises(Problem, match="allowed_hosts"):
        webhooks.add(service, receiver.url)
    news.follow(service, news.story()[:1])
    send_due(service)
    assert receiver.received == []
    assert "private address" in webhooks.subscriptions(service)[0].error


def test_a_request_that_cannot_be_made_is_a_failed_attempt(service, receiver):
    webhooks.add(service, receiver.url)
    news.follow(service, news.story()[:1])
    service.settings.proxy = "gopher://127.0.0.1:1"
    send_due(service)
    [state] = webhooks.subscriptions(service)
    assert (state.state, state.waiting, receiver.received) == ("failing", 1, [])


def test_a_sending_thread_that_dies_is_logged(service, receiver, monkeypatch, caplog):
    webhooks.add(service, receiver.url)
    news.follow(service, news.story()[:1])
    stop = threading.Event()

    def fail(*_):
        stop.set()
        raise Unavailable("The disk is full.")

    monkeypatch.setattr("timelines.store.alerts.webhooks.settle", fail)
    deadline = threading.Timer(20, stop.set)
    deadline.start()
    send_until_stopped(service, stop)
    deadline.cancel()
    assert "The disk is full." in caplog.text


@pytest.mark.parametrize("act", [webhooks.remove, webhooks.retry])
def test_a_number_past_any_integer_column_is_not_found(service, act):
    with pytest.raises(Problem, match="There is no webhook"):
        act(service, 10**30)


@pytest.mark.parametrize(("status", "step"), [(204, "settle"), (500, "postpone")])
@pytest.mark.parametrize("act", [webhooks.remove, webhooks.retry])
def test_a_user_and_a_sending_thread_do_not_deadlock(
    service, receiver, monkeypatch, act, status, step
):
    number, _ = webhooks.add(service, receiver.url)
    news.follow(service, news.story()[:1])
    receiver.answer, real, acts = (status, {}), getattr(stored, step), []

    def meanwhile(*arguments):
        real(*arguments)
        acts.append(pool.submit(act, service, number))
        wait(acts, timeout=0.2)

    monkeypatch.setattr(stored, step, meanwhile)
    with ThreadPoolExecutor() as pool:
        send_due(service)
    assert [one.exception() for one in acts] == [None]


def test_a_webhook_tells_the_truth_about_itself(service, receiver):
    def state():
        [hook] = webhooks.subscriptions(service)
        return hook.state

    with pytest.raises(Problem, match="No name has the tag"):
        webhooks.add(service, receiver.url, tags=["ports"])
    tracked = news.follow(service, [], tags=["ports"])
    wanted = {"tags": ["Ports"], "types": ["untracked"], "label": "Desk"}
    [(number, secret)] = {webhooks.add(service, receiver.url, **wanted) for _ in range(2)}
    assert state() == "untried"
    receiver.answer = 500, {}
    with pytest.raises(Problem, match="it answered 500"):
        send_test(service, number)
    assert status(service).failing_alerts == ["Webhook Desk: it answered 500"]
    receiver.answer = 204, {}
    send_test(service, number)
    assert state() == "ok"
    tracking.untrack(service, tracked)
    send_due(service)
    types = [Webhook(secret).verify(*message)["type"] for message in receiver.received]
    assert (types, state()) == (["test", "test", "entity.untracked"], "unused")


def checked(service):
    [check] = outside._webhooks(service)
    return check.name, check.state


def test_checks_go_by_the_label_and_vouch_only_for_a_webhook_that_gets_news(service, receiver):
    number, _ = webhooks.add(service, receiver.url, label="Desk")
    assert checked(service) == ("Webhook Desk", "warning")
    news.follow(service, news.story()[:1])
    receiver.answer = 410, {}
    send_due(service)
    assert checked(service) == ("Webhook Desk", "failed")
    assert "disabled" in status(service).failing_alerts[0]
    receiver.answer = 204, {}
    send_test(service, number)
    send_due(service)
    types = [json.loads(body)["type"] for body, _ in receiver.received]
    assert types == ["entry.announced", "test", "entry.announced"]
    assert checked(service) == ("Webhook Desk", "ok")


def test_a_correction_never_overtakes_what_it_corrects(service, receiver):
    webhooks.add(service, receiver.url)
    tracked = news.follow(service, news.story()[:1])
    receiver.answer = 500, {}
    for seconds in (0, 10, 400):
        send_after(service, seconds=seconds)
    [entry] = library.timeline(service, tracked).entries
    correcting.correct_entry(service, tracked, entry, "reword", "Mara Quill took the helm.")
    drain(service)
    send_after(service, seconds=410)
    receiver.answer, receiver.received = (204, {}), []
    send_after(service, seconds=420)
    types = [json.loads(body)["type"] for body, _ in receiver.received]
    assert types == ["entry.announced", "entry.corrected"]
