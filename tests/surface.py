"""Lists the public surface. `python -m tests.surface` records it in surface.txt."""

import importlib
import inspect
import json
import tempfile
from pathlib import Path
from typing import Unpack, get_args, get_origin

from typer.main import get_command

from timelines.cli import app
from timelines.service import Service
from timelines.settings import Settings
from timelines.web import create_app

ROOT = Path(__file__).parents[1]
RECORD = ROOT / "tests" / "surface.txt"
PACKAGES = ("newstext", "relevance", "summarize", "timelines")
# Programs only pass these on; what is inside them is private.
HANDLES = ("timelines.Service", "timelines.Tracked")
FUNCTIONS = (
    "ingest.files.read_articles",
    "ingest.names.read_names",
    "timelines.parser_model.locate_parser",
)
# Members and parameters that the packages need of each other, and the manual does not offer.
INTERNAL = {
    "newstext": {"kind_from_usage"},
    "newstext.Document": {"title_mentions"},
    "newstext.NameIndex": {"clues"},
    "summarize.Correction": {"draft", "known", "own", "to"},
    "summarize.Draft": {"sketch", "type"},
    "summarize.Report": {"asides", "opinion"},
    "summarize.select": {"marked", "newest", "requote"},
    "timelines.find": {"exactly"},
    "timelines.follow": {"kind_guessed", "namesake", "page", "slug"},
    "timelines.render": {"link"},
    "timelines.search": {"tag"},
}


def commands(command=None, path="timelines"):
    command = command or get_command(app)
    yield path, command
    for name, child in getattr(command, "commands", {}).items():
        yield from commands(child, f"{path} {name}")


def command_lines():
    for path, command in commands():
        yield f"command {path}"
        for parameter in command.params:
            for flag in [*parameter.opts, *parameter.secondary_opts]:
                if flag.startswith("-"):
                    yield f"flag {path} {flag}"


def route_lines():
    with tempfile.TemporaryDirectory() as home, Service(Settings(home=home)) as service:
        description = create_app(service).openapi()
    for path, operations in description["paths"].items():
        for method, operation in operations.items():
            yield f"route {method.upper()} {path}"
            for parameter in operation.get("parameters", []):
                if parameter["in"] == "query":
                    yield f"route {method.upper()} {path}?{parameter['name']}"
    for name, schema in description["components"]["schemas"].items():
        yield from (f"api {name}.{field}" for field in schema.get("properties", {}))


def message_lines():
    for path in (ROOT / "docs" / "schemas").glob("*.json"):
        fields = json.loads(path.read_text()).get("properties", {})
        yield from (f"message {path.stem}.{field}" for field in fields)


def python_lines():
    names = [f"{p}.{name}" for p in PACKAGES for name in importlib.import_module(p).__all__]
    for name in [*names, *FUNCTIONS]:
        module, _, attribute = name.rpartition(".")
        if attribute not in INTERNAL.get(module, ()):
            yield from _described(name, getattr(importlib.import_module(module), attribute))


def _described(name, value):
    yield f"python {name}"
    if name in HANDLES:
        return
    unlisted = {"self", *INTERNAL.get(name, ())}
    if inspect.isclass(value):
        for member in vars(value):
            if not (member.startswith("_") or member in unlisted):
                yield from _described(f"{name}.{member}", getattr(value, member))
    is_routine = inspect.isfunction(value) or inspect.ismethod(value)
    if is_routine or (inspect.isclass(value) and not issubclass(value, Exception)):
        for place, parameter in enumerate(inspect.signature(value).parameters.values()):
            position = "" if parameter.kind is parameter.KEYWORD_ONLY else f"{place}: "
            optional = "" if parameter.default is parameter.empty else "=..."
            if get_origin(parameter.annotation) is Unpack:
                [keywords] = get_args(parameter.annotation)
                yield from (f"python {name}({key}=...)" for key in keywords.__optional_keys__)
            elif parameter.name not in unlisted:
                yield f"python {name}({position}{parameter.name}{optional})"


def surface():
    settings = (f"setting {name}" for name in Settings.model_fields)
    return {*command_lines(), *settings, *route_lines(), *message_lines(), *python_lines()}


if __name__ == "__main__":
    RECORD.write_text("".join(f"{line}\n" for line in sorted(surface())))
