import gzip
import json
import os
import re
import socket
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
from docx import Document

from tests.commands import commands
from tests.ingest.wikipedia_stand_in import HUMAN, Page, WikipediaStandIn
from tests.manual.pages import PAGES, ROOT, anchors, blocks, prose, read
from tests.manual.terminal import Terminal, shows
from tests.timelines.commands import timelines
from tests.timelines.conftest import kafka_options  # noqa: F401
from tests.timelines.editor_stand_in import knowing, stand_in
from tests.timelines.mail_server import mail_server
from timelines.settings import Settings

KAFKA = "## With Kafka"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture
def reader(tmp_path, monkeypatch, parser_model):
    """A reader's empty folder, with a stand-in for Wikipedia and no way beyond loopback."""
    resolve = socket.getaddrinfo

    def only_loopback(host, *more, **options):
        if host not in ("127.0.0.1", "localhost"):
            raise socket.gaierror(f"{host} is beyond loopback")
        return resolve(host, *more, **options)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    monkeypatch.setattr("ingest.wikipedia.mediawiki._GAP", 0)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    with WikipediaStandIn() as wiki:
        wiki.pages["Angela Merkel"] = Page("'''Angela Merkel'''", claims=HUMAN)
        settings = {
            "home": tmp_path / "own",
            "port": free_port(),
            "partitions": 2,
            "parser_model": parser_model,
            "wikipedia_url": wiki.api_url,
            "wikidata_url": wiki.wikidata_url,
        }
        for name, value in settings.items():
            monkeypatch.setenv(f"TIMELINES_{name.upper()}", str(value))
        yield


def follow(text, /, **steps):
    """Returns all that was printed."""
    text = text.replace("8000", os.environ["TIMELINES_PORT"]).replace("9000", str(free_port()))
    with Terminal(**steps) as terminal:
        terminal.follow(blocks(text))
    return terminal.printed


def test_the_readme(reader):
    printed = follow(read("README.md"))
    assert "Nora Halvane" in printed and "Tracking Angela Merkel (person)" in printed


def test_getting_started_and_unstuck(reader):
    practice, heading, rest = read("getting-started.md").partition("## Follow real news")
    follow(practice + read("troubleshooting.md") + heading + rest)


def test_checking_a_company_and_following_its_article(reader):
    _diagram, heading, example = read("how-it-works.md").partition("## From one article")
    follow(read("research.md") + heading + example)
    assert "Prosecutors charged" in Document("check.docx").element.body.xml
    quoted = " ".join(re.findall("^> (.*)", example, re.M))
    assert json.dumps(quoted)[:-1] in Path("skerrow.jsonl").read_text()


def test_bringing_an_archive_also_in_python(reader):
    printed = follow(read("importing.md") + read("python.md"))
    assert timelines("my-news", "show", "Mara Quill").out in printed.rpartition("](https")[2]
    assert "resigned" in Document("mara.docx").element.body.xml


def test_using_a_language_model(reader):
    def save(settings):
        Path("own").mkdir()
        Path("own/timelines.toml").write_text(settings)

    with stand_in() as server:
        server.model = knowing
        follow(read("editor.md").replace("http://127.0.0.1:11434/v1", server.address), toml=save)


def test_connecting_an_assistant(reader):
    follow(read("assistant.md"))


def test_running_it_for_a_team(reader):
    follow(read("production.md").partition("## On one machine")[0])


def test_upgrading_from_the_first_release(reader):
    stored = ROOT / "tests/timelines/releases/11bf4f7/timelines.db.gz"
    Path("own").mkdir()
    Path("own/timelines.db").write_bytes(gzip.decompress(stored.read_bytes()))
    follow(read("upgrading.md"))
    assert timelines("own", "status", "--format", "json").json()["upgrade"] is None
    assert "Quill faced the Senate." in timelines("own", "show", "Mara Quill").out


def test_the_morning_mail_arrives(reader, monkeypatch, request):
    page, opened = read("alerts.md"), ExitStack()
    request.addfinalizer(opened.close)
    mailbox = opened.enter_context(mail_server())
    port = mailbox.server.port
    forms = {
        "mail": {"host": "127.0.0.1", "port": port, "security": "none", "sender": "a@b.example"},
        "digests": {"recipient": "ann@news.example", "tag": "ports", "every": "day", "hour": 6},
        "digests/1/test": {},
    }

    def use_the_alerts_page(shown):
        alerts, seen = f"http://127.0.0.1:{os.environ['TIMELINES_PORT']}/alerts", ""
        for form, fields in forms.items():
            seen += httpx.get(alerts).text
            assert httpx.post(f"{alerts}/{form}", data=fields).is_redirect
        for label in re.findall(r'"([A-Z][^"]*)"', page[page.index("1. Open") :].split("```")[0]):
            assert label in seen
        [mail] = mailbox.received
        text = mail.get_body(["plain"]).get_content().replace("\r\n", "\n")
        assert shows(shown, f"Subject: {mail['Subject']}\n\n{text}")

    follow(page, text=use_the_alerts_page)
    assert "Nora Halvane resigned" in mailbox.received[0].get_body(["plain"]).get_content()


def test_subscribing_over_http(reader):
    follow(read("subscribing.md").partition(KAFKA)[0])


def test_subscribing_on_kafka(kafka_options, reader, monkeypatch):  # noqa: F811
    monkeypatch.setenv("TIMELINES_KAFKA_PREFIX", kafka_options["kafka_prefix"])
    page = read("subscribing.md").partition(KAFKA)[2]
    page = page.replace("localhost:9092", kafka_options["kafka_servers"])
    follow(page.replace('"timelines.', f'"{kafka_options["kafka_prefix"]}'))


@pytest.mark.parametrize(
    ("page", "complaint"),
    [
        ("```toml\nport = 1\n```", "nothing runs"),
        ("```\ntimelines list\n```", "nothing runs"),
        ("Save this as `a.csv`:\n\n```csv\nname\n```", "nothing uses"),
        ("```sh\ntrue\ntimelines list --wrong\n```", "--wrong"),
        ("```console\n$ echo one; echo two\none\n```", "The page shows"),
    ],
)
def test_a_block_that_is_not_run_or_not_true_fails(reader, page, complaint):
    with pytest.raises(AssertionError, match=complaint):
        follow(page)


@pytest.mark.parametrize("page", [*PAGES.values(), ROOT / "CHANGELOG.md"], ids=lambda one: one.name)
def test_links_lead_to_a_page_and_a_heading(page):
    text = prose(page.read_text("utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target.read_text("utf-8")), f"{path}#{anchor}"


def test_the_readme_leads_to_every_page():
    assert set(re.findall(r"\(docs/([\w-]+\.md)", read("README.md"))) == set(PAGES) - {"README.md"}


@pytest.mark.parametrize("name", PAGES)
def test_commands_and_flags_exist(name):
    known = dict(commands())
    for line in re.findall(r"(?:^|`|\$ )(timelines [a-z][^`\n#|]*)", _as_code(read(name)), re.M):
        words = line.split()
        command = known.get(" ".join(words[:3])) or known[" ".join(words[:2])]
        flags = {flag for one in command.params for flag in [*one.opts, *one.secondary_opts]}
        assert set(re.findall(r"(?<= )--[a-z-]+", line)) <= flags | {"--help"}, line


def _as_code(text):
    shell = [block.text for block in blocks(text) if block.language == "sh"]
    return "\n".join([*shell, *re.findall(r"`timelines [^`]*`", text)])


def test_every_setting_is_documented():
    rows = read("configuration.md")
    assert set(re.findall(r"^\| `(\w+)` \|", rows, re.M)) == set(Settings.model_fields)
