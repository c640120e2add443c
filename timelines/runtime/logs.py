"""Logs on standard error, as text or as a JSON object a line."""

import json
import logging
import sys
from datetime import UTC, datetime

from newstext.cleaning import clean_line

OURS = ("timelines", "ingest", "relevance", "summarize", "newstext", "__main__")


class _Handler(logging.Handler):
    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self.as_json = as_json

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if record.exc_info and record.exc_info[1]:
            message += f": {record.exc_info[1]!r}"
        line = clean_line(message)
        if self.as_json:
            time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
            origin = {"logger": record.name, "process": record.process}
            line = json.dumps(
                {"time": time, "level": record.levelname.lower(), **origin, "message": message}
            )
        try:
            # Looked up each time, since a progress bar stands in for it while it is shown.
            print(line, file=sys.stderr, flush=True)
        except OSError:
            self.handleError(record)


def configure_logging(log_format: str = "text") -> None:
    logging.basicConfig(handlers=[_Handler(log_format == "json")], level=logging.ERROR, force=True)
    for package in OURS:
        logging.getLogger(package).setLevel(logging.INFO)
    # It would otherwise choose a level of its own, and complain of a Ctrl-C during a query.
    logging.getLogger("psycopg").setLevel(logging.ERROR)
