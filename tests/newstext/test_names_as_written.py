"""A name as a register has it is found as a newspaper writes it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newstext import Entity, NameIndex, guess_kind
from newstext.spelling import WAYS
from tests.newstext.test_mentions import document

PEOPLE = [
    ("Quill, Mara", "Mara Quill"),
    ("Quill,Mara", "Mara Quill"),
    ("QUILL, Mara Jane, Dr.", "Mara Quill"),
    ("QUILL Mara", "Mara Quill"),
    ("MARA QUILL", "Mara Quill"),
    ("Mara Quill, PhD", "Mara Quill"),
    ("Mara Quill MP", "Mara Quill"),
    ("Mara Quill (née Holt)", "Mara Holt"),
    ("Mara Quill (née Holt)", "Mara Quill"),
    ("Quill Jr., Tom", "Tom Quill Jr"),
    ('Robert "Skip" Vane', "Skip Vane"),
    ("Veldhorst, Anouk van der", "Anouk van der Veldhorst"),
    ("van der Veldhorst, Anouk", "Anouk Van Der Veldhorst"),
    ("Dipl.-Ing. Jörg Brückhaus", "Jörg Brückhaus"),
    ("Jörg Brückhaus", "Joerg Brueckhaus"),
    ("Jörg Brückhaus", "Jorg Bruckhaus"),
    ("Jörg Brückhaus", "Jo\u0308rg Bru\u0308ckhaus"),
    ("BRUECKHAUS, JOERG", "Jörg Brückhaus"),
    ("Joerg Brueckhaus", "JÖRG BRÜCKHAUS"),
    ("Anke Weissgerb", "Anke Weißgerb"),
    ("Anke Weißgerb", "Anke Weissgerb"),
    ("Bjorn Weissgerb", "Bjørn Weißgerb"),
    ("Soeren Aagaard", "Søren Ågård"),
    ("Michal Wlodarek", "Michał Włodarek"),
    ("Thora Saevik", "Þóra Sævik"),
    ("Ilkay Yildirak", "İlkay Yıldırak"),
    ("Milan Djurovac", "Milan Đurovac"),
    ("Игорь Волкарев", "Igor Volkarev"),
    ("Igor Volkarev", "Игорь Волкарев"),
    ("Ruben ODea", "Rubén O’Dea"),
    ("García Robledal, Ana María", "Ana García"),
    ("Ana García Robledal", "Ana García"),
    ("Ana García Robledal", "Ana Garcia-Robledal"),
    ("Anne-Marie Holt", "Anne Marie Holt"),
    ("Anne Marie Holt", "Anne-Marie Holt"),
    ("Wang, Xiaolu", "Wang Xiaolu"),
    ("Wang, Xiaolu", "Xiaolu Wang"),
]
COMPANIES = [
    ("Velmora Shipping Pte. Ltd.", "Velmora Shipping"),
    ("Velmora Shipping (Asia) Pte Ltd", "Velmora Shipping"),
    ("Velmora Sdn. Bhd.", "Velmora"),
    ("Halvex Energy A/S", "Halvex Energy"),
    ("HALVEX ENERGY A/S", "Halvex Energy"),
    ("Halvex Oyj", "Halvex"),
    ("Halvex B.V.", "Halvex"),
    ("Halvex sp. z o.o.", "Halvex"),
    ("Halvex, S.A. de C.V.", "Halvex"),
    ("Halvex Company, The", "Halvex"),
    ("Brückhaus Bau GmbH & Co. KG", "Brueckhaus Bau"),
    ('OOO "Halvex Energy"', "Halvex Energy"),
    ("PT Velmora Energi Tbk", "Velmora Energi"),
    ("BANQUE DE VELMORA SA", "Banque de Velmora"),
    ("J.P. Velmora & Co.", "JP Velmora"),
    ("JP Velmora Ltd", "J.P. Velmora"),
]


def found(entity, written):
    read = document(f"Straße closed. On Monday {written} left after a dispute.", f"Æ: {written}")
    mentions = [read.article.text[one.start : one.end] for one in read.mentions(entity)]
    titled = [read.article.title[start:end] for start, end in read.title_mentions(entity)]
    assert not mentions or (NameIndex([entity]).candidates(read.article) and titled)
    return mentions


@pytest.mark.parametrize(("listed", "written"), PEOPLE)
def test_a_person(listed, written):
    assert guess_kind(listed) == "person"
    assert found(Entity(listed), written) == [written]


@pytest.mark.parametrize(("listed", "written"), COMPANIES)
def test_a_company(listed, written):
    assert guess_kind(listed) == "organization"
    assert found(Entity(listed, kind="organization"), written) == [written]


@pytest.mark.parametrize(
    ("listed", "kind", "written"),
    [
        ("Quill, Mara", "person", "Tom Quill"),
        ("James, Henry", "person", "James Henry"),
        ("Anke Bauer", "person", "Anke Baur"),
        ("Michael Vane", "person", "Michal Vane"),
        ("George Walker Vane", "person", "George Walker"),
        ("Ana María Robledal", "person", "Ana María"),
        ("Forward UK", "organization", "Forward"),
        ("Ducks Unlimited", "organization", "Ducks"),
        ("UK Steel", "organization", "Steel"),
    ],
)
def test_somebody_else(listed, kind, written):
    assert found(Entity(listed, kind=kind), written) == []


def test_an_alias_and_an_excluded_word_are_spelt_either_way():
    assert found(Entity("Mara Quill", ("Brückhaus, Mara",)), "Mara Brueckhaus")
    assert not found(Entity("Mara Quill", excluded=("Luebeck",)), "Mara Quill of Lübeck")
    assert found(Entity("Mara Quill", required=("Luebeck",)), "Mara Quill of Lübeck")


@settings(derandomize=True)
@given(st.text(), st.sampled_from(WAYS))
def test_a_word_is_traced_to_its_place_whatever_comes_before(before, spell):
    spelt = spell(f"{before} Weiß x")
    start = spelt.text.rindex("Weiss")
    assert [spelt.original(start), spelt.original(start + 5)] == [len(before) + 1, len(before) + 5]
