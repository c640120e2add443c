import json
import zipfile

import openpyxl
import pytest

from ingest.files import BadRow
from ingest.files.name_lists import read_name_list, read_names
from newstext import Entity, Problem

ENTITIES = [
    Entity("Zoë Marsh", ("Marsh", "Zoë Marsh, Jr."), "person"),
    Entity("Kelp, Inc.", (), "organization"),
]
OBJECTS = [{"name": entity.name, "aliases": entity.aliases} for entity in ENTITIES]
TABLE = 'name,aliases\nZoë Marsh,"Marsh; Zoë Marsh, Jr."\n"Kelp, Inc.",\n'


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "names"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(OBJECTS),
        "# mine\n" + json.dumps({"entities": OBJECTS}, indent=1),
        "\n".join(map(json.dumps, OBJECTS)),
        TABLE,
        TABLE.encode("cp1252"),
        TABLE.replace("name", "\uff4e\uff41\uff4d\uff45"),
        TABLE.replace("ë M", "e\u0308 M", 1).encode("utf-16"),
        "My list;\n\nFull Name;Also known as\nZoë Marsh;Marsh, Zoë Marsh, Jr.\n;\nKelp, Inc.\n",
        "Alias 1\tAlias 2\tFirst name\tSurname\tCompany\n"
        "Marsh\tZoë Marsh, Jr.\tZoë\tMarsh\tOrchestra\n\t\t\t\tKelp, Inc.\n",
        "name|aliases\nZoë Marsh|['Marsh', 'Zoë Marsh, Jr.']\nKelp, Inc.|[]\n",
    ],
)
def test_every_form_of_a_list_gives_the_same_entities(saved, content):
    assert read_names(saved(content)) == ENTITIES


@pytest.mark.parametrize(
    "content",
    [
        "Zoë Marsh\nKelp, Inc.",
        '["Zoë Marsh", "Kelp, Inc."]',
        '\ufeffWatch list\r\n\r\nName\r\n Zoë\xa0Marsh \r\n"Kelp, Inc."\r\n',
        "# Mine\nMusicians:\n- Zoë Marsh\n\nCompanies\n2. Kelp, Inc.\n",
        "Zoë Marsh;;\rKelp, Inc.;;\r",
    ],
)
def test_a_name_a_line(saved, content):
    named = [(entity.name, entity.kind) for entity in read_names(saved(content))]
    assert named == [("Zoë Marsh", "person"), ("Kelp, Inc.", "organization")]


def test_a_row_may_say_more(saved):
    header = "name,type,tags,page,description,excluded\n"
    kelp, reed = read_name_list(
        saved(f"{header}Kelp,Company,banks;local,Kelp (bank),A bank,sea\nAl")
    )
    assert kelp.entity == Entity("Kelp", (), "organization", "A bank", excluded=("sea",))
    assert (kelp.tags, kelp.page, kelp.kind_stated) == (("banks", "local"), "Kelp (bank)", True)
    assert (reed.line, reed.tags, reed.page, reed.kind_stated) == (3, (), None, False)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Sam Reed\nMarsh, Zoë\n", "one name or several cells"),
        ("Sam Reed\nZoë Marsh,person\n", "one name or several cells"),
        ('["Sam Reed",\n7]', "neither a name nor an object"),
        ('["Sam Reed",\n{"aliases": ["A"]}]', "'name' is missing"),
        ('["Sam Reed",\n{"name": "A", "kind": "fish"}]', "'fish' is not person"),
        ('["Sam Reed",\n{"name": "A", "aliases": [[]]}]', "not a list of texts"),
        ("Sam Reed\n" + "a" * 201, "limit of 200"),
    ],
)
def test_a_bad_row_names_its_line_and_cause(saved, content, cause):
    good, bad = read_name_list(saved(content))
    assert good.entity.name == "Sam Reed"
    assert isinstance(bad, BadRow)
    with pytest.raises(Problem, match=f"line 2: .*{cause}"):
        read_names(saved(content))


def test_an_empty_list_is_refused(saved):
    with pytest.raises(Problem, match="no names"):
        read_names(saved("name,aliases\n"))


def test_a_workbook_is_read_as_its_first_sheet_would_be(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Our list"], [], ["Name", "Kind"], ["Quill, Mara", "person"], ["Tide", "firm"]):
        book.active.append(row)
    book.create_sheet("Old").append(["Ann Lee"])
    book.save(path := tmp_path / "names.xlsx")
    named, odd, other = read_name_list(path)
    assert (named.entity.name, named.entity.kind, named.line) == ("Quill, Mara", "person", 4)
    assert (odd.line, "'firm'" in odd.cause, "'Old' is not read" in other.cause) == (5, True, True)

    with zipfile.ZipFile(path, "w") as damaged:
        damaged.writestr("xl/workbook.xml", "<")
    with pytest.raises(Problem, match="damaged workbook"):
        read_name_list(path)
