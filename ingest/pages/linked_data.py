"""What a page says of itself in JSON-LD, where its videos and pictures have dates of their own."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

_ARTICLE = re.compile(r"Article|Posting|Report")
_PAGE = re.compile(r"Page|^$")


class LinkedData:
    def __init__(self, tree: Any) -> None:
        nodes: list[dict[str, Any]] = []
        self._invalid = ""
        for script in tree.iter("script"):
            if script.text and script.get("type") == "application/ld+json":
                try:
                    nodes += _nodes(json.loads(script.text, strict=False))
                except (ValueError, RecursionError):
                    self._invalid += script.text
        self.types = {kind for node in nodes for kind in _type(node).split()}
        self.articles = [node for node in nodes if _ARTICLE.search(_type(node))]
        self._own = self.articles + [node for node in nodes if _PAGE.search(_type(node))]

    def value(self, name: str) -> str:
        """The article's, else the page's, else one found by pattern in JSON that is not valid."""
        if stated := next(filter(None, (text_in(node, name) for node in self._own)), ""):
            return stated
        found = re.search(rf'"{name}"\s*+:\s*+("(?:[^"\\]|\\.){{1,1000}}+")', self._invalid)
        with suppress(ValueError):
            return str(json.loads(found[1], strict=False)) if found else ""
        return ""

    @property
    def is_free(self) -> bool:
        """False if the publisher keeps the text for subscribers, and shows it only to indexers."""
        return all(str(n.get("isAccessibleForFree")).lower() != "false" for n in self._own)

    def updates(self) -> list[dict[str, Any]]:
        """The posts of a live blog."""
        return [post for node in self.articles for post in _nodes(node.get("liveBlogUpdate"))]


def text_in(node: dict[str, Any], name: str) -> str:
    value = node.get(name)
    return value if isinstance(value, str) else ""


def _nodes(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, list):
        for item in value:
            yield from _nodes(item)
    elif isinstance(value, dict):
        yield value
        yield from _nodes([value.get("@graph"), value.get("mainEntity")])


def _type(node: dict[str, Any]) -> str:
    kind = node.get("@type", "")
    return " ".join(map(str, kind)) if isinstance(kind, list) else str(kind)
