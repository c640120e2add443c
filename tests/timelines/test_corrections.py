from dataclasses import replace
from datetime import date

import pytest

from newstext import Problem
from tests.timelines import news
from tests.timelines.news import DAYS, days, entries, follow, read
from timelines.corrections import adding, correcting
from timelines.names import tracking
from timelines.names.explaining import explain_url
from timelines.operations.training_rows import labelled_rows, sample_rows
from timelines.reading.research import timeline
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


def busier_days():
    """Three events that outweigh all of the story's, since more is written of each."""
    leads = {
        "2024-08-06": "Mara Quill was arrested for fraud at the airport on Tuesday",
        "2024-09-10": "Mara Quill was convicted of perjury by a federal jury on Tuesday",
        "2024-10-15": "Mara Quill was sentenced to six years in prison on Tuesday",
    }
    return [
        replace(
            news.article(day, lead), url=f"https://paper{n}.example/{day}", text=f"{lead}. {more}"
        )
        for day, lead in leads.items()
        for n, more in enumerate(one.text for one in news.story()[:6])
    ]


@pytest.mark.parametrize("action", ["reword", "move"])
def test_a_changed_entry_never_leaves_for_want_of_rank(service, action):
    service.settings.timeline_length = 2
    tracked = follow(service, news.story()[2:6])
    untouched, changed = entries(service, tracked)
    correcting.correct_entry(service, tracked, changed, action, "She spoke.", date(2023, 5, 2))
    read(service, busier_days())
    now = {entry.id: entry.marks for entry in entries(service, tracked)}
    assert untouched.id not in now
    assert now[changed.id] == ({"reword": "reworded", "move": "moved"}[action],)
    assert changed.id in [one.id for one in timeline(service, tracked, every=True).entries]


def test_a_hidden_event_does_not_come_back_in_other_words(service):
    tracked = follow(service)
    correct(service, tracked, DAYS[2], "hide")
    again = "Mara Quill gave testimony on harbour safety to a Senate committee on Thursday"
    read(service, [news.article(DAYS[2], again, path="again"), news.article("2024-03-22", again)])
    told = [entry.text for entry in timeline(service, tracked, every=True).entries]
    assert (len(told), any("Senate" in text for text in told)) == (4, False)


def test_adding_an_entry_that_is_hidden_says_so(service):
    tracked, day = follow(service, []), date(2023, 5, 2)
    own = day, "Quill bought a boat.", "https://coast.example/boat"
    adding.add_entry(service, tracked, *own)
    correct(service, tracked, str(day), "hide")
    with pytest.raises(Problem, match="hidden it"):
        adding.add_entry(service, tracked, *own)


def test_two_marked_articles_on_one_event_give_one_line(service):
    leads = {
        "2024-04-26": "Mara Quill sued a former supplier over faulty batteries on Friday",
        "2024-04-27": "Mara Quill has sued her former supplier over its faulty batteries",
    }
    told = [news.article(day, lead) for day, lead in leads.items()]
    tracked = follow(service, told, threshold=1.0)
    for article in told:
        mark(service, tracked, article.url, True)
    assert len(entries(service, tracked)) == 1
