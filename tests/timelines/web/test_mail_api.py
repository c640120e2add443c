"""Digests and their mail server, for programs."""

from tests.timelines.web.serving import client_of, page_of, texts

SERVER = {"host": "mail.example", "sender": "desk@example.org", "username": "desk"}


def test_a_digest_is_set_up_and_outlasts_its_server(any_store_service):
    client = client_of(any_store_service, allowed_hosts=["mail.example"])
    wanted = {"recipient": "ann@example.org", "every": "week"}
    assert client.get("/api/v1/mail-server").status_code == 404
    assert client.post("/api/v1/digests", json=wanted).status_code == 422
    saved = client.put("/api/v1/mail-server", json=SERVER | {"password": "hush"})
    assert saved.json() == SERVER | {"port": 587, "security": "starttls"}
    [number] = {client.post("/api/v1/digests", json=wanted).json()["id"] for _ in range(2)}

    for _ in range(2):
        page = page_of(client.post("/alerts/mail/remove"))
    assert texts(page, ".rows .cause") == ["No mail server is set up."]
    assert "No mail server" in client.post(f"/api/v1/digests/{number}/test").text
    assert "Type the password" in client.put("/api/v1/mail-server", json=SERVER).text

    client.put("/api/v1/mail-server", json=SERVER | {"password": "hush"})
    [digest] = client.get("/api/v1/digests").json()["items"]
    assert (digest["recipient"], digest["every"], digest["error"]) == (
        "ann@example.org",
        "week",
        "",
    )
    statuses = [client.delete(f"/api/v1/digests/{number}").status_code for _ in range(2)]
    assert statuses == [204, 404]
