import pytest

from newstext import Problem
from timelines.settings import load_settings


def saved(home, text, encoding="utf-8"):
    (home / "timelines.toml").write_text(text, encoding)
    return home


def test_the_environment_wins_over_the_file(tmp_path, monkeypatch):
    monkeypatch.setenv("TIMELINES_HOME", str(saved(tmp_path, "port = 1234\nlookup = false")))
    monkeypatch.setenv("TIMELINES_PORT", "4321")
    settings = load_settings()
    assert (settings.home, settings.port, settings.lookup) == (tmp_path, 4321, False)


def test_a_file_as_people_type_it(tmp_path):
    text = 'Text-Days = "30"\r\n\r\nTIMELINES_LOOKUP = "no"\r\nrelevance_model = "mine.txt"\r\n'
    settings = load_settings(saved(tmp_path, text, "utf-8-sig"))
    assert (settings.text_days, settings.lookup) == (30, False)
    assert settings.relevance_model == tmp_path / "mine.txt"


@pytest.mark.parametrize(
    ("text", "encoding", "message"),
    [
        ("kafka_server = 'a:1'", "utf-8", "Did you mean 'kafka_servers'"),
        ("port = 'eighty'", "utf-8", "'port' is not valid"),
        ("lookup = False", "utf-8", "line 1"),
        ("[web]\nport = 1", "utf-8", r"remove \[web\]"),
        ("text_days = 999999999", "utf-8", "'text_days' is not valid"),
        ("home = 'elsewhere'", "utf-8", "Use --home"),
        ("port = 1", "utf-16", "saved as UTF-8"),
    ],
)
def test_a_bad_file_names_the_cause(tmp_path, text, encoding, message):
    with pytest.raises(Problem, match=message):
        load_settings(saved(tmp_path, text, encoding))


def test_a_misspelt_variable_is_pointed_out(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("TIMELINES_DATABSE_URL", "postgresql://somewhere")
    load_settings(tmp_path)
    assert "Did you mean 'TIMELINES_DATABASE_URL'?" in caplog.text


def test_the_parser_is_a_folder_beside_the_file_or_else_a_package(tmp_path):
    assert load_settings(saved(tmp_path, "parser_model = 'mine'")).parser_model == "mine"
    (tmp_path / "mine").mkdir()
    assert load_settings(tmp_path).parser_model == str(tmp_path / "mine")
