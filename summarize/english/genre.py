"""What kind of writing an article is."""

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
    own_words = unquoted(article.text[:OPENING])
    return len(lexicon.NARRATOR.findall(own_words)) + own_words.count("?")
