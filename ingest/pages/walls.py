"""Tells an article from the consent or subscription notice that is served in its place."""

import re
from typing import Any

from newstext.words import content_words

_TEASER = 600
_LONGEST_NOTICE = 6000
_DESCRIPTION = 1000
_RELATED_SHARE = 0.25

# Each speaks to the reader. News about cookies or subscriptions does not.
_PAY = r"""
      (?:subscribe|subscription|register|sign\ (?:in|up)|log\ ?in)\ (?:\w+\ ){0,4}to
      \ (?:continue|read|keep|unlock|access|view|see|get\ (?:full|unlimited))
    | to\ (?:continue|keep)\ reading | to\ read\ the\ (?:full|rest|whole)
    | already\ (?:a\ (?:subscriber|member)|have\ an\ account) | subscribers?.only
    | this\ (?:article|story|content|post)\ is\ (?:\w+\ ){0,3}
      (?:for|to)\ (?:\w+\ )?(?:subscri|member)
    | free\ articles?\ (?:limit|left|remaining|this\ month) | (?:become\ a|please)\ subscribe
"""
_CONSENT = r"""
      (?:we|our\ partners|this\ (?:web)?site)\ (?:also\ )?uses?\ (?:\w+\ ){0,3}cookies
    | (?:accept|reject|allow)\ all\b(?=\W{0,3}(?:cookies|$|or\b|['"”’]))
    | we\ (?:value|care\ about|respect)\ your\ privacy | we\ and\ our\ (?:\d+\ )?partners
    | your\ (?:cookie|privacy|consent)\ (?:settings|choices|preferences)
    | (?:enable|turn\ on)\ (?:javascript|js|cookies) | disable\ your\ ad.?blocker
    | (?:you\ are|you.re)\ (?:not\ )?a\ (?:robot|human) | checking\ your\ browser
    | not\ available\ in\ your\ (?:region|country|location)
"""
_COMMAND = r"(?:^|[.!?…]\ )\W{0,3}subscribe\b(?!.{0,60}(?:newsletter|channel|podcast|inbox))"
_FLAGS = re.VERBOSE | re.MULTILINE
_OFFER = re.compile(rf"\b(?:{_PAY})|{_COMMAND}", _FLAGS)
_NOTICE = re.compile(rf"\b(?:{_PAY}|{_CONSENT})|{_COMMAND}", _FLAGS)
_PROMPTS = (
    "//body//text()[contains(., 'ubscri') or contains(., 'SUBSCRI') or contains(., 'reading')]"
    "[not(ancestor::header or ancestor::footer)]"
)


def prompts_in(tree: Any) -> list[str]:
    """What might ask for a subscription. Extractors drop these, and leave the teaser."""
    return [text.strip()[:_TEASER].lower() for text in tree.xpath(_PROMPTS, smart_strings=False)]


def is_wall(text: str, prompts: list[str]) -> bool:
    """Whether a page's text is a notice, or a few sentences that break off at one."""
    if len(text) < _TEASER and any(map(_OFFER.search, prompts)):
        return True
    notices = _notice_length(text)
    return notices > 0 and (len(text) - notices < _TEASER or 2 * notices > len(text))


def is_unrelated_notice(text: str, described: str) -> bool:
    """Whether a text has a notice's wording anywhere, and nothing of what the feed promised."""
    return not is_related(text, described) and _notice_length(text) > 0


def is_related(text: str, described: str) -> bool:
    """Whether a page's text shares words with its headline and summary."""
    expected = set(content_words(described[:_DESCRIPTION]))
    shared = expected.intersection(content_words(text[:_LONGEST_NOTICE]))
    return len(shared) >= _RELATED_SHARE * len(expected)


def _notice_length(text: str) -> int:
    paragraphs = text.lower().split("\n\n") if len(text) <= _LONGEST_NOTICE else []
    return sum(len(paragraph) for paragraph in paragraphs if _NOTICE.search(paragraph))
