"""Runs the command in this process, through its real entry point."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from timelines.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


def timelines(home, *arguments):
    out, err = io.StringIO(), io.StringIO()
    argv = ["timelines", "--home", str(home), *map(str, arguments)]
    with patch.object(sys, "argv", argv), redirect_stdout(out), redirect_stderr(err):
        try:
            main()
        except SystemExit as ending:
            return Outcome(ending.code or 0, out.getvalue(), err.getvalue())
    raise AssertionError("the command did not exit")
