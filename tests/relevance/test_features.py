import math
from dataclasses import replace

import pytest

from relevance.features import FEATURES, PROFILE_FEATURES, feature_rows
from tests.relevance.stories import PROFILE, QUILL, aside, document, report


def features(story, entity=QUILL, outlets=()):
    [values] = feature_rows([(document(story), entity)], outlets)
    return dict(zip(FEATURES, values, strict=True))


def test_mentions_are_counted_and_placed():
    text = "Ada Quill met Tomas Brandt.\n\nIt rained all day. Brandt left early, and so did Quill."
    found = features({"title": "A wet day for Quill", "text": text})
    last = text.rindex("Quill") / len(text)
    expected = {
        "NUMFULL": 1,
        "NUMPARTIAL": 1,
        "NUMSENT": 2,
        "FPOSFULL": 0,
        "FPOSPART": last,
        "LPOSPART": last,
        "SPREAD": last,
        "FULLFRACT": 1 / 4,
        "MENTIONFRACT": 2 / 4,
        "MENTFRAC": 2 / 16,
        "FRACENTITIES": 4 / 16,
        "QT1_PCT_MENTIONS": 0.5,
        "QT2_PCT_MENTIONS": 0,
        "QT4_PCT_MENTIONS": 0.5,
        "ENTITY_IN_TITLE": 1,
        "TITLE_POS": 4,
        "DOCLENchunk": 2,
        "DOCLENsent": 3,
        "AVG_SENT_LEN": 16 / 3,
        "AVG_PAR_LEN": 8,
        "DOMINANCE": 0.5,
        "DEEDS": 1,
    }
    assert {name: found[name] for name in expected} == pytest.approx(expected)


def test_dates_are_matched_with_the_day_of_publication():
    text = (
        "Ada Quill spoke on 5 March 2024. The audit began on 1 March 2024."
        " It was ordered in January 2024. The port opened on 5 March 1999."
    )
    found = features({"text": text})
    assert [found[f"TMATCH_{part}"] for part in ("Y", "YM", "YMD")] == [3, 2, 1]
    assert found["FRESH_DATES"] == found["FRESH_SENTENCES"] == 1


def test_similarity_counts_words_and_pairs_but_not_the_name():
    entity = replace(QUILL, profile="Ada Quill dredges harbours.")
    found = features({"text": "Ada Quill dredges harbours."}, entity)
    assert found["SIMjac"] == pytest.approx(2 / 4)
    assert found["SIMcos"] == pytest.approx(3 / math.sqrt(7 * 3))


def test_related_names_come_from_the_profile_and_the_entity():
    story = {"text": "Ada Quill met Tomas Brandt and Ines Varga in the rain."}
    described = replace(QUILL, profile=PROFILE)
    assert features(story, described)["DOCREL"] == pytest.approx(1 / 3)
    assert features(story, replace(described, related=("Ines Varga",)))["DOCREL"] == 2 / 3


def test_without_a_profile_its_features_are_unknown_rather_than_zero():
    unknown = {name for name, value in features(report()).items() if math.isnan(value)}
    assert unknown == set(PROFILE_FEATURES)


def test_the_first_sentence_stands_in_for_a_missing_title():
    assert features({"text": report()["text"]})["ENTITY_IN_TITLE"]
    assert not features({"text": aside()["text"]})["ENTITY_IN_TITLE"]


@pytest.mark.parametrize(
    ("outlets", "column"),
    [(("post.example", "gazette.example"), "WEBDOMAIN_2"), (("post.example",), "WEBDOMAIN_OTHER")],
)
def test_one_outlet_column_is_set(outlets, column):
    found = features(report(), outlets=outlets)
    assert [name for name in FEATURES if name.startswith("WEBDOMAIN") and found[name]] == [column]
