"""Signing in and out."""

from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Request, Response
from fastapi.responses import PlainTextResponse

from timelines.errors import Unavailable
from timelines.web.access import SESSION_COOKIE
from timelines.web.context import TheService
from timelines.web.failures import failure
from timelines.web.rendering import go_to, render

router = APIRouter()

Field = Annotated[str, Form()]


@router.get("/login")
async def login_page(request: Request, service: TheService, back: str = "/") -> Response:
    return render(request, "login.html", here=back) if service.settings.token else go_to("/")


@router.post("/login")
async def sign_in(request: Request, token: Field = "", back: Field = "/") -> Response:
    keys = request.app.state.keys
    try:
        role = keys.unlock(request, token.strip().encode(errors="replace"))
    except HTTPException as refusal:
        return render(request, "login.html", refusal.status_code, here=back, error=refusal.detail)
    response = go_to(back)
    keys.open_session(request, response, role)
    return response


@router.get("/role")
async def role(request: Request) -> Response:
    """Open pages ask this, to learn that their session or the service has ended."""
    return PlainTextResponse(await request.app.state.keys.role_of(request))


@router.post("/logout")
def sign_out(request: Request) -> Response:
    response = go_to("/")
    try:
        request.app.state.keys.end_session(request)
    except Unavailable:
        message = (
            "This browser is signed out, but the store cannot record it now. "
            "A copy of its cookie works until you change the token."
        )
        response = failure(request, 503, message)
    response.delete_cookie(SESSION_COOKIE)
    return response
