"""A timeline as text, JSON, Markdown, CSV, Atom or TimelineJS. News text stays text in each."""

import json
from typing import TYPE_CHECKING, Literal

from timelines.formats.escaping import safe_url

if TYPE_CHECKING:
    from timelines.reading.views import Timeline

__all__ = ["MEDIA_TYPES", "Format", "render", "safe_url"]

Format = Literal["text", "json", "markdown", "csv", "atom", "timelinejs"]

MEDIA_TYPES: dict[Format, str] = {
    "text": "text/plain",
    "json": "application/json",
    "markdown": "text/markdown",
    "csv": "text/csv",
    "atom": "application/atom+xml",
    "timelinejs": "application/json",
}


def render(timeline: "Timeline", format: Format, link: str = "") -> str:
    """`link` is the address of the entity's page, if there is one to point to."""
    from timelines.formats import documents

    match format:
        case "text":
            return documents.text(timeline)
        case "markdown":
            return documents.markdown(timeline)
        case "csv":
            return documents.table([(timeline.name, one) for one in timeline.entries], [timeline])
        case "atom":
            from timelines.formats import atom

            return atom.of_timeline(timeline, link)
        case "json":
            return json.dumps(documents.as_json(timeline), indent=2) + "\n"
        case "timelinejs":
            return json.dumps(documents.timelinejs(timeline), indent=2) + "\n"
