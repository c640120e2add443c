import csv
import gzip
import io
import json
import random
from datetime import UTC, datetime

import pytest

from ingest.files import MAX_TEXT_BYTES, BadRow, article_from_fields, read_articles
from ingest.files.name_lists import read_name_list
from ingest.files.rows import MAX_ROW_CHARACTERS
from newstext import Article, Problem

ROWS = [
    {
        "url": "https://a.example/1",
        "published": "2024-03-05",
        "title": "Quill wins",
        "text": 'Zoë Marsh said: "Yes; at last, [it] is {over}."\n\nThe café’s owner agreed \\o/',
    },
    {"url": "https://a.example/2", "published": "2024-03-25", "title": "", "text": "It rained."},
]
ARTICLES = [
    Article(
        row["text"],
        datetime.fromisoformat(row["published"]).replace(tzinfo=UTC),
        row["url"],
        row["title"],
    )
    for row in ROWS
]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)


def table(delimiter=",", header=tuple(ROWS[0])):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([header, *(row.values() for row in ROWS)])
    return text.getvalue()


def dated(*days):
    return "date,text\n" + "".join(f"{day},It rained.\n" for day in days)


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "articles"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_articles(path, **options))

    return read


FORMS = {
    "lines": LINES,
    "gzipped": gzip.compress(LINES.encode()),
    "two gzip members": b"".join(gzip.compress(line) for line in LINES.encode().splitlines(True)),
    "lines in UTF-16": LINES.replace("\n", "\r\n\r\n").encode("utf-16"),
    "array": json.dumps(ROWS),
    "array laid out": "\ufeff" + json.dumps(ROWS, indent=2),
    "array with a remark": f'// 12" copy, [old]\n```json\n{json.dumps(ROWS, indent=2)}\n```\n',
    "wrapped array": json.dumps({"status": "ok", "total": 2, "articles": ROWS, "next": [1]}),
    "objects laid out": "\n".join(json.dumps(row, indent=2) for row in ROWS),
    "commas": table(),
    "semicolons with a mark": table(";").encode("utf-8-sig"),
    "tabs in UTF-16": table("\t").encode("utf-16"),
    "Windows-1252": table().encode("cp1252"),
    "other headers": table(header=("Link", " Publication Date (UTC)", "HEADLINE", "article_body")),
    "title and empty rows": 'sep=;\n"Cuttings, March";;;\n;;;\n\n' + table(";") + ";;;\r\n\r\n",
    "gzipped table": gzip.compress(table().encode()),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_file_gives_the_same_articles(read, form):
    assert read(FORMS[form]) == ARTICLES


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"text": "Cut', "not valid JSON"),
        (b"[1, 2]", "not an object"),
        (b'{"published": "2024-03-05"}', "'text' is missing"),
        (b'{"text": "A"}', "'published' (or 'time' or 'date') is missing"),
        (b'{"text": 5, "date": "2024-03-05"}', "'text' is not text"),
        (b'{"text": "A", "date": "soon"}', "'soon' is not a date"),
        (b'{"text": "A", "date": "9024-03-05"}', "implausible"),
        (b'{"text": "A", "date": "2024-03-05", "url": "javascript:f()"}', "not an http"),
        (b"[" * 100_000, "nested deeper"),
        (b'{"text": "' + "é".encode() * (MAX_TEXT_BYTES // 2 + 1) + b'"}', "900,000 bytes"),
        (b'{"text": "' + b"a" * 2 * MAX_ROW_CHARACTERS + b'"}', "8,000,000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_reported_and_the_rest_go_in(read, line, cause):
    first, *rest = read(line + b"\n" + LINES.encode())
    assert (first.line, rest) == (1, ARTICLES)
    assert cause in first.cause


def test_a_bad_item_of_an_array_spoils_no_other(read):
    first, second = LINES.splitlines()
    rows = read(f'[\n{first},\n\n{{"text": oops}},\n7,\n{second},\n]')
    assert [getattr(row, "line", row) for row in rows] == [ARTICLES[0], 4, 5, ARTICLES[1]]


def test_an_array_is_read_across_pieces(read):
    assert read(json.dumps(ROWS * 5000, indent=1)) == ARTICLES * 5000


def test_bad_rows_of_a_table_have_their_own_line_numbers(read):
    rows = read(
        'date,text\n2024-03-05,"One\n\nTwo"\n2024-03-06,Yes, and no\n'
        '2024-03-07,"Never closed\n2024-03-08,Swallowed\ndate,text\n2024-03-09,"Last"\n'
    )
    told = [row.line if isinstance(row, BadRow) else row.text for row in rows]
    assert told == ["One\n\nTwo", 5, 6, "Swallowed", "Last"]
    assert "3 cells" in rows[1].cause
    assert "not closed" in rows[2].cause


@pytest.mark.parametrize("form", ["lines", "array", "table"])
def test_a_cut_off_gzip_keeps_what_was_read(read, form):
    rows = [{"date": "2024-03-05", "text": f"Story {n * 7919} ends."} for n in range(3000)]
    whole = {
        "lines": "\n".join(map(json.dumps, rows)),
        "array": json.dumps(rows, indent=1),
        "table": "date,text\n" + "\n".join(",".join(row.values()) for row in rows),
    }[form]
    packed = gzip.compress(whole.encode())
    *articles, last = read(packed[: len(packed) // 2])
    assert len(articles) > 1000
    assert [article.text for article in articles] == [row["text"] for row in rows[: len(articles)]]
    assert "cut off" in last.cause


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no rows"),
        ("date,text\n", "no rows"),
        ("when,what\n1,2\n", "no header with the columns.*'when,what'"),
        (b"PK\x03\x04\x14\x00", "save it as CSV"),
        (b"\x1f\x8b\x08\x00", "cut off"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(read, content, cause):
    with pytest.raises(Problem, match=f"articles: .*{cause}"):
        read(content)


def test_a_missing_file_names_the_cause(tmp_path):
    with pytest.raises(Problem, match="No such file"):
        list(read_articles(tmp_path / "absent.csv"))


@pytest.mark.parametrize(("proof", "day"), [("25/03/2024", "04-03"), ("3/25/24", "03-04")])
def test_a_later_row_proves_the_order_of_day_and_month(read, proof, day):
    assert str(read(dated("03/04/2024", proof))[0].day) == f"2024-{day}"


@pytest.mark.parametrize("others", [(), ("05/05/2024",), ("25/03/2024", "03/25/2024")])
def test_day_and_month_are_never_guessed(read, others):
    first, *rest = read(dated("03/04/2024", *others))
    assert first.line == 2
    assert "'03/04/2024'" in first.cause
    assert "--day-first or --month-first" in first.cause
    assert all(isinstance(row, Article) for row in rest)


def test_a_stated_order_is_kept_to(read):
    first, second = read(dated("03/04/2024", "03/25/2024"), day_first=True)
    assert str(first.day) == "2024-04-03"
    assert second == BadRow(3, "'03/25/2024' does not have the day first")


def test_progress_reaches_the_size_of_the_file(read):
    reported = []
    read(FORMS["gzipped"], on_progress=reported.append)
    assert reported[-1] == len(FORMS["gzipped"])


def test_fields_are_made_safe_to_store():
    article = article_from_fields(
        {
            "Text": "A\x00 b\ud83d \x1b[31mc\x1b[0m\r\nd",
            "date": "2024-03-05",
            "time": "23:30 -05:00",
            "title": "Two\nlines",
            "url": "N/A",
            "source": {"id": None, "name": "Courier"},
        }
    )
    assert (article.text, article.title) == ("A b c\nd", "Two lines")
    assert (article.url, article.source) == ("", "Courier")
    assert article.published.isoformat() == "2024-03-05T23:30:00-05:00"


@pytest.mark.parametrize("seed", range(4))
def test_no_damage_to_a_file_crashes_a_reader(tmp_path, seed):
    chance, path = random.Random(seed), tmp_path / "damaged"
    samples = [form if isinstance(form, bytes) else form.encode() for form in FORMS.values()]
    samples += [b'name,aliases,kind\nAl Reed,"A;B",person\n', b'[{"name":"A","aliases":["B"]},"C"]']
    scraps = [*(bytes([byte]) for byte in b'"\\,;\t\r\n[]{}:0/-\x00\xff'), b"\\ud800", b"1e999"]
    read = 0
    for _ in range(250):
        data = bytearray(chance.choice(samples))
        for _ in range(chance.randint(1, 5)):
            at = chance.randrange(len(data) + 1)
            data[at : at + chance.choice((0, 0, 1, 9))] = chance.choice(scraps)
        path.write_bytes(data)
        for reader in (read_articles, read_name_list):
            try:
                rows = list(reader(path))
            except Problem:
                continue
            for row in rows:
                if isinstance(row, Article):
                    read += 1
                    assert b"\x00" not in f"{row.text}{row.title}{row.outlet}{row.key}".encode()
    assert read > 100


@pytest.mark.parametrize("rows_above", [0, 3000])
def test_a_stray_byte_garbles_nothing(read, rows_above):
    name, plain = "José Muñoz", b"2024-03-05,It rained in the north all day.\n"
    mixed = b"2024-03-05,%b\n2024-03-05,%b\x92s pier\n" % (name.encode(), name.encode())
    found = read(b"date,text\n" + plain * rows_above + mixed)
    assert [row.text for row in found[rows_above:]] == [name, f"{name}’s pier"]
    [row] = read(b'[\n{"date": "2024-03-05", "text": "%b\x92s"}]' % name.encode())
    assert row.text == f"{name}’s"


def test_a_stated_encoding_is_held_to(read):
    content = table().encode() + b"https://a.example/3,2024-03-26,,Caf\xe9 shut.\n"
    *rows, last = read(content, encoding="UTF8")
    assert (rows, last.cause[:26]) == (ARTICLES, "the row is not valid UTF-8")


def test_only_a_guess_at_windows_1252_is_pointed_out(read, caplog):
    assert read(table().encode("cp1250"), encoding="windows-1250") == ARTICLES
    assert read(table().encode("utf-8-sig"), encoding="utf-8") == ARTICLES
    assert len(read("text,date\nIt rained.,2024-03-05\n")) == 1
    assert not caplog.text
    assert read(FORMS["Windows-1252"]) == ARTICLES
    assert "read as Windows-1252" in caplog.text
    with pytest.raises(Problem, match="no encoding 'zip'"):
        read(table(), encoding="zip")


@pytest.mark.parametrize("plain", [65_508, 65_509, 200_000])
def test_utf_8_is_read_however_late_its_first_accent(read, plain):
    text = "a" * plain + "é€€€€€€€€€"
    assert [row.text for row in read(f"date,text\n2024-03-05,{text}\n")] == [text]
