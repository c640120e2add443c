"""The words and turns of phrase by which an editor knows a usable sentence."""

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
AFTER_DAY = re.compile(rf"(?: {_PART_OF_DAY}\b)?(?: local time)?(?P<possessive>['’]s\b)?")
RELATIVE_TIME = re.compile(
    rf"\b(?:{WEEKDAY}s?|yesterday|(?<!USA )today|tonight|tomorrow|overnight|ago|right now"
    r"|in (?:recent|the coming) (?:days|weeks)"
    rf"|(?:this|last|next|the past|the coming) (?:{_STRETCH}|{_PART_OF_DAY})"
    rf"|(?:over|at|during) the weekend|(?:later|earlier) in the (?:day|week))\b",
    re.IGNORECASE,
)
ANOTHER_TIME = re.compile(rf"^When (?!asked)|\b(?:19|20)\d\d\b|\b{MONTH}|{RELATIVE_TIME.pattern}")
EARLIER_OPENING = re.compile(
    rf"(?:The (?:day|{_PART_OF_DAY}|{_STRETCH}) (?:of|after|before)|Long before|Back in)\b"
)
# A date after one of these bounds or describes something; it is not when the verb happened.
NOT_WHEN = _words("since before after until till ahead following from by for about over than to")

# Turning points: what a chronicle of any life, firm or crisis records

TURNING_POINT = re.compile(
    r"\b"
    + _any_of(
        "(?:re-?)?elected sworn oath inaugurat[a-z]+ appointed nominat(?:ed|ion) confirmed "
        "won(?!['’]t) defeated resign[a-z]* fired(?!_back|_off|_up) firing ousted dismissed "
        "sacked quits? retir(?:e|ed|ing) "
        "step(?:s|ped|ping)?_down drop(?:s|ped|ping)?_out suspend(?:s|ed|ing) withdrew leaving "
        "arrested charged indicted pleaded convicted sentenced acquitted guilty jailed released "
        "freed sued filed ruled impeach[a-z]* banned fined died killed married divorce diagnosed "
        "launched(?!_into) signed announced unveiled acquired bought merger bankruptcy recalled "
        "approved"
    )
    + r"\b"
)

# Speech and doubt

REPORTING = _words(
    "said says say told tells reported reports claimed claims alleged alleges announced announces "
    "added confirmed confirms wrote argued insisted warned suggested revealed testified showed "
    "shows show found believe believes believed learned stated ruled heard admitted declared "
    "indicated acknowledged noted explained tweeted denied"
)
SAYING = _words("said says told tweeted wrote added noted")
HEARSAY = _words("asked believed thought reported said known rumored rumoured")
ANSWERING = _words("say comment answer elaborate respond discuss specify")
REACTING = _words("responded fired lashed hit pushed reacted apologized apologised")
COURTESIES = _words("mr mrs ms miss dr sir")
HEDGE = re.compile(
    r"\b(?:according to|alleged(?:ly)?|reportedly|apparently|purportedly|supposedly|if|unless"
    r"|perhaps|possibly)\b",
    re.IGNORECASE,
)
QUALIFIER = re.compile(r"\b(?:according to|if|unless|citing|per|reportedly|allegedly)\b", re.I)
COMMENTARY = re.compile(
    r"\b"
    + _any_of(
        "even finally still increasingly suddenly something everyone practically pretty arguably "
        "really in_particular particularly seemingly seems? truly very quite perhaps far too "
        "a_lot in_fact real obviously clearly surely"
    )
    + r"\b"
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
STATES = _words(
    "was were is are been be had has have seemed appeared looked remained felt knew facing "
    "included came"
)

# Context that an entry will not have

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
BACK_REFERENCE = re.compile(
    r"^"
    + _any_of(
        "This That These Those Such Both Another Other Others Neither Either Here There It Its "
        "They Their Some Many Most One Which Or Nor If Because So Even Instead Still Later Earlier"
    )
    + r"\b|^(?:The|His|Her) (?:\w+ )?"
    + _any_of(
        "moves? comments? remarks? announcements? decisions? news revelations? developments? "
        "statements? episode incident exchange tweets? two pair latter former_(?![A-Z]) "
        "disclosures? claims? allegations? accusations? change shift reversal results?"
    )
    + r"\b(?! (?:of|to|that|by)\b)|\bthe (?:latter|same day|next day|following day)\b"
    r"|\b(?:did|do|doing|done) (?:so|the same)\b|\b(?:however|these|also|as much)\b"
    r"|^\w+, (?:this|that|it|they)\b|\b(?:has|have|had) since\b|\bsaid (?:so|it)\.$"
    r"|\b(?:hours?|days?|weeks?|months?|years?) (?:later|prior(?! to))\b"
    r"|\bthe (?:day|morning|night) before[.,]|^(?:On the \w+ side|Nobody|No one)\b"
)
ALLUSION = re.compile(
    r"\b(?:this|those|such(?! as)|similar(?:ly)?|that (?:way|plan|idea|topic))\b"
    r"|\b(?:[Tt]he|his|her) "
    + _any_of(
        "law issue job position post letter memo email tweet bill measure plan deal case matter "
        "comments? remarks? allegations? charges attacks? meeting report idea decision efforts "
        "move order announcement accusations? subpoenas? brief indictment video accord treaty "
        "session events? story exchange messages? records regulation lawsuit claims? incident "
        "legislation topic statement proposal invitation process filings? changes strike action "
        "group governor"
    )
    + r"\b(?![-’']| (?:of|to|that|by|on|for|against|from|about|between|over|which|he|she|it)\b)"
)
# What "the" can point to in any piece of news, and the words that go on to say which is meant.
COMMON_GROUND = _words(
    "president government administration country nation state world public press media economy "
    "election campaign race party border law court police military company agency bureau firm "
    "organization department day night week month year time past future way end first second"
)
EPITHETS = _words(
    "republican democrat senator governor congressman congresswoman billionaire company firm"
)
DESCRIBING = _words("of that to on for between against who which")
UNFINISHED = re.compile(
    r"\b(?:and|or|but|the|an?|of|to|with|from|by|at|that|as|including)\.$|[:;],|\w\"\w|, ?,"
)
NARRATOR = re.compile(r"\b(?:I|[Ww]e|[Yy]ou|[Oo]ur|[Yy]our|[Mm]y|me|us|[Ll]et['’]s)\b(?![.-]\w)")
SINGULAR_PRONOUNS = _words("he she him his her hers himself herself")
OTHER_PRONOUNS = _words("it its they them their")

# A capitalised word that no "the" or "in" marks as a thing or place, or a noun for a person.
ANOTHER_PERSON = re.compile(
    rf"\b(?!the |in |at )[a-z]+ ?,? (?!{WEEKDAY}|{MONTH})[A-Z]|\b"
    + _any_of(
        "wife husband son daughter father mother brother sister lawyer attorney spokes[a-z]+ "
        "judge man woman friend aide president"
    )
    + r"\b"
)

# The page around the news

_DATE = rf"(?:\d\d? {MONTH}|{MONTH} \d\d?)(?:,? \d{{4}})?"
_CLOCK = r"\d\d?[.:]\d\d(?: ?[ap]m)? (?:GMT|BST|UK|E[DS]?T)"
_DASH = r"(?:--|[—–―]|- )"
_AGENCY = r"\((?:[A-Z]{2,4}|Reuters|Bloomberg|[A-Z]\w+ ?(?:News|Money|\.com))\)"
_CITY = r"[A-Z][A-Z.'’/ -]{2,40}(?:, [A-Z][\w. ]{1,20}){0,2}"

# Each ends where the sentence proper starts. Scraped text runs headlines and stamps into the lead.
PREAMBLES = [
    re.compile(pattern)
    for pattern in (
        r"[\\*•—–\- ]+",
        rf".*\b{_CLOCK}(?:,? {WEEKDAY},? {_DATE})? (?=[A-Z(])",
        rf".*?{_AGENCY} ?{_DASH} *|(?:[A-Z][\w.,/ ]{{1,40}})?{_AGENCY} *",
        rf"(?:{WEEKDAY},? )?{_DATE}(?: ?(?:{_DASH}|:) *| (?=[A-Z]))",
        rf"{_CITY} ?(?:\([\w. ]{{1,20}}\))? ?(?:{_DASH}|:) *",
        rf"[A-Z][a-z]+(?: [A-Z][a-z]+)?(?:, [A-Z][\w.]+)? {_DASH} (?=[A-Z])",
    )
]
RUN_ON = re.compile(r"(?:\b[a-z]+ (?=An? [a-z])|\w (?=(?:The|In) [a-z]))")
PARTY_TAG = re.compile(r", [RDI][-–] ?[A-Z][A-Za-z.]+(?: [A-Z][a-z]+)?(?:,|(?=\.?$))")
FURNITURE = re.compile(
    r"https?:|www\.|\.com/|[|@©•►▶*_<>{}]|\.\.\.$|…$|^[\w .]{1,25}:"
    r"|, (?:left|right|above|below|centre|center),"
    r"|\b[A-Z]{2,}(?:[ ,:]+[A-Z]{2,}){2}|[a-z]{2}[.!?](?:[”\"]?[A-Z][a-z]|”?“|\"\")|\b"
    + _any_of(
        "Getty AP_Photo REUTERS Photo(?:graph)?: [Cc]lick_here Read_more hide_caption pictured "
        "file_photo [Ss]ubscribe newsletter [Ss]ign_up for_comment declined_to_comment"
    )
    + r"\b"
)

# Clauses and phrases that can go without changing what the rest says

DETACHABLE_CLAUSES = _words("as after while because when although though before")
DETACHABLE_PHRASES = _words("amid despite after following during ahead")
INTERVALS = _words("moments minutes hours days weeks months years shortly just soon only long")
PRESUPPOSING = _words("after when since because")
