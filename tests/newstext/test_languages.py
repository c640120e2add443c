import subprocess
import sys
from datetime import UTC, date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newstext import Article, Document, Entity, NameIndex
from newstext.languages.dates import find_dates_in
from newstext.languages.detecting import OTHERS, language_of
from newstext.languages.sentences import split_in

WEDNESDAY = date(2024, 6, 5)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Board votes", "en"),
        ("Los Angeles mayor backs De Niro", "en"),
        ("Velmora readies dredgers, trawlers", "en"),
        ("", "en"),
        ("El puerto cerró el lunes por la tormenta.", "es"),
        ("Le port a fermé lundi pour une semaine.", "fr"),
        ("Il porto è stato chiuso per la tempesta.", "it"),
        ("Der Hafen ist seit Montag nicht in Betrieb.", "de"),
        ("Mara Quill hat am Montag die Werft verkauft.", "de"),
        ("De directeur is maandag opgestapt na een conflict.", "nl"),
        ("O porto fechou na segunda-feira por causa da tempestade.", "pt"),
        ("Port został zamknięty w poniedziałek z powodu sztormu.", "pl"),
        ("Hamnen stängdes i måndags på grund av stormen.", "sv"),
        ("Порт закрыт с понедельника из-за шторма.", "ru"),
    ],
)
def test_the_language_of_a_text(text, language):
    assert language_of(text) == language


@pytest.mark.parametrize(
    ("language", "text", "days"),
    [
        ("de", "Sie trat am Montagabend zurück, hieß es gestern.", ["2024-06-03", "2024-06-04"]),
        ("de", "Am Freitag, dem 3. Mai, und am 4.5.2019.", ["2024-05-03", "2019-05-04"]),
        ("de", "So ist die Montage montags, heute Morgen.", ["2024-06-05"]),
        ("de", "Am Freitag oder am nächsten Montag, nicht am 31. Juni.", []),
        ("fr", "Lundi, en mer, sept mois après le 1er mars 2023.", ["2024-06-03", "2023-03-01"]),
        ("fr", "Avant-hier, puis vendredi dernier.", ["2024-06-03", "2024-05-31"]),
        ("fr", "Aujourd’hui et le 3 déc. mais pas lundi prochain.", ["2024-06-05", "2023-12-03"]),
        ("es", "Llegó ayer a Santo Domingo y vuelve el 9 de julio.", ["2024-06-04", "2024-07-09"]),
        ("es", "El pasado jueves, como el 2 de mayo de 2019.", ["2024-05-30", "2019-05-02"]),
        (
            "it",
            "Martedì sera, dopo l'8 maggio e l'altro ieri.",
            ["2024-06-04", "2024-05-08", "2024-06-03"],
        ),
        ("pt", "Vai ter de sair pela segunda vez, disse na terça-feira.", ["2024-06-04"]),
        ("it", "Il discorso fu tenuto il 4 giugno del 2009.", ["2009-06-04"]),
        ("de", "Es geschah am vergangenen Freitag.", ["2024-05-31"]),
        (
            "nl",
            "Dat was afgelopen vrijdag al bekend, maar niet vorige week maandag.",
            ["2024-05-31"],
        ),
        ("nl", "Ze stapte maandagavond op, zo bleek op 4 juni.", ["2024-06-03", "2024-06-04"]),
    ],
)
def test_day_words(language, text, days):
    assert [str(one.first) for one in find_dates_in(language, text, WEDNESDAY)] == days


def test_a_month_and_a_year():
    (year,) = find_dates_in("de", "Sie kam 2019, mit 1.2000 Euro.", WEDNESDAY)
    assert (year.first, year.last) == (date(2019, 1, 1), date(2019, 12, 31))
    (found,) = find_dates_in("pt", "Em fevereiro de 2020 saiu.", WEDNESDAY)
    assert (found.first, found.last) == (date(2020, 2, 1), date(2020, 2, 29))


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("de", ["Dr. Quill ging am 3. Mai, z. B. nach Keld.", "„Es ist aus.“", "Das war 2019."]),
        ("fr", ["M.\xa0Quill est parti.", "« C’est fini. »", "Évidemment, il reviendra."]),
        ("es", ["El Sr. Quill dimitió  ayer.", "¿Por qué?", "Nadie lo sabe."]),
        ("it", ["Il dott. Quill si è dimesso.", "È la seconda volta."]),
        ("pt", ["O Sr. Quill saiu ontem.", "Não volta à empresa tão cedo."]),
        ("nl", ["Volgens dhr. Quill is het voorbij.", "Hij komt niet terug."]),
    ],
)
def test_sentences(language, sentences):
    found = split_in(language, " ".join(sentences) + "\n\nFoto")
    assert [one.text for one in found if not one.furniture] == sentences


@settings(derandomize=True, deadline=None)
@given(
    st.sampled_from(sorted(OTHERS)),
    st.lists(st.sampled_from([*".!„“«» \n\x1c", "Ab", "29. Februar", "ſamstag", "ıerı"])).map(
        "".join
    ),
    st.dates(),
)
def test_any_text_is_read(language, text, day):
    assert "".join("".join(one.text.split()) for one in split_in(language, text)) == "".join(
        text.split()
    )
    assert all(one.first <= one.last for one in find_dates_in(language, text, day))


def named(entity, text, title=""):
    article = Article(text, datetime(2024, 6, 5, tzinfo=UTC), title=title)
    document = Document(article)
    assert NameIndex([entity]).candidates(article) or not document.is_about(entity)
    found = [text[one.start : one.end] for one in document.mentions(entity)]
    return found + [title[start:end] for start, end in document.title_mentions(entity)]


QUILL, HALVEX = Entity("Mara Quill"), Entity("Halvex Energy A/S", kind="organization")


@pytest.mark.parametrize(
    ("entity", "text", "names"),
    [
        (QUILL, "Mara Quills Verhaftung hat die ganze Werft überrascht.", ["Mara Quill"]),
        (QUILL, "Die Werft hat den Rücktritt Mara Quills nicht erwartet.", ["Mara Quill"]),
        (QUILL, "Het vertrek van Mara Quills advocaat kwam onverwacht.", ["Mara Quill"]),
        (QUILL, "Mara Quill ist gegangen. Quills Anwalt schweigt.", ["Mara Quill", "Quill"]),
        (HALVEX, "Halvex Energys Bilanz ist nicht in Ordnung.", ["Halvex Energy"]),
        (Entity("Jan Brueckhaupt"), "Jan Brückhaupts Konten sind gesperrt.", ["Jan Brückhaupt"]),
        (QUILL, "Mara Quills ist fort. Quills war die Chefin. Nun schweigt Quills.", []),
        (QUILL, "Mara Quills' Anwalt hat sich nicht geäußert.", []),
        (QUILL, "Mara Quills was arrested at the yard.", []),
    ],
)
def test_a_name_in_the_genitive(entity, text, names):
    assert named(entity, text) == names


def test_a_genitive_in_a_headline():
    text = "Die Polizei hat am Montag die Werft durchsucht."
    assert named(QUILL, text, "Razzia in Mara Quills Büro") == ["Mara Quill"]


def test_a_topic_that_is_named_is_found_in_its_other_forms():
    topic, later = Entity("sciopero", kind="topic"), "Gli scioperi non piacciono agli scioperati."
    assert named(topic, f"Lo sciopero è finito. {later}")[:2] == ["sciopero", "scioperi"]


def test_english_news_loads_no_library_for_other_languages():
    program = """
import sys
from datetime import UTC, datetime
from newstext import Article, Document, Entity
read = Document(Article("Mara Quill resigned on Monday.", datetime(2024, 6, 3, tzinfo=UTC)))
assert read.dates and read.is_english and read.is_about(Entity("Mara Quill"))
print(*{"dateparser", "nameparser", "py3langid", "sentence_splitter"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b""
