"""What a name names, from the way that articles use it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from newstext.article import Article
from newstext.entity import Entity, Kind
from newstext.mentions.given_names import GIVEN_NAMES
from newstext.mentions.index import NameIndex
from newstext.mentions.kinds import guess_kind
from newstext.mentions.legal_forms import without_legal_form
from newstext.mentions.name_words import BYSTANDERS, HONORIFICS, OFFICES
from newstext.mentions.phrases import Phrase
from newstext.mentions.searchable import Searchable

SAMPLE = 100  # articles
_USES_READ = 30  # in each article
_REACH = 80
# The name's shape counts for as much as this many articles.
_SHAPE = 0.75
# Shares of the articles in which a name is somebody's.
_TELLING = 0.15  # enough to overrule the shape of a topic
_STRAY = 0.08  # too few to make it a person
_SILENT = 0.03  # so few that it is nobody's
_ENOUGH_TO_MISS = 8

_TITLE = "|".join(sorted(OFFICES.keys() | HONORIFICS.keys()))
_ASIDE = r"(?: on \w+day)?"
_BODY = (
    r"(?:company|firm|group|giant|maker|\w+maker|bank|lender|retailer|chain|agency|organi[sz]ation"
    r"|network|airline|manufacturer|start-?up|club|team|band|charity|nonprofit|regulator|insurer)"
)
_TITLED = re.compile(rf"\b(?:{_TITLE})\.? $")
_LAST_WORD = re.compile(r"\b([A-Z][\w-]+)(?: [A-Z]\.)? $")
_PERSON_AFTER = re.compile(
    rf",? who\b|, \d\d,|,? \(?[RD]-[A-Z]|{_ASIDE} (?:\w+ed|said|says|told \w+)(?: that)?{_ASIDE}"
    r" (?:he|she|his|her)\b| (?:and (?:his|her)|himself|herself)\b"
    r"|'s? (?:wife|husband|son|daughter|father|mother|family|resignation|nomination|speech)\b"
)
_BODY_BEFORE = re.compile(
    rf"\b(?:{_BODY}|(?:ceo|executive|founder|head|director|chairman|president|shares|analysts?"
    r"|employees?|works?|worked|officials?|members?) (?:of|at)(?: the)?) $"
)
_BODY_AFTER = re.compile(
    r"(?:,| &)? (?:inc|corp|co|ltd|llc|plc|group|holdings)\b"
    rf"|, (?:the|an?) (?:[\w-]+ ){{0,4}}{_BODY}\b"
    r"|(?:'s?)? (?:ceo|chief executive|(?:co-)?founder|chair\w*|president|director|executives?"
    r"|employees?|workers|shares|stock|customers|users|analysts?|headquarters|board|officials?"
    r"|members?|staff|manager|players?|fans|host|anchor|agents?|reporter)\b"
    rf"|{_ASIDE} (?:\w+ed|said|says|and)(?: that)?{_ASIDE} (?:it|its)\b"
)
_ACTS = re.compile(
    r" (?:said|says|told|announced|declined|denied|agreed|reported|filed|sued|bought|decided"
    r"|confirmed|plans|wants|spokes\w+)\b"
)

_Reading = tuple[Searchable, list[tuple[int, int]]]


def kind_from_usage(name: str, aliases: Sequence[str], articles: Iterable[Article]) -> Kind:
    """Person, organization or topic. Each article has one vote, so their order is no matter.

    Where they say little or nothing, the shape of the name decides, as in `guess_kind`.
    """
    readings = _readings(name, articles)
    spellings = Counter(
        text.cased[start:end]
        for text, spans in readings
        for start, end in spans[:3]
        if not text.opens_sentence(start)
    )
    proper = {one: count for one, count in spellings.items() if not _ends_in_lower_case(one)}
    common = spellings.total() - sum(proper.values())
    # Whoever types "Target" means no target, if the news knows of both.
    may_be_common = _ends_in_lower_case(name) or (not proper and common >= _ENOUGH_TO_MISS)
    if may_be_common and common > sum(proper.values()):
        return "topic"
    is_caseless = name.islower() or name.isupper()
    written = max(sorted(proper), key=proper.__getitem__) if proper and is_caseless else name
    return _decide(_votes(readings), written, guess_kind(written, aliases))


def usage_votes(name: str, articles: Iterable[Article]) -> Counter[str]:
    """How many articles take it for a "person" or an "organization", or say that it "acts"."""
    return _votes(_readings(name, articles))


def sample_articles(names: Sequence[str], articles: Iterable[Article]) -> list[list[Article]]:
    """For each name, up to `SAMPLE` of the articles that may have it, whatever their order."""
    index = NameIndex([Entity(_bare(name), kind="topic") for name in names])
    samples: list[dict[str, Article]] = [{} for _ in names]
    for article in articles:
        for number in index.candidates(article):
            sample = samples[number]
            sample[article.digest] = article
            if len(sample) > SAMPLE:
                del sample[max(sample)]
    return [list(sample.values()) for sample in samples]


def _readings(name: str, articles: Iterable[Article]) -> list[_Reading]:
    phrase = Phrase(_bare(name), any_case=True)
    texts = (Searchable(article.text, "") for article in articles)
    return [(text, spans) for text in texts if (spans := phrase.find(text)[:_USES_READ])]


def _votes(readings: Iterable[_Reading]) -> Counter[str]:
    return Counter(vote for text, spans in readings if (vote := _vote(text, spans)))


def _bare(name: str) -> str:
    return without_legal_form(name.partition(" (")[0]).lower()


def _ends_in_lower_case(name: str) -> bool:
    return name.strip().rpartition(" ")[2].islower()


def _decide(votes: Counter[str], written: str, shape: Kind) -> Kind:
    # Real people show it often; "in Keld, who" and "Virginia Supreme Court" are strays.
    is_stray = shape != "person" and votes["person"] < _STRAY * votes.total()
    as_person = 0 if is_stray else votes["person"]
    telling = as_person + votes["organization"] + votes["acts"]
    if shape == "topic" and telling <= _TELLING * votes.total():
        return "topic"
    # Nobody speaks for "Brexit" or works at it. A given name or a word such as "Court" outweighs
    # such silence.
    first, _, rest = written.lower().partition(" ")
    is_bare = not rest or (shape == "person" and first not in GIVEN_NAMES)
    if is_bare and votes.total() >= _ENOUGH_TO_MISS and telling < _SILENT * votes.total():
        return "topic"
    if shape == "person" and not is_bare and votes["organization"] <= votes["person"]:
        return "person"
    person = as_person + _SHAPE * (shape == "person")
    body = votes["organization"] + _SHAPE * (shape == "organization")
    return "person" if person > body else "organization"


def _vote(text: Searchable, spans: list[tuple[int, int]]) -> str | None:
    named = [span for span in spans if not text.cased[slice(*span)].islower()]
    signs = Counter(sign for span in named for sign in _signs(text, *span))
    if signs["person"] != signs["organization"]:
        return max(("person", "organization"), key=signs.__getitem__)
    return "acts" if signs else "silent" if named else None


def _signs(text: Searchable, start: int, end: int) -> Iterator[str]:
    lower, since = text.lower, max(0, start - _REACH)
    if _BODY_AFTER.match(lower, end) or _BODY_BEFORE.search(lower, since, start):
        yield "organization"
    elif _PERSON_AFTER.match(text.cased, end) or _follows_title_or_given_name(text, start, end):
        yield "person"
    elif _ACTS.match(lower, end):
        yield "acts"


def _follows_title_or_given_name(text: Searchable, start: int, end: int) -> bool:
    """ "Mr Lee", "Ann Lee" and "President Xolani Lee"."""
    if _follows_title(text, start):
        return True
    before = _LAST_WORD.search(text.cased, max(0, start - _REACH), start)
    if not before or text.cased[end : end + 2].lstrip()[:1].isupper():
        return False
    word = before[1].lower()
    return word not in BYSTANDERS and (word in GIVEN_NAMES or _follows_title(text, before.start()))


def _follows_title(text: Searchable, start: int) -> bool:
    return bool(_TITLED.search(text.lower, max(0, start - _REACH), start))
