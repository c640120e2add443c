"""Parses single sentences, and finds their main clause."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from newstext import Problem
from summarize.english import lexicon

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

REMEMBERED_PARSES = 2000
SUBJECTS = ("nsubj", "nsubjpass")
AUXILIARIES = ("aux", "auxpass")

Parse = Callable[[str], "Doc"]


@cache
def load_parser(model: str) -> Parse:
    """One sentence a call, so that no parse depends on what else was in a batch.

    A new article mostly leaves a day's best sentences as they were, so parses are remembered.
    """
    import spacy
    from thinc.api import use_ops
    from threadpoolctl import ThreadpoolController

    try:
        # For matrices as small as a sentence's, NumPy's own BLAS takes half the time of BLIS.
        with use_ops("numpy", use_blis=False):
            pipeline = spacy.load(model, exclude=["ner", "lemmatizer", "senter"])
    except Exception as error:  # each of its files has a reader, with errors of its own
        raise Problem(
            f"The parser {model} could not be loaded. If that folder was fetched for you and is "
            f"damaged, delete it, and it is fetched again. The cause: {str(error)[:200]}"
        ) from error
    _drop_unused_rules(pipeline)
    blas = ThreadpoolController().select(user_api="blas")

    @lru_cache(REMEMBERED_PARSES)
    def parse(text: str) -> "Doc":
        sentence = pipeline.make_doc(text)
        for token in sentence[1:]:
            token.is_sent_start = False
        with blas.limit(limits=1):  # in a notebook, its threads would only compete
            parsed = pipeline(sentence)
        parsed.tensor = parsed.tensor[:0].copy()
        return parsed

    return parse


def _drop_unused_rules(pipeline: "Language") -> None:
    """Nothing reads a word's lemma or morphology."""
    if "attribute_ruler" in pipeline.pipe_names:
        ruler: Any = pipeline.get_pipe("attribute_ruler")
        rules = [rule for rule in ruler.patterns if rule["attrs"].keys() - {"LEMMA", "MORPH"}]
        ruler.clear()
        ruler.add_patterns(rules)


def root_of(sentence: "Doc") -> "Token":
    return sentence[:].root


def main_verb(sentence: "Doc") -> "Token":
    """The root, unless that is a closing "officials said": then the verb of what they said."""
    root = root_of(sentence)
    if root.lower_ in lexicon.REPORTING:
        return next((child for child in root.lefts if child.dep_ == "ccomp"), root)
    return root


def children(token: "Token", *relations: str) -> Iterator["Token"]:
    return (child for child in token.children if child.dep_ in relations)


def subject_of(verb: "Token") -> "Token | None":
    return next(children(verb, *SUBJECTS), None)


def is_past(verb: "Token") -> bool:
    """Whether the verb is in the past tense or the perfect."""
    first = next(children(verb, *AUXILIARIES), None)
    if first is None:
        return verb.tag_ in ("VBD", "VBN")
    return first.tag_ == "VBD" or (first.lower_ in ("has", "have") and verb.tag_ != "VBG")


def extent(token: "Token") -> tuple[int, int]:
    """The offsets of the phrase that a token heads."""
    last = token.right_edge
    return token.left_edge.idx, last.idx + len(last)
