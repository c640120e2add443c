import re
import shlex
from pathlib import Path

import pytest

from tests.surface import commands
from tests.timelines.commands import timelines
from timelines.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def test_getting_started_works_as_written(tmp_path, monkeypatch, capsys):
    page = ROOT / "docs" / "getting-started.md"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TIMELINES_WORKERS", "1")
    Path("clippings.csv").write_text(blocks(page, "csv")[0])
    lines = "".join(blocks(page, "console")).splitlines()
    for line in lines:
        if line.startswith("$ "):
            outcome = timelines(tmp_path / "home", *shlex.split(line)[2:])
            assert outcome.status == 0, (line, outcome.err)
        else:
            assert line in outcome.out
    exec(blocks(page, "python")[0], {})
    assert capsys.readouterr().out.count("Mara Quill") == 3


def test_the_library_works_as_written(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("clippings.csv").write_text(blocks(ROOT / "docs" / "getting-started.md", "csv")[0])
    exec(blocks(ROOT / "docs" / "python.md", "python")[0], {})
    printed = capsys.readouterr().out
    assert "2024-01-09" in printed
    assert printed.strip() == timelines("my-news", "show", "Mara Quill").out.strip()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_commands_and_flags_exist(page):
    text, known = page.read_text("utf-8"), dict(commands())
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", text):
        assert (page.parent / target).exists(), target
    for line in re.findall(
        r"(?:^|`|\$ )(timelines [a-z][^`\n#|]*)",
        "".join(blocks(page, "sh")) + "\n" + " ".join(re.findall(r"`timelines [^`]*`", text)),
        re.M,
    ):
        words = line.split()
        command = known.get(" ".join(words[:3])) or known[" ".join(words[:2])]
        flags = {flag for one in command.params for flag in [*one.opts, *one.secondary_opts]}
        assert set(re.findall(r"(?<= )--[a-z-]+", line)) <= flags | {"--help"}, line


def test_every_setting_is_documented():
    rows = (ROOT / "docs" / "configuration.md").read_text("utf-8")
    assert set(re.findall(r"^\| `(\w+)` \|", rows, re.M)) == set(Settings.model_fields)
