"""Each generated file, as the code would have it."""

import json
import re
from pathlib import Path

from fastapi import FastAPI

from tests.reference import api
from tests.reference.tables import link, meaning, table
from timelines.settings import Settings
from timelines.settings.crawl import CrawlSettings
from timelines.settings.kafka import KafkaSettings
from timelines.settings.web import WebSettings
from timelines.web.api import router

DOCS = Path(__file__).parents[2] / "docs"
MESSAGES = (
    *("event", "entry", "webhook", "slack", "timeline"),
    *("article", "relevant", "change", "dead-letter"),
)
SETTINGS = {"Crawling": CrawlSettings, "The web server": WebSettings, "Kafka": KafkaSettings}


def generated():
    app = FastAPI()
    app.include_router(router)
    description = app.openapi()
    models = description["components"]["schemas"]
    schemas = {path.stem: json.loads(path.read_bytes()) for path in DOCS.glob("schemas/*.json")}
    entry = schemas["entry"]
    _lend_meanings(models["Entry"], entry)
    _lend_meanings(models["Source"], entry["properties"]["sources"]["items"])
    return {
        DOCS / "schemas" / "entry.json": json.dumps(entry, indent=2) + "\n",
        DOCS / "api.md": _filled(
            DOCS / "api.md",
            parameters=api.shared_parameters(description),
            routes=api.routes(description),
            objects=api.objects(description),
            messages=_messages(schemas, models["Entry"]),
        ),
        DOCS / "configuration.md": _filled(DOCS / "configuration.md", settings=_settings()),
    }


def _lend_meanings(model, schema):
    for name, field in model["properties"].items():
        schema["properties"][name]["description"] = meaning(field, name)


def _messages(schemas, entry):
    for name in sorted(schemas, key=MESSAGES.index):
        schema = schemas[name]
        fields, about = dict(_flattened(schema)), meaning(schema, name)
        if name == "entry":
            fields = {k: v for k, v in fields.items() if k not in entry["properties"]}
            about += f" It has the fields of {link('Entry')}, and these."
        if name == "event":
            fields["entry"] |= {
                "anyOf": [schema[c]["properties"]["entry"] for c in ("else", "then")]
            }
        yield f"### {schema['title']} message"
        yield f"{about} ([JSON Schema](schemas/{name}.json))"
        yield table(fields, required=schema["required"] if name == "article" else None)


def _flattened(schema, prefix=""):
    for name, field in schema.get("properties", {}).items():
        yield prefix + name, dict(field)
        yield from _flattened(field, f"{prefix}{name}.")


def _settings():
    fields = Settings.model_json_schema()["properties"]
    for field in fields.values():  # neither TOML nor a variable can say null
        field |= field.pop("anyOf", [{}])[0]
    parts = {
        title: {name: fields.pop(name) for name in part.model_fields}
        for title, part in SETTINGS.items()
    }
    for title, part in ({"The service": fields} | parts).items():
        yield f"## {title}"
        yield table(part, required=[], heading="Setting")


def _filled(page, **parts):
    text = page.read_text("utf-8")
    for name, blocks in parts.items():
        opening = f"<!-- {name}: written by `python -m tests.reference` -->"
        before, after = re.split(f"{re.escape(opening)}.*?<!-- end -->", text, flags=re.S)
        text = "\n\n".join([before + opening, *blocks, "<!-- end -->" + after])
    return text
