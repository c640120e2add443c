"""The ways to ask the product for something. Words in braces stand for a store's own values."""

import asyncio
import shlex
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from fastapi.testclient import TestClient

from benchmarks.speed.processes import Installation
from timelines import Service, Tracked, find
from timelines.mcp import make_server
from timelines.web import create_app

SITE = "http://localhost"
SETTINGS: dict[str, Any] = {"lookup": False, "allowed_hosts": ["127.0.0.1"], "host_delay": 0}


class Desk:
    """An open data folder, with each front end that works in this process."""

    def __init__(self, service: Service) -> None:
        self.service = service
        self.values: dict[str, Any] = {}
        self.client = TestClient(create_app(service), SITE, headers={"Origin": SITE})
        self.assistant = make_server(service)

    @cached_property
    def busy(self) -> Tracked:
        return find(self.service, self.values["name"])

    def filled(self, given: Any) -> Any:
        """A text that is only one word in braces becomes that value, whatever its type."""
        if isinstance(given, Mapping):
            return {name: self.filled(value) for name, value in given.items()}
        if isinstance(given, list):
            return list(map(self.filled, given))
        if not isinstance(given, str):
            return given
        is_one_word = given.startswith("{") and given[1:-1] in self.values
        return self.values[given[1:-1]] if is_one_word else given.format_map(self.values)


@dataclass(frozen=True, kw_only=True)
class Job(ABC):
    """It is timed `after` the jobs that make what it needs, and twice if it only `reads`."""

    after: Sequence["Job"] = ()
    reads: bool = False

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def run(self, desk: Desk) -> None: ...


@dataclass(frozen=True)
class Command(Job):
    line: str

    @property
    def title(self) -> str:
        return f"timelines {self.line}"

    def run(self, desk: Desk) -> None:
        words = desk.filled(shlex.split(self.line))
        arguments = [one for word in words for one in (word if isinstance(word, list) else [word])]
        settings = {name: str(value).replace("'", '"') for name, value in SETTINGS.items()}
        Installation(desk.service.settings.home, settings=settings).run(*arguments)


@dataclass(frozen=True)
class Call(Job):
    """`route` is a method and a path. `upload` names the fields that are files, and their paths."""

    route: str
    query: Mapping[str, Any] = field(default_factory=dict)
    json: Any = None
    form: Mapping[str, Any] | None = None
    upload: Mapping[str, str] = field(default_factory=dict)
    body: str | None = None

    @property
    def title(self) -> str:
        query = "&".join(f"{name}={value}" for name, value in self.query.items())
        return f"{self.route}?{query}" if query else self.route

    def run(self, desk: Desk) -> None:
        method, path = desk.filled(self.route).split()
        files = {name: Path(path) for name, path in desk.filled(self.upload).items()}
        reply = desk.client.request(
            method,
            path,
            params=desk.filled(self.query),
            json=desk.filled(self.json),
            data=desk.filled(self.form),
            files={name: (path.name, path.read_bytes()) for name, path in files.items()},
            content=self.body and Path(desk.filled(self.body)).read_bytes(),
            follow_redirects=False,
        )
        if reply.is_error:
            raise RuntimeError(f"{reply.status_code} for {self.route}")
        if self.route == "POST /screen":
            desk.values["id"] = reply.headers["Location"].rpartition("/")[2]
        for thread in threading.enumerate():
            if thread.name in ("screening", "upload"):
                thread.join()


@dataclass(frozen=True)
class Tool(Job):
    name: str
    arguments: Mapping[str, Any] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return f"MCP {self.name}"

    def run(self, desk: Desk) -> None:
        asyncio.run(desk.assistant.call_tool(self.name, desk.filled(self.arguments)))


@dataclass(frozen=True)
class Function(Job):
    name: str
    call: Callable[[Desk], object]

    @property
    def title(self) -> str:
        return f"timelines.{self.name}()"

    def run(self, desk: Desk) -> None:
        self.call(desk)
