"""Nothing that a user can ask for goes untimed, unless the benchmark says why."""

import asyncio
import inspect

import timelines
from benchmarks.jobs import commands, functions, routes
from timelines.cli.commands import COMMANDS, LazyGroup
from timelines.mcp import make_server


def test_every_route_is_timed():
    known = {job.route for job in routes.jobs()}.union(*routes.LEFT_OUT.values())
    assert known == set(routes.every_route())


def test_every_command_is_timed():
    groups = LazyGroup().commands
    wanted = [
        f"{name} {part}".strip()
        for name in COMMANDS
        for part in getattr(groups[name], "commands", [""])
    ]
    lines = [job.line.removeprefix("--home restored ") for job in commands.JOBS]
    lines += [name for names in commands.LEFT_OUT.values() for name in names]
    assert [
        one for one in wanted if not any(f"{line} ".startswith(f"{one} ") for line in lines)
    ] == []


def test_every_function_and_tool_is_timed(tmp_path):
    public = (name for name in timelines.__all__ if inspect.isfunction(getattr(timelines, name)))
    with timelines.open_folder(tmp_path) as service:
        tools = asyncio.run(make_server(service).list_tools())
    wanted = {f"timelines.{name}()" for name in public} | {f"MCP {tool.name}" for tool in tools}
    assert {job.title for job in functions.JOBS} == wanted
