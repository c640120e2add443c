"""The names that are followed: tracking them, finding them in articles, and explaining why."""

from timelines.store.names.entities import Tracked, fold

__all__ = ["Tracked", "fold"]
