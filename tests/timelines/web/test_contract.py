"""Requests generated from the OpenAPI description: no server error, and replies as described."""

import socket
import threading

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode, checks

from tests.timelines.web.serving import client_of, entries
from timelines.store.alerts import digests

EXAMPLES = 12
TAKE_NAMES = ("screen", "report", "side-by-side", "timeline")
HOOK = "https://hooks.example/"
CHECKS = [
    checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    """Generated addresses of sources and webhooks must lead nowhere."""

    def refuse(*_, **__):
        raise socket.gaierror(socket.EAI_NONAME, "there is no network in this test")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)


def name_somebody(case):
    if case.method == "GET":
        case.query = {"name": ["Mara Quill"], "q": "quill"}
    elif isinstance(case.body, dict):
        case.body = {"names": ["Mara Quill"]}


def test_generated_requests_get_the_described_replies(story):
    client = client_of(story, host_delay=0)
    client.app.state.broadcast.stop = stopped = threading.Event()
    stopped.set()  # so that each event stream ends after its greeting
    schema = schemathesis.openapi.from_dict(client.get("/api/v1/openapi.json").json())
    real = {"slug": "mara-quill", "entry": entries(client)[0]["id"], "article": 1, "source": 1}
    client.post("/api/v1/starter-sources")
    with story.database.write() as connection:  # the API would look its name up
        digests.save_server(connection, digests.Server("mail.example", 587, "tls", "a@example.org"))
    for kind, new in (("digest", {"recipient": "b@example.org"}), ("webhook", {"url": HOOK})):
        real[kind] = client.post(f"/api/v1/{kind}s", json=new).json()["id"]
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) > 30
    succeeded = set()
    for operation in sorted(operations, key=lambda one: (one.method == "delete", -len(one.path))):
        modes = (GenerationMode.POSITIVE, GenerationMode.NEGATIVE)
        cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in modes])

        @given(cases, st.integers(0, 3))
        @settings(
            max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
        )
        def check(case, stray):
            if stray != 3:
                case.path_parameters |= {k: real[k] for k in real.keys() & case.path_parameters}
            if stray < 2 and case.path.removeprefix("/api/v1/") in TAKE_NAMES:
                name_somebody(case)
            reply = case.call(
                app=client.app, base_url="http://localhost", headers={"Host": "localhost"}
            )
            case.validate_response(reply, checks=CHECKS)
            if reply.status_code < 300:
                succeeded.add(case.operation.label)

        check()
    failed = {operation.label for operation in operations} - succeeded
    assert len(failed) < 0.3 * len(operations), ", ".join(sorted(failed))
