from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from newstext import Entity, Problem
from summarize.adverse.findings import Finding
from summarize.adverse.summary import sum_up
from summarize.timeline import Source
from tests.timelines import news
from tests.timelines.screening.court import (
    ACCUSED,
    ARCHIVE,
    BYSTANDERS,
    CHARGED,
    CONVICTED,
    FIRM,
    article,
    stock,
)
from timelines.corrections import muting
from timelines.errors import NotFound
from timelines.formats.files import as_text
from timelines.reading import research
from timelines.reading.narrowing import View
from timelines.screening import verdicts
from timelines.screening.dismissing import dismiss, restore
from timelines.screening.verdicts import findings_of, screen
from timelines.store.archive import articles


def one(service, name):
    [screened] = screen(service, [name]).subjects
    return screened


def test_each_name_gets_the_verdict_that_its_part_deserves(any_store_service):
    names = [ACCUSED, FIRM, *BYSTANDERS, "Jonas Brandt", "Nobody Atall"]
    screening = screen(stock(any_store_service), names)
    assert [(s.name, s.verdict, s.articles, s.unread) for s in screening.subjects] == [
        (ACCUSED, "adverse", 2, 0),
        (FIRM, "adverse", 1, 0),
        ("Helen Marsh", "nothing-adverse", 2, 0),
        ("Peter Lund", "nothing-adverse", 1, 0),
        ("Alice Thorne", "nothing-adverse", 1, 0),
        ("Jonas Brandt", "review", 1, 1),
        ("Nobody Atall", "no-coverage", 0, 0),
    ]
    assert (screening.basis.articles, screening.basis.outlets) == (4, 2)


def test_findings_are_quoted_and_dated_and_the_latest_comes_first(service):
    accused, firm = screen(stock(service), [ACCUSED, FIRM]).subjects
    assert [(f.risk, f.standing, f.date, f.precision) for f in accused.findings] == [
        ("financial-crime", "convicted", date(2024, 6, 19), "day"),
        ("financial-crime", "charged", date(2024, 3, 5), "day"),
    ]
    assert accused.findings[0].text in CONVICTED.text
    assert accused.findings[0].sources[0].url == CONVICTED.url
    [background] = firm.findings
    assert (background.standing, str(background.period)) == ("settled", "2021")


def test_a_date_that_belongs_to_something_else_is_not_the_findings(service):
    text = "Oren Vasko, who joined the board in 2011, was convicted of fraud."
    [finding] = one(stock(service, [article("2024-01-05", "Verdict", text)]), ACCUSED).findings
    assert (finding.date, finding.precision) == (date(2024, 1, 5), "reported")


def test_the_order_of_arrival_changes_nothing(service, settings, open_new, tmp_path):
    with open_new(settings.model_copy(update={"home": tmp_path / "other"})) as other:
        for piece in reversed(ARCHIVE):
            stock(other, [piece])
        assert one(other, ACCUSED) == one(stock(service), ACCUSED)


@pytest.mark.parametrize(
    "paragraphs",
    [
        ["Oren Vasko opened the shop in May.", "He was convicted of fraud and sent to prison."],
        ["Oren Vasko Jr. was convicted of fraud and sentenced to six years in prison."],
    ],
)
def test_what_may_be_about_somebody_else_is_for_review(service, paragraphs):
    screened = one(stock(service, [article("2024-01-05", "Town news", *paragraphs)]), ACCUSED)
    assert screened.verdict == "review"
    assert all(text in screened.findings[0].text for text in paragraphs)


def test_a_description_keeps_a_namesake_from_being_called_adverse(service):
    gardener = Entity(ACCUSED, profile="A marine biologist who studies coral reefs and seaweed.")
    director = Entity(ACCUSED, profile="Former finance director of a coffee chain.")
    screening = screen(stock(service), [gardener, director])
    assert [subject.verdict for subject in screening.subjects] == ["review", "adverse"]


def test_nobody_is_called_clear_of_what_was_not_read(service):
    stock(service, [replace(CHARGED, title="Helen Marsh opens the new library"), CONVICTED])
    assert one(service, "Helen Marsh").verdict == "nothing-adverse"
    muting.mute(service, "herald.example", None)
    assert (one(service, "Helen Marsh").verdict, one(service, "Helen Marsh").unread) == (
        "review",
        1,
    )
    muting.unmute(service, "herald.example", None)

    with service.database.write() as connection:
        articles.prune(connection, [1, 2], datetime.now(UTC))
    pruned = screen(service, ["Helen Marsh"])
    assert (pruned.subjects[0].verdict, pruned.basis.without_text) == ("review", 2)


def test_articles_that_are_still_queued_leave_a_doubt(service):
    service.submit(ARCHIVE)
    screened = one(service, ACCUSED)
    assert (screened.verdict, screened.why) == (
        "review",
        "4 queued articles could not be read yet.",
    )


def test_a_followed_name_has_findings_by_period_even_from_rejected_articles(service):
    tracked = news.follow(service, ARCHIVE, Entity(ACCUSED), threshold=1.0)
    assert [f.standing for f in findings_of(service, tracked)] == ["convicted", "charged"]
    spring = findings_of(service, tracked, date(2024, 3, 1), date(2024, 3, 31))
    assert [finding.standing for finding in spring] == ["charged"]


def test_a_dismissal_outlasts_reprints_and_following_but_not_a_conviction(any_store_service):
    service = stock(any_store_service, [CHARGED])
    [charge] = one(service, ACCUSED).findings
    dismiss(service, ACCUSED, charge.id, "not-adverse", "Dropped, says counsel.")
    stock(service, [replace(CHARGED, url="https://other.example/copy")])
    tracked = news.follow(service, [], Entity(ACCUSED))
    screened = one(service, tracked)
    assert (screened.verdict, screened.findings) == ("nothing-adverse", [])
    assert [made.note for made in screened.dismissed] == ["Dropped, says counsel."]

    stock(service, [CONVICTED])
    assert [finding.standing for finding in findings_of(service, tracked)] == ["convicted"]
    restore(service, ACCUSED, charge.id)
    assert len(one(service, ACCUSED).findings) == 2
    with pytest.raises(NotFound):
        restore(service, ACCUSED, charge.id)


def test_what_is_not_about_one_bearer_of_a_name_still_counts_for_another(service):
    biologist, director = (
        Entity(ACCUSED, profile=job) for job in ("Biologist", "Finance director")
    )
    [finding] = one(stock(service, [CHARGED]), biologist).findings
    dismiss(service, biologist, finding.id, "not-them")
    assert [len(s.findings) for s in screen(service, [biologist, director]).subjects] == [0, 1]


@pytest.mark.parametrize("names", [[], ["?!"], [f"Name {n}" for n in range(1001)]])
def test_a_list_that_cannot_be_screened_is_refused(service, names):
    with pytest.raises(Problem):
        screen(service, names)


def test_a_page_reads_a_few_articles_a_visit_and_clears_nobody_before_the_end(service, monkeypatch):
    monkeypatch.setattr(verdicts, "READ_FOR_A_PAGE", 1)
    judge = news.follow(service, ARCHIVE, Entity("Helen Marsh"))
    [first], [second] = (verdicts.screen_briefly(service, judge).subjects for _ in range(2))
    assert (first.verdict, "Not read yet: 1 earlier article" in first.why) == ("review", True)
    assert (second.verdict, second.articles) == ("nothing-adverse", 2)


def test_a_summary_opens_with_a_finding_that_is_about_its_subject():
    def finding(text, standing):
        source = Source("https://coast.example/", "coast.example", "Town news", "2024-01-05", text)
        return Finding(text, "corruption", standing, date(2024, 1, 5), "reported", (source,))

    aside = finding("The mayor, who is retiring, once hired the convicted Oren Vasko.", "convicted")
    own = finding("Oren Vasko was charged with bribery.", "charged")
    lines = sum_up(Entity(ACCUSED), [aside, own], [], None)
    assert [line.text for line in lines] == [own.text, aside.text]


@pytest.mark.parametrize("format", ["text", "markdown", "csv", "json", "atom", "timelinejs"])
def test_every_export_states_what_it_rests_on(service, format):
    dossier = research.in_detail(service, news.follow(service, ARCHIVE, Entity(ACCUSED)), View())
    assert "Rests on: 4 articles from 2 outlets" in as_text([dossier], format)
