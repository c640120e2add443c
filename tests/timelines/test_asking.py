"""Questions, a question typed into Search, and what a search exports."""

import csv
import io
from dataclasses import replace

import pytest

import timelines as library
from newstext import Problem
from newstext.query import Query
from summarize.judge import ranker
from tests.timelines import news
from tests.timelines.commands import timelines
from tests.timelines.web.serving import client_of, page_of, texts
from timelines.library import import_articles
from timelines.searching.asking import ask

CASE = {
    "2024-02-06": "Prosecutors charged Orla Venn with bribery in a criminal case on Tuesday",
    "2024-05-14": "The harbour regulator ordered Brandvik Group to pay £4.2 million on Tuesday",
    "2024-05-15": "Brandvik Group said that the fine was unfair and far too much on Wednesday",
    "2024-09-10": "A jury convicted Orla Venn of bribery on Tuesday",
    "2024-11-12": "A judge sentenced Orla Venn to five years in prison on Tuesday",
}
ARTICLES = [news.article(day, lead) for day, lead in CASE.items()]


@pytest.fixture
def archive(service):
    news.read(service, [*news.story(), *ARTICLES])
    return service


def days(answer):
    return [source.published[:10] for source in answer.sources]


def test_the_ranker_tells_an_answer_from_an_echo():
    rank = ranker.load_ranker(ranker.MODEL.locate())
    question = "How long is the flood barrier?"
    told = ("The flood barrier is 800 metres long.", "The barrier was long debated.", "Cats purr.")
    answer, echo, unrelated = (rank(question, sentence) for sentence in told)
    assert answer > 0 and answer > echo > unrelated
    assert rank("why " * 2000, "because " * 2000) < answer


def test_the_best_sentences_need_not_have_the_questions_words(any_store_service):
    news.read(any_store_service, [*news.story(), *ARTICLES])
    answer = ask(any_store_service, "How much did Brandvik have to hand over?")
    assert answer.answer is None
    assert "£4.2 million" in answer.sources[0].sentence
    assert answer.sources[0].url == "https://coast.example/2024-05-14"
    assert "No article has “hand”" in answer.note
    assert days(ask(any_store_service, "How long must she serve?", "Orla Venn"))[0] == "2024-11-12"


@pytest.mark.parametrize(
    ("question", "name"),
    [
        ("Where does the case stand now?", "orla venn"),
        ("Where does the Orla Venn case stand?", None),
        ("What is the latest on Venn?", None),
    ],
)
def test_now_gets_the_newest_first(archive, question, name):
    assert days(ask(archive, question, name))[:3] == ["2024-11-12", "2024-09-10", "2024-02-06"]


def test_a_copy_is_told_once_and_a_muted_outlet_never(service):
    copy = replace(ARTICLES[1], url="https://herald.example/a", published=ARTICLES[2].published)
    news.read(service, [copy, *ARTICLES])

    def outlets():
        found = ask(service, "What must Brandvik pay?").sources
        return [one.outlet for one in found if one.sentence.endswith("million on Tuesday.")]

    assert outlets() == ["coast.example"]
    library.mute(service, "coast.example")
    assert outlets() == ["herald.example"]


def test_it_says_when_it_has_nothing(archive):
    assert (
        ask(archive, "Was he fined?", "Piet Zanthe").note == "No stored article names Piet Zanthe."
    )
    assert not ask(archive, "Who built the zeppelin?").sources
    for question in ("", "Why?", "fine " * 200):
        with pytest.raises(Problem, match="question"):
            ask(archive, question)


def test_it_says_that_articles_have_yet_to_be_stored(service):
    import_articles(service, ARTICLES)
    assert "5 articles are still waiting" in ask(service, "Who was convicted?").note


def test_without_its_model_the_words_decide(archive, tmp_path):
    archive.settings = archive.settings.model_copy(update={"ranker_model": tmp_path})
    answer = ask(archive, "Who was convicted of bribery?")
    assert days(answer)[0] == "2024-09-10"
    assert "by their words alone" in answer.note and "`ranker_model`" in answer.note


def test_every_front_end_gives_the_same_sentences(archive):
    question, client = "What did the <b>regulator</b> order?", client_of(archive)
    reply = client.get("/api/v1/ask", params={"q": question}).json()
    assert reply == library.ask(archive, question).to_json()
    assert reply == timelines(archive.settings.home, "ask", question, "--format", "json").json()
    assert timelines(archive.settings.home, "ask", *question.split()).out.startswith("2024-05-14")
    [offer] = page_of(client.get("/", params={"q": question})).xpath("//main//a[b]/@href")
    page = page_of(client.get(offer))
    assert texts(page, ".text") == [source["sentence"] for source in reply["sources"]]
    stored = page_of(client.get(page.cssselect(".text a")[0].get("href")))
    assert texts(stored, "#at mark") == [reply["sources"][0]["sentence"]]
    assert "says whom" in texts(page_of(client.get("/ask?question=why"), 422), ".error")[0]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("How much was the fine?", "fine"),
        ("why did Mara Quill's board quit", "Mara Quill board quit"),
        ('Did the US sue "the Who" or May -football?', 'US sue "the Who" OR May -football'),
        ("Where does the case stand now?", "case"),
        ("WHO cuts the budget", "budget cuts the who"),
        ("Will Smith and the slap", "will smith and the slap"),
        ("who is it?", "it is who"),
    ],
)
def test_a_question_stands_for_its_telling_words(typed, words):
    def groups(text):
        query = Query.parse(text)
        return {frozenset(map(str, group)) for group in (*query.wanted, query.unwanted)}

    assert groups(typed) == groups(words)


def test_a_search_exports_to_csv_and_a_frame(archive, tmp_path):
    news.read(
        archive, [replace(ARTICLES[0], url="https://coast.example/é", title="=Venn, “née” Ash")]
    )
    found = library.search(archive, "What about Venn?")
    frame = found.to_frame()
    assert len(frame) == found.total == 4 and str(frame["published"].dt.tz) == "UTC"
    library.export(found, tmp_path / "own.csv")
    timelines(archive.settings.home, "search", "venn", "--output", str(tmp_path / "command.csv"))
    [link] = page_of(client_of(archive).get("/?q=venn")).xpath("//a[@download]/@href")
    sent = client_of(archive).get(link).content
    assert sent == (tmp_path / "own.csv").read_bytes() == (tmp_path / "command.csv").read_bytes()
    rows = list(csv.DictReader(io.StringIO(sent.decode("utf-8-sig"))))
    assert [row["key"] for row in rows] == list(frame["key"])
    assert "'=Venn, “née” Ash" in [row["title"] for row in rows]
    assert list(library.search(archive, "zeppelin").to_frame()) == list(frame)
