import subprocess
import sys
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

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
