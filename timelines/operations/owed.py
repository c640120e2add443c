"""Reports the work that failed and is still owed."""

from newstext import Problem
from timelines.service import Service
from timelines.store.names.entities import Tracked
from timelines.store.writing import failures
from timelines.store.writing.failures import Owed

SHOWN = 5


def owed_to(service: Service, tracked: Tracked) -> list[Owed]:
    with service.database.read() as connection:
        return failures.latest(connection, SHOWN, tracked.id)


def raise_if_owed(service: Service) -> None:
    with service.database.read() as connection:
        count, latest = failures.count(connection), failures.latest(connection, 1)
    if latest:
        others = f" `timelines status` lists {count - 1:,} more." * (count > 1)
        raise Problem(
            f"Not up to date. {latest[0].what}: {latest[0].reason.rstrip('.')}.{others} "
            "What was published stays, and the next run tries again."
        )
