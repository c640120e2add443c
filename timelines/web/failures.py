"""Every failure in one shape: JSON for programs, and a page for people."""

import json
import logging
from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from newstext import Problem
from timelines.errors import AlreadyFollowed, NotFound, Unavailable
from timelines.web.rendering import render

CODES = {
    400: "bad_request",
    401: "unauthorized",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    409: "conflict",
    413: "too_large",
    414: "too_large",
    422: "invalid",
    429: "too_many_requests",
    500: "internal",
    503: "unavailable",
}

log = logging.getLogger(__name__)


def handle_in(app: FastAPI) -> None:
    for kind in (Problem, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, answer)


def failure(
    request: Request, status: int, message: str, headers: Mapping[str, str] | None = None
) -> Response:
    path = request.scope["path"]
    for_programs = path.startswith("/api/") or path in ("/healthz", "/metrics")
    headers = dict(headers or {})
    if status == 401:
        # Some feed readers send their password only when asked for Basic.
        scheme = "Basic" if path.endswith(".atom") else "Bearer"
        headers["WWW-Authenticate"] = f'{scheme} realm="timelines"'
    if for_programs or "text/html" not in request.headers.get("accept", ""):
        error = {"status": status, "code": CODES.get(status, "error"), "message": message}
        return Response(json.dumps({"error": error}), status, headers, "application/json")
    template = "login.html" if status == 401 else "failure.html"
    page = render(request, template, status, message=message, phrase=HTTPStatus(status).phrase)
    page.headers.update(headers)
    return page


async def answer(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException(status_code=404, detail="Not Found"):
            return failure(request, 404, "There is nothing at this address.")
        case HTTPException():
            return failure(request, error.status_code, error.detail, error.headers)
        case RequestValidationError():
            first = error.errors()[0]
            field = ".".join(map(str, first["loc"][1:] if first["type"] != "json_invalid" else ()))
            return failure(request, 422, f"{field[:100] or 'body'}: {first['msg']}.")
        case NotFound():
            return failure(request, 404, str(error))
        case AlreadyFollowed():
            return failure(request, 409, str(error))
        case Unavailable():
            log.warning("%s", error)
            message = "The store or the stream cannot be used now. The log says why."
            return failure(request, 503, message, {"Retry-After": "10"})
        case Problem():
            return failure(request, 422, str(error))
    return failure(request, 500, "Something went wrong here. The log says what.")
