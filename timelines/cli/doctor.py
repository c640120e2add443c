"""`doctor`."""

from dataclasses import asdict

import typer

from newstext import Problem
from newstext.cleaning import clean_line
from newstext.plurals import counted
from timelines.cli.context import Output, print_json, read_settings, say
from timelines.doctor import examine_folder


def doctor(context: typer.Context, output: Output = "text") -> None:
    """Try all that is configured, and say what fails and what to do.

    Example: timelines doctor --format json
    """
    settings = read_settings(context)
    say("Trying everything. This can take a minute.")
    checks = examine_folder(settings)
    failures = sum(check.state == "failed" for check in checks)
    if output == "json":
        print_json({"ok": not failures, "checks": [asdict(check) for check in checks]})
    else:
        for check in checks:
            typer.echo(f"{check.state:9}{clean_line(f'{check.name}: {check.detail}')}")
            if check.advice:
                typer.echo(f"{'':9}{clean_line(check.advice)}")
    if failures:
        raise Problem(f"{counted(failures, 'check')} failed.")
