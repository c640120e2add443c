"""Tells an article from the consent or subscription notice that is served in its place."""

import re

from newstext.words import content_words

_SHORT = 1000
_LONG = 6000
_RELATED_SHARE = 0.25

# Each speaks to the reader. News about cookies or subscriptions does not.
_NOTICE = re.compile(
    r"""\b(?:
      (?:we|our\ partners|this\ (?:web)?site)\ (?:also\ )?uses?\ (?:\w+\ ){0,3}cookies
    | (?:accept|reject|allow)\ all\b(?=\W*(?:cookies|$|or\b|[.'"”’]))
    | we\ (?:value|care\ about|respect)\ your\ privacy | we\ and\ our\ (?:\d+\ )?partners
    | your\ (?:cookie|privacy|consent)\ (?:settings|choices|preferences)
    | (?:subscribe|subscription|register|sign\ (?:in|up)|log\ ?in)\ (?:\w+\ ){0,4}to\
      (?:continue|read|keep|unlock|access|view|see|get\ (?:full|unlimited))
    | to\ (?:continue|keep)\ reading | to\ read\ the\ (?:full|rest|whole)
    | already\ (?:a\ (?:subscriber|member)|have\ an\ account)
    | (?:for|to)\ (?:paid\ |paying\ )?subscribers\ only | subscriber.only
    | this\ (?:article|story|content|post)\ is\ (?:\w+\ ){0,3}
      (?:for|to)\ (?:\w+\ )?(?:subscri|member)\w+
    | free\ articles?\ (?:limit|left|remaining|this\ month) | (?:become\ a|please)\ subscriber?
    | (?:enable|turn\ on)\ (?:javascript|js|cookies) | disable\ your\ ad.?blocker
    | (?:you\ are|you.re)\ (?:not\ )?a\ (?:robot|human) | checking\ your\ browser
    | not\ available\ in\ your\ (?:region|country|location)
    )|(?:^|[.!?…]\ )subscribe\b""",
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)


def looks_like_wall(text: str, described: str = "") -> bool:
    """Whether the wording is a notice's. `described` is what the feed said the article is about."""
    if len(text) > _LONG:
        return False
    paragraphs = text.split("\n\n")
    notices = sum(len(paragraph) for paragraph in paragraphs if _NOTICE.search(paragraph))
    if not notices:
        return False
    return (
        len(text) - notices < _SHORT // 2
        or 2 * notices > len(text)
        or (bool(described) and not is_related(text, described))
    )


def is_related(text: str, described: str) -> bool:
    """Whether a page's text shares words with its headline and summary."""
    expected = set(content_words(described[:_SHORT]))
    return len(expected.intersection(content_words(text))) >= _RELATED_SHARE * len(expected)
