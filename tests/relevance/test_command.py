import json

import pytest
from typer.testing import CliRunner

from newstext import Problem
from relevance import Model
from tests.relevance.stories import (
    PROFILE,
    QUILL,
    aside,
    document,
    labelled,
    report,
    row,
    write_lines,
)
from timelines.cli.relevance import app
from timelines.corrections.adding import mark_article
from timelines.names.tracking import track
from timelines.runtime.workers import drain
from timelines.service import Service
from timelines.settings import Settings
from timelines.store.archive import articles


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TIMELINES_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def lines_of(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_score_prints_a_line_for_each_row_in_order(tmp_path, home):
    rows = [row(report(), url="a"), row({}, url="b"), "not JSON", row(aside(), url="d")]
    result = run("score", write_lines(tmp_path / "rows.jsonl", rows))
    lines = lines_of(result)
    assert [(line["url"], line["accepted"]) for line in lines] == [
        ("a", True),
        ("b", False),
        (None, False),
        ("d", False),
    ]
    assert list(lines[0]) == ["entity", "url", "score", "accepted"]
    assert (lines[1]["score"], lines[1]["error"]) == (None, "'text' is missing")
    assert "line 2: 'text' is missing" in result.stderr
    assert not home.exists()


def test_score_fails_when_nothing_can_be_scored(tmp_path):
    with pytest.raises(Problem, match="no row that can be scored"):
        run("score", write_lines(tmp_path / "rows.csv", ["entity,text", "Ada Quill,Hello"]))


def test_score_reads_the_lead_and_nothing_else_of_a_profile(tmp_path):
    rows = write_lines(tmp_path / "rows.jsonl", [row(report())])

    def score_with(**page):
        profiles = write_lines(tmp_path / "profiles.jsonl", [{"entity": "Ada Quill", **page}])
        return lines_of(run("score", rows, "--profiles", profiles))[0]["score"]

    bare = lines_of(run("score", rows))[0]["score"]
    assert score_with(lead=PROFILE) == score_with(lead=PROFILE, text=report()["text"]) > bare


def test_a_trained_model_is_served_by_its_setting(tmp_path, home):
    rows = write_lines(tmp_path / "rows.jsonl", labelled(reports_are_relevant=False))
    result = run("train", rows, "--output", tmp_path / "model.txt")
    assert not home.exists()
    home.mkdir()
    (home / "timelines.toml").write_text(result.stdout.splitlines()[-1])
    accepted = [line["accepted"] for line in lines_of(run("score", rows))]
    assert accepted == [bool(one["label"]) for one in labelled(reports_are_relevant=False)]


def test_a_correction_in_the_data_folder_feeds_training(tmp_path, home, parser_model, model):
    with pytest.raises(Problem, match="Nothing to learn from"):
        run("train")
    wanted, unwanted = document(aside(), "https://gazette.example/regatta"), document(report())
    with Service(Settings(home=home, parser_model=parser_model, partitions=1)) as service:
        tracked = track(service, QUILL)
        service.submit([wanted.article, unwanted.article])
        drain(service)
        with service.database.read() as connection:
            article = articles.id_of(connection, unwanted.article.url)
        mark_article(service, tracked, article, relevant=False)

    result = run("train", "--output", tmp_path / "adjusted.txt")
    assert "0 rows, 1 correction" in result.stderr
    pairs = [(wanted, QUILL), (unwanted, QUILL)]
    before, after = model.score(pairs), Model.load(tmp_path / "adjusted.txt").score(pairs)
    assert after[0] == pytest.approx(before[0], abs=0.02)
    assert after[1] < before[1] - 0.05

    rows = write_lines(tmp_path / "rows.jsonl", labelled())
    assert "36 rows, 1 correction" in run("train", rows, "--output", tmp_path / "new.txt").stderr


def test_evaluate_prints_measures_and_draws_importance(tmp_path):
    rows, plot = write_lines(tmp_path / "rows.jsonl", labelled()), tmp_path / "importance.png"
    table = run("evaluate", rows, "--splits", 1, "--plot", plot).stdout
    assert ["AUC", "1.000", "1.000"] in [line.split() for line in table.splitlines()]
    assert plot.read_bytes().startswith(b"\x89PNG")


def test_evaluate_tests_a_given_model(tmp_path, model):
    model.save(tmp_path / "model.txt")
    rows = write_lines(tmp_path / "rows.jsonl", labelled(reports_are_relevant=False))
    result = run("evaluate", rows, "--model", tmp_path / "model.txt", "--format", "json")
    assert json.loads(result.stdout)["all"]["AUC"] == 0
