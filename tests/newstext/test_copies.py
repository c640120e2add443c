import random
from datetime import UTC, datetime

from newstext import Article, Document, are_copies, group_copies


def story(seed):
    pick = random.Random(seed)
    return [" ".join(f"w{pick.randrange(300)}" for _ in range(25)) + "’s." for _ in range(20)]


def fingerprint(paragraphs, title=""):
    article = Article("\n\n".join(paragraphs), datetime(2024, 3, 13, tzinfo=UTC), title=title)
    return Document(article).fingerprint


def test_a_cut_edited_and_furnished_copy_is_a_copy():
    for seed in range(20):
        wire = story(seed)
        copy = ["By Ann Lee", f"KELD (Wire) — {wire[0]}", "ADVERTISEMENT", *wire[1:3], *wire[4:17]]
        copy = [paragraph.replace("’", "'") for paragraph in copy]
        assert are_copies(fingerprint(wire, "One title"), fingerprint(copy, "Another"))


def test_a_shared_quotation_makes_no_copy():
    assert not are_copies(fingerprint(story(1)), fingerprint(story(1)[:2] + story(2)))


def test_groups_do_not_depend_on_order():
    prints = [fingerprint(story(seed)[cut:]) for seed in range(30) for cut in (0, 1)]
    groups = group_copies(prints)
    assert groups[::2] == groups[1::2] and len(set(groups)) == 30
    assert group_copies(prints[::-1]) == groups[::-1]


def test_empty_texts_are_copies_of_nothing():
    assert not are_copies(fingerprint([]), fingerprint([]))
    assert len(set(group_copies(["", ""]))) == 2


def test_stored_fingerprints_stay_comparable():
    assert fingerprint(["The board voted to dredge."]) == "cKbxfffa"
