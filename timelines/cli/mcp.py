"""`mcp`."""

import typer

from timelines.cli.context import open_existing
from timelines.mcp import make_server


def mcp(context: typer.Context) -> None:
    """Let an assistant read the archive, by MCP on standard input and output.

    The assistant starts this command itself. It changes nothing, and sends nothing to an editor.

    Example: timelines mcp
    """

    with open_existing(context) as service:
        make_server(service).run()
