"""A guess at what a name names, for when nobody says."""

from collections.abc import Sequence

from newstext.entity import Kind


def guess_kind(name: str, aliases: Sequence[str] = ()) -> Kind:
    if name.islower():
        return "topic"
    return "organization" if " " not in name or any(map(str.isupper, aliases)) else "person"
