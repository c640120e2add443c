"""What a sentence says outright of how far a matter has gone, and says of the subject itself.

To overstate a standing wrongs somebody, so the judge may choose only among those that are said.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, get_args

from summarize.adverse.clippings import STAND_IN
from summarize.english import lexicon
from summarize.english.parsing import AUXILIARIES, children, subject_of

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

# "Sued" and "penalised" are what "charged" and "convicted" are outside crime.
Said = Literal["charged", "sued", "convicted", "penalised", "settled", "cleared", "pardoned"]


def _meaning(**words: str) -> dict[str, Said]:
    return {word: said for said in get_args(Said) for word in words.get(said, "").split()}


_UNDERGONE = _meaning(
    charged="charged charges indicted indicts arrested arrests prosecuted arraigned extradited",
    sued="sued sues suing",
    convicted="convicted convicts sentenced sentences",
    penalised="fined fines sanctioned sanctioning blacklisted censured penalized penalised barred "
    "banned disbarred disqualified",
    cleared="acquitted acquits exonerated exonerates",
    pardoned="pardoned pardons",
)
_HAD = _meaning(
    charged="charge charges counts indictment arrest prosecution trial",
    sued="lawsuit lawsuits suit suits complaint case action",
    convicted="conviction convictions sentence",
    penalised="fine fines penalty penalties sanctions",
    settled="settlement settlements",
    cleared="acquittal",
    pardoned="pardon",
)
_WHOSE = ("of", "by", "from")
_NAMING = ("named", "called", "including")
_OUTCOMES = ("convicted", "penalised")
# What somebody does with each of those, if it is theirs to bear.
_BEARING: dict[Said, re.Pattern[str]] = {
    "charged": re.compile("fac(?:e[sd]?|ing)"),
    "sued": re.compile("fac(?:e[sd]?|ing)"),
    "convicted": re.compile("serv(?:e[sd]|ing)|received|ha[sd]|given|handed"),
    "penalised": re.compile("pa(?:id|ys?)|received|given|handed"),
    "settled": re.compile("pa(?:id|ys?)|reache[sd]"),
    "cleared": re.compile("won"),
    "pardoned": re.compile("received|given|granted"),
}
_ENDED = re.compile(
    r"drop(?:ped|s)|dismisse[sd]|overturn(?:ed|s)|quashe[sd]|vacate[sd]|reverse[sd]|tosse[sd]"
    r"|thr(?:ew|own|ows)|withdr(?:ew|awn|aws)"
)
_BEFORE_A_VERDICT = re.compile(
    r"\b(?:await\w+|pending|bail|remand\w*|pre-?trial|without|alleged\w*|suspici\w+|charges?)\b",
    re.I,
)
_NOT_YET = re.compile(
    r"if|unless|whether|until|once|before|not|n't|never|no|nor|neither|without|possible"
    r"|potential|maximum|up|seek\w*|sought|avoid\w*|escap\w+|den(?:y|ie[sd]|ying)|false\w*"
    r"|await\w*|pending|ahead|nearly|almost"
)
# A sentence with none of these cannot tell that a matter has turned the subject's way.
MAY_TURN = re.compile(
    rf"\b(?:acquit|exonerat|pardon|cleared\b|not guilty|(?:{_ENDED.pattern})\b)", re.I
)


def said_of_subject(sentence: "Doc") -> set[Said]:
    """Of a sentence that has the subject both convicted and acquitted, only the charge is sure."""
    names = {one for token in sentence if token.text == STAND_IN for one in _same_as(token)}
    said = {one for word in sentence if (one := _said_by(word, names)) and _is_fact(word)}
    endings = (word for word in sentence if _ENDED.fullmatch(word.lower_) and _is_fact(word))
    accused = (one for word in sentence if word.lower_ in _UNDERGONE for one in _undergoers(word))
    is_alone = bool(said) and all(one in names for one in accused if one and one.pos_ == "PROPN")
    ended = {one for word in endings for one in _matters(word, names, is_alone=is_alone)}
    if said.isdisjoint(_OUTCOMES) or not ended.isdisjoint(_OUTCOMES):
        return said.difference(_OUTCOMES) | {"cleared"} if ended else said
    return said.difference(_OUTCOMES, ["cleared"]) | {"charged"} if "cleared" in said else said


def _said_by(word: "Token", names: set["Token"]) -> Said | None:
    text = word.lower_
    near = (word, *children(word, "dobj"))
    prepositions = {one.lower_ for head in near for one in children(head, "prep")}
    if text in ("guilty", "liable"):
        return _verdict(word, names)
    if word.pos_ == "NOUN":
        return _HAD[text] if text in _HAD and _is_had(word, names) else None
    if text in ("settled", "settles", "settle", "settling"):
        is_legal = len(near) > 1 or "with" in prepositions
        return "settled" if (is_legal and _doer(word) in names) or _matters(word, names) else None
    if names.isdisjoint(_undergoers(word)):
        return None
    if text in ("jailed", "imprisoned"):
        is_punished = "for" in prepositions and not _BEFORE_A_VERDICT.search(word.doc.text)
        return "convicted" if is_punished else "charged"
    return "cleared" if text == "cleared" and "of" in prepositions else _UNDERGONE.get(text)


def _verdict(word: "Token", names: set["Token"]) -> Said | None:
    """Of "pleaded guilty", "was found not guilty" and "held them liable"."""
    verb = word.head
    is_denied = "not" in word.doc[max(0, word.i - 2) : word.i].text.lower()
    if verb.lower_ == "plea":
        sources = (one for prep in children(verb, "prep") for one in prep.children)
        whose = [*children(verb, "poss"), *(one for one in sources if one.head.lower_ in _WHOSE)]
        return None if names.isdisjoint(whose) or is_denied else "convicted"
    if verb.lower_ in ("pleaded", "pled", "pleads", "pleading") and _doer(verb) in names:
        return "charged" if is_denied else "convicted"
    is_found = verb.lower_ in ("found", "finds", "held")
    if is_found and not names.isdisjoint([subject_of(word), *_undergoers(verb)]):
        return "cleared" if is_denied else "convicted" if word.lower_ == "guilty" else "penalised"
    return None


def _is_fact(word: "Token") -> bool:
    """Not denied, doubted, supposed, asked for or yet to come."""
    if word.lower_ in ("guilty", "liable"):
        return _is_fact(word.head)
    own = children(word, "neg", "mark", "det", "amod", "advmod")
    if word.doc[-1].text == "?" or any(_NOT_YET.fullmatch(one.lower_) for one in own):
        return False
    if word.i and word.nbor(-1).is_quote and not word.nbor(-1).whitespace_:
        return False  # the paper holds the word at arm's length
    head = word.head
    if any(one.lower_ in (*lexicon.MODALS, "to") for one in children(word, *AUXILIARIES)):
        # "Agreed to settle" and "paid a fine to settle" tell of a settlement.
        is_agreed = head != word and head.lower_ in ("agreed", "agrees", "paid", "pay", "pays")
        return is_agreed and word.lower_ in ("settle", "pay") and _is_fact(head)
    if head == word:
        return True
    if word.dep_ == "ccomp":
        return not _NOT_YET.fullmatch(head.lower_) and not any(children(head, "neg"))
    is_governed = word.pos_ == "NOUN" or word.dep_ in ("pcomp", "xcomp", "prep")
    is_governed |= word.tag_ == "VBG" and word.dep_ == "advcl"
    if is_governed or (word.dep_ == "conj" and not subject_of(word)):
        is_feared = head.lower_.startswith("fac") and _HAD.get(word.lower_) in _OUTCOMES
        return not (is_feared or _NOT_YET.fullmatch(head.lower_)) and _is_fact(head)
    return True


def _same_as(name: "Token") -> Iterator["Token"]:
    """The name, what it is set beside, and the head of any list that it is in."""
    yield from (name, *children(name, "appos"))
    while name.dep_ in ("appos", "conj") or name.head.lower_ in _NAMING:
        if name == name.head:
            return
        name = name.head.head if name.head.lower_ in _NAMING else name.head
        yield name


def _doer(verb: "Token") -> "Token | None":
    """Its subject, which "who" may stand for, or an earlier verb may have."""
    subject = subject_of(verb)
    if subject and not (verb.dep_ == "relcl" and subject.lower_ in ("who", "which", "that")):
        return subject
    if verb.dep_ in ("relcl", "acl", "amod"):
        return verb.head
    is_shared = verb.dep_ in ("conj", "advcl", "xcomp", "pcomp", "prep")
    return _doer(verb.head) if is_shared else None


def _undergoers(verb: "Token") -> list["Token | None"]:
    if objects := [*children(verb, "dobj", "dative")]:
        if verb.lower_ == "fined":  # the parser takes the name for a part of the sum
            objects += children(objects[0], "nmod")
        return [*objects, _doer(verb) if any(children(verb, "auxpass")) else None]
    auxiliaries = {one.dep_ for one in children(verb, *AUXILIARIES)}
    is_passive = "auxpass" in auxiliaries or (verb.tag_ == "VBN" and not auxiliaries)
    return [_doer(verb)] if is_passive else []


def _is_had(noun: "Token", names: set["Token"]) -> bool:
    """As in "the suit against them", "their conviction" and "they face charges".

    "Their suit" is one that they brought, and "their charges" may be too.
    """
    holders = (noun.head, noun) if noun.head.lower_ in ("filed", "brought", "imposed") else (noun,)
    aimed = {one.lower_: one for holder in holders for one in children(holder, "prep")}
    if target := aimed.get("against", aimed.get("on") if noun.lower_ == "sanctions" else None):
        return not names.isdisjoint(children(target, "pobj"))
    kind, verb = _HAD[noun.lower_], noun.head
    if noun.dep_ == "dobj" and _BEARING[kind].fullmatch(verb.lower_) and _doer(verb) in names:
        return True
    if kind in ("sued", "penalised", "settled"):
        return False
    owners = children(aimed["of"], "pobj") if "of" in aimed else children(noun, "poss")
    return not names.isdisjoint(owners)


def _matters(verb: "Token", names: set["Token"], *, is_alone: bool = False) -> set[Said]:
    """The kinds of matter against the subject that a verb ends or settles.

    If the subject `is_alone` in being accused, a matter of nobody else's is taken for theirs.
    """
    kinds: set[Said] = set()
    for noun in (one for one in _undergoers(verb) if one and one.lower_ in _HAD):
        aims = [one for one in (*verb.children, *noun.children) if one.lower_ == "against"]
        is_aimed = any(not names.isdisjoint(one.children) for one in aims)
        is_owned = aims or any(one.pos_ == "PROPN" for one in noun.subtree)
        if is_aimed or _is_had(noun, names) or (is_alone and not is_owned):
            kinds.add(_HAD[noun.lower_])
    return kinds - {"cleared", "pardoned", "settled"}
