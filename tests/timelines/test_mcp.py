"""The MCP server, through the SDK's own client."""

import asyncio
import json
import os
import sys

import pytest
from mcp import Client, StdioServerParameters

import timelines as library
from tests.timelines import news
from tests.timelines.screening import court
from timelines.mcp import make_server
from timelines.store.editor import requests

CALLS = {
    "search": {"query": "Who was convicted?", "since": "2024"},
    "timeline": {"name": "quill", "until": "2024-03"},
    "ask": {"question": "What was he found guilty of?", "name": court.ACCUSED},
    "screen": {"names": [court.ACCUSED, "Piet Zanthe"]},
    "brief": {"since": "2024-06", "until": "2024-06"},
}


def call(server, *calls, **options):
    async def session():
        async with Client(server, **options) as client:
            tools = (await client.list_tools()).tools
            return tools, [await client.call_tool(name, arguments) for name, arguments in calls]

    return asyncio.run(session())


@pytest.fixture
def archive(service):
    news.follow(service, [*news.story(), *court.ARCHIVE])
    return service


def test_every_tool_gives_sources_and_spends_nothing(archive):
    archive.settings = archive.settings.model_copy(update={"editor": "batch"})
    calls = [*CALLS.items(), ("timeline", {"name": court.ACCUSED}), ("names", {})]
    tools, results = call(make_server(archive), *calls)
    assert {tool.name for tool in tools} == {*CALLS, "names"}
    assert all(tool.annotations.read_only_hint and tool.description for tool in tools)
    assert not [result.content for result in results if result.is_error]
    replies = [result.structured_content for result in results]
    assert replies == [json.loads(result.content[0].text) for result in results]
    found, timeline, answer, screened, brief, stranger, names = replies
    assert [hit["url"] for hit in found["articles"]] == [court.CONVICTED.url]
    assert [entry["date"] for entry in timeline["entries"]] == news.DAYS[:3]
    assert answer["sources"][0]["url"] == court.CONVICTED.url
    assert [one["verdict"] for one in screened["subjects"]] == ["adverse", "no-coverage"]
    assert [one["entry"]["date"] for one in brief["events"] + brief["lesser"]] == news.DAYS[-1:]
    told = [*timeline["entries"], *stranger["entries"], *screened["subjects"][0]["findings"]]
    assert stranger["entries"] and all(one["sources"][0]["url"] for one in told)
    assert [one["name"] for one in names["names"]] == [o.name for o in library.followed(archive)]
    assert names["total"] == 1
    with archive.database.read() as connection:
        assert requests.waiting(connection)[0] == 0


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("search", {"query": "a", "since": "soon"}, "not a day"),
        ("search", {"query": "a", "limit": 10**6}, "limit"),
        ("timeline", {"name": "quill", "type": "legl"}, "legal"),
        ("brief", {"tag": "ports"}, "No name has the tag"),
        ("ask", {"question": "why?"}, "says whom"),
    ],
)
def test_a_mistake_is_explained_and_the_session_goes_on(service, tool, arguments, cause):
    _, (wrong, right) = call(make_server(service), (tool, arguments), ("names", {}))
    assert wrong.is_error and cause in wrong.content[0].text
    assert not right.is_error


def test_the_command_serves_an_older_client_on_standard_streams(archive):
    arguments = ["-m", "timelines", "--home", str(archive.settings.home), "mcp"]
    command = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
    _, [result] = call(command, ("timeline", {"name": "Mara Quill"}), mode="legacy")
    assert [entry["date"] for entry in result.structured_content["entries"]] == news.DAYS
