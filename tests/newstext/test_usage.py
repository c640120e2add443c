from datetime import UTC, datetime

import pytest

from newstext import Article, Document, Entity, guess_kind, kind_from_usage
from newstext.mentions.usage import SAMPLE, sample_articles


def articles(text, count=3):
    day = datetime(2024, 3, 13, tzinfo=UTC)
    return [Article(f"{text} That was day {number}.", day) for number in range(count)]


@pytest.mark.parametrize("typed", [str, str.lower, str.upper])
@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("Ostrell Marsh", "On Monday Ostrell Marsh said it would cut jobs.", "organization"),
        ("Keldwei", "Shares of Keldwei fell.", "organization"),
        ("Dravuno", "Crowds met President Xolani Dravuno on Monday.", "person"),
        ("Dravuno", "It angered Dravuno, who resigned.", "person"),
        ("Sea Level", "A rise in the sea level was seen.", "topic"),
        ("Keldexit", "Talks on Keldexit went on.", "topic"),
    ],
)
def test_usage_decides_whatever_the_letter_case(name, text, kind, typed):
    story = articles(text, 8)
    assert kind_from_usage(typed(name), (), story) == kind
    assert Document(story[0]).is_about(Entity(typed(name), kind=kind))


@pytest.mark.parametrize("name", ["Ostrell Marsh", "keldwei", "Keldwei", "sea level", "", "?"])
def test_without_articles_the_shape_decides(name):
    assert kind_from_usage(name, (), articles("It rained.")) == guess_kind(name)


def test_a_capital_chooses_the_company_over_the_word():
    story = articles("They missed the target.", 9) + articles("Shares of Target fell.")
    assert kind_from_usage("Target", (), story) == "organization"
    assert kind_from_usage("target", (), story) == "topic"


def test_an_organization_typed_in_lower_case_is_not_the_everyday_word():
    [article] = articles("Shares of Target fell, as it missed its target.", 1)
    assert len(Document(article).mentions(Entity("target", kind="organization"))) == 1


def test_a_sample_is_bounded_and_does_not_depend_on_order():
    story = articles("Keldwei grew.", SAMPLE + 20) + articles("It rained.")
    [first], [second] = (sample_articles(["keldwei"], one) for one in (story, story[::-1]))
    assert set(first) == set(second)
    assert len(first) == SAMPLE
