"""The timelines: writing, reading and correcting them, and the brief."""

from timelines.store.learned import Learned

__all__ = ["Learned"]
