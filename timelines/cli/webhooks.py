"""`timelines webhooks ...`."""

import json
from dataclasses import asdict
from datetime import datetime
from typing import Annotated, Literal

import typer

from timelines.alerts import sending, webhooks
from timelines.cli.context import open_existing, open_service, say

app = typer.Typer(
    help="Post new events to other programs.\n\n"
    "Example: timelines webhooks add https://example.org/hook",
    no_args_is_help=True,
)

Number = Annotated[int, typer.Argument(help="From `webhooks list`.", show_default=False)]


@app.command()
def add(
    context: typer.Context,
    url: Annotated[str, typer.Argument(help="Where to post.")],
    names: Annotated[
        list[str] | None, typer.Option("--entity", metavar="NAME", help="Default: all. Repeatable.")
    ] = None,
    tags: Annotated[
        list[str] | None,
        typer.Option("--tag", metavar="TAG", help="Names with this tag. Repeatable."),
    ] = None,
    types: Annotated[
        list[str] | None,
        typer.Option(
            "--type",
            metavar="TYPE",
            help="Default: announced, corrected, withdrawn. For findings: flagged.",
        ),
    ] = None,
    importance: Annotated[
        float, typer.Option(metavar="0..1", help="The least importance of an event.")
    ] = 0.0,
    slack: Annotated[
        bool, typer.Option("--slack", help="Send the body that Slack expects.")
    ] = False,
    label: Annotated[str, typer.Option(help="What lists call it.")] = "",
) -> None:
    """Subscribe an address, and print its signing secret.

    Example: timelines webhooks add https://example.org/hook --tag europe --importance 0.5
    """

    with open_service(context) as service:
        number, secret = webhooks.add(
            service,
            url,
            label=label,
            names=names or (),
            tags=tags or (),
            types=types or (),
            importance=importance,
            slack=slack,
        )
    say(f"Added webhook {number}. Keep its signing secret: `webhooks list` will not show it.")
    typer.echo(secret)


@app.command("list")
def list_webhooks(
    context: typer.Context,
    output: Annotated[
        Literal["text", "json"], typer.Option("--format", help="How to print it.")
    ] = "text",
) -> None:
    """Show each webhook, its state and what it is owed.

    Example: timelines webhooks list
    """

    with open_existing(context) as service:
        hooks = webhooks.subscriptions(service)
    if output == "json":
        typer.echo(
            json.dumps([asdict(hook) for hook in hooks], indent=2, default=datetime.isoformat)
        )
        return
    if not hooks:
        say("There is no webhook.")
    for hook in hooks:
        scope = ", ".join([*hook.slugs, *(f"tag {tag}" for tag in hook.tags)]) or "all names"
        state = f"{hook.state}: {hook.error}" if hook.error else hook.state
        owed = f"{hook.waiting} waiting, {hook.given_up} given up"
        last = f"; last delivery {hook.delivered:%Y-%m-%d %H:%M} UTC" if hook.delivered else ""
        name = f"{hook.label}  {hook.host}".strip()
        typer.echo(f"{hook.id:3}  {name}  ({scope})  {state}; {owed}{last}")


@app.command("test")
def send_test(context: typer.Context, number: Number) -> None:
    """Post a test message now.

    Example: timelines webhooks test 2
    """

    with open_existing(context) as service:
        sending.send_test(service, number)
    typer.echo(f"Webhook {number} took the test.")


@app.command()
def remove(context: typer.Context, number: Number) -> None:
    """Unsubscribe.

    Example: timelines webhooks remove 2
    """

    with open_existing(context) as service:
        webhooks.remove(service, number)
    typer.echo(f"Removed webhook {number}.")


@app.command()
def retry(context: typer.Context, number: Number) -> None:
    """Enable a webhook again, and queue what was given up.

    Example: timelines webhooks retry 2
    """

    with open_existing(context) as service:
        webhooks.retry(service, number)
    typer.echo(f"Webhook {number} will be tried again.")
