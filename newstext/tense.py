"""Whether the clause around a date looks back or ahead."""

import re
from enum import Enum

from newstext.words import word_set


class Tense(Enum):
    PAST = "past"
    FUTURE = "future"
    UNKNOWN = "unknown"


_PAST = word_set("""
    was were had did said told met won lost took gave made came went saw spoke wrote sent left held
    began fell rose found led paid sold bought brought broke ran became got drew threw struck shot
    fled flew sought kept stood sat swore sworn withdrew chose caught fought built spent heard sank
    taken given seen spoken written been since ago upheld beat hit quit blew grew laid hung
""")
_AHEAD = word_set("""
    will ll shall won't upcoming forthcoming next tomorrow scheduled slated due expected expects
    plans intends
""")
_AHEAD_BEFORE_TO = word_set("is are set going poised likely about plan planning hopes aims")
_AHEAD_BEFORE_FOR = word_set("set planned postponed rescheduled prepares preparing")
_PLANS = word_set("would could might until till")
_PRESENT = word_set("""
    begins starts opens ends expires resumes meets votes heads faces travels visits arrives returns
    holds takes goes kicks
""")
_NOT_VERBS = word_set("need speed proceed indeed exceed succeed hundred united red feed")
_ARTICLES = word_set("the a an his her its their")
_TOKEN = re.compile(r"[A-Za-z]+(?:'t)?")
_SENTENCE_END = re.compile(r"[a-z]{4} ?[.?!][\"”']? +[A-Z“\"]|[.?!\"”] ?\n|\n\n")
_REACH = 160


def tense_at(text: str, start: int, end: int) -> Tense:
    """The tense of the nearest verb before `start` in its sentence, else the first after `end`."""
    before = _SENTENCE_END.split(text[max(0, start - _REACH) : start + 1])[-1][:-1]
    tokens = _TOKEN.findall(before)
    for index in reversed(range(len(tokens))):
        if tense := _tense_of(tokens, index):
            return tense
    after = text[end : end + _REACH]
    if stop := _SENTENCE_END.search(after):
        after = after[: stop.start() + 4]
    tokens = _TOKEN.findall(after)
    for index in range(len(tokens)):
        if tense := _tense_of(tokens, index):
            return tense
    return Tense.UNKNOWN


def _tense_of(tokens: list[str], index: int) -> Tense | None:
    word = tokens[index]
    if word in _AHEAD or word in _PLANS or word in _PRESENT:
        return Tense.FUTURE
    if word in _AHEAD_BEFORE_TO or word in _AHEAD_BEFORE_FOR:
        wanted = "to" if word in _AHEAD_BEFORE_TO else "for"
        following = tokens[index + 1 : index + 2]
        if following == [wanted] or (word == "set" and following == ["for"]):
            return Tense.FUTURE
    if word in _PAST or (word.endswith("ed") and word.islower() and word not in _NOT_VERBS):
        # "will be held" and "a planned march" leave it to the words before them.
        if "be" in tokens[max(0, index - 2) : index] or (index and tokens[index - 1] in _ARTICLES):
            return None
        return Tense.PAST
    return None
