from datetime import UTC, datetime

import pytest

from newstext import Article
from newstext.publishers import credit, publisher_key

PORTAL = "https://portal.example/7"


@pytest.mark.parametrize(
    ("opening", "url", "source", "cited"),
    [
        ("", PORTAL, "", "portal.example"),
        ("", PORTAL, "Ansel Courier", "Ansel Courier"),
        ("", "", "Ansel Courier", "Ansel Courier"),
        ("", PORTAL, "Reuters", "Reuters, via portal.example"),
        ("By Ann Lee\nANSEL, June 3 (Reuters) - ", PORTAL, "", "Reuters, via portal.example"),
        ("ANSEL (AP) — ", "", "Ansel Courier", "Associated Press, via Ansel Courier"),
        ("(Reuters) - ", "https://uk.reuters.com/7", "", "Reuters"),
        ("(AP) - ", "", "AP", "Associated Press"),
        ("The Associated Press (AP) - an agency - was sued. ", PORTAL, "", "portal.example"),
        ("She took an advanced class (AP) - twice. ", PORTAL, "", "portal.example"),
    ],
)
def test_an_article_is_cited_by_who_published_it(opening, url, source, cited):
    article = Article(f"{opening}Mara Quill resigned.", datetime.now(UTC), url, source=source)
    assert credit(article.publisher, article.outlet) == cited


def test_a_publisher_counts_once_under_its_name_and_its_host():
    assert publisher_key("The Coast Herald") == publisher_key("coastherald.example")
    assert publisher_key("Associated Press") == publisher_key("apnews.com")
    assert publisher_key("Coast Herald") != publisher_key("Coast Courier")
