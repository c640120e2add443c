"""Which of an article's sentences name somebody."""

from newstext.document import Document
from newstext.entity import Entity
from newstext.mentions.kinds import guess_kind


def stranger(name: str) -> Entity:
    """A name that is not followed, in whatever case it was typed."""
    name = name.strip('"“” ')
    return Entity(name, kind=guess_kind(name.title()))


def sentences_naming(document: Document, entity: Entity) -> set[str]:
    """With the headline, if that does. A surname counts only where it stands for this bearer."""
    found = {document.sentences[mention.sentence].text for mention in document.mentions(entity)}
    return found | {document.article.title} if document.in_title(entity) else found
