"""Word stems, by Snowball."""

from functools import lru_cache

from newstext.languages.detecting import NAMES
from newstext.spelling import plainly


@lru_cache(100_000)
def stem_in(language: str, word: str) -> str:
    """In plain letters, of a word in lower case."""
    import snowballstemmer

    # A stemmer holds the word that it works on, so threads cannot share one.
    return plainly(snowballstemmer.stemmer(NAMES[language].lower()).stemWord(word)).text


def marked_stem(language: str, word: str) -> str:
    """A search word that finds the forms of `word` in that language, and nothing in another."""
    return f"{stem_in(language, word)}0{language}"
