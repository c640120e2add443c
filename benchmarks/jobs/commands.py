"""The commands, each as a process of its own."""

from benchmarks.jobs.routes import CAUGHT_UP, CORRECT, IMPORT, SOURCE, WEBHOOK
from benchmarks.jobs.steps import Command

LEFT_OUT = {
    "it runs until it is stopped": ["watch", "mcp"],
    "it needs a language model, or work that has failed": [
        "editor test",
        "editor export",
        "editor import",
        "dead-letters replay",
        "dead-letters drop",
    ],
    "it does not work on the store": [
        "demo",
        "evaluate",
        "relevance dataset",
        "relevance evaluate",
        "relevance score",
        "relevance train",
    ],
}

_ALONE = """
    --help
    list
    track {stranger} --no-lookup
    untrack {name}
    import {news}
    run --once
    show {name}
    show {name} --output timeline.docx
    show --query {words}
    search {words}
    ask {question}
    screen {few}
    screen {stranger}
    report {few} --output report.docx
    dismiss {accused} {finding} --reason not-adverse
    connections {name}
    side-by-side {names}
    mute {outlet}
    brief --since {week}
    why {name} {url}
    rebuild {name}
    status
    doctor
    backup saved.db
    extract {page}
    summarize {news} --entity {name}
    sources add {feed}
    sources check {feed}
    sources export
    sources list
    imports list
    correct article {name} {url} irrelevant
    correct hide {name} {entry}
    correct pin {name} {entry}
    correct reword {name} {entry} Reworded.
    correct move {name} {entry} {week}
    correct add {name} {day} {url} Added.
    correct list {name}
    editor status
    editor retry
    webhooks add {page}
    webhooks list
    dead-letters list
"""

JOBS = [
    *(Command(line.strip()) for line in _ALONE.strip().splitlines()),
    Command("run --once --workers 1", after=[IMPORT]),
    Command("--home restored copy saved.db", after=[Command("backup saved.db")]),
    Command("imports undo {number}", after=[CAUGHT_UP]),
    Command("correct undo {name} {correction}", after=[CORRECT]),
    Command("sources remove {feed}", after=[SOURCE]),
    *(
        Command(f"webhooks {verb} {{webhook}}", after=[WEBHOOK])
        for verb in ("test", "retry", "remove")
    ),
]
