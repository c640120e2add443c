"""Which of the dashboard's sessions have been ended. All web processes share this."""

from datetime import datetime

from timelines.service import Service
from timelines.store.operations import sign_outs


def end(service: Service, session: str, until: datetime) -> None:
    with service.database.write() as connection:
        sign_outs.add(connection, session, until)


def has_ended(service: Service, session: str) -> bool:
    with service.database.read() as connection:
        return sign_outs.has(connection, session)
