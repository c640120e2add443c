"""A guess at what a name names, for when nobody says."""

from collections.abc import Sequence

from newstext.entity import Kind
from newstext.mentions.given_names import GIVEN_NAMES
from newstext.mentions.legal_forms import has_legal_form
from newstext.mentions.name_words import HONORIFICS, LEGAL_FORMS, OFFICES, PARTICLES, THINGS, TRADES
from newstext.mentions.variants import usual_order
from newstext.words import fold, word_set, words

_BODIES = (
    (THINGS | TRADES | LEGAL_FORMS)
    - word_set("park hall street lake bridge power city island river valley county act se sa co")
) | word_set("""
    association committee bureau agency department ministry council commission party union society
    federation league club trust fund authority administration court congress parliament senate
    assembly board office service services police army navy force corps coalition alliance network
    news times post journal press campaign movement project charity relief aid watch united nations
    federal democratic republican royal world american british european fc team reserve
""")
_SUBJECTS = word_set("""
    war crisis change election elections referendum scandal pandemic epidemic outbreak virus flu
    earthquake hurricane storm flood floods wildfire wildfires spill disaster protests strike reform
    policy rights control intelligence warming trade tariffs ban bill act deal talks summit olympics
    cup games trial inquiry investigation attack attacks shooting prices housing climate care
    economy inflation recession immigration migration abortion terrorism brexit computing cars
    vehicles vaccine vaccines security privacy unemployment pollution drought
""")
_JOINERS = word_set("of for the and without against on in to")


def guess_kind(name: str, aliases: Sequence[str] = ()) -> Kind:
    """Person, organization or topic, from the shape of the name and its aliases alone."""
    if has_legal_form(name):
        return "organization"
    is_inverted = "," in name and _BODIES.isdisjoint(words(name.partition(",")[2]))
    name = fold(usual_order(name) if is_inverted else name).partition(" (")[0].strip()
    parts, written = words(name), name.split()
    if not parts:
        return "topic"
    first, last = parts[0], parts[-1]
    has_person_shape = len(written) > 1 and (first in GIVEN_NAMES or first in HONORIFICS)
    if has_person_shape and last not in _BODIES | _SUBJECTS and "&" not in name:
        return "person"
    if name.islower() and not any(part in LEGAL_FORMS for part in parts[1:]):
        return "topic"
    in_body = not _BODIES.isdisjoint(parts)
    if first in {"hurricane", "storm"} or (last in _SUBJECTS and not (in_body and "of" in parts)):
        return "topic" if not (in_body and first not in {"world", "european"}) else "organization"
    if written[-1].islower() and len(written) > 1 and written[-1].isalpha():
        return "topic"
    if in_body or "&" in name or len(written) == 1:
        return "topic" if len(parts) > 1 and last.isdigit() else "organization"
    if first in OFFICES or any(fold(alias).lower() in (first, last) for alias in aliases):
        return "person"
    if any(map(str.isdigit, parts)):
        return "topic"
    is_phrase = not _JOINERS.isdisjoint(parts) or first.endswith(("nned", "ized", "ated", "ited"))
    is_long = len([part for part in written if part.lower() not in PARTICLES]) > 4
    return "organization" if is_phrase or is_long or last.endswith(("hood", "tion")) else "person"
