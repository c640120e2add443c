"""A program that follows a released manual keeps working."""

import shlex
from pathlib import Path

import pytest

from summarize.judge.encoder import locate_encoder
from tests.commands import commands
from tests.test_docs import follow, reader  # noqa: F401

MANUALS = sorted((Path(__file__).parent / "manual" / "released").glob("*.md"))


def parse(lines):
    known = dict(commands())
    for words in map(shlex.split, lines.splitlines()):
        path = words[:3] if " ".join(words[:3]) in known else words[:2]
        known[" ".join(path)].make_context(path[-1], words[len(path) :])


@pytest.mark.parametrize("manual", MANUALS, ids=lambda path: path.stem)
def test_its_examples_still_run(reader, monkeypatch, manual):  # noqa: F811
    monkeypatch.setenv("ENCODER_FOLDER", str(locate_encoder()))
    follow(manual.read_text("utf-8"), parsed=parse)
