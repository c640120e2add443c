import pytest
from typer.testing import CliRunner

from newstext import Document, Entity
from relevance import Model
from tests.ingest.newsroom import Newsroom
from tests.ingest.wikipedia_stand_in import WikipediaStandIn
from tests.timelines.cited_world import NAME, World
from timelines.cli import app
from timelines.runtime.workers import drain
from timelines.service import Service
from timelines.settings import load_settings
from timelines.store.archive import articles
from timelines.store.names import entities, matches


@pytest.fixture
def world(tmp_path):
    with WikipediaStandIn({}) as wiki, Newsroom() as newsroom:
        yield World(wiki, newsroom, tmp_path / "dataset", host="127.0.0.1")


@pytest.fixture
def home(world, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home/timelines.toml").write_text(
        f'wikipedia_url = "{world.wiki.api_url}"\nwikidata_url = "{world.wiki.wikidata_url}"\n'
        f'google_news_url = "{world.newsroom.url("/google", "127.0.0.1")}"\n'
        'allowed_hosts = ["127.0.0.1"]\nhost_delay = 0\n'
    )
    return tmp_path / "home"


def invoke(home, *arguments):
    return CliRunner().invoke(app, ["--home", str(home), *map(str, arguments)])


def run(home, *arguments):
    result = invoke(home, *arguments)
    assert result.exit_code == 0, (result.output, result.exception)
    return result.stdout


def test_a_run_without_rows_shows_the_terms_and_says_why(world, home, tmp_path):
    world.cite(world.story(0, "Sam Reed"), "Sam Reed (rower)")
    (tmp_path / "names.txt").write_text("Sam Reed (rower)\nSam Reed\nReed, Sam\n")
    options = "--from", tmp_path / "names.txt", "--output", world.output, "--google-news"
    result = invoke(home, "relevance", "dataset", *options)
    assert "No name had both cited and uncited" in str(result.exception)
    assert "0 rows, from 1 of 1 cited articles" in result.stdout
    assert "non-commercial" in result.stderr
    assert "names.txt, line 3" in result.stderr
    assert "Give the title that you mean: Sam Reed (rower)" in result.stderr


def test_from_dataset_to_training_to_serving_the_new_model(world, home, tmp_path):
    """Here Wikipedia cites passing mentions, so the new model must reverse the shipped one."""
    model = tmp_path / "model.txt"
    names = [NAME, "Sam Reed", "Ida Brandt", "Owen Pike"]
    for name in names:
        for day in range(-800, 0, 50):
            world.cite(world.story(day, name, central=False), name)
            world.own.append(world.story(day + 25, name))

    def accepted(service, article):
        with service.database.read() as connection:
            (tracked,) = entities.load(connection)
            return matches.verdict(connection, articles.id_of(connection, article.url), tracked.id)[
                1
            ]

    with Service(load_settings(home)) as service:
        service.submit(world.own)
        drain(service)
    assert "Wrote 120 rows" in run(home, "relevance", "dataset", *names, "--output", world.output)
    run(home, "relevance", "train", world.output, "--output", model, "--threshold", 0.5)

    with (home / "timelines.toml").open("a") as file:
        file.write(f"relevance_model = '{model}'\n")
    run(home, "track", "Zoe Marsh", "--no-lookup")
    passing, central = (world.story(0, "Zoe Marsh", central=flag) for flag in (False, True))
    with Service(load_settings(home)) as service:
        service.submit([passing, central])
        drain(service)
        assert (accepted(service, passing), accepted(service, central)) == (True, False)
    shipped = Model.load().score([(Document(a), Entity("Zoe Marsh")) for a in (passing, central)])
    assert shipped[0] < shipped[1]
