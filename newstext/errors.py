"""The root of the errors that a user can act on."""


class Problem(Exception):
    """A failure whose message names the cause and is fit to show as it is."""
