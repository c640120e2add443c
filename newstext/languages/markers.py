"""The small words round a date, such as "since" and "last", from the vocabularies of chronologia.

Only its files are read. Its parser is made for one spoken phrase, and not for whole articles.
"""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from newstext.words import fold


@cache
def markers(language: str, *meanings: str) -> frozenset[str]:
    """In lower case and without accents."""
    library = distribution("chronologia")
    files = (
        library.locate_file(f"chronologia/locale/{language}/marker_{one}.voc") for one in meanings
    )
    lines = (
        line.strip() for file in files for line in Path(str(file)).read_text("utf-8").splitlines()
    )
    return frozenset(fold(line).lower() for line in lines if line and not line.startswith("#"))
