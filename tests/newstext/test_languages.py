import subprocess
import sys

import pytest

from newstext.languages.detecting import language_of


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
        ("De directeur is maandag opgestapt na een conflict.", "nl"),
        ("O porto fechou na segunda-feira por causa da tempestade.", "pt"),
        ("Port został zamknięty w poniedziałek z powodu sztormu.", "pl"),
        ("Hamnen stängdes i måndags på grund av stormen.", "sv"),
        ("Порт закрыт с понедельника из-за шторма.", "ru"),
    ],
)
def test_the_language_of_a_text(text, language):
    assert language_of(text) == language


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
