"""The words that safety needs: they forbid a cut, a date or a sentence, and never add to a score.

What is worth a line, and what stands alone, is for the judge to learn from labels.
"""

import re


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _any_of(words: str) -> str:
    """A pattern for any of the words, in which an underscore stands for a space."""
    return "(?:" + "|".join(words.split()).replace("_", " ") + ")"


IRREGULAR_VERBS = dict(
    pair.split(":")
    for pair in _words(
        "won:win met:meet lost:lose left:leave spoke:speak took:take gave:give held:hold "
        "sworn:swear swore:swear chose:choose chosen:choose fled:flee died:death dead:death "
        "began:begin struck:strike withdrew:withdraw bought:buy sold:sell shot:shoot paid:pay"
    )
)

# Time

WEEKDAY = _any_of("Monday Tuesday Wednesday Thursday Friday Saturday Sunday")
MONTH = _any_of(
    "January February March April May June July August September October November December "
    r"Jan\. Feb\. Aug\. Sept?\. Oct\. Nov\. Dec\."
)
_PART_OF_DAY = _any_of("morning afternoon evening night")
_STRETCH = _any_of("weekend week month year summer autumn fall winter spring season quarter")

# With one of these before it, a weekday is part of a name.
NAMING_A_DAY = _words("Super Black Good Bloody Cyber Easter Palm Ash Shrove")
BEFORE_DAY = re.compile(
    r"(?<![a-z])(?:(?:late|later|early|earlier) )?"
    rf"(?:(?:on|in) the (?:early hours|{_PART_OF_DAY}) of )?"
    r"(?:on )?(?:(?:this past|last|this) )?$|$",
    re.IGNORECASE,
)
BEFORE_PERIOD = re.compile(
    r"(?<![a-z])(?:back |late |early |earlier )?"
    r"(?P<link>(?:in|during) (?:early |late |mid-?)?|last )?$",
    re.IGNORECASE,
)
WEEKDAY_BEFORE = re.compile(rf"({WEEKDAY})(?: {_PART_OF_DAY})?,? \(?(?:the )?$")
WEEKDAY_AFTER = re.compile(rf"(?:, | \()({WEEKDAY})[,)]")
AGENCY_AFTER = re.compile(r",? (?:\([A-Z]\w+(?: [A-Z]\w+){0,2}\)|/[A-Z][\w -]+/) ?[-—–]")
AFTER_DAY = re.compile(rf"(?: {_PART_OF_DAY}\b)?(?: local time)?(?P<possessive>['’]s\b)?")
RELATIVE_TIME = re.compile(
    rf"\b(?:{WEEKDAY}s?|yesterday|(?<!USA )today|tonight|tomorrow|overnight|ago|right now"
    r"|in (?:recent|the coming) (?:days|weeks)"
    rf"|(?:this|last|next|the past|the coming) (?:{_STRETCH}|{_PART_OF_DAY})"
    rf"|(?:over|at|during) the weekend|(?:later|earlier) in the (?:day|week))\b",
    re.IGNORECASE,
)
# These can mislead under an entry's date. "Next year" cannot.
NEAR_TIME = re.compile(
    rf"\b(?:{WEEKDAY}|yesterday|(?<!USA )today|tonight|tomorrow|overnight|right now"
    rf"|(?:this|last|next) (?:week(?:end)?|{_PART_OF_DAY})|(?:over|at|during) the weekend)\b",
    re.IGNORECASE,
)
ANOTHER_TIME = re.compile(rf"^When (?!asked)|\b(?:19|20)\d\d\b|\b{MONTH}|{RELATIVE_TIME.pattern}")
EARLIER_OPENING = re.compile(
    rf"The (?:day|{_PART_OF_DAY}|{_STRETCH}) (?:of|after|before)\b|Long before|Back in"
    r"|(?:[\w-]+ ){1,3}(?:day|week|month|year)s? (?:ago|later|earlier)\b"
)
NAMED_WEEKDAY = re.compile(WEEKDAY)
LAST_WEEKDAY = re.compile(rf"[Ll]ast {WEEKDAY}")
DISTANT_PAST = re.compile(rf"\b(?:[Ee]arlier this {_STRETCH}|(?:week|month|year)s? ago)\b")
LAST_SEASON = re.compile(r"\b[Ll]ast (?:spring|summer|autumn|fall|winter|season|quarter)\b")
DONE_ON = re.compile(
    r"\b(?:(?:was|were) (?!sched|expec|plann|slat|postp|resched)\w+(?:ed|orn)(?: in| guilty)?"
    r"|pleaded (?:not )?guilty|died|resigned),? on $"
)
# A date after one of these bounds or describes something; it is not when the verb happened.
NOT_WHEN = _words("since before after until till ahead following from by for about over than to")
# A clause that opens with one of these may be of another day than the main one.
APART = _words("before until till since according although though")

# Speech and doubt

REPORTING = _words(
    "said says say told tells reported reports claimed claims alleged alleges announced announces "
    "added confirmed confirms wrote argued insisted warned suggested revealed testified showed "
    "shows show found believe believes believed learned stated ruled heard admitted declared "
    "indicated acknowledged noted explained tweeted denied"
)
SAYING = _words("said says told tweeted wrote added noted")
HEDGE = re.compile(
    r"\b(?:according to|alleged(?:ly)?|reportedly|apparently|purportedly|supposedly|if|unless"
    r"|perhaps|possibly)\b",
    re.IGNORECASE,
)
QUALIFIER = re.compile(r"\b(?:according to|if|unless|citing|per|reportedly|allegedly)\b", re.I)
DENIAL = re.compile(r"\b(?:den(?:y|ie[sd]|ying|ials?)|disputed?s?|false(?:ly)?|wrongly)\b", re.I)
RETRACTION = re.compile(
    r"\b(?:(?:took|takes|taken|walk\w*) (?:\w+ )?back|retract\w*|recant\w*|backtrack\w*|misspoke"
    r"|(?:withdr[ae]w\w*|corrected|reversed) (?:\w+ ){0,2}(?:claim|statement|remark|report)s?"
    r"|(?:turned out|proved) to be (?:false|wrong|untrue)|in error)\b",
    re.IGNORECASE,
)
NEGATED = re.compile(
    r"(?:\b(?:not|no|never|(?:declin|refus|fail)\w+ to)|n['’]t) (?:(?:be|been|to|yet) )*(\w+)", re.I
)
OPPOSITES = _words(
    "won/lost convicted/acquitted approved/rejected passed/failed upheld/overturned "
    "confirmed/denied admitted/denied rose/fell"
)
NEGATION = re.compile(r"\b(?:not|no|never|neither|nor|nobody|none|hardly|only)\b|n['’]t\b", re.I)
MODALS = _words("will 'll ’ll wo would could may might should must can ca shall")
PLANNING = _words(
    "expected scheduled set slated due poised likely planned plans planning preparing prepared "
    "prepares heading headed traveling travelling looking seeking trying going hoped hopes hoping "
    "intends intended aims considering weighing supposed"
)
PLAN = re.compile(
    r"\b(?:is|are|was|were) (?:\w+ly |also |now )?"
    r"(?:expected|scheduled|set|slated|due|poised|likely|about) (?:to|for)\b|\b(?:was|were) to\b"
)

# Ties to the sentence before

CONNECTIVE = re.compile(
    _any_of(
        "But And Yet So Then Meanwhile However Still Also Separately Instead Indeed Now Later "
        "Earlier Finally Nevertheless Nonetheless Moreover Elsewhere Ultimately In_addition "
        "In_fact For_example For_instance Of_course At_the_same_time In_the_meantime "
        "To_recap In_response In_turn In_any_case For_now"
    )
    + r"(?:, |(?<=But) |(?<=And) |(?<=Yet) |(?<=Then) |(?<=Meanwhile) |(?<=However) )"
)
LINKING = _words("also then later now meanwhile instead further similarly likewise just separately")
ASIDE = re.compile(r", (?:however|meanwhile|though|too|for (?:his|her|its) part|for example),")
UNFINISHED = re.compile(
    r"\b(?:and|or|but|the|an?|of|to|with|from|by|at|that|as|including)\.$|[:;],|\w\"\w|, ?,"
)
NARRATOR = re.compile(r"\b(?:I|[Ww]e|[Yy]ou|[Oo]ur|[Yy]our|[Mm]y|me|us|[Ll]et['’]s)\b(?![.-]\w)")
SINGULAR_PRONOUNS = _words("he she him his her hers himself herself")
OTHER_PRONOUNS = _words("it its they them their")

# The page around the news

_DATE = rf"(?:\d\d? {MONTH}|{MONTH} \d\d?)(?:,? \d{{4}})?"
_CLOCK = r"\d\d?[.:]\d\d(?: ?[ap]m)? (?:GMT|BST|UK|E[DS]?T)"
_DASH = r"(?:--|[—–―]|- )"
_AGENCY = r"\([A-Z][\w.&]*(?: [A-Z][\w.]*){0,2}\)"
_CITY = r"[A-Z][A-Z.'’/ -]{2,40}(?:, [A-Z][\w. ]{1,20}){0,2}"

# Each ends where the sentence proper starts. Scraped text runs headlines and stamps into the lead.
PREAMBLES = [
    re.compile(pattern)
    for pattern in (
        r"[\\*•—–\- ]+",
        rf".*\b{_CLOCK}(?:,? {WEEKDAY},? {_DATE})? (?=[A-Z(])",
        rf".*?\((?:AP|AFP|Reuters|Bloomberg)\) ?{_DASH} *"
        rf"|(?:[A-Z][\w.,/-]*,? ){{0,6}}{_AGENCY} ?(?:{_DASH} *|(?=[A-Z“\"]))|{_AGENCY} *",
        rf"(?:{WEEKDAY},? )?{_DATE}(?: ?(?:{_DASH}|:) *| (?=[A-Z]))",
        rf"{_CITY} ?(?:\([\w. ]{{1,20}}\))? ?(?:{_DASH}|:) *",
        rf"[A-Z][a-z]+(?: [A-Z][a-z]+)?(?:, [A-Z][\w.]+)? {_DASH} (?=[A-Z])",
    )
]
RUN_ON = re.compile(r"(?:\b[a-z]+ (?=An? [a-z])|\w (?=(?:The|In) [a-z]))")
PARTY_TAG = re.compile(r", [RDI][-–] ?[A-Z][A-Za-z.]+(?: [A-Z][a-z]+)?(?:,|(?=\.?$))")
FURNITURE = re.compile(
    r"https?:|www\.|\.com/|[|@©•►▶*_<>{}]|\.\.\.$|…$|^[\w .]{1,25}:"
    r"|[\x80-\x9f\ufffd]|â€|[a-z]âs?\b|, (?:left|right|above|below|centre|center),"
    r"|\b[A-Z]{2,}(?:[ ,:]+[A-Z]{2,}){2}|[a-z]{2}[.!?](?:[”\"]?[A-Z][a-z]|”?“|\"\")|\b"
    + _any_of(
        "Getty AP_Photo REUTERS Photo(?:graph)?: [Cc]lick_here Read_more hide_caption pictured "
        "file_photo [Ss]ubscribe newsletter [Ss]ign_up for_comment declined_to_comment"
    )
    + r"\b"
)

OPINION_LABEL = re.compile(
    r"^\W?(?:opinion|op-ed|editorial|column|commentary|letters?)\W? ?[:|–—-]|[|–—-] opinion$", re.I
)
OPINION_SECTION = re.compile(
    r"/(?:opinions?|op-?eds?|editorials?|columns?|columnists?|commentary|commentisfree)/", re.I
)
# A chronology's heading ends like this, as in "May 3 - The mine closes."
AFTER_HEADING = re.compile(r" ?(?:--?|[:—–]) ?[A-Z\"“]| (?!GMT|BST|[A-Z][a-z]+day)[A-Z][A-Za-z.]* ")

# Clauses and phrases that can go without changing what the rest says

DETACHABLE_CLAUSES = _words("as after while because when although though before")
DETACHABLE_PHRASES = _words("amid despite after following during ahead")
INTERVALS = _words("moments minutes hours days weeks months years shortly just soon only long")
