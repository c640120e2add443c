"""Puts the routes and their guards together."""

import threading
from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from timelines.runtime.screenings import Runs
from timelines.service import Service
from timelines.web import api, failures, pages
from timelines.web.access import Keys
from timelines.web.guard import RequestGuard
from timelines.web.live import Broadcast
from timelines.web.memory import Memory
from timelines.web.replies import Replies
from timelines.web.slow_requests import RequestQueue


def create_app(service: Service, stop: threading.Event | None = None) -> FastAPI:
    """The ASGI application. Its event streams and unfinished views end when `stop` is set."""
    app = FastAPI(
        title="entity-timelines",
        version="1",
        description=api.__doc__ or "",
        openapi_url=f"{api.PREFIX}/openapi.json",
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    stop = stop or threading.Event()
    app.state.service = service
    app.state.keys = Keys(service)
    app.state.stop = stop
    app.state.reading_queue = RequestQueue()
    app.state.correcting_queue = RequestQueue()
    app.state.broadcast = Broadcast(service, stop)
    app.state.screenings = Runs(service, stop)
    app.include_router(api.router)
    app.include_router(pages.router, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    failures.handle_in(app)
    app.add_middleware(Memory, service=service)
    app.add_middleware(RequestGuard, settings=service.settings, keys=app.state.keys)
    app.add_middleware(Replies, settings=service.settings)
    return app
