from collections.abc import Sequence
from newstext.article import Article
from newstext.entity import Entity


class NameIndex:
    def __init__(self, entities: Sequence[Entity]) -> None:
        self._forms = [[f.lower() for f in (e.name, *e.aliases)] for e in entities]

    def candidates(self, article: Article) -> list[int]:
        text = f"{article.title}\n{article.text}".lower()
        return [i for i, forms in enumerate(self._forms) if any(f in text for f in forms)]
