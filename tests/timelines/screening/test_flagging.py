import json
from datetime import timedelta

import pytest

from newstext import Entity
from tests.timelines import news
from tests.timelines.receiving import receiving
from tests.timelines.screening.court import (
    ACCUSED,
    BYSTANDERS,
    CHARGED,
    CONVICTED,
    ORGANIZATION,
    SHARES,
    article,
)
from timelines.alerts import webhooks
from timelines.alerts.sending import send_due
from timelines.names import tracking


@pytest.fixture
def service(any_store_service):
    any_store_service.clock = lambda: CHARGED.published - timedelta(days=1)
    for entity in (Entity(ACCUSED), Entity(BYSTANDERS[0]), ORGANIZATION):
        tracking.track(any_store_service, entity)
    return any_store_service


@pytest.fixture
def alerts_on(service):
    """Reads an article on the day it came out, and gives what was posted for it."""
    service.settings.allowed_hosts = ["127.0.0.1"]
    with receiving() as receiver:
        webhooks.add(service, receiver.url, types=["flagged"])

        def read(one):
            before = len(receiver.received)
            service.clock = lambda: one.published
            news.read(service, [one])
            send_due(service)
            return [json.loads(body)["data"] for body, _ in receiver.received[before:]]

        yield read


def test_each_turn_of_a_case_is_one_alert_and_the_judge_gets_none(alerts_on):
    [alert] = alerts_on(CHARGED)
    assert alert["entry"]["text"].startswith("Financial crime, charged: Oren Vasko")
    assert alert["link"].endswith("/entities/oren-vasko/findings")
    again = "Prosecutors charged Oren Vasko with wire fraud on Tuesday."
    assert not alerts_on(article("2024-03-07", "Charges", again, outlet="herald.example"))
    [alert] = alerts_on(CONVICTED)
    assert "convicted" in alert["entry"]["text"].partition(":")[0]


def test_background_in_a_market_report_is_an_alert_once(alerts_on):
    [alert] = alerts_on(SHARES)
    assert "$180 million" in alert["entry"]["text"]
    retold = "Brightmere Coffee paid $180 million in 2021 to settle accounting fraud charges."
    assert not alerts_on(article("2024-09-25", "Coffee prices climb", retold))


def test_nothing_is_read_unless_a_webhook_asks(service, monkeypatch):
    monkeypatch.setattr("timelines.screening.flagging.findings_among", pytest.fail)
    service.clock = lambda: CHARGED.published
    news.read(service, [CHARGED])
