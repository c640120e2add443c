import json

import pytest

from ingest.files.rows import BadRow
from timelines.writing.editor.batch_format import Reply, read_replies

HASH = "abcd" * 8


@pytest.mark.parametrize(
    ("status", "read"),
    [
        (200, Reply(1, HASH, {})),
        ("200", Reply(1, HASH, {})),
        ("429", BadRow(1, "the server answered 429")),
    ],
)
def test_a_status_may_be_a_number_or_text(tmp_path, status, read):
    row = {"custom_id": HASH, "response": {"status_code": status, "body": {}}}
    (path := tmp_path / "answers.jsonl").write_text(json.dumps(row) + "\n")
    assert list(read_replies(path)) == [read]
