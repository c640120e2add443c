from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newstext import Article, Document, Entity, NameIndex, guess_kind

MARTIN = Entity("Martin Vane", ("Vane",))
LAURA = Entity("Laura Vane", ("Vane",))
JUNIOR = Entity("Martin Vane Jr.", ("Vane Jr.",))
APPLE = Entity("Apple Inc.", kind="organization")
AGENCY = Entity("Coastal Safety Agency", kind="organization")


def document(text, title=""):
    return Document(Article(text, datetime(2024, 3, 13, tzinfo=UTC), title=title))


def marked(entity, text):
    """The text with [full] and <partial> mentions marked."""
    for mention in reversed(document(text).mentions(entity)):
        left, right = "[]" if mention.full else "<>"
        name = text[mention.start : mention.end]
        text = f"{text[: mention.start]}{left}{name}{right}{text[mention.end :]}"
    return text


@pytest.mark.parametrize(
    ("entity", "expected"),
    [
        (Entity("Martin Vane"), "[Martin J. Vane] spoke. Later Mr. <Vane>’s aide left."),
        (Entity("Martin Vane"), "Vane spoke."),
        (MARTIN, "<Vane> said he would stand."),
        (MARTIN, "Laura Vane spoke. Vane then left."),
        (MARTIN, "[Martin Vane] built Vane Tower and the Martin Vane Foundation."),
        (MARTIN, "[Martin Vane] lives in Port Vane, under a weather vane."),
        (MARTIN, "[Martin Vane] met Laura Vane. Mrs. Vane left, but Mr. <Vane> stayed."),
        (LAURA, "Martin Vane met [Laura Vane]. Mrs. <Vane> left, but Mr. Vane stayed."),
        (LAURA, "Martin Vane met [Laura Vane]. <Vane> said she was glad."),
        (LAURA, "[Laura Vane] spoke. President Vane did not."),
        (LAURA, "[Laura Vane], the president, spoke. President <Vane> then left."),
        (LAURA, "Vane signed it. His daughter [Laura Vane] watched. Vane then left."),
        (LAURA, "[Laura] and Martin Vane came."),
        (MARTIN, "[Martin Vane] spoke. President <Vane> then left."),
        (MARTIN, "Tom Vane, a baker, won. Vane smiled. [Martin Vane] said no. <Vane> left."),
        (MARTIN, "Mayor Tom Vane won. Vane spoke. His son, [Martin Vane], left. Vane signed."),
        (MARTIN, "Tom Vane won. Vane spoke. [Martin Vane] stayed away. Vane signed."),
        (MARTIN, "Tom Vane won. Vane spoke. Judge [Martin Vane], no relation, left. Vane signed."),
        (MARTIN, "Martin Vane Jr. met a lawyer."),
        (JUNIOR, "[Martin Vane Jr.] met Martin Vane. [Vane Jr.] left. Vane stayed."),
        (Entity("Martin Vane Jr."), "[Martin Vane Jr.] won. <Vane> smiled."),
        (Entity("Joe Vane"), "[Joseph R. Vane Jr.] won."),
        (Entity("George W. Vane"), "George H.W. Vane and [George W. Vane] met."),
        (Entity("Ross Paul"), "[Ross Paul] met Paul Dunn. Sen. <Paul> left."),
        (Entity("Ross Paul", ("Paul",)), "Speaker Paul Dunn resigned."),
        (Entity("Clare May"), "[Clare May] won in May. <May> smiled."),
        (Entity("Ruben O'Dea"), "[Rubén O’Dea] spoke. <O’Dea> left."),
        (Entity("Samir al-Haddad"), "[Samir al-Haddad] spoke. Mr <Haddad> left."),
        (Entity("Anna von der Berg"), "[Anna von der Berg] spoke, and <von der Berg> left."),
        (Entity("Kim Min Su"), "[Kim Min-su] spoke. <Kim> left."),
        (
            Entity("Paul Roy-Lenz", ("lenz",)),
            "[Paul Roy - Lenz] spoke . <Roy - Lenz> 's aide left .",
        ),
        (Entity("Ted Vane", ("vane", "ted vane")), "[Ted Vane] won . Mr . <Vane> smiled ."),
        (Entity("Di Vane"), "Guests included [Di Vane] and anti-[Di Vane] rowers."),
        (Entity("Leo De Vane"), "[Leo De Vane] spoke, and <De Vane> left."),
        (Entity("Pope Linus"), "[Pope Linus] spoke. <Linus> left."),
        (APPLE, "[Apple Inc.] sells no apple. Shares in [Apple] rose near the Big Apple."),
        (APPLE, "Fiona Apple sang. Apple then left."),
        (APPLE, "Apple growers say each apple costs more."),
        (AGENCY, "The [Coastal Safety Agency] (<CSA>) and the <C.S.A.> are one."),
        (AGENCY, "The CSA met."),
        (Entity("WHO", kind="organization"), "The [WHO] asked who came."),
        (Entity("Roe & Sons Ltd", kind="organization"), "[Roe and Sons] is [Roe & Sons]."),
        (Entity("Keld Motors", kind="organization"), "[Keld Motors] grew. <Keld> said so."),
        (Entity("E*Trade", kind="organization"), "[E*Trade] is [E*TRADE] or [E-Trade]."),
        (Entity("One Direction", kind="organization"), "[One Direction] ran in one direction."),
        (Entity("Sheffield Wednesday", kind="organization"), "[Sheffield Wednesday] won."),
        (Entity("Getty Images", kind="organization"), "[Getty Images] sued a start-up."),
        (Entity("sea wall", kind="topic"), "The [Sea Wall], a [sea-wall], is no undersea wall."),
        (Entity("Sea Level"), "The [sea level] rose."),
        (Entity("Москва", kind="topic"), "Это [Москва]."),
        (Entity("東京", kind="topic"), "今日[東京]で"),
    ],
)
def test_mentions(entity, expected):
    text = expected.translate(dict.fromkeys(map(ord, "[]<>")))
    assert marked(entity, text) == expected
    if text != expected:
        assert NameIndex([entity]).candidates(document(text).article) == [0]


def test_a_name_in_furniture_is_no_mention():
    text = "The harbour board voted on Monday to dredge.\n\nRead more: Martin Vane resigns"
    assert not document(text).is_about(MARTIN)
    assert document(text).names == []


def test_a_subheading_introduces_a_name():
    text = "The harbour board voted on Monday to dredge.\n\nMartin Vane\n\nVane voted no."
    assert marked(Entity("Martin Vane"), text).endswith("Martin Vane\n\n<Vane> voted no.")


def test_the_title_names_and_is_named():
    assert document("Martin Vane left.", "Why Vane Quit The Board").in_title(MARTIN)
    assert not document("Martin Vane left.", "Laura Vane Quits").in_title(MARTIN)
    assert len(document("Vane left.", "Martin Vane quits").mentions(Entity("Martin Vane"))) == 1


def test_a_namesake_in_passing_does_not_take_the_surname_of_the_headline():
    story = document("Tom Vane won. Martin Vane stayed away. Vane signed.", "Vane wins")
    assert [mention.full for mention in story.mentions(MARTIN)] == [True]
    assert not story.in_title(MARTIN)


def test_mentions_know_their_sentence():
    mentions = document("It rained. Martin Vane left.\n\nVane returned.").mentions(MARTIN)
    assert [mention.sentence for mention in mentions] == [1, 2]


def test_required_and_excluded_words():
    sailor = Entity("Martin Vane", required=("yacht", "regatta"), excluded=("film",))
    assert document("Martin Vane won the Regatta.").is_about(sailor)
    assert not document("Martin Vane won.").is_about(sailor)
    assert not document("Martin Vane made a yacht film.").is_about(sailor)


def test_names():
    names = document("But Martin Vane told the Bank of Keld on Monday.").names
    assert [name.text for name in names] == ["Martin Vane", "Bank of Keld"]


def test_a_common_surname_alone_is_no_candidate():
    index = NameIndex([Entity(f"{given} Smith") for given in ("Ann", "Bob", "Robert", "Xolani")])
    assert index.candidates(
        document("Ann said so. " * 9 + "x " * 40 + "Bob Smith left.").article
    ) == [1, 2]


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("person", "Martin Vane; Xolani Dube; Anna von der Berg; Pope Linus; Laura Hall; ted vane"),
        ("organization", "Keldco; Acme Inc.; Save the Seals; Harbour Trust; Roe & Sons; WHO"),
        ("topic", "sea level; Climate Change; Hurricane Zed; Tidal power; World Cup; COVID-19"),
    ],
)
def test_guess_kind(kind, names):
    assert {name: guess_kind(name) for name in names.split("; ")} == dict.fromkeys(
        names.split("; "), kind
    )


PIECES = (
    "Martin|Laura|Vane|Vane|VANE|vane|Jr.|J.|Mr.|President|and|of|de|Tower|she|said|Apple|CSA|Kim"
    "|Min|Su|Coastal Safety Agency|’s|,|.|-|“|\n|\n\n|İ|é|\ud800|(|administration"
)
TEXTS = st.lists(
    st.tuples(st.sampled_from(PIECES.split("|")), st.sampled_from([" ", " ", " ", ""])), max_size=30
).map(lambda pieces: "".join(map("".join, pieces)))
KNOWN = [MARTIN, LAURA, JUNIOR, APPLE, AGENCY, Entity("Kim Min Su", ("Kim",))]
ODD = st.builds(
    Entity,
    TEXTS.map(lambda text: text[:16]) | st.text(max_size=8),
    st.lists(TEXTS.map(lambda text: text[:12]), max_size=2).map(tuple),
    st.sampled_from(["person", "organization", "topic"]),
)


@settings(max_examples=300)
@given(TEXTS, TEXTS, ODD)
def test_any_text_and_any_name(text, title, odd):
    entities, shared = [*KNOWN, odd], document(text, title)
    candidates = NameIndex(entities).candidates(shared.article)
    for number, entity in enumerate(entities):
        covered = 0
        for mention in shared.mentions(entity):
            assert covered <= mention.start < mention.end <= len(text)
            covered = mention.end
        assert shared.mentions(entity) == document(text, title).mentions(entity)
        assert number in candidates or not shared.is_about(entity)
