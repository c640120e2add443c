"""`screen`, `report` and `dismiss`."""

from pathlib import Path
from typing import Annotated

import typer

from ingest.files.name_lists import ListedName, read_kind, read_name_list
from newstext import Problem
from newstext.plurals import counted
from timelines.cli.context import open_existing, say
from timelines.cli.progress import Bars
from timelines.cli.viewing import File, shape_of
from timelines.formats import files, screenings
from timelines.operations import reporting
from timelines.screening import dismissing, verdicts
from timelines.screening.subjects import Given, described, tagged
from timelines.screening.verdicts import Screening
from timelines.service import Service
from timelines.writing.editor.choice import chosen

Names = Annotated[
    list[str] | None, typer.Argument(help="Followed or not.", metavar="NAME...", show_default=False)
]
Kind = Annotated[
    str, typer.Option(metavar="person|organization", help="Otherwise read from the articles.")
]
Description = Annotated[
    str, typer.Option(metavar="TEXT", help="Who is meant, to tell one name from its namesakes.")
]
Template = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A Word file whose look and text it takes.")
]
NoEditor = Annotated[bool, typer.Option("--no-editor", help="Send nothing to the editor.")]


def screen(
    context: typer.Context,
    names: Names = None,
    listing: Annotated[
        Path | None, typer.Option("--from", metavar="FILE", help="JSON, CSV, or a name a line.")
    ] = None,
    tag: Annotated[str, typer.Option(metavar="TEXT", help="The followed names with it.")] = "",
    kind: Kind = "",
    description: Description = "",
    stated: Annotated[
        screenings.ScreeningFormat | None,
        typer.Option("--format", help="Otherwise text, or what the file's name ends with."),
    ] = None,
    file: File = None,
    template: Template = None,
    no_editor: NoEditor = False,
) -> None:
    """Say of each name whether the stored articles report anything against it.

    Example: timelines screen --from suppliers.csv --output suppliers.xlsx
    """
    shape = shape_of(stated, file)
    screenings.check_format(shape)
    _check_template(template, shape)
    rows = read_name_list(listing) if listing else []
    faults = [row for row in rows if not isinstance(row, ListedName)]
    for fault in faults:
        say(f"{listing}, line {fault.line}: {fault.cause}")
    given = [*_typed(names, kind, description), *(r for r in rows if isinstance(r, ListedName))]
    with open_existing(context) as service, Bars() as bars:
        screening = verdicts.screen(
            service,
            [*given, *tagged(service, tag)],
            spending="nothing" if no_editor else "wait",
            before_sending=say,
            progress=bars.show,
        )
        notes = _notes(service, screening, no_editor)
    if file:
        files.export(screening, file, shape, template=template)
        say(f"Wrote {counted(len(screening.subjects), 'name')} to {file}.")
    else:
        typer.echo(screenings.render(screening, shape), nl=False)
    say(" ".join([screenings.tally(screening), *notes]))
    if faults:
        raise Problem(f"{counted(len(faults), 'row')} of {listing} could not be screened.")


def report(
    context: typer.Context,
    file: Annotated[Path, typer.Option("--output", metavar="FILE.docx", show_default=False)],
    names: Names = None,
    template: Template = None,
    kind: Kind = "",
    description: Description = "",
    no_editor: NoEditor = False,
) -> None:
    """Write a Word document: a summary, the findings, the timeline, connections and sources.

    Example: timelines report "Ostrell Marine" --output ostrell.docx
    """
    if shape_of(None, file) != "docx":
        raise Problem("A report is a Word document: end its name in .docx.")
    _check_template(template, "docx")
    if template and template.resolve() == file.resolve():
        raise Problem("The report would replace its template: give it another name.")
    with open_existing(context) as service:
        memo = reporting.report(
            service,
            _typed(names, kind, description),
            spending="nothing" if no_editor else "wait",
            before_sending=say,
        )
        notes = _notes(service, memo.screening, no_editor)
    files.export(memo, file, template=template)
    say(" ".join([f"Wrote {file}.", screenings.tally(memo.screening), *notes]))


def dismiss(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help="As it was screened.", show_default=False)],
    id: Annotated[str, typer.Argument(help="The finding's id.", show_default=False)],
    reason: Annotated[dismissing.Reason | None, typer.Option(help="Why it is set aside.")] = None,
    note: Annotated[str, typer.Option(metavar="TEXT", help="Documents show it.")] = "",
    undo: Annotated[bool, typer.Option("--undo", help="Let the finding count again.")] = False,
    kind: Kind = "",
    description: Description = "",
) -> None:
    """Set a finding aside for good, as about somebody else or as not adverse.

    Example: timelines dismiss "Ann Lee" 3f9a1c02de --reason not-them --note "Ours is 70."
    """
    if bool(reason) == undo:
        raise Problem("Give --reason not-them, --reason not-adverse, or --undo.")
    [given] = _typed([name], kind, description)
    with open_existing(context) as service:
        if not reason:
            dismissing.restore(service, given, id)
            return typer.echo("The finding counts again.")
        made = dismissing.dismiss(service, given, id, reason, note)
    return typer.echo(f"Dismissed: {made.finding.text}")


def _typed(names: list[str] | None, kind: str, description: str) -> list[Given]:
    if description and len(names or ()) != 1:
        raise Problem("--description describes one name. A file can have a column of them.")
    return [described(name, read_kind(kind), description) for name in names or ()]


def _check_template(template: Path | None, shape: str) -> None:
    if template:
        from timelines.formats.word_file import check_template

        if shape != "docx":
            raise Problem("A template is for a Word document: add --output NAME.docx.")
        check_template(template.read_bytes())


def _notes(service: Service, screening: Screening, no_editor: bool) -> list[str]:
    notes = []
    if screening.basis.waiting:
        waiting = counted(screening.basis.waiting, "queued article")
        notes.append(f"`timelines run --once` would add {waiting}.")
    if screening.unanswered and not no_editor:
        is_live = chosen(service).is_live
        step = "`timelines status` says why" if is_live else "`editor export` has those that wait"
        notes.append(f"The editor has yet to answer {screening.unanswered}: {step}.")
    return notes
