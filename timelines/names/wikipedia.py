"""Matches one name to a Wikipedia page while somebody waits for the answer."""

from newstext import Problem
from timelines.names import following
from timelines.names.following import Proposal
from timelines.names.lookup import Lookup
from timelines.service import Service
from timelines.store.names.entities import Tracked

# Someone is looking at a page that does not load. A longer pause is left to the background.
PAGE_WAIT = 5.0


def look_up(service: Service, tracked: Tracked, page: str = "") -> Proposal:
    if not service.settings.lookup:
        if page:
            raise Problem("The setting 'lookup' is off, so no Wikipedia page can be read.")
        return Proposal(tracked)
    with Lookup(service.settings, longest_wait=PAGE_WAIT) as lookup:
        return following.matched(tracked, lookup, page)


def rematched(service: Service, tracked: Tracked, page: str) -> Proposal:
    """With another page, or with none. A page that cannot be read just now is a Problem."""
    if not page:
        return following.unmatched(tracked)
    proposal = look_up(service, tracked, page)
    if (found := proposal.looked_up) and not found.page:
        why = f"{found.retry.cause}." if found.retry else found.note
        raise Problem(f"Nothing was changed. {why}")
    return proposal
