"""Fingerprints that tell syndicated copies of a story from other reports of it."""

import string
from base64 import urlsafe_b64encode
from collections import Counter, defaultdict
from collections.abc import Sequence
from zlib import crc32

# Outlets cut a wire story from the bottom, so only its top is compared.
_OPENING_CHARACTERS = 2000
_SKETCH_SIZE = 24
_HASH_WIDTH = 4
_SHARED = 0.55
_MAX_RIVALS = 8
# Besides ASCII punctuation, the UTF-8 bytes of curly quotation marks and dashes.
_PUNCTUATION = string.punctuation.encode() + "‘’“”–—".encode()


def fingerprint(body: str) -> str:
    """The smallest hashes of the opening's runs of four words; empty if it has no words."""
    plain = body[:_OPENING_CHARACTERS].replace("\xa0", " ").encode(errors="replace").lower()
    tokens = plain.translate(None, _PUNCTUATION).split()
    runs = zip(tokens, tokens[1:], tokens[2:], tokens[3:], strict=False)
    hashes = set(map(crc32, map(b" ".join, runs))) or set(map(crc32, tokens))
    smallest = sorted(hashes)[:_SKETCH_SIZE]
    return urlsafe_b64encode(b"".join(value.to_bytes(4)[1:] for value in smallest)).decode()


def are_copies(a: str, b: str) -> bool:
    """Whether two fingerprints are of the same story."""
    return _alike(_hashes(a), _hashes(b))


def group_copies(fingerprints: Sequence[str]) -> list[int]:
    """A group number for each fingerprint, shared by copies and the same in any order.

    An empty fingerprint is a copy of nothing, and has a group to itself.
    """
    distinct = sorted(set(fingerprints) - {""})
    sketches = [_hashes(one) for one in distinct]
    parents = list(range(len(distinct)))

    def root(index: int) -> int:
        while parents[index] != index:
            parents[index] = parents[parents[index]]
            index = parents[index]
        return index

    holders: defaultdict[str, list[int]] = defaultdict(list)
    for index, sketch in enumerate(sketches):
        rivals = Counter(rival for value in sketch for rival in holders[value][-_MAX_RIVALS:])
        for rival, shared in rivals.items():
            if (shared > 1 or len(sketch) < 3) and _alike(sketch, sketches[rival]):
                low, high = sorted((root(index), root(rival)))
                parents[high] = low
        for value in sketch:
            holders[value].append(index)
    groups = {one: root(index) for index, one in enumerate(distinct)}
    return [groups.get(one, len(distinct) + place) for place, one in enumerate(fingerprints)]


def _hashes(sketch: str) -> set[str]:
    return {sketch[start : start + _HASH_WIDTH] for start in range(0, len(sketch), _HASH_WIDTH)}


def _alike(a: set[str], b: set[str]) -> bool:
    return len(a & b) >= _SHARED * max(len(a), len(b), 1)
