import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from newstext import split_sentences

STORY = "The harbour board voted on Monday to dredge the northern channel."


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. Lee met Sen. Ann B. Cole at 9 a.m. Tuesday.", "It rained."],
        ["She moved to the U.S.", "The U.S. Senate met."],
        ["Acme Inc. shares rose 3.5% on Jan. 4.", "No. 2 Corp. fell."],
        ["“We are done.”", "She left.", "“Why?” Lee asked.", "Nobody knew!"],
        ["J. R. Lee Jr. spoke in St. Louis.", "Émile did not."],
        ["Ann Cole (R.-Ky.) Tuesday met Tom Lee, D-Minn.", "Lee refused."],
        ["Lee joined Zippa! Foods in May.", "She loves Zippa!", "It shows.", "Who is Lee?", "Ask."],
        ["PT. Arunika sued Velmora Pte. Ltd. in May.", "Talks end at 5 PT.", "The court waits."],
        ["He cited Lee v. Cole (see p. 4).", "(It failed.)", "2020 was worse."],
    ],
)
def test_splits(sentences):
    assert [one.text for one in split_sentences(" ".join(sentences))] == sentences


def test_a_lost_space_still_ends_a_sentence():
    assert len(split_sentences("The talks ended.The ship sailed.")) == 2


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_hard_wrapped_paragraphs(newline):
    paragraph = textwrap.fill(f"{STORY} {STORY}", 40)
    found = split_sentences(f"{paragraph}\n\n{paragraph}".replace("\n", newline))
    assert [" ".join(one.text.split()) for one in found] == [STORY] * 4
    assert [(one.paragraph, one.furniture) for one in found] == [(0, False)] * 2 + [(1, False)] * 2


def test_tokenised_lines_stay_whole():
    lines = ["Mr . Meek 's firm -LRB- Acme -RRB- shut .", "`` It is over . Go , '' he said ."] * 2
    found = split_sentences(" \n".join(lines))
    assert [(one.text, one.furniture) for one in found] == [(line, False) for line in lines]


@pytest.mark.parametrize(
    "line",
    [
        "Story Continued Below",
        "ADVERTISEMENT",
        "By Ann Lee and Bob Cole",
        "Ann Lee speaks at the harbour on Monday. (Photo: Bob Cole/Coast Pictures)",
        "A dredger lies at anchor, May 3, 2024. REUTERS/Bob Cole",
        "Ann Lee speaks at the harbour on Monday. Bob Cole/Getty Images",
        "Ann Lee speaks at the harbour on Monday. (Bob Cole via Getty Images).",
        "Ann Lee speaks at the harbour on Monday. (AP Photo/Bob Cole).",
        "Getty Images Ann Lee speaks at the harbour on Monday.",
        "Image source: Getty Images.",
        "Read more: Why did Ann Lee quit?",
        "WHY DID ANN LEE QUIT THE BOARD?",
        "Related stories\nWho is Ann Lee?\nHarbour dues to rise",
        "Sign up for our morning briefing. You can leave at any time.",
        "Corrections and clarifications: Ann Lee chairs the board, not the council.",
        "An earlier version of this story misstated the depth of the channel.",
        "Bob Cole contributed to this report.",
        "The board votes to dredge.",
    ],
)
def test_furniture(line):
    found = split_sentences(f"{STORY}\n\n{line}\n\n{STORY}", title="The Board Votes to Dredge")
    assert [one.text for one in found if not one.furniture] == [STORY, STORY]


@pytest.mark.parametrize(
    "notice", ["(RELATED: Ann Lee Quits Board)", "Get the news in your inbox every day."]
)
def test_furniture_inside_a_paragraph(notice):
    found = split_sentences(f"{STORY} {notice}")
    assert [(one.text, one.furniture) for one in found] == [(STORY, False), (notice, True)]


@pytest.mark.parametrize(
    "line",
    [
        "Getty Images bought the picture agency Corvid Photo for $40 million on Tuesday.",
        "Ostrell Labs was sued on Monday by Getty Images.",
        "LONDON (Reuters) — Getty Images sued Ostrell Labs.",
        "Getty Images CEO Ann Lee resigned.",
        "Getty Images' shares fell.",
        "Getty Images and Shutterstock agreed to merge.",
        "Getty Images, the picture agency, went public.",
        "Regulators cleared the Getty/Shutterstock merger on Monday.",
        "AP Photographer Bob Cole was freed on Monday.",
        "Ann Lee leads by four points, a Reuters/Ipsos poll found.",
        "Reuters and AP cut 40 jobs.",
    ],
)
def test_news_of_a_picture_agency_is_not_a_credit(line):
    assert not any(one.furniture for one in split_sentences(f"{STORY}\n\n{line}\n\n{STORY}"))


def test_a_card_on_a_name_leaves_the_name():
    text = "Sen. Ann Lee Ann Marie LeeBudget talks stall again MORE said no."
    assert [one.text for one in split_sentences(text) if not one.furniture] == [
        "Sen. Ann Lee",
        "said no.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Harbour board votes to dredge",
        "More than 40 boats were damaged.",
        "By Monday, the channel was clear.",
        "Photos of the wreck were shown in court.",
        "Ann Lee is the editor who found the files.",
    ],
)
def test_a_short_story_is_not_furniture(text):
    assert not split_sentences(text)[0].furniture


PIECES = 'Mr|A|Lee|the|U.S|.|.|?|"|”| | | |\n|\n\n|\r|\t|(RELATED: x)|MORE|Getty Images|é|\ud800|9'


@given(st.text() | st.lists(st.sampled_from(PIECES.split("|")), max_size=60).map("".join))
def test_sentences_cover_any_text(text):
    covered = 0
    for one in split_sentences(text):
        assert one.text == text[one.start : one.end] == one.text.strip() != ""
        assert one.start >= covered and not text[covered : one.start].strip()
        covered = one.end
    assert not text[covered:].strip()
