"""Every command and group of the command line."""

from typer.main import get_command

from timelines.cli import app


def commands(command=None, path="timelines"):
    command = command or get_command(app)
    yield path, command
    for name, child in getattr(command, "commands", {}).items():
        yield from commands(child, f"{path} {name}")
