import json

import pytest
from pydantic import ValidationError

from tests.timelines.web.serving import API, MARA, client_of
from timelines.names.tracking import MAX_PROFILE_LENGTH
from timelines.web.api.entities import NewEntity

JSON = {"Content-Type": "application/json"}
GOOD = b'{"text": "Mara Quill said: \\"[a], {b\\" on Monday.",\n "date": "2024-09-02"}'


def post_articles(service, body):
    return client_of(service).post("/api/v1/articles", content=body, headers=JSON)


def test_each_route_has_a_limit_that_fits_it(service):
    client = client_of(service)
    for path, most in {
        "/api/v1/articles": 16_000_000,
        "/api/v1/entities": 3_000_000,
        f"{MARA}/edit": 3_000_000,
        f"{API}/corrections": 256_000,
        "/api/v1/webhooks": 256_000,
        "/alerts": 256_000,
    }.items():
        reply = client.post(path, content=b" " * (most + 1), headers=JSON)
        assert (reply.status_code, f"{most:,} bytes" in reply.text) == (413, True), path
    longest = {"name": "Mara Quill", "lookup": False, "profile": "🌊" * MAX_PROFILE_LENGTH}
    assert client.post("/api/v1/entities", content=json.dumps(longest), headers=JSON).is_success


def test_many_unknown_keys_make_few_errors():
    with pytest.raises(ValidationError) as refusal:
        NewEntity.model_validate({f"k{n}": 0 for n in range(5000)} | {"name": "Mara Quill"})
    assert refusal.value.error_count() < 20
    assert refusal.value.errors()[0]["loc"] == ("k0",)


def test_a_bad_row_fails_alone(service):
    bad = {
        b'{"text": "caf\xe9", "date": "2024-09-02"}': "UTF-8",
        b'{"text": "A.", "date": %s}' % (b"9" * 5000): "too long",
        b'{"text": "A.", "date": "0001-01-01T00:00:00+10:00"}': "0001",
        b'{"text": "A." "date": "2024-09-02"}': "not valid JSON",
        b"[" * 5000 + b"]" * 5000: "nested",
        b"{%s}" % b",".join([b'"k":0'] * 100_001): "100,000",
    }
    receipt = post_articles(service, b"[%s]" % b",".join([GOOD, *bad, GOOD])).json()
    assert receipt["queued"] == 2
    for index, (refused, cause) in enumerate(zip(receipt["refused"], bad.values(), strict=True), 1):
        assert refused["index"] == index
        assert cause in refused["cause"]


def test_a_post_is_one_article_or_a_whole_list(service):
    for body, queued in {GOOD: 1, b"\xef\xbb\xbf [%s]\n" % GOOD: 1, b"[ ]": 0}.items():
        assert post_articles(service, body).json() == {"queued": queued, "refused": []}
    for body in (b"", b"[" + GOOD, b"[%s] x" % GOOD, b"[%s{}]" % (b"{}," * 10_000)):
        assert post_articles(service, body).status_code == 422
