"""Quoting news that is not in English. All of it is fiction."""

from datetime import UTC, date, datetime, timedelta

import pytest

from newstext import Article, Entity
from summarize import Limits, Writer, summarize
from timelines.parser_model import locate_parser

MARA = Entity("Mara Quill")
WEDNESDAY = datetime(2024, 6, 5, 9, tzinfo=UTC)
REST = " Die Werft beschäftigt vierhundert Menschen. Ein Nachfolger steht noch nicht fest."


def article(text, title="", outlet="a", days_later=0):
    return Article(text, WEDNESDAY + timedelta(days_later), f"https://{outlet}.example/1", title)


def told(*articles, entity=MARA):
    return summarize(articles, entity, Limits(sentences=3), Writer(locate_parser()))


@pytest.mark.parametrize(
    ("when", "day", "precision"),
    [
        ("am Montag", date(2024, 6, 3), "day"),
        ("gestern", date(2024, 6, 4), "day"),
        ("am 3. Mai 2019", date(2019, 5, 3), "day"),
        ("am Freitag", WEDNESDAY.date(), "reported"),
        ("überraschend", WEDNESDAY.date(), "reported"),
    ],
)
def test_a_lead_claims_only_the_day_that_is_known(when, day, precision):
    lead = f"Mara Quill ist {when} als Chefin der Werft zurückgetreten."
    (entry,) = told(article(lead + REST))
    assert (entry.date, entry.precision, entry.text) == (day, precision, lead)


def test_a_day_in_an_aside_is_not_the_day_of_the_news():
    (entry,) = told(article("Mara Quill, seit dem 3. Mai 2019 im Amt, ist zurückgetreten." + REST))
    assert (entry.date, entry.precision) == (WEDNESDAY.date(), "reported")


@pytest.mark.parametrize(
    "lead",
    [
        "Depuis le 3 mai, Mara Quill est visée par une enquête pour fraude.",
        "Mara Quill était la présidente du chantier jusqu’au 3 mai.",
        "Mara Quill a démissionné à la suite de la perquisition du 3 mai.",
        "Mara Quill steht seit dem 3. Mai unter dem Verdacht der Untreue.",
        "Mara Quill está en paradero desconocido desde el pasado viernes.",
        "Mara Quill è indagata per frode dall'8 maggio.",
        "Mara Quill não é vista na empresa desde o dia 3 de maio.",
        "Mara Quill wordt sinds maandag door de politie gezocht.",
    ],
)
def test_a_date_that_bounds_or_is_a_nouns_does_not_date_the_lead(lead):
    (entry,) = told(article(lead))
    assert (entry.date, entry.precision, entry.text) == (WEDNESDAY.date(), "reported", lead)


ENGLISH = "Mara Quill resigned as head of the Keld shipyard on Wednesday."
FRENCH = "Mara Quill a démissionné mercredi de la direction du chantier naval."
GERMAN = "Mara Quill ist als Chefin der Werft zurückgetreten."


@pytest.mark.parametrize(
    ("first", "next_day", "languages"),
    [
        (ENGLISH, GERMAN, ["en"]),
        (FRENCH, GERMAN, ["fr"]),
        (FRENCH, ENGLISH.replace(" on Wednesday", ""), ["en"]),
        (FRENCH, "Mara Quill ist am Donnerstag in Keld verhaftet worden.", ["fr", "de"]),
    ],
)
def test_the_next_day_in_another_language_needs_a_day_of_its_own(first, next_day, languages):
    entries = told(article(first), article(next_day, outlet="b", days_later=1))
    assert [one.sources[0].language for one in entries] == languages


def test_a_dated_sentence_need_not_name_the_topic_that_its_article_is_on():
    strike = Entity("grève", kind="topic")
    recalled = "Le 3 mai 2024 les ouvriers ont occupé le chantier naval de Keld."
    filler = "Le port reste calme. Les bateaux sont à quai. Personne ne veut parler."
    on_it = article(f"{filler} {recalled}", "La grève se poursuit au chantier naval")
    in_passing = article(f"{filler} {recalled} {filler} On parle aussi de grève.", "Un port calme")
    assert recalled in [one.text for one in told(on_it, entity=strike)]
    assert told(in_passing, entity=strike) == []


def test_a_headline_stands_for_a_lead_that_says_yesterday():
    lead, title = "Mara Quill ist gestern zurückgetreten.", "Werftchefin Mara Quill tritt zurück"
    (entry,) = told(article(lead + REST, title))
    assert (entry.date, entry.text, entry.sources[0].sentence) == (date(2024, 6, 4), title, title)


def test_a_headline_and_its_lead_are_one_entry():
    lead = "Die Unternehmerin Mara Quill hat am Montag nach langem Streit ihr Amt niedergelegt."
    (entry,) = told(
        article(
            f"{lead} Quill hatte die Werft einst gegründet.", "Werftchefin Mara Quill tritt zurück"
        )
    )
    assert (entry.date, entry.precision) == (date(2024, 6, 3), "day")


def test_outlets_that_say_the_same_are_one_entry():
    first = article("Mara Quill dimitió el lunes como presidenta del astillero de Keld.")
    second = article(
        "La presidenta del astillero de Keld, Mara Quill, dimite el lunes.", outlet="b"
    )
    (entry,) = told(first, second)
    assert {(one.outlet, one.language) for one in entry.sources} == {
        ("a.example", "es"),
        ("b.example", "es"),
    }


def test_a_day_has_a_second_line_only_for_plainly_another_story():
    fined = article("Das Kartellamt hat eine Strafe von zwei Millionen gegen Mara Quill verhängt.")
    again = article("Mara Quill muss zahlen, wie das Kartellamt nun mitteilte.", outlet="b")
    other = article("Mara Quill übernimmt den Vorsitz des Segelvereins.", outlet="c")
    assert [len(told(fined, again)), len(told(fined, other))] == [1, 2]


@pytest.mark.parametrize(
    "text",
    [
        "Hat Mara Quill am Montag wirklich die Bilanz gefälscht?" + REST,
        "„Mara Quill hat die Bilanz gefälscht. Das weiß hier jeder“, sagte ein Nachbar." + REST,
        REST * 2 + " Auch Mara Quill war am Montag unter den Gästen.",
    ],
)
def test_what_is_no_lead_or_cannot_stand_alone_is_not_quoted(text):
    assert told(article(text)) == []


def test_a_day_that_english_news_tells_is_told_once_and_in_english():
    english = article("Mara Quill resigned as head of the Keld shipyard on Monday.")
    german = article("Mara Quill ist am Montag zurückgetreten." + REST, outlet="b")
    assert [one.sources[0].language for one in told(english, german)] == ["en"]
