import pytest

from newstext.query import Query

TEXT = "José Ortega resigned from the Harbour Board, and will start at AT&T's O'Neill unit."


@pytest.mark.parametrize(
    "typed",
    [
        "resigns",
        "RESIGNING jose",
        "ortega, (board)?",
        '"harbour boards"',
        "“harbour board”",
        "'harbour board'",
        '"harbour board',
        "fired OR resigned",
        "ortega AND board",
        "ortega -art",
        "at&t o’neill",
        "Ortega's",
        "ortega - board",
    ],
)
def test_it_finds(typed):
    query = Query.parse(typed)
    assert query.wanted
    assert query.matches(TEXT)


@pytest.mark.parametrize(
    "typed",
    [
        "art",
        '"board harbour"',
        "ortega -resigns",
        'ortega -"harbour board"',
        "ortega NOT board",
        "mayor fired OR resigned",
    ],
)
def test_it_does_not_find(typed):
    assert not Query.parse(typed).matches(TEXT)


def test_a_snippet_marks_the_stretch_with_the_most_words():
    text = f"The board met. {'Nothing happened. ' * 40}{TEXT} {'It rained. ' * 40}"
    snippet = Query.parse("board resigns").snippet(text)
    assert [piece for piece, marked in snippet.pieces() if marked] == ["resigned", "Board"]
    assert "".join(piece for piece, _ in snippet.pieces()) == snippet.text
    assert snippet.text.strip("…") in text
    assert len(snippet.text) < 300
