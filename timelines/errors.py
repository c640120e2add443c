"""The kinds of failure that callers treat differently."""

from newstext import Problem


class NotFound(Problem):
    """No such entity, article or entry."""


class Unavailable(Problem):
    """The store or the stream cannot be used now, and may be later. Workers try again."""


class BadMessage(Problem):
    """A message that can never be handled. It becomes a dead letter."""
