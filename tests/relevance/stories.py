"""Invented articles: one kind reports on the entity, the other names it in passing."""

import json
from datetime import UTC, datetime

from newstext import Article, Document, Entity

TUESDAY = datetime(2024, 3, 5, 9, tzinfo=UTC)
PROFILE = (
    "Ada Quill is a politician who led the Harbour Authority until she resigned over the dredging"
    " audit. She was mayor of Port Ellery and a rival of Tomas Brandt."
)
QUILL = Entity("Ada Quill", ("Quill",))
FILLER = (
    "Commuters have long complained about the ferry timetable and the price of a ticket.",
    "The council would like more people to cycle, though the hills are steep.",
    "Tomas Brandt has argued that parking should cost more in the summer.",
    "Shopkeepers are less sure, and Brandt may yet change his mind.",
)


def report(name="Ada Quill", short="Quill"):
    paragraphs = [
        f"{name} announced on Tuesday that the dredging audit had ended in a settlement.",
        f"{short} said in a statement that the Harbour Authority had been misled.",
        FILLER[0],
        f"{short} was sued last year over the contract.",
        f"On Monday, {short} apologised to the port's workers.",
    ]
    return {
        "title": f"{short} settles lawsuit over dredging audit",
        "text": "\n\n".join(paragraphs),
    }


def aside(name="Ada Quill"):
    paragraphs = [*FILLER * 5, f"Guests at the regatta have included {name} and several rowers."]
    return {"title": "Is the ferry worth its fare?", "text": "\n\n".join(paragraphs)}


def document(story, url="https://gazette.example/story"):
    return Document(Article(story["text"], TUESDAY, url, story.get("title", "")))


def row(story, name="Ada Quill", **fields):
    return {"entity": name, "published": "2024-03-05", **story, **fields}


def labelled(reports_are_relevant=True):
    names = ["Ada Quill", "Bo Larkin", "Cy Mercer", "Dora Novak", "Ed Osgood", "Flo Pryce"]
    return [
        row(story, name, label=int(label), url=f"https://gazette.example/{name[:2]}/{label}/{copy}")
        for name in names
        for story, label in (
            (report(name, name.split()[1]), reports_are_relevant),
            (aside(name), not reports_are_relevant),
        )
        for copy in range(3)
    ]


def write_lines(path, rows):
    lines = (one if isinstance(one, str) else json.dumps(one) for one in rows)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path
