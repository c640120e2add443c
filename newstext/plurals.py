"""A number with its noun, for the product's own messages."""


def counted(count: int, noun: str, plural: str = "", *, zero: str = "0") -> str:
    """As in "1,200 articles". `plural` is for a noun that takes more than an s."""
    number = f"{count:,}" if count else zero
    return f"{number} {noun if count == 1 else plural or f'{noun}s'}"
