import hmac
import time

from tests.timelines.web.serving import client_of, serving
from timelines.errors import Unavailable
from timelines.web.access import SESSION_COOKIE

TOKEN = "main-secret"


def signed_in(service):
    client = client_of(service, token=TOKEN)
    assert client.post("/login", data={"token": TOKEN}).status_code == 200
    return client


def status_with(service, cookie):
    headers = {"Cookie": f"{SESSION_COOKIE}={cookie}"}
    return client_of(service).get("/api/v1/sources", headers=headers).status_code


def test_a_copy_of_the_cookie_ends_with_its_session_and_no_other_does(any_store_service):
    service = any_store_service
    leaving = signed_in(service)
    copy = leaving.cookies[SESSION_COOKIE]
    leaving.post("/login", data={"token": TOKEN})
    other = leaving.cookies[SESSION_COOKIE]
    assert status_with(service, copy) == 200
    for _ in range(2):
        leaving.post("/logout", headers={"Cookie": f"{SESSION_COOKIE}={copy}"})
    assert (status_with(service, copy), status_with(service, other)) == (401, 200)


def test_a_cookie_of_the_release_works_until_it_is_signed_out(service):
    client, until = client_of(service, token=TOKEN), int(time.time()) + 600
    cookie = f"{until}.{hmac.digest(TOKEN.encode(), f'session {until}'.encode(), 'sha256').hex()}"
    assert status_with(service, cookie) == 200
    client.post("/logout", headers={"Cookie": f"{SESSION_COOKIE}={cookie}"})
    assert status_with(service, cookie) == 401


def test_without_the_store_no_session_is_believed_but_the_browser_signs_out(service, monkeypatch):
    def fail():
        raise Unavailable("The database is down.")

    client = signed_in(service)
    monkeypatch.setattr(service.database, "read", fail)
    monkeypatch.setattr(service.database, "write", fail)
    assert client.get("/api/v1/openapi.json").status_code == 503
    assert "change the token" in client.post("/logout").text
    assert SESSION_COOKIE not in client.cookies


def test_back_shows_no_page_after_signing_out(service, open_page):
    with serving(service, token=TOKEN) as address:
        page = open_page()
        page.goto(f"{address}/sources")
        page.fill("[name=token]", TOKEN)
        with page.expect_navigation():
            page.press("[name=token]", "Enter")
        page.goto(f"{address}/alerts")
        with page.expect_navigation():
            page.get_by_role("button", name="Sign out").click()
        for _ in range(2):
            page.go_back()
            assert page.locator("form[action='/login']").count() == 1
        page.close()
