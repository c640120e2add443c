"""A name with few articles: where no line can be written, its articles are shown."""

from dataclasses import replace

from tests.timelines import news
from tests.timelines.commands import timelines
from tests.timelines.web.serving import client_of

GUEST = replace(
    news.article("2024-05-07", "Who sat next to Mara Quill at the dinner?"),
    text="Who sat next to Mara Quill at the dinner?",
    title="A night at the <harbour> ball",
)
RESIGNED = news.article("2024-06-03", "Mara Quill resigned from Tidewater Robotics on Monday")


def test_the_command_lists_the_articles_of_a_period_that_has_no_line(service):
    news.follow(service, [GUEST, RESIGNED])
    may = timelines(service.settings.home, "show", "Mara Quill", "--until", "2024-05")
    assert "1 article of this period names Mara Quill, but there is no line" in may.err
    assert f"2024-05-07  {GUEST.title}  {GUEST.url}" in may.err
    april = timelines(service.settings.home, "show", "Mara Quill", "--until", "2024-04")
    assert "No stored article of that period names Mara Quill." in april.err


def test_a_short_timeline_lists_only_the_articles_that_it_does_not_cite(service):
    news.follow(service, [GUEST, RESIGNED])
    with client_of(service) as client:
        page = client.get("/entities/mara-quill").text
    listed = page.partition('id="untold"')[2].partition("</ul>")[0]
    assert "A night at the &lt;harbour&gt; ball" in listed
    assert RESIGNED.url in page
    assert RESIGNED.url not in listed


def test_a_timeline_that_was_asked_to_be_short_lists_no_articles(service):
    news.follow(service, [GUEST, RESIGNED])
    assert (
        GUEST.url not in timelines(service.settings.home, "show", "Mara Quill", "--length", 1).err
    )
