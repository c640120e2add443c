"""A score's causes in plain words."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import isnan

from newstext.plurals import counted
from relevance.features import OUTLET_FEATURES, PROFILE_FEATURES

Values = Mapping[str, float]

_NEGLIGIBLE = 0.02


@dataclass(frozen=True)
class Reason:
    """`weight` is what it adds to the log odds: above zero it speaks for the article.

    Features that say one thing make one reason, and `feature` is the strongest of them.
    """

    feature: str
    text: str
    weight: float


def give_reasons(values: Values, weights: Values) -> list[Reason]:
    themes = (*_THEMES, *(_NO_PROFILE if isnan(values["PROFILELEN"]) else _PROFILE_THEMES))
    reasons = []
    for describe, features in themes:
        weight = sum(weights[name] for name in features)
        if abs(weight) >= _NEGLIGIBLE:
            strongest = max(features, key=lambda name: weights[name] * weight)
            reasons.append(Reason(strongest, describe(values), round(weight, 3)))
    return sorted(reasons, key=lambda reason: -abs(reason.weight))


def _headline(values: Values) -> str:
    if not values["ENTITY_IN_TITLE"]:
        return "not named in the headline"
    return f"named {'at the start of' if values['TITLE_POS'] < 2 else 'in'} the headline"


def _first_mention(values: Values) -> str:
    if not values["NUMSENT"]:
        return "not named in the story itself"
    if values["FIRST_SENTENCE"] < 3:
        ordinal = ("first", "second", "third")[int(values["FIRST_SENTENCE"])]
        return f"first named in the {ordinal} sentence"
    return f"first named {values['FPOS']:.0%} of the way down"


def _frequency(values: Values) -> str:
    if not values["NUMSENT"]:
        return "no mention below the headline"
    times = _count(values["NUMFULL"] + values["NUMPARTIAL"], "time")
    return f"named {times} in {_count(values['DOCLENword'], 'word')}"


def _spread(values: Values) -> str:
    if values["NUMSENT"] < 2:
        return "the story does not return to the name"
    return f"the mentions span {values['SPREAD']:.0%} of the article"


def _company(values: Values) -> str:
    if values["DOMINANCE"] > 0.5:
        return "named more often than anyone else"
    return f"{values['MENTIONFRACT']:.0%} of the names in the story are this one"


def _deeds(values: Values) -> str:
    if not values["DEEDS"]:
        return "never said to do or say anything"
    return f"said to do or say something {_count(values['DEEDS'], 'time')}"


def _events(values: Values) -> str:
    found = _count(values["ENTITY_EVENTS"], "word")
    return f"{found} for an event (such as resigns or wins) near the name"


def _opening(values: Values) -> str:
    found = _count(values["OPENING_EVENTS"], "word")
    return f"{found} for an event in the headline and opening"


def _genre(values: Values) -> str:
    return f"the headline {'reads' if values['COMMENTARY'] else 'does not read'} like commentary"


def _statements(values: Values) -> str:
    return "cites a statement" if values["STATEMENTS"] else "cites no statement"


def _freshness(values: Values) -> str:
    if values["FRESH_OPENING"]:
        return "opens with something that had just happened"
    if not values["FRESH_DATES"]:
        return "never refers to the last few days"
    return (
        f"refers {_count(values['FRESH_DATES'], 'time')} to the last few days, not in its opening"
    )


def _fresh_mentions(values: Values) -> str:
    return f"{_count(values['FRESH_SENTENCES'], 'sentence')} tying the name to the last few days"


def _length(values: Values) -> str:
    sentences = _count(values["DOCLENsent"], "sentence")
    return f"the article has {sentences} in {_count(values['DOCLENchunk'], 'paragraph')}"


def _style(values: Values) -> str:
    return (
        f"its style: {values['AVG_SENT_LEN']:.0f} words a sentence,"
        f" {values['FRACENTITIES'] * 100:.0f} names in 100 words"
    )


def _outlet(values: Values) -> str:
    if values["WEBDOMAIN_OTHER"]:
        return "not from one of the outlets that the model knows best"
    return "how often this outlet's articles were relevant in training"


def _likeness(values: Values) -> str:
    overlap = max(values["SIMopening"], values["SIMtitle"])
    amount = "little" if overlap < 0.05 else "some" if overlap < 0.1 else "much"
    return f"shares {amount} wording with the profile"


def _related(values: Values) -> str:
    return f"{values['DOCREL']:.0%} of the names in the story are in the profile too"


def _prominence(values: Values) -> str:
    return (
        f"how well known the name is, judged by a profile of {_count(values['PROFILELEN'], 'word')}"
    )


def _count(number: float, noun: str) -> str:
    return counted(round(number), noun, zero="no")


_Theme = tuple[Callable[[Values], str], tuple[str, ...]]
_QUARTERS = tuple(f"QT{quarter}_PCT_MENTIONS" for quarter in (1, 2, 3, 4))
_THEMES: tuple[_Theme, ...] = (
    (_headline, ("ENTITY_IN_TITLE", "TITLE_POS")),
    (_first_mention, ("FPOS", "FPOSFULL", "FPOSPART", "FIRST_SENTENCE", "EARLY_MENTIONS")),
    (_frequency, ("NUMFULL", "NUMPARTIAL", "NUMSENT", "MENTFRAC", "NAMED")),
    (_spread, ("SPREAD", "LPOSPART", *_QUARTERS)),
    (_company, ("DOMINANCE", "MENTIONFRACT", "FULLFRACT")),
    (_deeds, ("DEEDS", "POSSESSIVES")),
    (_events, ("ENTITY_EVENTS",)),
    (_opening, ("OPENING_EVENTS", "TITLE_EVENTS")),
    (_genre, ("COMMENTARY",)),
    (_statements, ("STATEMENTS",)),
    (_freshness, ("FRESH_OPENING", "FRESH_DATES", "TMATCH_Y", "TMATCH_YM", "TMATCH_YMD")),
    (_fresh_mentions, ("FRESH_SENTENCES",)),
    (_length, ("DOCLENword", "DOCLENsent", "DOCLENchunk")),
    (_style, ("AVG_WORD_LEN", "AVG_SENT_LEN", "AVG_PAR_LEN", "FRACENTITIES")),
    (_outlet, OUTLET_FEATURES),
)
_PROFILE_THEMES: tuple[_Theme, ...] = (
    (_likeness, ("SIMcos", "SIMjac", "SIMtitle", "SIMopening")),
    (_related, ("DOCREL",)),
    (_prominence, ("PROFILELEN", "REL", "NUMMENTIONS")),
)
_NO_PROFILE: tuple[_Theme, ...] = ((lambda _: "no profile to compare it with", PROFILE_FEATURES),)
