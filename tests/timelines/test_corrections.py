from datetime import date

import pytest

from newstext import Problem
from tests.timelines import news
from tests.timelines.news import DAYS, days, entries, follow, read
from timelines.corrections import adding, correcting
from timelines.names import tracking
from timelines.names.explaining import explain_url
from timelines.operations.training_rows import labelled_rows, sample_rows
from timelines.store.archive import articles


@pytest.fixture
def service(any_store_service):
    return any_store_service


def correct(service, tracked, day, action, text=""):
    entry = correcting.find_entry(service, tracked, date.fromisoformat(day))
    return correcting.correct_entry(service, tracked, entry, action, text)


def mark(service, tracked, url, relevant):
    with service.database.read() as connection:
        article = articles.id_of(connection, url)
    adding.mark_article(service, tracked, article, relevant)


def test_corrections_act_at_once_and_survive_a_rebuild(service):
    tracked = follow(service)
    correct(service, tracked, DAYS[1], "hide")
    correct(service, tracked, DAYS[2], "reword", "A first try.")
    correct(service, tracked, DAYS[2], "reword", "Quill faced the Senate.")
    corrected = entries(service, tracked)
    assert days(service, tracked) == DAYS[:1] + DAYS[2:]
    assert corrected[1].text == "Quill faced the Senate."
    tracking.rebuild(service, [tracked])
    read(service, [])
    assert entries(service, tracked) == corrected


def test_a_pinned_day_enters_the_standing_timeline_until_undone(service):
    service.settings.timeline_length = 2
    tracked = follow(service)
    before = days(service, tracked)
    left_out = next(day for day in DAYS if day not in before)
    pin = correct(service, tracked, left_out, "pin")
    assert left_out in days(service, tracked)
    correcting.undo(service, tracked, pin)
    assert days(service, tracked) == before


def test_an_irrelevant_article_is_never_quoted_and_feeds_training(service):
    tracked = follow(service)
    url = news.story()[0].url
    mark(service, tracked, url, False)
    assert url not in [source.url for e in entries(service, tracked) for source in e.sources]
    assert explain_url(service, tracked, url).summary.startswith("Rejected. You marked it")
    assert [(row["url"], row["label"]) for row in labelled_rows(service)] == [(url, 0)]
    assert len(sample_rows(service, 4)) == 4
    mark(service, tracked, url, None)
    assert url in [source.url for source in entries(service, tracked)[0].sources]


def test_why_gives_the_score_the_threshold_and_reasons(service):
    tracked = follow(service, threshold=1.0)
    explanation = explain_url(service, tracked, news.story()[0].url + "?utm_source=mail")
    assert (explanation.outcome, explanation.threshold) == ("rejected", 1.0)
    assert 0 < explanation.score < 1
    assert any("headline" in factor.text for factor in explanation.factors)
    assert explain_url(service, tracked, "https://coast.example/none").outcome == "never seen"


def test_an_empty_rewording_is_refused(service):
    with pytest.raises(Problem, match="from 1 to 1,000 characters"):
        correct(service, follow(service), DAYS[0], "reword", " \x1b ")


def test_a_day_that_failed_once_is_written_when_next_asked_for(service, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(service.writer, "write_day", lambda *_: 1 / 0)
        tracked = follow(service, news.story()[:2])
        assert days(service, tracked) == []
    assert days(service, tracked, length=5) == DAYS[:1]
