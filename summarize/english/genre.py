"""What kind of writing an article is."""

from functools import lru_cache

from newstext import Article
from summarize.english import lexicon
from summarize.english.wording import unquoted

OPENING = 1500  # characters


def is_opinion(article: Article) -> bool:
    """Whether its publisher says so, in the headline or the address."""
    return bool(
        lexicon.OPINION_LABEL.search(article.title) or lexicon.OPINION_SECTION.search(article.url)
    )


def count_asides(article: Article) -> int:
    """How often its opening says "I" or "you", or asks a question, in the writer's own voice."""
    return _asides_in(article.text[:OPENING])


@lru_cache(1)  # an article is read for each of its entities in turn
def _asides_in(opening: str) -> int:
    own_words = unquoted(opening)
    return len(lexicon.NARRATOR.findall(own_words)) + own_words.count("?")
