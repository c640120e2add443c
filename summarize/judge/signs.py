"""What the judge is shown of a sentence, a cut, a day or a pair of reports."""

from collections.abc import Collection, Mapping
from typing import NamedTuple


class Signs(NamedTuple):
    """`measures` are numbers. `marks`, such as words, are present or absent."""

    measures: Mapping[str, float]
    marks: Collection[str] = ()
