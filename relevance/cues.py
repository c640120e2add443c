"""Words that tell a report of something that happened from talk about it.

They name kinds of event in the life of a person, a company or a topic, and no particular event.
"""

import re

from newstext.words import word_set

EVENT_WORDS = word_set("""
    acquire acquired acquires acquisition merged merger takeover bought buys sold sells
    acquitted cleared pardoned pardons freed released
    admits admitted apologised apologises apologized apologizes
    announce announced announcement announces announcing declared declares unveiled unveils
    appoint appointed appointment appoints chose chosen hired hires named names pick picked picks
    approved approves passed passes ratified signed signs vetoed vetoes
    arrest arrested arrests detained charged charges indicted indictment raided surrendered
    awarded banned bans blocked fined ordered orders overturned ruled ruling upheld verdict
    bankrupt bankruptcy collapse collapsed collapses layoffs recalled recalls
    beat beats clinched clinches defeat defeated defeating defeats victory win wins won
    conceded concedes loses lost suspended suspends withdraws withdrew
    confirmation confirmed confirms elected inaugurated reelected sworn
    convicted guilty jailed pleaded pleads sentenced
    dead died dies diagnosed hospitalised hospitalized killed shot wounded
    dismissed fired fires impeached ousted replace replaced sacked
    divorce divorced married marries
    endorsed endorsement endorses nominate nominated nominates nomination
    filed files lawsuit settled settlement settles sued sues testified testifies
    launch launched launches
    quit quits resign resignation resigned resigning resigns retire retirement retires retiring
""")

COMMENTARY = re.compile(
    r"\?|^\W*(?:opinion|editorial|analysis|column|comment|why|how|what|who|is|can|will)\b",
    re.IGNORECASE,
)

# What follows a name that is the subject of a deed, perhaps after an aside between commas.
DEED = re.compile(
    r"(?:\s?,[^,.]{1,60},|\s\([^)]{1,20}\))?\s(?:(?:on\s)?[A-Z][a-z]{2,5}day\s|[a-z]{2,15}ly\s|also\s)?"
    r"(?:[a-z]{2,15}ed|said|told|won|lost|took|made|met|left|gave|became|spoke|has|had|was|will)\b"
)

POSSESSIVE = re.compile(r"\s?['’]")
