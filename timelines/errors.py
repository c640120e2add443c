"""The kinds of failure that callers treat differently."""

from newstext import Problem


class NotFound(Problem):
    """No such entity, article or entry."""


class AlreadyFollowed(Problem):
    """Following the name again would overwrite what the user has set for it."""


class Unavailable(Problem):
    """The store or the stream cannot be used now, and may be later. Workers try again."""


class CannotWrite(Problem):
    """A timeline cannot be written now, as with a damaged model. It stays as it was, and owed."""


class BadMessage(Problem):
    """A message that can never be handled. It becomes a dead letter."""


def is_not_the_inputs_fault(error: Exception) -> bool:
    """An outage, a missing model or a lack of resources would fail any other input too."""
    general = isinstance(error, Problem | OSError | MemoryError | ImportError)
    return general and not isinstance(error, BadMessage)


def reason_for(error: Exception) -> str:
    return str(error) if isinstance(error, Problem) else repr(error)
