"""What a page holds besides its story: captions, prompts, bylines and lists of links."""

import re
from collections.abc import Sequence

from ahocorasick_rs import BytesAhoCorasick

from newstext.words import words

_LINK_LABEL = (
    r"(?:read (?:more|also|next)|related(?: \w+)?|see (?:also|more)|also (?:read|see|on \w+)|more"
    r"|(?:now |must |just )?watch(?:ed)?|recommended(?: \w+)?|further reading|most (?:read|popular)"
    r"|more (?:on|from|stories|coverage)[\w '’]{0,40}|don['’]t miss|trending|previously)"
)
_LIST_HEADING = re.compile(rf"\W{{0,3}}{_LINK_LABEL} ?:?", re.I)
_OPENING = re.compile(
    rf"""[\W_]{{0,4}}(?:
        (?-x:{_LINK_LABEL})\ ?[:|>»]
      | (?:file\ )?(?:photos?|photographs?|image|pictured?|video|illustration|graphic|caption|credit
          |slideshow|gallery|contributing|editor['’]s\ note|sources?|tags
          |corrections?(?:\ (?:and|&)\ \w+)?|clarifications?)\ ?[:(|–-]\s
      | an?\ (?:earlier|previous)\ version\ of\ this
      | (?:advertisement|sponsored(?:\ content)?|story\ continues)(?:\W*$|\ advertisement|\ thanks)
      | (?:story|article)\ continue[sd]\ (?:below|after) | continue\ reading | scroll\ down\ for
      | (?:sign\ up|subscribe)\ (?:for|to|here|now|today) | click\ (?:here|for|to)
      | follow\ [^.]{{0,50}}(?:on\ (?:twitter|facebook|instagram)|@) | (?:like|join)\ us\ on
      | (?:read\ or\ )?share\ this | send\ (?:tips|questions|comments) | watch\ the\ latest
      | (?:copyright\ )?© | copyright\ (?:\(c\)\ )?\d{{4}} | (?:additional\ )?reporting\ by
      | with\ assistance\ (?:by|from) | the\ (?:opinions|views)\ expressed
      | this\ (?:article|story|report|post)\ (?:is\ more\ than | (?:originally|first)\ appeared
          | (?:was|has\ been)\ (?:updated|amended|corrected|originally|first))
      | (?:last\ )?(?:updated|published|posted)\ ?:?\ (?:at\ |on\ )?(?:\w+\.?\ )?\d
      | facebook\ twitter | play\ video | just\ watched | enlarge\ (?:this\ )?image
    )""",
    re.I | re.VERBOSE,
)
_BYLINE = re.compile(r"By (?:[A-Z][\w.'’-]* ?,? |and ){1,8}[A-Z][\w'’-]*$")
_BIOGRAPHY = re.compile(
    r"[—–•\s-]{0,3}(?:[A-Z][\w.'’-]{0,30} ){2,4}is (?:an?|the) [^.]{0,60}"
    r"(?:editor|columnist|correspondent|contributor|writer|reporter|author|fellow|analyst)\b"
)
_AGENCY = r"(?:Getty(?: Images)?|Reuters|REUTERS|AP|AFP|EPA|PA|Bloomberg|Shutterstock|Flickr)"
_CREDIT = re.compile(
    r"(?:\b(?:[Pp]hoto(?:graph)?s?|Illustration|Image|Credit)(?: ?:| by| courtesy| credit)"
    rf"|\b{_AGENCY}(?: Photo)?\\?/|/ ?{_AGENCY}\b|\({_AGENCY}:|\| Getty)[^\"“”]{{0,70}}$"
)
# An agency is in the news too: "sued Getty Images", "Getty Images said", "a Reuters/Ipsos poll".
_CREDIT_WORDS = (
    r"(?:via|for|by|and|of|the|on|in|de|la|van|von|der|al|el|file|pool|handout|photos?|images?"
    r"|courtesy|hide|toggle|caption)\b"
)
_AGENCY_SIGNS = ("Getty Images", "AP Photo")
_LED_BY_CREDIT = re.compile(r"(?:[/|©]|\b(?:via|caption|courtesy(?: of)?)) ?$", re.I)
_LED_BY_PROSE = re.compile(r"(?:^| )[a-z]+,? $")
_FOLLOWED_BY_PROSE = re.compile(
    r"[a-z]|['’]|(?:,? (?:Holdings|Inc\.?|CEO|Chief|Chair\w*)\b)| \([A-Z]+[.:)]"
    rf"|(?:/\w+)?,? (?!{_CREDIT_WORDS})[a-z]| and (?:[A-Z]\w+ ){{1,3}}[a-z]|, the [a-z]"
)
_SLASH_IN_PROSE = re.compile(
    rf"(?<![(/]){_AGENCY}/[\w-]+(?: [A-Z]\w+){{0,3}} (?!{_CREDIT_WORDS})[a-z]"
    rf"|/{_AGENCY} (?!{_CREDIT_WORDS})[a-z]"
)
_TWEET = re.compile(r"\(@\w+\) \w+ \d\d?, \d{4}$")
# Wherever they stand, the first kind give away a paragraph and the second a sentence.
_CAPTION_SIGNS = (
    *("toggle caption", "Hide Caption", "hide caption", *_AGENCY_SIGNS, "(Credit:"),
    *("(Photo:", "JUST WATCHED", "Show Hide", "Manage Newsletters", '="http', "&amp;amp;"),
)
_PROMPT_SIGNS = (
    *("y signing up, you", "y signing up you", "in your inbox", "to your inbox", "our newsletter"),
    *("contributed to this report", "contributed to this story", "contributed to this article"),
    *("contributed reporting", "All rights reserved", "All Rights Reserved", "reprint permission"),
    *("We use cookies", "rush transcript", "without charge to any", "Sign up here", "Sign up for"),
    *("Sign up to", "sign up for the daily", "our daily newsletter", "Click here", "CLICK HERE"),
    *("Follow him on", "Follow her on", "Follow us on", "Follow me on", "on Twitter @"),
    *("Story Continued Below", "Subscribe to our", ", left, ", ", center, ", ", centre, "),
)
_SIGNS = BytesAhoCorasick([sign.encode() for sign in (*_CAPTION_SIGNS, *_PROMPT_SIGNS)])
_INSERT = re.compile(
    r"[(\[](?:RELATED|Related|READ MORE|SEE ALSO|ALSO READ|WATCH|VIDEO|Photo):[^()\[\]]{0,250}[)\]]"
)
# The name again, glued to headlines: "Ann Lee Ann Marie LeeBudget talks stall MORE said ..."
_HOVER_CARD = re.compile(
    r"\b([A-Z][\w'’-]{1,30}) (?!([A-Z]\w{1,30}) (?:\S{1,30} ){1,4}\2(?![a-z]))"
    r"((?:[A-Z(][\w().'’-]{0,30} ){1,5}\1(?![a-z]).{0,600}?MORE)\b"
)
_LONGEST_HEADLINE = 160
_LONGEST_PROMPT = 450
_LONGEST_CARD_LINE = 10_000


def ends_like_prose(line: str) -> bool:
    return line.rstrip("\"'”’)] ").endswith((".", "?", "!", "…", ":", "-RRB-", "。"))


def mark_lines(lines: Sequence[str], title: str) -> list[bool]:
    """For each line of an article, whether it is furniture."""
    marks = []
    finished = [ends_like_prose(line) for line in lines]
    # A headline or a summary with no full stop may be all the text there is.
    has_prose = any(done and len(line) > 40 for done, line in zip(finished, lines, strict=True))
    in_list = False
    for place, line in enumerate(lines):
        if in_list and len(line) <= _LONGEST_HEADLINE and not line.rstrip("\"”’' ").endswith("."):
            marks.append(True)
            continue
        in_list = len(line) < 60 and bool(_LIST_HEADING.fullmatch(line))
        marks.append(
            in_list
            or (has_prose and _is_headline(line, finished[place]))
            or _is_prompt_or_caption(line)
            or (len(lines) > 1 and abs(len(line) - len(title)) < 6 and words(line) == words(title))
            or (place > 2 and len(lines) - place < 4 and bool(_BIOGRAPHY.match(line)))
        )
    return marks


def find_inserts(line: str) -> list[tuple[int, int]]:
    """Spans of links set into a paragraph: "(RELATED: ...)", or the card that hovers on a name."""
    if "MORE" in line and len(line) < _LONGEST_CARD_LINE:
        return [card.span(3) for card in _HOVER_CARD.finditer(line)]
    return [insert.span() for insert in _INSERT.finditer(line)] if ":" in line else []


def find_signs(text: str) -> list[tuple[int, bool]]:
    """Offsets of phrases that only furniture has, and whether each marks its whole paragraph."""
    found = _SIGNS.find_matches_as_indexes(text.encode("ascii", "replace"))
    return [
        (start, sign < len(_CAPTION_SIGNS))
        for sign, start, end in found
        if text[start:end] not in _AGENCY_SIGNS or not _is_in_prose(text, start, end)
    ]


def _is_in_prose(text: str, start: int, end: int) -> bool:
    before = text[max(0, start - 30) : start]
    if _LED_BY_CREDIT.search(before):
        return False
    if _FOLLOWED_BY_PROSE.match(text, end):
        return True
    return bool(_LED_BY_PROSE.search(before)) and not text.startswith(("/", ")"), end)


def _is_headline(line: str, finished: bool) -> bool:
    if len(line) > _LONGEST_HEADLINE:
        return False
    if line.isupper():
        return not line.startswith(('"', "“")) and not line.endswith((".", '"', "”"))
    return not finished and not line.endswith((",", ";", "—"))


def _is_prompt_or_caption(line: str) -> bool:
    if len(line) > _LONGEST_PROMPT:
        return line.startswith(("Photos:", "Hide Caption", "JUST WATCHED", "Quick guide"))
    if _OPENING.match(line) or line.startswith("CLOSE "):
        return True
    if line.startswith("By ") and len(line) < 90 and _BYLINE.match(line):
        return True
    tail = line[-110:]
    if tail.endswith("Read more") or (tail[-1].isdigit() and _TWEET.search(tail)):
        return True
    if tail[-1] in '.”"' and "/" not in tail and "Photo" not in tail:
        return False
    return bool(_CREDIT.search(tail) and _CREDIT.search(_SLASH_IN_PROSE.sub("", tail)))
