"""The grammar of a sentence, as signs for the judge. What each is worth is learned."""

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from newstext.weights import idf
from summarize.english.parsing import AUXILIARIES, children, is_past, main_verb, root_of, subject_of

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

FAR = 6


def measure_grammar(sentence: "Doc", names: Collection[str]) -> dict[str, float]:
    """`names` are the words that stand for the entity."""
    verb, root = main_verb(sentence), root_of(sentence)
    subject = subject_of(verb)
    mentions = [_role_holder(token) for token in sentence if token.text in names]
    strangers = [idf(t.lower_) for t in sentence if _is_lone_name(t) and t.text not in names]
    return {
        "past": is_past(verb),
        "root past": is_past(root),
        "closing attribution": verb != root,
        "linking verb": verb.pos_ == "AUX",
        "auxiliaries": sum(1 for _ in children(verb, *AUXILIARIES)),
        "verb place": verb.i,
        "subject place": subject.left_edge.i if subject else -1,
        "entity is subject": subject is not None and subject in mentions,
        "steps to verb": min((_steps(name, (verb, root)) for name in mentions), default=FAR),
        "entity modifies": all(name.dep_ in ("compound", "poss", "nmod") for name in mentions),
        "entity in list": max((len(name.conjuncts) for name in mentions), default=0),
        "bare nouns": sum(map(_is_bare_noun, sentence)),
        "bare subject": subject is not None and _is_bare_noun(subject),
        "rarest lone name": max(strangers, default=0.0),
        "lone name is subject": subject is not None
        and subject not in mentions
        and _is_lone_name(subject),
        "pronouns": sum(token.tag_ in ("PRP", "PRP$") for token in sentence),
        "adverbs": sum(token.pos_ == "ADV" for token in sentence) / len(sentence),
        "adjectives": sum(token.pos_ == "ADJ" for token in sentence) / len(sentence),
        "proper nouns": sum(token.pos_ == "PROPN" for token in sentence) / len(sentence),
        "present verbs": sum(token.tag_ in ("VBZ", "VBP") for token in sentence),
        "past verbs": sum(token.tag_ == "VBD" for token in sentence),
    }


def mark_grammar(sentence: "Doc", names: Collection[str]) -> Iterator[str]:
    """Which words play which parts, such as "verb=fired" and "role=dobj"."""
    verb = main_verb(sentence)
    auxiliaries = " ".join(word.lower_ for word in children(verb, *AUXILIARIES))
    yield from (f"verb={verb.lower_}", f"tense={auxiliaries} {verb.tag_}")
    yield from (f"root={root_of(sentence).lower_}", f"opens={sentence[0].tag_}")
    for child in verb.children:
        word = "name" if child.text in names else child.lower_
        yield from (f"{child.dep_}={word}", f"{child.dep_}:{child.tag_}")
    if subject := subject_of(verb):
        yield f"subject opens={subject.left_edge.tag_} {subject.tag_}"
    for token in sentence:
        if token.text in names:
            name = _role_holder(token)
            yield from (f"role={name.dep_}", f"role={name.dep_} {name.head.dep_}")
            yield f"role={name.dep_} of {name.head.lower_}"
        elif _is_bare_noun(token):
            yield from (f"bare={token.lower_}", f"bare by={token.left_edge.lower_}")


def mark_phrase(phrase: "Span") -> Iterator[str]:
    """What kind of phrase a cut would take, and from where."""
    words = [token for token in phrase if not token.is_punct] or list(phrase)
    head = min(words, key=lambda token: len(list(token.ancestors)))
    place = "start" if not phrase.start else "end" if phrase.end == len(phrase.doc) else "middle"
    yield from (f"at={place}", f"is={head.dep_}", f"is={head.dep_} at={place}")
    yield from (f"is={head.dep_} {head.tag_}", f"on={head.head.dep_}", f"on={head.head.pos_}")
    yield from (f"first={words[0].lower_}", f"first={words[0].tag_}", f"head={head.lower_}")
    yield from (f"mark={phrase[0].tag_}", f"verb={main_verb(phrase.doc).lower_}")
    if phrase.start:
        yield f"after={phrase[0].nbor(-1).tag_}"
    if phrase.end < len(phrase.doc):
        yield f"before={phrase[-1].nbor().tag_}"


def _role_holder(name: "Token") -> "Token":
    while name.dep_ in ("appos", "conj"):
        name = name.head
    return name


def _steps(token: "Token", verbs: tuple["Token", ...]) -> int:
    path = [token, *token.ancestors]
    return min([FAR, *(path.index(verb) for verb in verbs if verb in path)])


def _is_lone_name(token: "Token") -> bool:
    """A surname with no given name or title, which the article has explained before."""
    is_named = token.pos_ == "PROPN" and token.dep_ in (
        "nsubj",
        "nsubjpass",
        "dobj",
        "poss",
        "pobj",
    )
    is_alone = all(child.tag_ == "POS" or child.text.endswith(".") for child in token.children)
    return is_named and is_alone and not token.is_upper


def _is_bare_noun(noun: "Token") -> bool:
    """One with nothing but "the" or "this" to say which is meant."""
    if noun.pos_ != "NOUN" or any(not child.is_punct for child in noun.rights):
        return False
    is_definite = any(word.lower_.startswith("th") for word in children(noun, "det"))
    is_described = any(child.pos_ == "PROPN" for child in noun.lefts)
    is_known = any(earlier.lower_[:5] == noun.lower_[:5] for earlier in noun.doc[: noun.i])
    return is_definite and not is_described and not is_known
