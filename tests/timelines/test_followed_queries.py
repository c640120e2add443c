"""A query is followed as itself, under a title of its own."""

import pytest

import timelines as library
from tests.timelines import news
from tests.timelines.commands import timelines
from tests.timelines.web.serving import client_of, page_of, texts
from timelines.names import explaining
from timelines.searching import query_days

LATER = news.article("2024-08-06", "Mara Quill recalled forty submarine drones on Tuesday")


@pytest.fixture
def mara(service):
    return news.follow(service)


def told(timeline):
    return [(entry.date.isoformat(), entry.text) for entry in timeline.entries]


@pytest.mark.parametrize(
    ("query", "narrowing", "months"),
    [
        ("Quill drone", {}, [2, 8]),
        ("Mara Quill -Tidewater", {}, [2, 3, 4, 8]),
        ('"Mara Quill" senate OR batteries', {}, [3, 4]),
        ("drone OR senate", {}, [2, 3, 8]),
        ("Mara Quill tidewater boardroom dispute", {}, [6]),
        ("Mara Quill", {"together": "Tidewater Robotics"}, [1, 6]),
        ("Mara Quill", {"match": "tidewater -resigned"}, [1]),
        ("Mara Quill", {"outlet": "herald.example"}, [1, 2, 3, 4, 6]),
    ],
)
def test_it_keeps_all_conditions_and_touches_no_other_name(service, mara, query, narrowing, months):
    tracked, exact = library.follow_query(service, query, **narrowing)
    news.read(service, [LATER])
    timeline = library.timeline(service, tracked)
    assert exact and [entry.date.month for entry in timeline.entries] == months
    assert [day for day, _ in told(timeline)] == [
        day for day, _ in told(library.query_timeline(service, query, **narrowing))
    ]
    assert library.find(service, "Mara Quill") == library.find(service, "quill") == mara
    assert library.find(service, tracked.name) == tracked
    assert library.follow_query(service, query.replace("Quill", "quill"), **narrowing)[0] == tracked
    assert len(library.followed(service)) == 2


def test_a_type_is_followed_too(service, mara):
    kind = news.entries(service, mara)[3].type
    tracked, _ = library.follow_query(service, "Mara Quill", type=kind)
    news.read(service, [])
    assert {entry.type for entry in news.entries(service, tracked)} == {kind}


def test_a_bare_name_is_not_doubled_and_stays_free(service, mara):
    following = library.follow_query(service, "mara quill")
    assert following == (mara, False) and "already" in following.notice
    assert library.follow_query(service, "Tidewater Robotics")[0].name.endswith("(search)")
    assert library.follow(service, "Tidewater Robotics").slug == "tidewater-robotics"


def test_a_query_is_followed_before_any_article_has_it(service):
    home = service.settings.home
    assert (
        "You follow Quill drones"
        in timelines(home, "show", "--query", "Quill drones", "--follow").err
    )
    news.read(service, news.story())
    assert news.days(service, library.find(service, "Quill drones")) == [news.DAYS[1]]


def test_the_page_follows_what_it_shows_and_a_new_title_changes_nothing(service, mara):
    client = client_of(service)
    shown = page_of(client.get("/query", params={"q": "quill -drone", "match": "tidewater"}))
    [form] = shown.xpath("//form[@action='/query/follow']")
    page, again = (client.post("/query/follow", data=dict(form.fields)).url.path for _ in "ab")
    assert page == again
    renamed = client.patch(f"/api/v1{page}", json={"name": "The yard"}).json()
    assert (renamed["name"], renamed["query"]) == ("The yard", "quill -drone")
    news.read(service, [])
    assert texts(page_of(client.get(page)), ".timeline .text") == texts(shown, ".timeline .text")
    why = explaining.explain_url(service, library.find(service, "The yard"), news.story()[2].url)
    assert "does not meet the query" in why.summary
    for tab in ("edit", "articles", "connections"):
        assert texts(page_of(client.get(f"{page}/{tab}")), "h1") == ["The yard"]


def test_a_query_is_written_once_until_its_articles_change(service, mara, monkeypatch):
    first = library.query_timeline(service, "quill")
    with monkeypatch.context() as patched:
        patched.setattr(service.writer, "write_day", None)
        patched.setattr(query_days, "read_query_reports", None)
        again = library.query_timeline(service, "quill")
        assert (again.entries, again.evidence) == (first.entries, first.evidence)
    [file] = (service.settings.home / query_days.FOLDER).iterdir()
    file.write_bytes(file.read_bytes()[:40])
    assert library.query_timeline(service, "quill").entries == first.entries
    news.read(service, [LATER])
    monkeypatch.setattr(query_days, "KEPT_QUERIES", 1)
    assert len(library.query_timeline(service, "quill").entries) == len(first.entries) + 1
    assert len(list(file.parent.iterdir())) == 1
