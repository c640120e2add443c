import re
from newstext.entity import Entity


class MentionFinder:
    def __init__(self, text: str, body: int, is_story) -> None:
        self.text = text

    def find(self, entity: Entity) -> list[tuple[int, int, bool]]:
        forms = sorted({entity.name, *entity.aliases}, key=len, reverse=True)
        if entity.kind == "person":
            forms.append(entity.name.split()[-1])
        found = [
            (*m.span(), " " in m[0] or m[0] == entity.name or entity.kind != "person")
            for m in re.finditer(
                r"\b(?:%s)(?!\w)" % "|".join(map(re.escape, forms)),
                self.text,
                re.I if entity.kind == "topic" else 0,
            )
        ]
        return found if any(f[2] for f in found) else []
