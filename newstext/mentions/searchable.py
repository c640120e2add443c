"""An article's story and title as one string to search for names."""

import re
from functools import cached_property

from newstext.spelling import Spell, plainly

_SENTENCE_OPENING = re.compile(r"""(?:^|[.?!:]["'”)]? |\n|["“]|\) ?[—–-]+ )["'“( ]{0,3}$""")


_FATHER_OR_SON = re.compile(r" (?:father|son|president)\b")


class Searchable:
    """The story and then the title, in plain letters. `spelt` leads back to its offsets."""

    def __init__(self, story: str, title: str, spell: Spell = plainly) -> None:
        self.spelt = spell(f"{story}\n\n{title}")
        self.cased = self.spelt.text
        self.lower = self.cased.lower()
        self.title_start = len(self.cased) - len(spell(title).text)

    def opens_sentence(self, start: int) -> bool:
        return bool(_SENTENCE_OPENING.search(self.cased, max(0, start - 8), start))

    @cached_property
    def has_father(self) -> bool:
        """Whether a "Jr." may share the article with the parent whose name he has."""
        return bool(_FATHER_OR_SON.search(self.lower))
