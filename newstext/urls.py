"""One address for an article, however it was linked."""

from urllib.parse import urlsplit


def canonical_url(url: str) -> str:
    return url.strip().partition("#")[0]


def address_key(url: str) -> str:
    return canonical_url(url)


def host_of(url: str) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.")
