"""What the search index holds of an article beside its own words.

A database drops accents and stems English. What else a search must find is worked out here, so that
both databases have the same. It is stored, since SQLite must be told the very words to forget.
"""

from newstext.languages.detecting import OTHERS, language_of
from newstext.languages.stems import marked_stem
from newstext.spelling import WAYS, may_be_respelt
from newstext.words import words

# No phrase runs across this word.
BREAK = " 0break0 "


def other_spellings(title: str, text: str) -> str | None:
    """The stems of an article in another language, and each line that can be spelt otherwise."""
    whole, language = f"{title}\n{text}", language_of(text or title)
    distinct = set(words(whole)) if language in OTHERS else ()
    stems = " ".join(sorted({marked_stem(language, word) for word in distinct}))
    return BREAK.join(filter(None, [stems, *dict.fromkeys(_respelt_lines(whole))])) or None


def _respelt_lines(text: str) -> list[str]:
    lines = filter(may_be_respelt, text.split("\n")) if may_be_respelt(text) else ()
    spelt = (spell(line) for line in lines for spell in WAYS)
    return [line.text for line in spelt if line.ends]
