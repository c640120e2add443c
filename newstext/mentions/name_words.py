"""Words that stand next to names, in lower case and without full stops."""

from newstext.mentions.given_names import Gender
from newstext.words import STOP_WORDS, word_set

HONORIFICS: dict[str, Gender] = {
    **dict.fromkeys(word_set("mr sir lord mister"), "male"),
    **dict.fromkeys(word_set("mrs ms miss madam dame lady"), "female"),
    **dict.fromkeys(word_set("dr mx"), ""),
}
# One person in a family holds these, so they do not pass to a relative who is named in full.
HIGH_OFFICES = word_set("president premier chancellor pope king queen emperor")
# Each spelling of an office, and its usual one.
OFFICES = {
    office: office
    for office in HIGH_OFFICES
    | word_set("""
        senator governor representative general secretary minister speaker leader director judge
        justice mayor chairman chairwoman chair ambassador administrator commissioner counsel
        professor prince princess sheriff officer detective captain colonel lieutenant sergeant
        admiral coach chief ceo reverend bishop archbishop cardinal rabbi sheikh attorney agent
        adviser advisor spokesman spokeswoman councillor councilman councilwoman candidate nominee
    """)
} | {
    "president-elect": "president",
    "pres": "president",
    "sen": "senator",
    "sens": "senator",
    "gov": "governor",
    "rep": "representative",
    "congressman": "representative",
    "congresswoman": "representative",
    "gen": "general",
    "sec": "secretary",
    "prof": "professor",
    "rev": "reverend",
    "capt": "captain",
    "col": "colonel",
    "lt": "lieutenant",
    "sgt": "sergeant",
    "adm": "admiral",
}
SUFFIXES = word_set("jr sr ii iii iv")
PARTICLES = word_set("al el bin ibn de del della da di dos du la le van von der den ter")
FAMILY_NAME_FIRST = word_set("""
    kim park moon ban lee yoon roh choi xi li wang zhang liu chen yang zhao huang wu hu mao deng
    jiang wen tsai ma lai ai lim goh
""")
MONTHS_IN_ORDER = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
WEEKDAYS_IN_ORDER = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS, WEEKDAYS = frozenset(MONTHS_IN_ORDER), frozenset(WEEKDAYS_IN_ORDER)

# Capitalised beside a name, these are no part of it.
BYSTANDERS = (
    (STOP_WORDS - word_set("don will d m s t"))
    | MONTHS
    | WEEKDAYS
    | word_set("""
        republican republicans democrat democrats democratic gop conservative liberal labour tory
        american british russian team never former late old young new today yesterday tonight
        meanwhile still instead like unlike despite although unless whatever whenever whether maybe
        perhaps later earlier enter take let ask thus yes sure now one two many every sometimes
        dear give get stop vote watch read see call tell imagine suppose say think given behind
        around besides beyond toward towards amid across hence first last next campaign
    """)
)
# After a name, these make it the name of a place, a prize or a body.
THINGS = word_set("""
    tower towers foundation organization organisation university college school institute center
    centre library museum hotel hotels plaza park street avenue road boulevard square bridge hall
    building airport county city river lake valley island stadium arena hospital memorial prize
    award act international national global initiative golf winery casino doctrine rainforest
""")
PLACE_PREFIXES = word_set(
    "st saint san santa sao fort ft port mount mt lake cape camp hurricane uss"
)
LEGAL_FORMS = word_set("""
    inc incorporated corp corporation co company ltd limited llc llp lp plc ag sa se nv gmbh ab asa
    spa pty
""")
# A company is often called by what comes before these.
TRADES = word_set("""
    group holdings industries technologies technology systems motors motor energy power labs
    laboratories pharmaceuticals partners capital airlines airways bank media networks robotics
    platforms communications entertainment foods marine mining software studios ventures electric
    electronics aerospace insurance financial resources petroleum logistics brands stores
""")
# Well-known one-word names that are everyday words, places or surnames too.
EVERYDAY_NAMES = word_set("""
    apple amazon shell target gap visa delta ford oracle meta alphabet square block zoom slack
    signal orange total next sky boots subway chase ring nest dove jaguar puma mars fox time nature
    virgin united liberty discovery sprint snap stripe ally ball coach guess progressive dell
""")
