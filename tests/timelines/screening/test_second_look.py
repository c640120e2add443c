"""A name that is screened again costs only its new articles, and is never out of date."""

from dataclasses import replace
from datetime import timedelta

from tests.timelines.screening.court import ACCUSED, CHARGED, CONVICTED, FIRM, stock
from timelines import mute, screen


def articles_read(service):
    """It fails unless the result is that of a list, of which nothing is remembered."""
    steps = []
    [alone] = screen(service, ACCUSED, progress=lambda step, *_: steps.append(step)).subjects
    assert alone.to_json() == screen(service, [ACCUSED, FIRM]).subjects[0].to_json()
    return steps.count("Reading articles")


def test_only_new_articles_are_read_until_an_old_one_changes(any_store_service):
    service = stock(any_store_service, [CHARGED])
    assert [articles_read(service), articles_read(service)] == [1, 0]
    stock(service, [CONVICTED])
    assert articles_read(service) == 1

    text = CONVICTED.text.replace("convicted", "acquitted")
    stock(service, [replace(CONVICTED, text=text, seen=CONVICTED.seen + timedelta(hours=1))])
    assert articles_read(service) == 2
    mute(service, "herald.example")
    assert articles_read(service) == 2
