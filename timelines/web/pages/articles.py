"""The articles behind a timeline, each with the reason for its verdict."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response

from timelines.corrections import adding
from timelines.names import coverage, explaining
from timelines.web.context import COSTLY, Id, Offset, TheEntity, ThePeriod, TheService
from timelines.web.rendering import go_to, render

PAGE = 20

router = APIRouter(prefix="/entities/{slug}/articles", dependencies=COSTLY)

_MARKS = {
    "yes": (True, "Marked as relevant."),
    "no": (False, "Marked as not relevant. The timeline will not quote it."),
    "unset": (None, "The filter decides on it again."),
}


@router.get("")
def articles_page(
    request: Request,
    service: TheService,
    tracked: TheEntity,
    period: ThePeriod,
    verdict: coverage.Verdict = "all",
    offset: Offset = 0,
    url: str = "",
) -> Response:
    days = period.since, period.until
    listed, total = coverage.judged(service, tracked, verdict, days, PAGE, offset)
    return render(
        request,
        "articles.html",
        tracked=tracked,
        period=period,
        verdict=verdict,
        articles=[(one, explaining.explain(service, tracked, one.id)) for one in listed],
        asked=url.strip() and explaining.explain_url(service, tracked, url.strip()),
        total=total,
        offset=offset,
        size=PAGE,
    )


@router.post("")
def rule_out(
    service: TheService,
    tracked: TheEntity,
    key: Annotated[str, Form(max_length=4000)],
    back: Annotated[str, Form()] = "",
) -> Response:
    """For the button beside a source, which knows its article by key."""
    adding.mark_article(service, tracked, coverage.article_keyed(service, key), False)
    notice = f"{_MARKS['no'][1]} You can undo that under Articles, “Marked by you”."
    return go_to(back or f"/entities/{tracked.slug}", notice)


@router.post("/{article}")
def mark(
    service: TheService,
    tracked: TheEntity,
    article: Id,
    relevant: Annotated[Literal["yes", "no", "unset"], Form()],
    back: Annotated[str, Form()] = "",
) -> Response:
    label, notice = _MARKS[relevant]
    outcome = adding.mark_article(service, tracked, article, label)
    return go_to(
        f"{back or f'/entities/{tracked.slug}/articles'}#article-{article}", f"{notice} {outcome}"
    )
