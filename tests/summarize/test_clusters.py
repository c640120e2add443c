import math

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import affinity_propagation

from summarize.events.clusters import cluster, similarities


def unit(words):
    return {word: 1 / math.sqrt(len(set(words))) for word in words}


def test_reports_of_one_event_come_together_around_the_most_typical():
    assert cluster([unit(w) for w in ("abx", "mnp", "aby", "ab", "mn", "z")]) == [
        [3, 0, 2],
        [1, 4],
        [5],
    ]


def test_equal_vectors_make_one_cluster_and_unrelated_ones_stay_apart():
    assert cluster([unit("ab")] * 5) == [[0, 1, 2, 3, 4]]
    assert cluster([unit("a"), unit("b"), {}, {}]) == [[0], [1], [2], [3]]
    assert cluster([]) == []


def test_a_higher_preference_asks_for_more_likeness():
    pair = [unit("ab"), unit("ac")]
    assert cluster(pair, preference=0.3) == [[0, 1]]
    assert cluster(pair, preference=0.7) == [[0], [1]]


def test_clusters_agree_with_scikit_learn_where_there_are_no_ties():
    random = np.random.default_rng(1)
    points = np.repeat(random.random((4, 30)) ** 6, 6, axis=0) + random.random((24, 30)) / 8
    vectors = [dict(enumerate(point / np.linalg.norm(point))) for point in points]
    _, labels = affinity_propagation(similarities(vectors), preference=0.4, random_state=0)
    expected = [np.flatnonzero(labels == label).tolist() for label in set(labels)]
    assert sorted(map(sorted, cluster(vectors, 0.4))) == sorted(expected)


@given(st.lists(st.text("abcde", max_size=3), max_size=14))
def test_every_vector_is_in_one_cluster_and_shares_a_word_with_its_exemplar(texts):
    clusters = cluster([unit(text) for text in texts])
    assert sorted(index for group in clusters for index in group) == list(range(len(texts)))
    for exemplar, *others in clusters:
        assert all(set(texts[exemplar]) & set(texts[other]) for other in others)
