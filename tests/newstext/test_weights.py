import pytest

from newstext.weights import cosine, count_words, idf, vector


def test_rarer_words_weigh_more_and_unknown_ones_most():
    assert 0 < idf("the") < idf("court") < idf("ferry") < idf("quillwren")


def test_vectors_have_length_one_and_no_stop_words():
    ferry = vector("The ferry sank, and the Ferry was raised.")
    assert set(ferry) == {"ferry", "sank", "raised"}
    assert cosine(ferry, ferry) == pytest.approx(1)
    assert vector("It was.") == {}


def test_a_shared_rare_word_counts_for_more_than_a_shared_common_one():
    news = vector("people left the ferry")
    assert cosine(news, vector("ferry tickets")) > cosine(news, vector("people tickets")) > 0
    assert cosine(news, vector("tickets")) == cosine(news, {}) == 0


def test_the_table_counts_texts_not_occurrences_and_drops_rare_words():
    texts = ["gull gull gull tern", "Tern pier", "tern pier", "pier tern ferry"]
    assert count_words(texts) == "4\n4 tern\n3 pier\n"
