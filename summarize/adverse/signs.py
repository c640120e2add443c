"""What the models are shown of a clipping. What each sign is worth is learned."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, get_args

from summarize.adverse.clippings import STAND_IN
from summarize.adverse.standing import Said, said_of_subject
from summarize.english.terms import terms
from summarize.judge.linear import Linear
from summarize.judge.signs import Signs

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

NEAR = 4  # words
LONGEST_PATH = 4
CUES = 2
FAR = 8

_TOKEN = re.compile(r"[^\W_]+|'s\b|[,“”\"]")


@lru_cache(30_000)
def stem(word: str) -> str:
    return "0" if word.isdigit() else next(iter(terms(word)), word)


def topic_signs(masked: str) -> Signs:
    """Its words, which say whether it tells of anybody's wrongdoing."""
    return Signs({}, {stem(word.lower()) for word in _TOKEN.findall(masked) if word != STAND_IN})


def glance_signs(masked: str) -> Signs:
    """Its words, and those round the subject's name."""
    found = _TOKEN.findall(masked)
    stems = ["^", "^", *(stem(word.lower()) for word in found), "$", "$"]
    places = [place for place, word in enumerate(found, 2) if word == STAND_IN]
    marks = set(stems) - {stem(STAND_IN.lower())}
    for at in places:
        marks.update(f"<{word}" for word in stems[max(0, at - NEAR) : at])
        marks.update(f">{word}" for word in stems[at + 1 : at + 1 + NEAR])
        marks.update((f"{stems[at - 1]} _", f"{stems[at - 2]} {stems[at - 1]} _"))
        marks.update((f"_ {stems[at + 1]}", f"_ {stems[at + 1]} {stems[at + 2]}"))
    return Signs({}, marks)


def cues_of(sentence: "Doc", topic: Linear) -> list[tuple[float, "Token"]]:
    """Its words with how strongly each tells of wrongdoing, the strongest first."""
    weighed = [(topic.weights.get(stem(token.lower_), 0.0), token) for token in sentence]
    return sorted(weighed, key=lambda pair: (-pair[0], pair[1].i))


def role_signs(sentence: "Doc", topic: Linear) -> Signs:
    """The part that the subject plays in the sentence, and towards its strongest words."""
    names = [token for token in sentence if STAND_IN in token.text] or [sentence[0]]
    cues = [(weight, token) for weight, token in cues_of(sentence, topic) if token not in names]
    marks = set(glance_signs(sentence.text).marks)
    reach = dict.fromkeys(range(1, LONGEST_PATH + 1), 0.0)
    ties = dict.fromkeys(("subject", "passive", "object", "owner", "apposed", "other"), 0.0)
    for name in names:
        marks.update(_role_marks(name))
        for rank, (weight, token) in enumerate(cues):
            path = _path(name, token)
            if len(path) in reach:
                reach[len(path)] = max(reach[len(path)], weight)
            if len(path) <= 2:
                marks.update((f"tied={stem(token.lower_)}", f"{path[:2]} {stem(token.lower_)}"))
                ties[_tie(path)] = max(ties[_tie(path)], weight)
            if rank < CUES and weight > 0:
                marks.update((f"cue {path[:LONGEST_PATH]}", f"cue from {path[:1]}"))
                marks.update((f"cue from {path[:2]}", f"cue to {path[-1:]}", f"cue in {len(path)}"))
    strongest, cue = cues[0] if cues else (0.0, names[0])
    others = [token for token in sentence if _is_name(token) and token not in names]
    steps = min(len(_path(name, cue)) for name in names)
    rivals = min((len(_path(other, cue)) for other in others), default=FAR)
    gaps = [(min(abs(token.i - name.i) for name in names), weight) for weight, token in cues]
    said = said_of_subject(sentence)
    measures = {
        "topic": topic.score(topic_signs(sentence.text)),
        "strongest": strongest,
        "steps": min(steps, FAR),
        "another is nearer": float(rivals < steps),
        "others": min(len(others), 4),
        "close by": max((weight for gap, weight in gaps if gap <= NEAR), default=0.0),
        **{f"within {length}": weight for length, weight in reach.items()},
        "said": float(bool(said)),
        **{f"said {one}": float(one in said) for one in get_args(Said)},
        **{f"as {tie}": weight for tie, weight in ties.items()},
    }
    return Signs(measures, marks)


def surroundings(masked: str) -> str:
    """The words round the first mention, whose meaning the rest would drown."""
    words = masked.split()
    at = next((place for place, word in enumerate(words) if STAND_IN in word), 0)
    return " ".join(words[max(0, at - NEAR - 1) : at + 2 * NEAR])


def _role_marks(name: "Token") -> Iterator[str]:
    yield from (f"role={name.dep_}", f"role={name.dep_} {name.head.dep_}")
    for child in name.children:
        yield f"called={stem(child.lower_)}"


def _is_name(token: "Token") -> bool:
    return token.pos_ == "PROPN" and token.dep_ in ("nsubj", "nsubjpass", "dobj", "poss", "appos")


def _tie(path: tuple[str, ...]) -> str:
    kinds = {"nsubj": "subject", "nsubjpass": "passive", "dobj": "object", "poss": "owner"}
    return (
        kinds.get(path[0], "apposed" if path[0].startswith("-") else "other") if path else "other"
    )


def _path(start: "Token", end: "Token") -> tuple[str, ...]:
    """The relations from one word to another. Those that lead down have a minus.

    An apposition or a list is no step, and a preposition is one step with its object.
    """
    up, down = [start, *start.ancestors], [end, *end.ancestors]
    while up and down and up[-1] == down[-1]:
        up.pop(), down.pop()
    steps = [_step(token) for token in up if token.dep_ not in ("appos", "conj", "pobj")]
    return (*steps, *(f"-{_step(token)}" for token in reversed(down) if token.dep_ != "pobj"))


def _step(token: "Token") -> str:
    return token.lower_ if token.dep_ in ("prep", "agent") else token.dep_
