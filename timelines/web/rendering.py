"""Pages from templates, and the notice that a change leaves for the next page."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from newstext.cleaning import clean_line
from newstext.plurals import counted
from newstext.questions import is_question
from summarize import Entry
from summarize.timeline import Precision, spelt
from timelines.formats import safe_url
from timelines.formats.documents import by_outlet
from timelines.formats.handover import remarks
from timelines.names import catalog, coverage
from timelines.reading.corroboration import DATINGS, by_first_report, moment
from timelines.reading.narrowing import TYPES
from timelines.settings import contact
from timelines.web.access import SESSION_COOKIE, is_owner
from timelines.web.marking import used_words
from timelines.web.viewing import parameters

STYLESHEET = (Path(__file__).with_name("static") / "style.css").read_text(encoding="utf-8")
NOTICE_COOKIE = "timelines_notice"
MAX_NOTICE_BYTES = 1000

_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")


def render(request: Request, template: str, status: int = 200, **values: Any) -> Response:
    service = request.app.state.service
    query = [(key, value) for key, value in request.query_params.multi_items() if key != "token"]
    path = quote(request.scope["path"])
    settings, role = service.settings, getattr(request.state, "role", "")
    # A feed reader needs the read token in its address. Where all may read, nobody is shown it.
    is_admitted = role in ("owner", "reader")
    feed_token = is_admitted and not settings.public_reading and settings.read_token
    shared = {
        "path": path,
        "here": f"{path}?{urlencode(query)}".rstrip("?") if request.method == "GET" else "/",
        "query": dict(query),
        "now": service.clock(),
        "settings": settings,
        "owner": is_owner(request),
        "role": role,
        "admitted": is_admitted,
        "signed_in": SESSION_COOKIE in request.cookies,
        "notice": dict(parse_qsl(request.cookies.get(NOTICE_COOKIE, ""))),
        "error": "",
        "feed_address": partial(link, token=feed_token),
        "is_building": partial(catalog.is_building, service),
        "acceptance": partial(coverage.acceptance, service),
    }
    page = _templates.get_template(template).render(shared | values)
    response = HTMLResponse(page.encode(errors="replace"), status)
    if NOTICE_COOKIE in request.cookies:
        response.delete_cookie(NOTICE_COOKIE)
    # A wall display opens an address with the read token, and must then fetch scripts and events.
    if getattr(request.state, "by_address", False) and template != "embed.html":
        request.app.state.keys.open_session(request, response, "reader")
    return response


def go_to(
    path: str, notice: str = "", *, undo: int | None = None, failed: bool = False
) -> Response:
    """Redirect within this site. `undo` is the correction that the notice offers to take back."""
    response = RedirectResponse(path if _OWN_PATH.fullmatch(path) else "/", 303)
    if notice:
        text = clean_line(notice).encode()[:MAX_NOTICE_BYTES].decode(errors="ignore")
        fields = urlencode({"text": text, "undo": undo or "", "failed": "yes" * failed})
        response.set_cookie(NOTICE_COOKIE, fields, max_age=60, httponly=True)
    return response


def link(path: str, *parameters: dict[str, Any], **more: Any) -> str:
    """An address with those parameters that have a value. Later ones win."""
    merged = {key: value for some in (*parameters, more) for key, value in some.items()}
    return f"{path}?{urlencode({k: v for k, v in merged.items() if v}, True)}".rstrip("?")


def _day(day: date | str, precision: Precision = "day") -> str:
    return spelt(date.fromisoformat(day[:10]) if isinstance(day, str) else day, precision)


def relative(moment: datetime, now: datetime) -> str:
    seconds = (now - moment).total_seconds()
    for unit, size in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if count := int(abs(seconds) // size):
            return f"{counted(count, unit)} ago" if seconds > 0 else f"in {counted(count, unit)}"
    return "just now" if seconds >= 0 else "in a moment"


def _outstanding(entries: Sequence[Entry]) -> set[str]:
    """The ids of the most important quarter. Ties do not stand out."""
    if len(entries) < 4:
        return set()
    bar = sorted((entry.importance for entry in entries), reverse=True)[len(entries) // 4]
    return {entry.id for entry in entries if entry.importance > bar}


_templates = Environment(
    loader=PackageLoader("timelines.web"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals.update(link=link, one_day=timedelta(days=1), stylesheet=STYLESHEET)
_templates.globals.update(contact_is_settled=contact.is_settled)
_templates.globals.update(event_types=TYPES, datings=DATINGS)
_templates.tests.update(question=is_question)
_templates.filters.update(
    parameters=parameters,
    moment=moment,
    by_first_report=by_first_report,
    remarks=remarks,
    day=_day,
    relative=relative,
    counted=counted,
    number="{:,}".format,
    outstanding=_outstanding,
    by_outlet=by_outlet,
    safe_url=safe_url,
    used_words=used_words,
)
