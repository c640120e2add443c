"""What every stage shares: articles, entities, sentences, dates in text and name mentions."""

from newstext.article import Article
from newstext.copies import are_copies, group_copies
from newstext.dates.finding import DateMention, find_dates
from newstext.document import Document, Mention
from newstext.entity import Entity, Kind
from newstext.errors import Problem
from newstext.mentions.capitalised import Name
from newstext.mentions.index import NameIndex
from newstext.mentions.kinds import guess_kind
from newstext.mentions.usage import kind_from_usage
from newstext.sentences import Sentence, split_sentences
from newstext.words import slugify

__all__ = [
    "Article",
    "DateMention",
    "Document",
    "Entity",
    "Kind",
    "Mention",
    "Name",
    "NameIndex",
    "Problem",
    "Sentence",
    "are_copies",
    "find_dates",
    "group_copies",
    "guess_kind",
    "kind_from_usage",
    "slugify",
    "split_sentences",
]
