"""The brief, and what is new."""

from timelines.store.updates.learned import Learned

__all__ = ["Learned"]
