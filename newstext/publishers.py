"""Who published an article, which is not always the site that it was found on."""

import re
from functools import lru_cache

# Each news agency, the marks that it puts in its datelines, and its own sites.
_AGENCIES = {
    "Reuters": ("Reuters|REUTERS|Thomson Reuters Foundation", "reuters|trust.org"),
    "Associated Press": ("AP|Associated Press", "apnews|ap.org"),
    "AFP": ("AFP|Agence France-Presse", "afp"),
    "Bloomberg": ("Bloomberg(?: Opinion| News)?", "bloomberg"),
    "dpa": ("dpa|DPA", "dpa|dpa-international"),
    "EFE": ("EFE", "efe"),
    "ANSA": ("ANSA", "ansa"),
    "UPI": ("UPI", "upi"),
    "PTI": ("PTI", "ptinews"),
    "Xinhua": ("Xinhua", "xinhuanet|news.cn"),
    "Kyodo": ("Kyodo", "kyodonews"),
    "Yonhap": ("Yonhap", "yna"),
}
_MARKS = "|".join(f"({marks})" for marks, _ in _AGENCIES.values())
# A place and a day may stand before the mark, but no running text: "sued the Associated Press
# (AP) - which" is no dateline.
_DATELINE = re.compile(
    r"^(?:(?:[^\sa-z(]\S*|am|an|de|del|der|es|la) ){0,8}(?<!Press )(?<!Presse )"
    rf"\((?:{_MARKS})\) ?[-–—]",
    re.MULTILINE,
)
_OPENING = 400
_NOT_OF_A_NAME = re.compile(r"^(?:the |www\.)|\.(?:com?\.)?[a-z]{2,}$|[\W_]")


def credited_agency(text: str) -> str:
    """The agency in a dateline such as "LONDON, June 3 (Reuters) - ", if the text has one."""
    dateline = _DATELINE.search(text, 0, _OPENING)
    return list(_AGENCIES)[dateline.lastindex - 1] if dateline and dateline.lastindex else ""


def credit(publisher: str, outlet: str) -> str:
    """How an article is cited: "Ansel Courier", or "Reuters, via portal.example"."""
    if publisher in _AGENCIES and outlet and _own_agency(outlet) != publisher:
        return f"{publisher}, via {outlet}"
    return publisher or outlet


def publisher_key(name: str) -> str:
    """What "The Coast Herald" and "coastherald.example" share, so that they count once."""
    return _NOT_OF_A_NAME.sub("", (_own_agency(name) or name).casefold()) or name


def is_from(wanted: str, *names: str) -> bool:
    """Whether a publisher or host is meant: "reuters" and "reuters.com" mean "uk.reuters.com"."""
    return any(f".{wanted.lower()}." in f".{name.lower()}." for name in names)


@lru_cache(maxsize=1000)
def _own_agency(name: str) -> str:
    for agency, (marks, sites) in _AGENCIES.items():
        if re.fullmatch(marks, name) or any(is_from(site, name) for site in sites.split("|")):
            return agency
    return ""
