"""The dashboard, the API, feeds and live events: thin front ends over the service."""

from timelines.web.app import create_app
from timelines.web.server import serve

__all__ = ["create_app", "serve"]
