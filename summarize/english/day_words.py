"""Finds where a sentence names its day, what happened then, and how to take the words out."""

import re
from collections.abc import Iterator
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from newstext import find_dates
from summarize.english import lexicon
from summarize.english.parsing import is_past, main_verb, root_of
from summarize.english.wording import Cut, outside_quotations
from summarize.timeline import Period

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

_DETERMINERS = ("a", "an", "the", "his", "her", "its", "their", "'s", "’s")
# The parser gives the day in "Ahead of the vote Tuesday, Lee resigned" to the main verb.
_LOOKS_AHEAD = re.compile(r"Ahead of [^,]*$")
_NOUN_TAGS = ("NOUN", "PROPN", "ADJ")


class DayWords(NamedTuple):
    """`verbs` are those whose time the day gives, and `other_verbs` those with another date."""

    cuts: list[Cut]
    verbs: list["Token"]
    other_verbs: list["Token"]


def find_day_words(sentence: "Doc", period: Period, published: date) -> DayWords:
    text, day = sentence.text, period.day
    found = DayWords([], [], [])
    on_nouns = []  # "won the 2014 race" is old news, but "defended the 2014 law on Monday" is not
    for mention in find_dates(text, published):
        span = sentence.char_span(mention.start, mention.end, alignment_mode="expand")
        if span is None:
            continue
        is_meant = (mention.first, mention.last) == (day, period.last)
        if period.precision == "day":
            verb = _verb_dated_by(span.root, recent=(published - day).days <= 1)
            cut = _cut(sentence, text, mention.start, mention.end) if is_meant else None
        else:
            verb, cut = _read_period(span)
        if is_meant:
            found.verbs.extend([verb] if verb else [])
            found.cuts.extend(outside_quotations(text, [cut] if cut else []))
        elif verb and not mention.first <= day <= mention.last:
            is_when = _is_adverbial(span.root) or _read_period(span)[0] is not None
            if is_when:
                found.other_verbs.append(verb)
            elif span.root.head.head == verb:
                on_nouns.append(verb)
    found.other_verbs.extend(verb for verb in on_nouns if verb not in found.verbs)
    found.cuts.extend(outside_quotations(text, _cut_side_times(sentence, text, found.cuts)))
    return found


def find_period_words(text: str, start: int) -> int | None:
    """Where "in May" or "late last year" begins. "Since May" and "the May vote" date no verb."""
    before = lexicon.BEFORE_PERIOD.search(text, max(0, start - 24), start)
    assert before  # it can match nothing
    is_relative = text[start : start + 5].lower() in ("last ", "this ")
    return before.start() if before["link"] or is_relative else None


def _read_period(span: "Span") -> tuple["Token | None", Cut | None]:
    """The past verb that a month or year dates. With another verb between them, either may be."""
    sentence, word = span.doc, span.root
    start = find_period_words(sentence.text, span.start_char)
    phrase = word.head if word.dep_ == "pobj" and word.head.lower_ in ("in", "during") else word
    verb = phrase.head
    if start is None or phrase.dep_ not in ("prep", "npadvmod") or word.conjuncts:
        return None, None
    if verb.pos_ != "VERB" or not is_past(verb):
        return None, None
    if any(between.pos_ == "VERB" for between in sentence[verb.i + 1 : span.start]):
        return None, None
    return verb, Cut(start, span.end_char)


def is_recalled(verb: "Token") -> bool:
    """Whether it happened "a year ago" or "earlier this month"."""
    sentence = verb.doc
    spans = (
        sentence.char_span(*found.span()) for found in lexicon.DISTANT_PAST.finditer(sentence.text)
    )
    return any(_verb_dated_by(span.root, recent=True) == verb for span in spans if span)


def _cut_side_times(sentence: "Doc", text: str, made: list[Cut]) -> Iterator[Cut]:
    """When things outside the main clause happened, as in "... after he fell ill last week"."""
    main = (root_of(sentence), main_verb(sentence))
    for found in lexicon.NEAR_TIME.finditer(text):
        span = sentence.char_span(*found.span())
        if not span or any(cut.start <= found.start() < cut.end for cut in made):
            continue
        verb = _verb_dated_by(span.root, recent=False)
        if verb and verb not in main and is_past(verb):
            cut = _cut(sentence, text, *found.span())
            if cut and not lexicon.NEGATION.search(text, 0, cut.start):
                yield cut


def _verb_dated_by(word: "Token", *, recent: bool) -> "Token | None":
    """The verb above a date, unless the date is of something else, as in "since the May 3 vote".

    In fresh news a date on a noun, as in "won Tuesday's vote", dates the verb too. Further off,
    "was told to appear on March 3" names a day still to come, and not last year's.
    """
    if _LOOKS_AHEAD.match(word.doc.text, 0, word.idx):
        return None
    for token in word.ancestors:
        if token.pos_ in ("VERB", "AUX") and token.dep_ not in ("amod", "prep"):
            if not recent and token.tag_ == "VB" and not is_past(token):
                return None
            while token.dep_ in ("xcomp", "pcomp") and token.head.pos_ == "VERB":
                token = token.head
            return token
        if token.lower_ in lexicon.NOT_WHEN and not _is_adverbial(word):
            return None
        if not recent and not _is_adverbial(word):
            return None
    return None


def _is_adverbial(word: "Token") -> bool:
    return word.dep_ == "npadvmod" or word.head.lower_ == "on"


def _cut(sentence: "Doc", text: str, start: int, end: int) -> Cut | None:
    before = lexicon.BEFORE_DAY.search(text, max(0, start - 40), start)
    after = lexicon.AFTER_DAY.match(text, end)
    assert before and after  # both can match nothing
    relative = bool(lexicon.RELATIVE_TIME.search(text[start:end]))
    span = sentence.char_span(before.start(), after.end(), alignment_mode="expand")
    if not span:
        return None
    previous = sentence[span.start - 1] if span.start else None
    following = sentence[span.end] if span.end < len(sentence) else None
    has_on = "on" in span.text.lower().split()

    if previous is not None and previous.text in lexicon.NAMING_A_DAY and not has_on:
        return None
    if text.startswith((", which", ", when", ", the day", ", a day"), after.end()) and not previous:
        return None
    if after["possessive"]:
        return Cut(start, after.end(), "the")
    if not has_on and _is_needed_by_verb(span.root, previous, following):
        return None
    if previous is not None and previous.lower_ in _DETERMINERS and not has_on:
        return _cut_modifier(previous, following, after.end()) if relative else None
    if previous is not None and previous.dep_ == "amod" and previous.head in span:
        return None  # "on a rainy Monday"
    if previous is not None and previous.pos_ in ("ADP", "SCONJ", "CCONJ") and not has_on:
        return Cut(before.start(), after.end()) if previous.dep_ == "prt" else None
    if following is not None and following.lower_ in ("and", "or") and _is_day(following):
        return None
    if following is not None and following.pos_ in _NOUN_TAGS and span.root.dep_ == "compound":
        return Cut(start, after.end()) if relative and not has_on and previous else None
    if previous is not None and _only_dates_noun(previous, span[-1]):
        return Cut(previous.idx, after.end())  # "a report released Monday" is just "a report"
    closing_comma = following is not None and following.text == ","
    if closing_comma and previous is not None and previous.text == ",":
        before_source = main_verb(sentence).i < span.start < root_of(sentence).i
        return Cut(previous.idx, after.end() + 1, "," if before_source else "")
    opens_clause = closing_comma and previous is not None and previous.lower_ == "that"
    return Cut(before.start(), after.end() + opens_clause)


def _is_needed_by_verb(day: "Token", previous: "Token | None", following: "Token | None") -> bool:
    """As in "Monday marked a year" and "spent Saturday reviewing"."""
    if day.dep_ in ("nsubj", "attr"):
        return previous is None or previous.pos_ == "AUX"
    if previous is None or previous.pos_ != "VERB":
        return False
    return previous.lower_.startswith("spen") or (following is not None and following.tag_ == "VBG")


def _only_dates_noun(participle: "Token", last: "Token") -> bool:
    """The parser also takes the "reported" of a closing "the Post reported" for a participle."""
    is_participle = participle.dep_ == "acl" and participle.lower_ not in lexicon.REPORTING
    return is_participle and participle.right_edge == last


def _cut_modifier(determiner: "Token", noun: "Token | None", end: int) -> Cut | None:
    """From "a Tuesday interview" to "an interview"."""
    if noun is None or noun.pos_ not in _NOUN_TAGS:
        return None
    word = determiner.text
    if determiner.lower_ in ("a", "an"):
        word = word[0] + ("n" if re.match(r"[aeio]|u(?!ni|s)", noun.lower_) else "")
    return Cut(determiner.idx, end, word)


def _is_day(conjunction: "Token") -> bool:
    rest = conjunction.doc[conjunction.i + 1 : conjunction.i + 3].text
    return rest[:1].isdigit() or bool(lexicon.RELATIVE_TIME.search(rest))
