"""How fast the store grows, and when its disk will be full."""

import shutil
from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise
from statistics import median

from rich.filesize import decimal
from sqlalchemy import Connection

from timelines.store.engine import shrinking
from timelines.store.engine.database import Database
from timelines.store.operations import sizes

# The median of five is not moved by an import that falls in two of them.
FEWEST_DAYS = 5
SOON_DAYS = 30
FAR_DAYS = 3650


@dataclass(frozen=True)
class Growth:
    """How fast the store grows, and how long its disk will last."""

    bytes_a_day: int | None = None
    """The median growth of the last 28 days of running. It is null in the first five."""
    free_bytes: int | None = None
    """The room that is left for the store on its disk. It is null on PostgreSQL."""
    days_until_full: int | None = None
    """How long that room lasts. It is null if either is unknown, or the store does not grow."""

    @property
    def is_pressing(self) -> bool:
        return self.days_until_full is not None and self.days_until_full < SOON_DAYS

    @property
    def pace(self) -> str:
        if self.bytes_a_day is None:
            return f"It takes {FEWEST_DAYS} days of running to know how fast the store grows."
        if self.bytes_a_day <= 0:
            return "The store is not growing."
        return f"The store grows by {decimal(self.bytes_a_day)} on a usual day."

    @property
    def outlook(self) -> str:
        if self.free_bytes is None:
            return "PostgreSQL does not tell how much room its disk has."
        room = f"Its disk has {decimal(self.free_bytes)} free"
        if self.days_until_full is None:
            return f"{room}."
        return f"{room}, and at this rate will be full {_when(self.days_until_full)}."


def growth(database: Database, connection: Connection) -> Growth:
    rates = [
        (later.bytes - earlier.bytes) / ((later.at - earlier.at) / timedelta(days=1))
        for earlier, later in pairwise(sizes.noted(connection))
    ]
    rate = round(median(rates)) if len(rates) >= FEWEST_DAYS else None
    if not database.file:
        return Growth(rate)
    free = shutil.disk_usage(database.file).free + shrinking.used_and_unused(connection)[1]
    return Growth(rate, free, free // rate if rate and rate > 0 else None)


def _when(days: int) -> str:
    if days < 2:
        return "within two days"
    if days < 90:
        return f"in {days} days"
    if days < 730:
        return f"in about {round(days / 30.4)} months"
    return f"in about {round(days / 365)} years" if days < FAR_DAYS else "in more than ten years"
