"""Takes a text that its supplier cut short back to its last whole sentence."""

import re

from newstext import split_sentences

# NewsAPI's "… [+2100 chars]", and the same as other suppliers write it.
_COUNTED = r"(?:…|\.\.\.)?\s?[\[(]\+?[\d,]{1,9} (?:more )?(?:chars|characters|symbols)[\])]"
_LINKED = r"(?:…|\.\.\.)\W{0,3}(?:read more|continue reading)\W{0,3}"
_MARKED = re.compile(rf"(?:{_COUNTED}|{_LINKED}|\[(?:…|\.\.\.)\])$", re.IGNORECASE)
_TRAILING_OFF = re.compile(r"(?:…|\.\.\.)$")
_WHOLE = re.compile(r"[.!?][\"”’')]*$")
_TAIL = 2000


def without_stump(text: str, *, excerpt: bool = False) -> str:
    """In an `excerpt`, such as a feed's summary, a bare ellipsis marks a cut too."""
    start = max(len(text) - 50, 0)
    mark = _MARKED.search(text, start) or (excerpt and _TRAILING_OFF.search(text, start))
    return whole_sentences(text[: mark.start()]) if mark else text


def whole_sentences(cut: str) -> str:
    """A full stop just at the cut may be that of "Mr." or "3.5", unless a space follows it."""
    start = max(len(cut) - _TAIL, 0)
    # The added word lets the splitter judge the last stop as it would any other.
    sentences = split_sentences(f"{cut[start:]}Then")[:-1]
    ends = [sentence.end for sentence in sentences if _WHOLE.search(sentence.text)]
    return cut[: start + ends[-1]] if ends else cut[: cut.rfind("\n", 0, start) + 1].strip()
