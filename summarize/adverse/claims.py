"""A sentence of the editor's, and whether it may be shown."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from newstext import Entity
from newstext.languages.detecting import ENGLISH
from summarize.editor.checks import inspect
from summarize.editor.confirming import claim_of, confirm
from summarize.editor.editing import Editor
from summarize.editor.excerpts import Excerpt, as_data
from summarize.timeline import Source

MOST_CITES = 3
LONGEST_DESCRIPTION = 300


class Worded(NamedTuple):
    """`places` count from 0, among the excerpts that were sent."""

    text: str
    places: tuple[int, ...]
    cited: tuple[Source, ...]


def introduce(entity: Entity, language: str) -> str:
    """The first lines of a request about a subject."""
    described = as_data(entity.profile[:LONGEST_DESCRIPTION])
    lines = [f"Subject: {as_data(entity.name)} ({entity.kind})", f"Write in: {language}"]
    return "\n".join([*lines, f"Description: {described}"] if described else lines)


def read_worded(listed: dict[str, Any], sources: Sequence[Source]) -> Worded | None:
    """None if it cites nothing, or what was not sent."""
    places = tuple(dict.fromkeys(number - 1 for number in listed["cites"]))
    if not places or not all(0 <= place < len(sources) for place in places):
        return None
    text = " ".join(listed["text"].encode(errors="replace").decode().split())
    places = places[: MOST_CITES + 1]
    return Worded(text, places, tuple(sources[place] for place in places))


def checked(sentences: Sequence[Worded], entity: Entity, editor: Editor) -> set[Worded]:
    """Those that pass the checks and a second reading, which whatever may accuse must have."""
    claims = {}
    for one in sentences:
        claim = claim_of(one.text, [Excerpt(source, 0) for source in one.cited])
        known = [entity.name, *entity.aliases, *(source.publisher for source in one.cited)]
        english = {editor.language, *(source.language for source in one.cited)} == {ENGLISH}
        if not inspect(one.text, claim.excerpts, known, english=english).fault:
            claims[one] = claim
    supported, _ = confirm(list(claims.values()), editor.answers)
    return {one for one, claim in claims.items() if claim in supported}
