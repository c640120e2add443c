"""The command on a test's own settings, in this process or in another."""

import os
import subprocess
import sys
from contextlib import contextmanager

from typer.testing import CliRunner

from timelines.cli import app


def variables(settings):
    given = settings.model_dump(mode="json", exclude_defaults=True)
    return {f"TIMELINES_{name.upper()}": str(value) for name, value in given.items()}


def command(settings, *arguments):
    """Its standard output. A Problem is raised."""
    arguments = [str(argument) for argument in arguments]
    result = CliRunner().invoke(app, arguments, env=variables(settings), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@contextmanager
def python(*arguments, env=None):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [sys.executable, *arguments], env=os.environ | (env or {}), process_group=0, **pipes
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def started(settings, *arguments):
    return python("-m", "timelines", *arguments, env=variables(settings))
