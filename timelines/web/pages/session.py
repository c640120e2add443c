"""Signing in and out."""

from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Request, Response

from timelines.web.access import SESSION_COOKIE
from timelines.web.context import TheService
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


@router.post("/logout")
async def sign_out() -> Response:
    response = go_to("/")
    response.delete_cookie(SESSION_COOKIE)
    return response
