import gzip
import json

import pytest

from newstext import Problem
from relevance import FilterRow
from relevance.rows import MAX_LINE, BadRow, read_labelled, read_rows, row_from_fields
from tests.relevance.stories import PROFILE, report, row, write_lines

GOOD = row(report(), label=1)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('{"entity": ', "not JSON"),
        ("[" * 100_000, "not JSON"),
        ("[]", "not a JSON object"),
        ("x" * (2 * MAX_LINE + 5), "longer than"),
        (GOOD | {"entity": " "}, "'entity' is missing"),
        (GOOD | {"text": None}, "'text' is missing"),
        (GOOD | {"title": 7}, "'title' must be text"),
        (GOOD | {"aliases": "Quill"}, "'aliases' must be a list"),
        (GOOD | {"published": "01/02/2024"}, "write it as 2024-03-05"),
        (GOOD | {"entity_kind": "ship"}, "'entity_kind' must be"),
        (GOOD | {"label": 2}, "'label' must be"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_row_is_named_and_the_rest_are_read(tmp_path, bad, cause):
    path = write_lines(tmp_path / "rows.jsonl", [GOOD, "", bad, GOOD])
    first, second, third = read_rows(path, {}, labelled=True)
    assert isinstance(first, FilterRow) and first == third
    assert isinstance(second, BadRow) and second.line == 3 and cause in second.cause


def test_a_file_saved_on_windows_and_gzipped_reads_the_same(tmp_path):
    path = tmp_path / "rows.jsonl.gz"
    path.write_bytes(gzip.compress(f"{json.dumps(GOOD)}\r\n\r\n".encode("utf-8-sig")))
    assert list(read_rows(path, {})) == [row_from_fields(GOOD)]


def test_a_cut_archive_is_a_plain_error(tmp_path):
    path = tmp_path / "rows.jsonl.gz"
    path.write_bytes(gzip.compress(json.dumps(GOOD).encode())[:-20])
    with pytest.raises(Problem, match=r"Cannot read .*rows\.jsonl\.gz"):
        list(read_rows(path, {}))


def test_a_folder_gives_rows_with_the_lead_alone_as_their_profile(tmp_path):
    write_lines(tmp_path / "rows.jsonl", [GOOD, GOOD | {"entity": "Bo Larkin", "label": False}])
    page = {"entity": "Ada Quill", "lead": PROFILE, "text": "The rest lists the positives."}
    write_lines(tmp_path / "profiles.jsonl", [page, {"entity": "Bo Larkin", "text": "No lead."}])
    rows, [bad] = read_labelled([tmp_path])
    assert [(one.entity.profile, one.label) for one in rows] == [(PROFILE, True), ("", False)]
    assert str(bad).endswith("profiles.jsonl, line 2: 'lead' is missing")


def test_the_label_and_its_origin_do_not_reach_scoring():
    assert row_from_fields(GOOD | {"kind": "cited", "label": "?"}) == row_from_fields(row(report()))
