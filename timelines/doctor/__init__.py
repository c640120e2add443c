"""Tries all that is configured, and says what fails and what to do."""

from newstext import Problem
from timelines.doctor import inside, outside
from timelines.doctor.checks import Check
from timelines.operations import absent
from timelines.service import Service
from timelines.settings import Settings

__all__ = ["Check", "examine", "examine_folder"]


def examine(service: Service) -> list[Check]:
    """It calls nothing that the settings switch off. Not to be called from an event loop."""
    return [*inside.examine(service), *outside.examine(service)]


def examine_folder(settings: Settings) -> list[Check]:
    """The same, but a store that cannot be opened is a finding too."""
    try:
        if name := absent.missing_store(settings):
            with absent.stand_in(settings, name) as empty:
                others = [one for one in examine(empty) if one.name not in ("Store", "Disk")]
            return [*inside.examine_place(settings), *others]
        service = Service(settings)
    except Problem as problem:
        advice = f"{inside.store_advice(settings)} The other checks need the store."
        return [Check("Store", "failed", str(problem), advice)]
    with service:
        return examine(service)
