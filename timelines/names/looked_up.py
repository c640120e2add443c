"""What a look-up came to. It is apart from the client, which is slow to import."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from newstext import Entity

if TYPE_CHECKING:
    from ingest.wikipedia.profiles import Choice


@dataclass(frozen=True)
class Retry:
    """Why a look-up must be made again, after how many seconds at the least, and what it asked."""

    cause: str
    wait: float
    page: str
    kind_stated: bool


@dataclass(frozen=True)
class LookedUp:
    """The entity to track, and a `note` for the user. If `doubtful`, the user should choose."""

    entity: Entity
    note: str
    page: str = ""
    choices: tuple["Choice", ...] = ()
    doubtful: bool = False
    retry: Retry | None = None
