"""A small invented corpus, laid out as the published ones are."""

import gzip
import json

ARTICLES = [
    ("2021-04-28", "Ada Quill bought a chain of office for the town on April 27 ."),
    ("2021-05-04", "Ada Quill opened the new harbour bridge in Port Wren on May 3 ."),
    ("2021-05-10", ""),
    ("2021-05-19", "Ada Quill resigned as mayor on May 19 after a dispute over the ferry budget ."),
    ("2021-06-30", "Ada Quill published a memoir about the harbour on June 29 ."),
]
REFERENCE = [
    ["2021-05-03T00:00:00", ["Quill opens the harbour bridge .", "Crowds cheer ."]],
    ["2021-05-19 00:00:00", ["Quill resigns as mayor ."]],
    ["2021-05-03T00:00:00", ["Ferries stop ."]],
]


def write_topic(folder, keywords=("ada quill", "quill")):
    folder.mkdir(parents=True)
    rows = [{"time": f"{day}T00:00:00+00:00", "title": None, "text": t} for day, t in ARTICLES]
    lines = "".join(f"{json.dumps(row)}\n" for row in rows)
    (folder / "articles.jsonl.gz").write_bytes(gzip.compress(lines.encode()))
    (folder / "timelines.jsonl").write_text(f"{json.dumps(REFERENCE)}\n")
    (folder / "keywords.json").write_text(json.dumps(keywords))
    return folder


def write_word_lists(folder):
    folder.mkdir()
    (folder / "stopwords.txt").write_text("the\nas\n")
    (folder / "irregular-forms.tsv").write_text("bought\tbuy\n")
    return folder
