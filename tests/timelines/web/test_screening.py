import base64
import io

import docx
import pytest

from newstext import Entity
from tests.timelines import news
from tests.timelines.editor_stand_in import stand_in
from tests.timelines.screening.court import ACCUSED, BYSTANDERS, FIRM, stock
from tests.timelines.screening.test_editor import LINE, editor, finding
from tests.timelines.web.serving import client_of, page_of, serving, texts
from timelines.names import tracking
from timelines.screening.listing import find_list

NAMES = [BYSTANDERS[0], "Nobody Atall", ACCUSED]
READER = {"Authorization": "Bearer " + "r" * 20}


@pytest.fixture
def court(story):
    return stock(story)


def words_of(reply):
    assert reply.status_code == 200, reply.text
    return "\n".join(one.text for one in docx.Document(io.BytesIO(reply.content)).paragraphs)


def letterhead():
    document, file = docx.Document(), io.BytesIO()
    document.add_paragraph("Harrow & Finch, private")
    document.save(file)
    return file.getvalue()


def screened(client, names=NAMES):
    reply = client.post("/screen", data={"names": "\n".join(names)})
    return reply.url.path, page_of(reply)


def test_the_api_screens_dismisses_and_restores(court, client):
    def vasko():
        return client.get("/api/v1/screen", params={"name": ACCUSED}).json()["subjects"][0]

    listed = client.post("/api/v1/screen", json={"names": [*NAMES, {"name": FIRM}]}).json()
    verdicts = [one["verdict"] for one in listed["subjects"]]
    assert verdicts[:3] == ["nothing-adverse", "no-coverage", "adverse"]
    ids = [one["id"] for one in vasko()["findings"]]
    for id in ids:
        asked = {"name": ACCUSED, "finding": id, "reason": "not-adverse", "note": "Overturned."}
        assert client.post("/api/v1/dismissals", json=asked).json()["note"] == "Overturned."
    assert vasko()["verdict"] == "nothing-adverse"
    undone = {"name": ACCUSED, "finding": ids[0]}
    assert client.delete("/api/v1/dismissals", params=undone).status_code == 204
    assert client.delete("/api/v1/dismissals", params=undone).status_code == 404
    assert [one["id"] for one in vasko()["findings"]] == ids[:1]


def test_replies_have_only_described_fields(court, client):
    shapes = client.get("/api/v1/openapi.json").json()["components"]["schemas"]
    reply = client.get("/api/v1/screen", params={"name": ACCUSED}).json()
    subject = reply["subjects"][0]
    for shape, sent in {"Screening": reply, "Screened": subject, "Basis": reply["basis"]}.items():
        assert set(sent) == set(shapes[shape]["properties"])
    assert set(subject["findings"][0]) <= set(shapes["Finding"]["properties"])


def test_the_api_writes_a_report_on_a_template(court, client):
    assert "convicted Oren Vasko" in words_of(client.get("/api/v1/report?name=Oren Vasko"))
    asked = {"names": [ACCUSED], "template": base64.b64encode(letterhead()).decode()}
    assert "Harrow & Finch" in words_of(client.post("/api/v1/report", json=asked))
    refused = client.post("/api/v1/report", json=asked | {"template": "aGVsbG8="})
    assert refused.status_code == 422
    assert client.get("/api/v1/report", params={"name": "Ли Вэй"}).status_code == 200


def test_a_typed_list_is_shown_worst_first_and_downloads(court, client):
    address, page = screened(client)
    assert texts(page, "section h2") == [
        "Oren Vasko Adverse",
        "Helen Marsh Nothing adverse",
        "Nobody Atall Not in the archive",
    ]
    assert "Oren Vasko" in client.get(f"{address}/file?format=csv").text
    assert "Nobody Atall" in words_of(client.post(f"{address}/report"))
    refused = client.post(f"{address}/report", files={"template": ("mine.docx", b"text")})
    assert texts(page_of(refused, 422), ".error")
    restarted = client_of(court)
    assert texts(page_of(restarted.get(address)), "section h2") == texts(page, "section h2")


def test_a_file_s_bad_rows_are_named_and_an_empty_list_is_refused(court, client):
    rows = b"name,kind\nOren Vasko,person\nHelen Marsh,teapot\n"
    page = page_of(client.post("/screen", files={"file": ("clients.csv", rows)}))
    assert "Not screened: clients.csv, line 3" in texts(page, ".warning li")[0]
    assert "1,000 names" in texts(page_of(client.post("/screen"), 422), ".error")[0]
    assert client.get("/screen/unknown").status_code == 404


def test_only_the_owner_s_click_asks_the_editor(court, client):
    with stand_in() as server:
        server.model = editor([finding()])
        court.settings.editor, court.settings.editor_model = server.address, "stand-in"
        address, page = screened(client, [ACCUSED])
        client.get(f"{address}/report")
        client.get("/api/v1/screen", params={"name": ACCUSED})
        assert "Ask the editor" in texts(page, "button")
        assert not server.bodies
        client.post(f"{address}/editor", follow_redirects=False)
        kept = find_list(court, address.rpartition("/")[2])
        assert client.app.state.screenings.of(kept).idle.wait(60)
        page = page_of(client.get(address))
    assert texts(page, ".events .text") == [LINE]
    assert "Ask the editor" not in texts(page, "button")


def test_a_reader_sees_findings_but_no_lists(court):
    tracking.track(court, Entity(ACCUSED, kind="person"))
    news.drain(court)
    client = client_of(court, token="o" * 20, read_token="r" * 20)
    page = page_of(client.get("/entities/oren-vasko/findings", headers=READER))
    assert any("convicted" in line for line in texts(page, ".events .text"))
    assert not page.cssselect("main form")
    assert client.get("/screen", headers=READER).status_code == 403


def test_in_a_browser_twice_and_from_a_stale_tab(court, open_page):
    from playwright.sync_api import expect

    with serving(court) as site:
        page, stale = open_page(), open_page()
        page.goto(f"{site}/screen")
        page.get_by_label("Names, one on each line").fill("\n".join(NAMES))
        page.get_by_role("button", name="Screen", exact=True).click()
        expect(page.locator("#oren-vasko h2")).to_contain_text("Adverse")
        stale.goto(page.url)
        for tab in (page, stale):
            tab.get_by_text("Dismiss", exact=True).first.click()
            tab.get_by_label("Your note").first.fill("Born in another year.")
            tab.locator("[name=reason]").first.click()
            expect(tab.get_by_text("Born in another year.")).to_have_count(1)
        for tab in (page, stale):
            tab.get_by_role("button", name="Let it count again").click()
            expect(tab.get_by_text("The finding counts again.")).to_be_visible()
        page.get_by_role("link", name="Make a report").click()
        for _ in range(2):
            with page.expect_download() as download:
                page.get_by_role("button", name="Download the report").click()
            assert download.value.suggested_filename.endswith("oren-vasko.docx")
