"""Progress on standard error: bars in a terminal, and an occasional line in a log."""

import sys
import time
from typing import Self

from rich.console import Console
from rich.progress import (
    BarColumn,
    Progress,
    TaskID,
    TaskProgressColumn,
    TextColumn,
    TimeElapsedColumn,
)

from timelines.cli.context import say

LINE_SECONDS = 10


class Bars:
    def __init__(self) -> None:
        self.in_terminal = sys.stderr.isatty()
        self.progress = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TaskProgressColumn(),
            TimeElapsedColumn(),
            console=Console(stderr=True),
            refresh_per_second=2,
            redirect_stdout=False,
            disable=not self.in_terminal,
        )
        self.tasks: dict[str, TaskID] = {}
        self.last_line, self.last_said = time.monotonic(), ""

    def __enter__(self) -> Self:
        if self.in_terminal:
            self.progress.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self.in_terminal:
            self.progress.stop()

    def show(self, label: str, done: int, total: int) -> None:
        if label not in self.tasks:
            self.tasks[label] = self.progress.add_task(label)
        self.progress.update(self.tasks[label], completed=done, total=total)
        if (
            not self.in_terminal
            and done < total
            and time.monotonic() > self.last_line + LINE_SECONDS
        ):
            if (line := f"{label}: {done / total:.0%}") != self.last_said:
                say(line)
            self.last_line, self.last_said = time.monotonic(), line
