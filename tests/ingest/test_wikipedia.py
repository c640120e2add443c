import json

import pytest

from ingest.wikipedia.aliases import choose_aliases
from ingest.wikipedia.profiles import Ambiguous, Choice, Unreachable, Wikipedia
from ingest.wikipedia.wikitext import bold_names
from newstext import Problem
from tests.ingest.wikipedia_stand_in import WikipediaStandIn

AGENT = "test-bot/1 (zoë@example.org)"
LAGGING = (200, {"Retry-After": 7}, {"error": {"code": "maxlag", "info": "lagged"}})


@pytest.fixture
def server():
    with WikipediaStandIn() as stand_in:
        yield stand_in


@pytest.fixture
def pauses():
    return []


@pytest.fixture
def wiki(server, pauses):
    with Wikipedia(AGENT, server.api_url, server.wikidata_url, sleep=pauses.append) as client:
        yield client


@pytest.fixture
def patient(server, pauses):
    urls = server.api_url, server.wikidata_url
    with Wikipedia(AGENT, *urls, patient=True, sleep=pauses.append) as client:
        yield client


def waits(pauses):
    return [pause for pause in pauses if pause >= 1]


def test_a_person_gets_a_profile_and_only_trustworthy_aliases(wiki, server):
    match = wiki.look_up("Mara Quill")
    assert (match.title, match.description) == ("Mara Quill", "Mayor of Port Ansel")
    assert match.url == server.api_url.replace("/w/api.php", "/wiki/Mara_Quill")
    assert match.has_namesakes
    assert match.entity.kind == "person"
    # The last of them comes in the fifth batch of redirects.
    assert match.entity.aliases == ("Mara Josephine Quill", "Josie Quill", "Mara J. Quill")
    assert match.entity.related == ("Port Ansel", "Tidewater")
    assert match.entity.profile == server.pages["Mara Quill"].lead
    assert all(headers["User-Agent"].startswith("test-bot/1") for _, headers in server.requests)
    assert not any("maxlag" in asked for asked, _ in server.requests)


def test_a_company_keeps_its_former_name_and_acronym(wiki):
    match = wiki.look_up("Tidewater Robotics")
    assert (match.entity.kind, match.has_namesakes) == ("organization", False)
    assert set(match.entity.aliases) == {
        *("Tidewater Robotics, Inc.", "Tidewater Robotics Corp.", "Tidewater Subsea"),
        *("TRI", "Pike Marine"),
    }


@pytest.mark.parametrize(
    ("typed", "title"),
    [("Mara J. Quill", "Mara Quill"), ("mara  QUILL", "Mara Quill"), ("Zoe Marsh", "Zoë Marsh")],
)
def test_another_spelling_of_the_same_name_matches(wiki, typed, title):
    match = wiki.look_up(typed)
    assert (match.title, match.entity.name) == (title, " ".join(typed.split()))
    assert title in match.entity.aliases


@pytest.mark.parametrize("name", ["Owen Pike", "Theo Quill", "Mara Quill Jr.", "Mara Quills"])
def test_a_relative_or_a_near_name_never_inherits_the_page(wiki, name):
    answer = wiki.look_up(name)
    assert answer.only_similar
    assert [choice.title for choice in answer.choices] == ["Mara Quill"]


@pytest.mark.parametrize("name", ["Ida Brandt", "Nobody|Mara Quill", 'intitle:"Kelp" -x', "???"])
def test_a_name_without_a_page_has_no_match(wiki, server, name):
    assert wiki.look_up(name) is None
    for asked, _ in server.requests:
        assert "|" not in asked.get("titles", "")
        assert not set(asked.get("srsearch", "")) & set(':"-')


def test_a_disambiguation_page_lists_its_choices(wiki):
    assert wiki.look_up("Sam Reed") == Ambiguous(
        (
            Choice("Sam Reed (rower)", "(born 1990), rower"),
            Choice("Sam Reed (judge)", "judge in Port Ansel"),
        ),
        "'Sam Reed' has several meanings on Wikipedia",
    )


@pytest.mark.parametrize(
    "page", ["Sam Reed (rower)", "https://w.example/wiki/Sam_Reed_%28rower%29"]
)
def test_the_user_can_name_the_page(wiki, page):
    match = wiki.look_up("Sam Reed", page)
    assert (match.title, match.entity.aliases) == ("Sam Reed (rower)", ("Samuel Reed",))


def test_a_named_page_must_exist(wiki):
    with pytest.raises(Problem, match="no page 'Sam Reed \\(poet\\)'"):
        wiki.look_up("Sam Reed", "Sam Reed (poet)")


def test_a_page_of_another_kind_is_not_taken(wiki):
    assert wiki.look_up("Kelp").entity.kind == "topic"
    answer = wiki.look_up("Kelp", kind="organization")
    assert [choice.title for choice in answer.choices] == ["Kelp (company)", "Kelp"]
    assert wiki.look_up("Kelp", "Kelp (company)").entity.kind == "organization"


def test_without_wikidata_the_page_still_serves(wiki, server):
    server.script = [None] * 5 + [(500, {}, b"")]
    match = wiki.look_up("Mara Quill")
    assert "Wikidata answered 500" in match.warning
    assert match.entity.kind == "person"
    assert match.entity.aliases == ("Mara Josephine Quill", "Mara J. Quill")


def test_a_background_job_waits_out_lag_and_throttling(patient, server, pauses):
    server.script = [LAGGING, (429, {"Retry-After": 120}, b""), (503, {}, b"")]
    assert patient.look_up("Zoë Marsh").title == "Zoë Marsh"
    assert waits(pauses) == [7, 120, 20]
    assert all(asked["maxlag"] == "5" for asked, _ in server.requests)


def test_retries_are_bounded(patient, server):
    server.script = [LAGGING] * 9
    with pytest.raises(Unreachable, match="busy"):
        patient.look_up("Zoë Marsh")
    assert len(server.requests) == 5


def test_a_user_is_not_kept_waiting(wiki, server, pauses):
    server.script = [(429, {"Retry-After": 60}, b"")]
    with pytest.raises(Unreachable, match="busy"):
        wiki.look_up("Zoë Marsh")
    assert (len(server.requests), waits(pauses)) == (1, [])


def test_a_pause_of_the_usual_length_is_waited_out(wiki, server, pauses):
    server.script = [(429, {"Retry-After": 39}, b"")]
    assert wiki.look_up("Zoë Marsh").title == "Zoë Marsh"
    assert waits(pauses) == [39]


def test_without_a_contact_both_sites_share_ten_requests_a_minute(server, pauses):
    server.strict = "throttle"
    urls = server.api_url, server.wikidata_url
    with Wikipedia("test-bot/1", *urls, identified=False, sleep=pauses.append) as wiki:
        assert all(not wiki.look_up("Zoë Marsh").warning for _ in range(5))
        with pytest.raises(Unreachable, match="contact") as raised:
            wiki.look_up("Zoë Marsh")
    assert len(server.requests) == 10
    assert 45 < raised.value.wait <= 61


def test_a_proxy_carries_the_look_up(server):
    urls = "http://wiki.invalid/w/api.php", "http://items.invalid/w/api.php"
    with Wikipedia(AGENT, *urls, proxy=server.api_url.removesuffix("/w/api.php")) as wiki:
        assert wiki.look_up("Zoë Marsh").description == "Cellist"
    assert [headers["Host"] for _, headers in server.requests] == ["wiki.invalid", "items.invalid"]


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((403, {}, b"no"), "answered 403 Forbidden"),
        ((200, {}, b"<html>Sign in to the network"), "did not answer in JSON"),
        ((200, {}, {"query": {"pages": [7]}}), "not in the shape"),
        ((200, {}, {"error": {"code": "badvalue", "info": "Bad\x1b value"}}), "request: Bad value"),
        ((200, {"Content-Length": 99}, b"{"), "could not be reached"),
    ],
)
def test_a_bad_answer_names_its_cause(wiki, server, reply, message):
    server.script = [reply]
    with pytest.raises(Problem, match=message):
        wiki.look_up("Zoë Marsh")


def test_no_server_is_not_retried(pauses):
    with WikipediaStandIn() as gone:
        client = Wikipedia(AGENT, gone.api_url, gone.wikidata_url, sleep=pauses.append)
    with client, pytest.raises(Unreachable, match=r"could not be reached at 127\.0\.0\.1"):
        client.look_up("Zoë Marsh")
    assert pauses == []


@pytest.mark.parametrize(
    ("prose", "names"),
    [
        ("'''Edwin Paul \"Ned\" Rook Jr.''' was a poet.", ["Edwin Paul Rook Jr.", "Ned Rook"]),
        ("'''Edwin''' \"'''Ned'''\" '''Rook''' is a poet.", ["Edwin Rook", "Ned Rook"]),
        (
            "'''Ada Moss''', known as '''Velvet Fox''', is with '''Al'''.",
            ["Ada Moss", "Velvet Fox"],
        ),
        ("'''''Love is Loud''''' is a film.", ["Love is Loud"]),
    ],
)
def test_bold_names_of_the_first_sentence(prose, names):
    assert bold_names(prose) == names


def test_an_acronym_needs_the_pages_support():
    aliases = choose_aliases(
        "organization",
        "Bureau of Tides and Harbours",
        bold=[],
        wikidata=["BTH", "Bureau", "TIDE", "Приливы"],
        redirects=["B.T.H.", "Harbours", "The Bureau of Tides and Harbours"],
        lead="",
    )
    assert aliases == ["Bureau of Tides and Harbours", "BTH", "The Bureau of Tides and Harbours"]


@pytest.fixture
def recorded(shared_data):
    def reply(name):
        answer = json.loads((shared_data / "relevance/mediawiki" / f"{name}.json").read_bytes())
        return 200, {}, answer

    return reply


LAST_BATCH = (200, {}, {"batchcomplete": True})


@pytest.mark.parametrize("recording", ["query-extract", "query-redirect"])
def test_recorded_page_and_item(patient, server, recorded, pauses, recording):
    server.script = [recorded("error-maxlag"), recorded(recording), LAST_BATCH]
    server.script.append(recorded("wbgetentities"))
    match = patient.look_up("Douglas Adams")
    assert (match.entity.kind, match.description) == ("person", "English writer and humorist")
    assert {"Douglas Noël Adams", "Douglas Noel Adams"} == set(match.entity.aliases)
    assert waits(pauses) == [5]
    assert "rncontinue" in server.requests[2][0]


def test_recorded_deleted_item(wiki, server, recorded):
    server.script = [recorded("query-extract"), LAST_BATCH, recorded("wbgetentities-missing")]
    match = wiki.look_up("Douglas Adams")
    assert (match.title, match.warning) == ("Douglas Adams", "")


def test_recorded_disambiguation_and_missing_page(wiki, server, recorded):
    server.script = [recorded("query-disambiguation"), LAST_BATCH]
    assert isinstance(wiki.look_up("Douglas Adams", "Douglas Adams (disambiguation)"), Ambiguous)
    missing = recorded("query-missing")
    pages = missing[2]["query"]["pages"]
    missing[2]["query"]["pages"] = list(pages.values())  # recorded in format version 1
    server.script = [missing]
    assert wiki.look_up("Unheard Of") is None
