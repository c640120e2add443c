import pytest
import spacy

from summarize.paper.word_graph import fuse

BRIDGE = [
    "On a wet morning, Ada Quill opened the new harbour bridge in Port Wren.",
    "Ada Quill opened the new harbour bridge after years of costly (and well-known) delays.",
    "The mayor, Ada Quill, opened the harbour bridge in Port Wren.",
]


@pytest.fixture(scope="module")
def parse(parser_model):
    nlp = spacy.load(parser_model, exclude=["ner", "lemmatizer"])
    return lambda texts: list(nlp.pipe(texts))


def test_shared_wording_makes_a_new_sentence_with_true_case_and_spacing(parse):
    fusions = {fusion.text: fusion for fusion in fuse(parse(BRIDGE))}
    fusion = fusions["Ada Quill opened the new harbour bridge in Port Wren."]
    assert sorted(fusion.sources) == [0, 1]
    assert not fusion.is_original
    assert fusion.weight < min(fusions[text].weight for text in BRIDGE)


def test_the_originals_are_always_offered_as_they_were(parse):
    texts = [*BRIDGE, "Too short."]
    originals = {f.text: f.sources for f in fuse(parse(texts), paths=0) if f.is_original}
    assert originals == {text: (index,) for index, text in enumerate(texts)}


def test_each_token_is_traced_to_its_sentence_and_paths_come_lightest_first(parse):
    sentences = parse(BRIDGE)
    fusions = fuse(sentences)
    assert [f.weight for f in fusions] == sorted(f.weight for f in fusions)
    for fusion in fusions:
        assert [token.doc for token in fusion.tokens] == [sentences[n] for n in fusion.origins]


def test_a_word_may_not_lose_its_head(parse):
    texts = [
        "A sudden violent storm on the northern coast was met with wide alarm.",
        "The boats damaged by the storm have still to be counted and repaired.",
    ]
    assert not [f for f in fuse(parse(texts)) if f.text.startswith("A sudden violent storm have")]


def test_paths_without_a_verb_or_under_eight_words_are_dropped(parse):
    short = ["Ada Quill resigned after a long and bitter night.", "Late on, Ada Quill resigned."]
    assert "Ada Quill resigned." not in [f.text for f in fuse(parse(short))]
    verbless = [
        "A long history of the old harbour bridge in pictures",
        "The short life of the old harbour bridge in Port Wren",
    ]
    assert sorted(f.text for f in fuse(parse(verbless))) == verbless


def test_one_sentence_its_copies_and_nothing(parse):
    assert [f.text for f in fuse(parse(BRIDGE[:1] * 3))] == BRIDGE[:1]
    assert [f.text for f in fuse(parse(["", BRIDGE[0]]))] == BRIDGE[:1]
    assert fuse([]) == []
