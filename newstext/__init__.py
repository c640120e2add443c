"""What every stage shares: articles, entities, sentences, dates in text and name mentions."""

from newstext.article import Article
from newstext.entity import Entity, Kind
from newstext.errors import Problem

__all__ = ["Article", "Entity", "Kind", "Problem"]
