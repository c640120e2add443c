"""Does what a page tells its reader to do, and compares what it shows.

- Each command of a `sh` block must succeed. In a `console` block, commands follow `$ `, and output
  that is shown must be all of it: `…` stands for any lines, or for any part of one line.
- A last line `^C` interrupts a command once it has printed the rest.
- A block after "Save this as `name`" becomes that file, which a later command must use.
- Any other `python` block is run. Any other block fails, unless the test has a step for it.

`timelines` and its workers run in this process, because each start would load the models again.
"""

import io
import os
import re
import shlex
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from threading import Event
from unittest.mock import patch

from tests.manual.pages import ROOT
from tests.timelines.waiting import until
from timelines.cli import app
from timelines.operations.status import status
from timelines.runtime.workers import STAGES, Worker
from timelines.service import Service
from timelines.settings import load_settings

_SAVED = re.compile(r"[Ss]ave\s[^`]*as\s+`([\w.]+)`")
_COMMAND = re.compile(r"[^\n]*<<EOF\n.*?\nEOF$|(?:'[^']*'|\"[^\"]*\"|#[^\n]*|[^\n])+", re.M | re.S)


def shows(shown, printed):
    pattern = "".join(
        r"(?:.*\n)*" if line == "…" else ".*".join(map(re.escape, line.split("…"))) + "\n"
        for line in shown.splitlines()
    )
    return re.fullmatch(pattern, printed.removesuffix("\n") + "\n")


def _steps(block):
    """Each command, with the output that is shown for it."""
    if block.language == "sh":
        return [(command, "") for command in _COMMAND.findall(block.text)]
    before, *steps = re.split(r"^\$ ", block.text, flags=re.M)
    assert not before, f"no command prints this: {before}"
    return [step.split("\n", 1) for step in steps]


def _workers_in_threads(settings, stages, *, once):
    def work(stop):
        wanted = [stage for stage in STAGES if stage in stages]
        with Service(settings) as service, closing(Worker(service, wanted, stop)) as worker:
            worker.run(once=once)

    return [work]


class Terminal(ExitStack):
    def __init__(self, **steps):
        """`steps` are by language, for blocks that a shell cannot check."""
        super().__init__()
        self._steps, self._screen = steps, io.StringIO()
        self._jobs, self._foreground, self._unused = [], None, set()
        self._serving, self._stop = None, Event()

    def __enter__(self):
        self.enter_context(patch.dict(os.environ))
        self.enter_context(redirect_stdout(self._screen))
        self.enter_context(redirect_stderr(self._screen))
        self.enter_context(patch("timelines.cli.running.worker_jobs", _workers_in_threads))
        for command in ("running", "demo"):
            self.enter_context(patch(f"timelines.cli.{command}.stop_on_signals", self._signals))
        self.callback(sys.setswitchinterval, sys.getswitchinterval())
        self._threads = self.enter_context(ThreadPoolExecutor(4))
        return self

    def follow(self, blocks):
        assert blocks
        for block in blocks:
            if block.language in ("sh", "console"):
                for command, shown in _steps(block):
                    self._check(command, shown)
            elif saved := _SAVED.search(block.lead):
                Path(saved[1]).write_text(block.text, "utf-8")
                self._unused.add(saved[1])
            elif block.language == "python":
                self._unused = {name for name in self._unused if name not in block.text}
                exec(block.text, {})
            else:
                assert block.language in self._steps, f"nothing runs this block:\n{block.text}"
                self._steps[block.language](block.text)
        assert not self._unused, f"nothing uses {self._unused}"

    @property
    def printed(self):
        return self._screen.getvalue()

    def _check(self, command, shown):
        if self._foreground:
            self._foreground = self._foreground.close()
        if self._serving and not self._serving.done():
            until(self._is_idle)
        self._unused = {name for name in self._unused if name not in command}
        start, expected = len(self.printed), shown.removesuffix("^C\n")
        try:
            with ExitStack() as job:
                self._start(command, job, lasting=shown != expected or command.endswith("&"))
                if expected and (self._jobs or self._foreground or shown != expected):
                    until(lambda: shows(expected, self.printed[start:]))
                assert not expected or shows(expected, self.printed[start:])
        except AssertionError as failure:
            printed = self.printed[start:]
            raise AssertionError(f"$ {command}\n{printed}\nThe page shows:\n{shown}") from failure

    def _start(self, command, job, lasting):
        words = shlex.split(command, comments=True) if "<<" not in command else ["cat"]
        if words[0] == "make":
            self._make(words[1])
        elif words[0] == "kill":
            for number in words[1:]:
                self._jobs[int(number.removeprefix("%")) - 1].close()
        elif words[0] in ("export", "unset"):
            after = subprocess.check_output(["bash", "-ec", f"{command}\nenv -0"], text=True)
            os.environ.clear()
            os.environ.update(pair.split("=", 1) for pair in after.split("\0")[:-1])
        elif words[0] == "timelines" and "run" in words and "--once" not in words:
            self._serve([word for word in words[1:] if word != "&"], job)
            self._foreground = None if lasting else self._keep(job)
        elif words[0] == "timelines":
            with ExitStack() as redirection:
                if words[-2] == ">":
                    file = redirection.enter_context(Path(words[-1]).open("w", encoding="utf-8"))
                    redirection.enter_context(redirect_stdout(file))
                    del words[-2:]
                self._timelines(words[1:])
        else:
            self._shell(command.removesuffix("&"), job, lasting)
        if command.endswith("&"):
            self._jobs.append(self._keep(job))

    def _keep(self, job):
        return self.enter_context(job.pop_all())

    def _make(self, target):
        """Make itself would install everything again, so this takes the target's own command."""
        makefile = (ROOT / "Makefile").read_text()
        recipe = re.search(rf"^{target}:.*\n\t\$\(BIN\)/(.*) \$\(ARGS\)$", makefile, re.M)[1]
        if not recipe.startswith("pytest"):  # which is running now
            self._check(f"{recipe} --once", "")

    def _timelines(self, arguments):
        try:
            app(arguments, prog_name="timelines")
        except SystemExit as ending:
            assert not ending.code

    def _serve(self, arguments, job):
        start = len(self.printed)
        self._serving = serving = self._threads.submit(self._timelines, arguments)
        job.callback(serving.result)
        job.callback(lambda stop=self._stop: stop.set())
        until(lambda: serving.done() or "The dashboard is at" in self.printed[start:])

    def _shell(self, command, job, lasting):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        shell = subprocess.Popen(["bash", "-ec", command], process_group=0, **pipes)
        job.enter_context(shell)
        copying = self._threads.submit(self._screen.writelines, shell.stdout)
        job.callback(copying.result)
        if lasting:
            job.callback(os.killpg, shell.pid, signal.SIGTERM)
        else:
            copying.result()
            assert shell.wait() == 0

    @contextmanager
    def _signals(self):
        try:
            yield self._stop
        finally:
            self._stop = Event()

    def _is_idle(self):
        """A reader types more slowly than the service works. One look can miss work in passing."""
        with Service(load_settings(None)) as service:
            looks = (status(service) for _ in range(3))
            return not any(any(look.lag.values()) or look.backfills for look in looks)
