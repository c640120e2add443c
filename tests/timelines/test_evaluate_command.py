import json

import pytest
from typer.testing import CliRunner

from tests.summarize.corpora import write_topic, write_word_lists
from timelines.cli import app


@pytest.fixture
def run(tmp_path, parser_model):
    write_word_lists(tmp_path / "rouge")
    for name in ("Ada_Quill", "wren"):
        write_topic(tmp_path / "town" / name)

    def run(folder, *options):
        home = tmp_path / "home"
        command = ["--home", str(home), "evaluate", str(tmp_path / folder), *options]
        result = CliRunner().invoke(app, command, catch_exceptions=False)
        assert not home.exists()
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


def test_a_set_is_scored_topic_by_topic_and_against_another_method(run):
    report = json.loads(
        run("town", "--method", "paper", "--against", "default", "--format", "json")
    )
    assert report["references"] == 2
    assert list(report["topics"]) == ["Ada_Quill", "wren"]
    assert report["topics"]["wren"]["scores"]["dates"]["f1"] == 1
    assert 0 < report["scores"]["align_1"]["f1"] < 1
    assert report["against"]["method"] == "default"
    assert 0.4 < report["against"]["p"]["align_1"] <= 1


def test_one_topic_is_printed_as_a_table(run):
    heading, topic, total = run("town/wren", "--method", "paper").splitlines()
    assert heading.split()[:4] == ["topic", "references", "AR1", "AR2"]
    assert topic.split()[0] == "wren"
    assert topic.split()[1:] == total.split()[2:]


def test_a_token_limit_leaves_out_what_is_too_long(run):
    report = json.loads(
        run("town/wren", "--method", "paper", "--limit", "tokens", "--format", "json")
    )
    assert report["scores"]["align_1"]["f1"] == 0
