"""The search page, and a stored article."""

from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response

from newstext import Problem
from newstext.query import Snippet
from timelines.names import catalog, tracking
from timelines.reading.narrowing import read_query
from timelines.searching import finding
from timelines.web.access import is_owner
from timelines.web.context import Offset, Search, Tag, TheService
from timelines.web.rendering import render
from timelines.web.viewing import AnyForm

SEARCH_PAGE = 20
MOST_NAMES_LISTED = 300
# So much of a paragraph surrounds the sentence for those who may not read the whole article.
EXCERPT = 300

router = APIRouter()


class Searcher:
    """The fields of the search page, which the home page is when it has words."""

    def __init__(
        self,
        service: TheService,
        form: AnyForm,
        q: Search = "",
        name: Search = "",
        order: finding.Order = "best",
        tag: Tag = "",
        offset: Offset = 0,
    ) -> None:
        self._service, self._form, self._name = service, form, name.strip()
        self._asked: dict[str, Any] = {"query": q, "order": order, "tag": tag, "offset": offset}

    def page(self, request: Request, **names: Any) -> Response:
        service, view, errors = self._service, self._form.view, dict(self._form.errors)
        try:
            whose = tracking.find(service, self._name) if self._name else None
        except Problem as problem:
            whose, errors["name"] = None, str(problem)
        scope: dict[str, Any] = {"since": view.since, "until": view.until, "outlet": view.outlet}
        found = finding.search(service, name=whose, limit=SEARCH_PAGE, **scope, **self._asked)
        return render(
            request,
            "search.html",
            422 if errors else 200,
            found=found,
            view=view,
            errors=errors,
            whose=whose,
            followed=catalog.page(service, "", "", MOST_NAMES_LISTED)[0],
            **names,
        )


async def _in_turn(
    request: Request, searcher: Annotated[Searcher, Depends()], q: Search = ""
) -> AsyncIterator[Searcher]:
    async with request.app.state.reading_queue.turn(needed=bool(q.strip())):
        yield searcher


TheSearcher = Annotated[Searcher, Depends(_in_turn, scope="function")]


@router.get("/archive/{key}")
def stored_article(
    request: Request, service: TheService, key: str, sentence: str = "", q: Search = ""
) -> Response:
    article, query = finding.stored_article(service, key), read_query(q)

    def marked(text: str) -> Snippet:
        start = text.find(sentence) if sentence else -1
        return Snippet(text, [(start, start + len(sentence))]) if start >= 0 else query.marked(text)

    sentence = " ".join(sentence.split())
    lines = [" ".join(line.split()) for line in article.text.splitlines() if line.strip()]
    whole = " ".join(lines)
    if sentence in whole and not any(sentence in line for line in lines):
        lines = [whole]
    paragraphs, title = list(map(marked, lines)), marked(" ".join(article.title.split()))
    is_excerpt = service.settings.public_reading and not is_owner(request)
    if is_excerpt:
        start = max(0, whole.find(sentence) - EXCERPT)
        paragraphs = [marked(f"…{whole[start : start + 3 * EXCERPT]}…")]
    return render(
        request,
        "stored.html",
        article=article,
        title=title,
        paragraphs=paragraphs,
        at=next((one for one in (*paragraphs, title) if one.marks), None),
        is_gone=sentence not in whole and sentence not in title.text,
        is_excerpt=is_excerpt,
    )
