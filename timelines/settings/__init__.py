"""Settings, from `timelines.toml` in the data folder and from `TIMELINES_*` variables."""

import difflib
import logging
import os
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from platformdirs import user_data_path
from pydantic import Field, ValidationError
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict, SettingsError

from newstext import Problem
from timelines.settings.crawl import CrawlSettings
from timelines.settings.editor import EditorSettings
from timelines.settings.kafka import KafkaSettings
from timelines.settings.web import WebSettings

FILE_NAME = "timelines.toml"
PREFIX = "TIMELINES_"
MAX_DAYS = 100_000
MODEL_FILES = ("relevance_model", "language_model", "parser_model", "encoder_model")

log = logging.getLogger(__name__)


class Settings(BaseSettings, CrawlSettings, EditorSettings, KafkaSettings, WebSettings):
    """Everything that an operator can set. The environment wins over the file."""

    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True)

    home: Path = Field(
        default_factory=lambda: user_data_path("entity-timelines"),
        description="The data folder. Without it, your user's own. The file cannot set it.",
    )
    database_url: str = Field(
        default="",
        repr=False,
        description="The `postgresql://` address of the store. Without it, the store is a SQLite "
        "file in the data folder.",
    )
    workers: int | None = Field(
        default=None,
        ge=1,
        description="How many worker processes to run. Without it, there is one for each core, up "
        "to four.",
    )
    partitions: int = Field(
        default=16,
        ge=1,
        le=1024,
        description="How many partitions a new topic gets. More workers than this do not help.",
    )
    entity_topics: bool = Field(
        default=True,
        description="Whether each name gets a topic of its own, beside the topic `events` that "
        "has all.",
    )
    timeline_length: int = Field(
        default=20, ge=1, le=200, description="How many dates a standing timeline has."
    )
    write_seconds: float = Field(
        default=60,
        gt=0,
        description="The seconds between updates of the timelines while articles are still "
        "waiting.",
    )
    text_days: int | None = Field(
        default=None,
        ge=1,
        le=MAX_DAYS,
        description="If set, an article's text is deleted when it has had no followed name for "
        "this many days. Otherwise no text is ever deleted.",
    )
    log_days: int = Field(
        default=7,
        ge=0,
        le=MAX_DAYS,
        description="How many days the embedded log keeps messages for subscribers.",
    )
    event_days: int = Field(
        default=90,
        ge=1,
        le=MAX_DAYS,
        description="How many days to keep events for subscribers, and given-up deliveries.",
    )
    lookup: bool = Field(default=True, description="Whether a new name is looked up on Wikipedia.")
    wikipedia_url: str = Field(
        default="https://en.wikipedia.org/w/api.php", description="The address of Wikipedia's API."
    )
    wikidata_url: str = Field(
        default="https://www.wikidata.org/w/api.php", description="The address of Wikidata's API."
    )
    relevance_model: Path | None = Field(
        default=None,
        description="A filter from `relevance train`, to use in place of the shipped one.",
    )
    language_model: Path | None = Field(
        default=None,
        description="An ARPA or KenLM file of lower-case words and of order 2 to 6, to use in "
        "place of the shipped one. Only the method `paper` reads it.",
    )
    parser_model: str | None = Field(
        default=None,
        description="The name or folder of a spaCy English model. Without it, `en_core_web_sm` is "
        "used, and fetched if need be.",
    )
    encoder_model: Path | None = Field(
        default=None,
        description="A folder with the sentence encoder, so that it need not be fetched.",
    )
    ranker_model: Path | None = Field(
        default=None,
        description="A folder with the model that ranks answers, so that it need not be fetched.",
    )
    method: Literal["default", "paper"] = Field(
        default="default",
        description="Which summarizer to use. `paper` is Steen and Markert's, and is there for "
        "comparison.",
    )
    log_format: Literal["text", "json"] = Field(
        default="text", description="Whether logs are written for people or for programs."
    )


def load_settings(home: Path | None = None) -> Settings:
    """Read the settings, creating nothing. Paths in the file are relative to its folder."""
    _warn_of_unknown_variables()
    try:
        from_environment = EnvSettingsSource(Settings)()
        home = Path(home or from_environment.get("home") or user_data_path("entity-timelines"))
        home = home.expanduser().absolute()
        return Settings(**{**read_file(home / FILE_NAME), **from_environment, "home": home})
    except ValidationError as error:
        first = error.errors()[0]
        name = f" '{first['loc'][0]}'" if first["loc"] else ""
        raise Problem(f"The setting{name} is not valid: {first['msg']}.") from None
    except SettingsError as error:
        raise Problem(f'{error}. Write a list as JSON, such as ["a", "b"].') from None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing if no known word is close."""
    by_folded = {option.casefold(): option for option in known}
    close = difflib.get_close_matches(word.casefold(), by_folded, n=1, cutoff=0.7)
    return f" Did you mean '{by_folded[close[0]]}'?" if close else ""


def read_file(path: Path) -> dict[str, Any]:
    try:
        written = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except UnicodeDecodeError:
        raise Problem(f"{path} must be saved as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        hint = 'Write each setting as name = "text", name = 5 or name = true.'
        raise Problem(f"{path} is not valid TOML: {error}. {hint}") from None
    values = {}
    for key, value in written.items():
        name = key.lower().replace("-", "_").removeprefix(PREFIX.lower())
        if isinstance(value, dict):
            raise Problem(f"{path}: settings stand under no heading; remove [{key}].")
        if name not in Settings.model_fields:
            suggestion = did_you_mean(name, Settings.model_fields)
            raise Problem(f"{path}: there is no setting '{key}'.{suggestion}")
        if name == "home":
            raise Problem(f"{path}: 'home' cannot be set here. Use --home or {PREFIX}HOME.")
        values[name] = value
        if name in MODEL_FILES:
            located = path.parent / Path(str(value)).expanduser()
            if name != "parser_model" or located.is_dir():  # else it names a package
                values[name] = str(located)
    return values


def _warn_of_unknown_variables() -> None:
    known = [PREFIX + name.upper() for name in Settings.model_fields]
    for variable in os.environ:
        if variable.startswith(PREFIX) and variable.upper() not in known:
            names = (name.removeprefix(PREFIX) for name in known)
            if suggestion := did_you_mean(variable.removeprefix(PREFIX), names):
                log.warning(
                    "%s is not a setting.%s", variable, suggestion.replace("'", f"'{PREFIX}", 1)
                )
