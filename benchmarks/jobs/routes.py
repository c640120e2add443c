"""The API and the dashboard. A route that only reads is found and timed with no entry here."""

import warnings
from dataclasses import replace
from typing import get_args

from fastapi import FastAPI

from benchmarks.jobs.steps import Call, Function
from timelines import catch_up
from timelines.formats.files import FileFormat
from timelines.web import api, pages

API, NAME = "/api/v1", "/entities/{slug}"

LEFT_OUT = {
    "these stores have no token": ["POST /login"],
    "it sends for as long as it is read": [f"GET {API}/events"],
    "it waits for a mail server, a language model or a site on the web": [
        f"POST {API}/digests/{{digest}}/test",
        "POST /alerts/digests/{digest}/test",
        "POST /editor",
        "POST /editor/test",
        "POST /screen/{id}/editor",
        f"POST {NAME}/page",
    ],
}

_OWN_ENTRY = {"url": "{url}", "text": "The board met."}
_MAIL = {"host": "127.0.0.1", "port": "{port}", "security": "none", "sender": "a@coast.example"}
_DIGEST = {"recipient": "b@coast.example"}
_DISMISSAL = {"name": "{accused}", "finding": "{finding}"}
_REASON = {"kind": "{accused_kind}", "reason": "not-adverse"}
_VOTE = {"draw": 1, "choice": "left"}
_MUTE = {"outlet": "{outlet}", "name": "{name}"}

CORRECT = Call(f"POST {API}{NAME}/corrections", json={"entry": "{entry}", "action": "hide"})
WEBHOOK = Call(f"POST {API}/webhooks", json={"url": "{page}"})
SOURCE = Call(f"POST {API}/sources", json={"url": "{feed}"})
IMPORT = Call("POST /import", upload={"files": "{news}"})
_MUTED = Call(f"POST {API}/mutes", json=_MUTE)
_SERVER = Call(f"PUT {API}/mail-server", json=_MAIL)
_SUBSCRIBE = Call(f"POST {API}/digests", json=_DIGEST, after=[_SERVER])
_DISMISS = Call(f"POST {API}/dismissals", json=_DISMISSAL | _REASON)
_LIST = Call("POST /screen", form={"names": "{accused}"})
_SCREENED = Call("GET /screen/{id}", after=[_LIST])
CAUGHT_UP = Function("catch_up", lambda desk: catch_up(desk.service), after=[IMPORT])

_TIMELINE = f"GET {API}{NAME}/timeline"
_READING = [
    *(Call(_TIMELINE, {"format": format}) for format in get_args(FileFormat)),
    Call(_TIMELINE, {"all": "true", "limit": 1}),
    Call(_TIMELINE, {"all": "true"}),
    Call(_TIMELINE, {"length": 100}),
    Call(_TIMELINE, {"match": "{words}"}),
    Call(f"GET {API}{NAME}/why", {"url": "{url}"}),
    Call(f"GET {API}/side-by-side", {"name": "{names}"}),
    Call(f"GET {API}/side-by-side", {"name": "{names}", "all": "true", "format": "docx"}),
    *(
        Call(f"GET {path}", {"name": "{names}"})
        for path in ("/side-by-side", "/side-by-side/print")
    ),
    *(Call(f"GET {API}/{path}", {"q": "{words}"}) for path in ("search", "entries", "timeline")),
    *(Call(f"GET {path}", {"q": "{words}"}) for path in ("/query", "/query/embed", "/query/print")),
    *(Call(f"GET {API}/screen", {"name": "{few}", "format": one}) for one in ("json", "xlsx")),
    *(Call(f"GET {API}/brief", {"since": "{week}", "format": one}) for one in ("json", "docx")),
    Call(f"GET {API}/report", {"name": "{few}"}),
    Call(f"GET {API}/ask", {"q": "{question}"}),
    Call("GET /ask", {"question": "{question}"}),
    Call("GET /"),
    Call("GET /", {"q": "{name}"}),
    Call("GET /brief", {"since": "{week}"}),
    Call("GET /follow", {"name": "{stranger}"}),
    Call(f"GET {API}/mail-server", after=[_SERVER]),
    _SCREENED,
    *(Call(f"GET /screen/{{id}}/{part}", after=[_SCREENED]) for part in ("file", "report")),
]

_API_WRITING = [
    CORRECT,
    WEBHOOK,
    SOURCE,
    _MUTED,
    _SERVER,
    _SUBSCRIBE,
    _DISMISS,
    Call(f"POST {API}/entities", json={"name": "{stranger}", "lookup": False}),
    Call(f"PATCH {API}{NAME}", json={"tags": ["client"]}),
    Call(f"DELETE {API}{NAME}"),
    Call(f"POST {API}{NAME}/rebuild"),
    Call(f"POST {API}{NAME}/past", json={"days": 7}),
    Call(f"POST {API}{NAME}/entries", json={"date": "{day}", **_OWN_ENTRY}),
    Call(f"DELETE {API}{NAME}/corrections/{{correction}}", after=[CORRECT]),
    Call(f"PUT {API}{NAME}/articles/{{article}}", json={"relevant": False}),
    Call(f"POST {API}{NAME}/votes", json=_VOTE),
    Call(f"POST {API}/articles", json="{rows}"),
    Call(f"POST {API}/timeline/follow", json={"q": "{words}"}),
    Call(f"DELETE {API}/mutes", _MUTE, after=[_MUTED]),
    *(Call(f"POST {API}/{path}", json={"names": "{few}"}) for path in ("screen", "report")),
    Call(f"DELETE {API}/dismissals", _DISMISSAL, after=[_DISMISS]),
    Call(f"POST {API}/ask", json={"q": "{question}"}),
    Call(f"DELETE {API}/webhooks/{{webhook}}", after=[WEBHOOK]),
    Call(f"POST {API}/webhooks/{{webhook}}/retry", after=[WEBHOOK]),
    Call(f"POST {API}/webhooks/{{webhook}}/test", after=[WEBHOOK]),
    Call(f"DELETE {API}/mail-server", after=[_SERVER]),
    Call(f"DELETE {API}/digests/{{digest}}", after=[_SUBSCRIBE]),
    Call(f"PATCH {API}/sources/{{source}}", json={"title": "Ledger"}, after=[SOURCE]),
    Call(f"DELETE {API}/sources/{{source}}", after=[SOURCE]),
    Call(f"POST {API}/sources/{{source}}/retry", after=[SOURCE]),
    Call(f"POST {API}/imports/{{number}}/undo", after=[CAUGHT_UP]),
    Call(f"POST {API}/starter-sources"),
    Call(f"POST {API}/opml", body="{opml}"),
]

_FORMS = [
    IMPORT,
    _LIST,
    Call("POST /import/{number}/undo", after=[CAUGHT_UP]),
    Call("POST /entities", form={"name": "{stranger}"}),
    Call(f"POST {NAME}/edit", form={"name": "{name}", "kind": "{kind}", "tags": "client"}),
    *(Call(f"POST {NAME}/{action}") for action in ("past", "rebuild", "remove")),
    Call(f"POST {NAME}/entries/{{wanted}}", form={"action": "hide"}),
    Call(f"POST {NAME}/corrections/{{correction}}/undo", after=[CORRECT]),
    Call(f"POST {NAME}/add", form={"day": "{day}", **_OWN_ENTRY}),
    Call(f"POST {NAME}/mutes", form={"outlet": "{outlet}"}),
    Call(f"POST {NAME}/articles", form={"key": "{key}"}),
    Call(f"POST {NAME}/articles/{{article}}", form={"relevant": "no"}),
    Call(f"POST {NAME}/votes", form=_VOTE),
    Call("POST /query/follow", form={"q": "{words}"}),
    Call("POST /ask", form={"question": "{question}"}),
    Call("POST /screen/dismissals", form=_DISMISSAL | _REASON),
    *(Call(f"POST /screen/{{id}}/{part}", after=[_SCREENED]) for part in ("again", "report")),
    Call("POST /alerts", form={"url": "{page}"}),
    *(Call(f"POST /alerts/{{webhook}}/{a}", after=[WEBHOOK]) for a in ("test", "retry", "remove")),
    Call("POST /alerts/mail", form=_MAIL),
    Call("POST /alerts/mail/remove", after=[_SERVER]),
    Call("POST /alerts/digests", form=_DIGEST, after=[_SERVER]),
    Call("POST /alerts/digests/{digest}/remove", after=[_SUBSCRIBE]),
    Call("POST /sources", form={"url": "{feed}"}),
    Call("POST /sources/opml", upload={"file": "{opml}"}),
    Call("POST /sources/{source}/edit", form={"url": "{feed}", "title": "Ledger"}, after=[SOURCE]),
    *(Call(f"POST /sources/{{source}}/{action}", after=[SOURCE]) for action in ("retry", "remove")),
    *(Call(f"POST /{path}") for path in ("sources/starter", "editor/off", "editor/retry")),
    *(Call(f"POST /{path}") for path in ("status", "logout")),
]


def jobs() -> list[Call]:
    listed = [*_READING, *_API_WRITING, *_FORMS]
    known = {job.route for job in listed}.union(*LEFT_OUT.values())
    found = [Call(route) for route in every_route() if route[:3] == "GET" and route not in known]
    return [replace(job, reads=job.route.startswith("GET")) for job in listed + found]


def every_route() -> list[str]:
    app = FastAPI()
    app.include_router(api.router)
    app.include_router(pages.router)
    with warnings.catch_warnings(action="ignore"):  # a page's reply has no schema
        paths = app.openapi()["paths"]
    return [f"{method.upper()} {path}" for path, methods in paths.items() for method in methods]
