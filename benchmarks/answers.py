"""A model's answers to a benchmark's requests, kept by hash, so that it can be run again."""

import argparse
import json
from pathlib import Path

from summarize.editor.requests import Request
from timelines.writing.editor.batch_format import Reply, read_replies, request_lines
from timelines.writing.editor.chat import answer_in


class KeptAnswers:
    """An `Answers` that notes all that was `asked`. Its file has no request, and so no excerpt."""

    def __init__(self, path: Path) -> None:
        self._path = path
        lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else ()
        self._answers = {row["hash"]: row["model_written"] for row in map(json.loads, lines)}
        self.asked: dict[str, Request] = {}

    def __call__(self, request: Request) -> str | None:
        self.asked[request.hash] = request
        return json.dumps(self._answers[request.hash]) if request.hash in self._answers else None

    @property
    def waiting(self) -> list[Request]:
        return [one for hash, one in self.asked.items() if hash not in self._answers]

    @staticmethod
    def add_options(parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "--answers", type=Path, help="first keep the answers in this batch file"
        )
        parser.add_argument("--requests", type=Path, help="write the unanswered requests here")
        parser.add_argument(
            "--tidy", action="store_true", help="drop the answers that were not asked for"
        )

    def begin(self, options: argparse.Namespace) -> None:
        if options.answers:
            for reply in read_replies(options.answers):
                if not isinstance(reply, Reply):
                    raise SystemExit(reply.described(str(options.answers)))
                self._answers[reply.hash] = json.loads(answer_in(reply.completion, None))
            self._save()

    def end(self, options: argparse.Namespace) -> None:
        print(f"{len(self.waiting)} of {len(self.asked)} requests have no answer.")
        if options.requests:
            options.requests.write_text("".join(request_lines(self.waiting, "")), encoding="utf-8")
        if options.tidy:
            self._answers = {h: answer for h, answer in self._answers.items() if h in self.asked}
            self._save()

    def _save(self) -> None:
        rows = (
            {"hash": hash, "model_written": self._answers[hash]} for hash in sorted(self._answers)
        )
        self._path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
