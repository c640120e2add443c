"""Whether the clause around a date looks back or ahead."""

import re
from enum import Enum

from newstext.words import word_set


class Tense(Enum):
    PAST = "past"
    FUTURE = "future"
    PLANNED = "planned"  # ahead of someone, perhaps in the past: "would", "scheduled"
    UNKNOWN = "unknown"


_PAST = word_set("""
    was were had did said told met won lost took gave made came went saw spoke wrote sent left held
    began fell rose found led paid sold bought brought broke ran became got drew threw struck shot
    fled flew sought kept stood sat swore sworn withdrew chose caught fought built spent heard sank
    taken given seen spoken written been since ago upheld beat hit quit blew grew laid hung knew
    didn't wasn't thought felt meant
""")
_AHEAD = word_set("""
    will ll shall won't upcoming forthcoming tomorrow slated expect expects plans intends payable
    begins starts opens expires resumes meets heads faces travels arrives kicks testifies effective
""")
# These look ahead only before the word given: "due to", but not "due process".
_AHEAD_BEFORE = {
    **dict.fromkeys(word_set("is are going poised likely plan planning hopes aims"), ("to",)),
    **dict.fromkeys(word_set("set planned postponed rescheduled prepares"), ("to", "for")),
    "ahead": ("of",),
}
_PLANS = word_set("scheduled expected due would could")
_NOT_VERBS = word_set("need speed proceed indeed exceed succeed hundred united red feed")
_ARTICLES = word_set("the a an his her its their")
_TOKEN = re.compile(r"[A-Za-z]+(?:['’]t)?")
_SENTENCE_END = re.compile(r"(?<=[a-z]{4}) ?[.?!][\"”']? +(?=[A-Z“\"])|[.?!\"”] ?\n|\n\n")
_FRONTED = re.compile(r"(?:On|(?:,|that|[Bb]ut|[Aa]nd|Then) on) $")
_REACH = 160


def tense_at(text: str, start: int, end: int) -> Tense:
    """The tense of the nearest verb before `start` in its sentence, else the first after `end`."""
    before = _SENTENCE_END.split(text[max(0, start - _REACH) : start + 1])[-1][:-1]
    tokens = _TOKEN.findall(before)
    # "But on Monday, she left": the verb is still to come, whatever went before.
    if not (_FRONTED.search(before[-12:]) and text.startswith((",", " ,"), end)):
        for index in reversed(range(len(tokens))):
            if tense := _tense_of(tokens, index):
                return tense
    tokens = _TOKEN.findall(_SENTENCE_END.split(text[end : end + _REACH], maxsplit=1)[0])
    for index in range(len(tokens)):
        tense = _tense_of(tokens, index)
        if tense in (Tense.PAST, Tense.FUTURE):
            return tense
    return Tense.UNKNOWN


def _tense_of(tokens: list[str], index: int) -> Tense | None:
    word = tokens[index]
    if word in _AHEAD:
        is_noun = word.endswith("s") and index and tokens[index - 1] in _ARTICLES
        return None if is_noun else Tense.FUTURE
    following = tokens[index + 1] if index + 1 < len(tokens) else ""
    if word in _PLANS or following in _AHEAD_BEFORE.get(word, ()):
        return _plan(tokens, index)
    if word in {"is", "are"}:
        return Tense.UNKNOWN if following.endswith("ing") else None
    if word in _PAST or (word.endswith("ed") and word.islower() and word not in _NOT_VERBS):
        # "will be held" and "a planned march" leave it to the words before them.
        if "be" in tokens[max(0, index - 2) : index] or (index and tokens[index - 1] in _ARTICLES):
            return None
        return Tense.PAST
    return None


def _plan(tokens: list[str], index: int) -> Tense | None:
    leading = tokens[max(0, index - 3) : index + 1]
    if "had" in leading:
        return Tense.UNKNOWN
    if {"is", "are", "s"}.intersection(leading) or tokens[index] == "ahead":
        return Tense.FUTURE
    is_cause = tokens[index : index + 2] == ["due", "to"] and "was" not in leading
    return None if is_cause else Tense.PLANNED
