"""Which of the names that Wikipedia and Wikidata hold for a page would find it in the news.

Redirects include misspellings, relatives and subtopics; Wikidata adds pseudonyms, jokes and
tickers. A wrong alias brings in a stranger's articles, so each must agree with the page itself.
"""

import re
import unicodedata
from collections.abc import Sequence

from newstext import Kind
from newstext.spelling import plainly
from newstext.words import words as words_of

MAX_ALIASES = 20
_PARTICLES = frozenset(
    {"al", "bin", "da", "de", "del", "della", "der", "di", "dos", "du", "el", "la", "le", "van"}
    | {"von", "y", "and", "for", "in", "of", "on", "the", "to"}
)
_GENERATIONS = frozenset({"jr", "sr", "ii", "iii", "iv"})
_HONORIFICS = frozenset(
    {"mr", "mrs", "ms", "miss", "dr", "sir", "dame", "lord", "lady", "the", "president", "vice"}
    | {"senator", "sen", "rep", "representative", "congressman", "congresswoman", "governor"}
    | {"gov", "mayor", "secretary", "judge", "justice", "general", "prime", "chancellor", "first"}
)
_LEGAL_FORMS = frozenset(
    {"inc", "incorporated", "corp", "corporation", "co", "company", "ltd", "limited", "llc"}
    | {"plc", "ag", "se", "sa", "nv", "gmbh", "group", "holdings", "the"}
)
_QUALIFIER = re.compile(r" \([^()]*\)$")
_NOT_A_NAME = re.compile(r"[@#/:()\[\]\"“”]|\w\.(?:com|org|net|gov)\b|^www\.")


def without_qualifier(title: str) -> str:
    """Make Ann Lee of the title "Ann Lee (singer)"."""
    return _QUALIFIER.sub("", title)


def name_words(name: str) -> tuple[str, ...]:
    """A name's words, whatever its case, accents and punctuation."""
    return tuple(words_of(plainly(name).text))


def choose_aliases(
    kind: Kind,
    title: str,
    *,
    bold: Sequence[str],
    wikidata: Sequence[str],
    redirects: Sequence[str],
    lead: str,
) -> list[str]:
    """The page's name, then the other names that can be trusted, the most trusted first."""
    name = without_qualifier(title)
    own = [name, *(other for other in bold if _well_formed(other, kind))]
    if kind == "person":  # a lone bold word is a nickname or a maiden name
        own = [other for other in own if " " in other or other == name or other.isupper()]
    agrees = _names_the_person if kind == "person" else _names_the_thing
    known = own + [o for o in wikidata if _well_formed(o, kind) and agrees(o, own, lead)]
    variant = _spells_the_person if kind == "person" else _spells_the_thing
    spelt = [other for other in redirects if _well_formed(other, kind) and variant(other, known)]
    chosen: dict[str, str] = {}
    for alias in known + spelt:
        chosen.setdefault(alias.casefold().replace(".", "").replace(",", ""), alias)
    return list(chosen.values())[:MAX_ALIASES]


def is_form_of(name: str, names: Sequence[str]) -> bool:
    """Whether a name is one of the names, or one of them with words left out."""
    wanted = [word for word in name_words(name) if word not in _LEGAL_FORMS]
    return bool(wanted) and any(_within(wanted, name_words(other)) for other in names)


def _well_formed(name: str, kind: Kind) -> bool:
    words = name.split()
    if not 1 < len(name) <= 80 or not words or len(words) > 8 or _NOT_A_NAME.search(name):
        return False
    if not all(unicodedata.name(c, "").startswith("LATIN") for c in name if c.isalpha()):
        return False
    if kind == "person" and "," in name and _GENERATIONS.isdisjoint(name_words(name)[-1:]):
        return False
    small = [word for word in words if word.islower() and word not in _PARTICLES | _LEGAL_FORMS]
    return bool(name_words(name)) and (kind == "topic" or not (small or name.islower()))


def _names_the_person(alias: str, own: Sequence[str], lead: str) -> bool:
    words = name_words(alias)
    if len(words) == 1:
        return alias.isupper() and _occurs(alias, lead)
    known = {word for name in own for word in name_words(name)}
    # "President Bush" has several bearers, and "Jr." may be a son.
    if (_HONORIFICS.intersection(words[:1]) | _GENERATIONS.intersection(words)) - known:
        return False
    return _surname(alias) in map(_surname, own) or (len(own) > 1 and is_form_of(alias, own))


def _spells_the_person(alias: str, known: Sequence[str]) -> bool:
    words = name_words(alias)
    if len(words) < 2 or len(words[0]) < 2 or alias.isupper():
        return False
    return any(
        words[:1] == name_words(name)[:1]
        and _surname(alias) == _surname(name)
        and _within(words, name_words(name))
        for name in known
    )


def _names_the_thing(alias: str, own: Sequence[str], lead: str) -> bool:
    if _spells_the_thing(alias, own):
        return True
    core = _core(alias)
    if alias.isupper():
        initials = ("".join(w[0] for w in _core(name) if w not in _PARTICLES) for name in own)
        return len(alias) > 2 and ("".join(core) in initials or f"({alias})" in lead)
    shared = set(core).intersection(word for name in own for word in _core(name)) - _PARTICLES
    return len(core) > 1 and (bool(shared) or _occurs(alias, lead))


def _spells_the_thing(alias: str, known: Sequence[str]) -> bool:
    return bool(_core(alias)) and _core(alias) in map(_core, known)


def _core(name: str) -> tuple[str, ...]:
    return tuple(word for word in name_words(name) if word not in _LEGAL_FORMS)


def _surname(name: str) -> str:
    return next((word for word in reversed(name_words(name)) if word not in _GENERATIONS), "")


def _within(words: Sequence[str], whole: Sequence[str]) -> bool:
    """Whether the words, or words that they are the initials of, come in this order in `whole`."""
    rest = iter(whole)
    return all(any(word in (other, other[0]) for other in rest) for word in words)


def _occurs(name: str, text: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))
