"""`ask`."""

from typing import Annotated

import typer

from timelines.cli.context import Output, open_existing, print_json, say
from timelines.formats.results import answer_text
from timelines.searching import asking


def ask(
    context: typer.Context,
    question: Annotated[list[str], typer.Argument(help="In plain words.", show_default=False)],
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help="Whom it is about, followed or not."),
    ] = None,
    output: Output = "text",
) -> None:
    """Answer a question with the archive's best sentences, dated and cited.

    If there is an editor, the question and those sentences are sent to it.

    Example: timelines ask "Where does the case stand now?" --name "Angela Merkel"
    """

    with open_existing(context) as service:
        answer = asking.Inquiry(service, " ".join(question), name).answer("wait", say)
    if output == "json":
        return print_json(answer.to_json())
    typer.echo(answer_text(answer), nl=False)
    return say(answer.note)
