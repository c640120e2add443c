"""The fictional outlets and their articles, read from the files in `stories`."""

import json
import tomllib
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from importlib.resources import files

from newstext import slugify

_SYNDICATION_DELAY = timedelta(minutes=40)


@dataclass(frozen=True)
class Story:
    """`credit` names the wire service, where an outlet runs its copy."""

    published: datetime
    title: str
    paragraphs: tuple[str, ...]
    credit: str = ""

    @property
    def path(self) -> str:
        return f"/{self.published:%Y/%m/%d}/{slugify(self.title)}"


@dataclass(frozen=True)
class Outlet:
    """`feed` is "rss" or "atom". Stories are oldest first."""

    host: str
    name: str
    feed: str
    stories: list[Story] = field(default_factory=list)


def read_outlets() -> list[Outlet]:
    folder = files("timelines.demo") / "stories"
    written = {
        path.name.removesuffix(".toml"): tomllib.loads(path.read_text(encoding="utf-8"))
        for path in sorted(folder.iterdir(), key=lambda path: path.name)
    }
    # Browsers take any name under .localhost for this machine, so the sources' links work.
    outlets = {
        key: Outlet(f"{key}.localhost", table["name"], table["feed"])
        for key, table in written.items()
    }
    for key, table in written.items():
        for row in table["article"]:
            story = Story(row["published"], row["title"], tuple(row["text"].strip().split("\n\n")))
            outlets[key].stories.append(story)
            copy = replace(story, published=story.published + _SYNDICATION_DELAY)
            for other, title in row.get("copies", {}).items():
                outlets[other].stories.append(replace(copy, title=title, credit=table["name"]))
    for outlet in outlets.values():
        outlet.stories.sort(key=lambda story: story.published)
    return list(outlets.values())


def as_archive(outlets: list[Outlet]) -> str:
    """Every story as a line of JSON, for `timelines import`. Nothing serves their addresses."""
    rows = (
        {
            "published": story.published.isoformat(),
            "url": f"https://{outlet.host.replace('.localhost', '.example')}{story.path}",
            "title": story.title,
            "text": "\n\n".join(story.paragraphs),
        }
        for outlet in outlets
        for story in outlet.stories
    )
    return "".join(json.dumps(row) + "\n" for row in rows)
