import re

from hypothesis import given
from hypothesis import strategies as st

from newstext import slugify
from newstext.words import content_words, fold


def test_content_words():
    assert content_words("The board didn’t meet Meek 's 2 ships.") == [
        "board",
        "meet",
        "meek",
        "2",
        "ships",
    ]


def test_slugs():
    assert slugify("  Rubén O’Dea Jr. ") == "ruben-odea-jr"
    names = ["東京", "大阪", "Москва 1", "Киев 1", "C", "C++", "C#", "!", "?"]
    assert len(set(map(slugify, names))) == len(names)


@given(st.text())
def test_any_text_has_a_slug_and_keeps_its_offsets(text):
    assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", slugify(text))
    assert len(fold(text).lower()) == len(text)
