import gzip
import json
from datetime import date

import pytest

from ingest.wikipedia.citations import Footnote, read_citations

STORY = "https://courier.example/quill-wins"
DAY = date(2021, 6, 5)
WAYBACK = "https://archive.example/web/20210606000000"


def cited(reference):
    (citation,) = read_citations(f"She won.<ref name='a/b'>{reference}</ref> Again.<ref name=a />")
    return citation


def test_a_template_gives_its_fields():
    assert cited(
        "{{Cite news\n| url = " + STORY + " <!-- moved -->\n| title = ''Quill'' [[win|wins]]"
        "|newspaper=[[Ansel Courier]] |access-date=1 May 2024 |date=5 June 2021 }}"
    ) == Footnote(STORY, "Quill wins", DAY, "Ansel Courier", news=True)


@pytest.mark.parametrize(
    ("fields", "day"),
    [
        ("date=June 5, 2021", DAY),
        ("publication-date=2021-06-05", DAY),
        ("date=5&nbsp;June 2021", DAY),
        ("date=June 2021", None),
        ("year=2021|accessdate=2021-06-05|archivedate=2021-06-05", None),
    ],
)
def test_only_a_day_of_publication_is_a_date(fields, day):
    assert cited(f"{{{{cite news|url={STORY}|{fields}}}}}").published == day


@pytest.mark.parametrize(
    ("reference", "dead"),
    [
        (f"{{{{cite web|url={STORY}|archive-url={WAYBACK}/{STORY}|url-status=live}}}}", False),
        (f"{{{{cite web|url={STORY}|archive-url={WAYBACK}/{STORY}}}}}", False),
        (f"{{{{cite web|url={STORY}|archive-url={WAYBACK}/{STORY}|url-status=usurped}}}}", True),
        (f"{{{{cite web|url={STORY}|archiveurl={WAYBACK}/{STORY}|dead-url=yes}}}}", True),
        (f"{{{{cite web|url={WAYBACK}/{STORY}}}}}", True),
        (f"[{STORY} Quill] {{{{webarchive|url={WAYBACK}/{STORY}}}}} {{{{Dead link}}}}", True),
    ],
)
def test_an_archived_copy_stays_apart_from_the_address(reference, dead):
    citation = cited(reference)
    assert (citation.url, citation.archive_url) == (STORY, f"{WAYBACK}id_/{STORY}")
    assert citation.dead == dead


def test_a_bare_link_may_have_a_date_beside_it():
    citation = cited(f"[{STORY}?a=1&amp;copy=2 Quill wins], June 5, 2021. Retrieved May 1, 2024.")
    assert citation == Footnote(f"{STORY}?a=1&copy=2", "Quill wins", DAY, news=True)
    assert cited(f"{STORY} Retrieved May 1, 2024.").published is None


def test_what_counts_as_news():
    templates = {
        f"cite news|url={STORY}": True,
        "cite web|url=https://courier.example/other": True,
        "cite web|url=https://post.example/2021/06/05/quill": True,
        "cite web|url=https://quill.example/about": False,
        "cite news|url=https://courier.example/": False,
        "cite news|url=https://courier.example/report.pdf": False,
        "cite news|url=https://ansel.gov.uk/news/quill|date=2021-06-05": False,
        "cite book|url=https://books.example/quill|date=2021-06-05": False,
    }
    page = "".join(f"<ref>{{{{{template}}}}}</ref>" for template in templates)
    assert [citation.news for citation in read_citations(page)] == list(templates.values())


def test_repeats_comments_and_broken_references_give_nothing_more():
    page = (
        f"<ref>{STORY}</ref><REF>{STORY}?utm_source=x</REF><!-- <ref>{STORY}/2</ref> -->"
        "<ref>{{cite news|title=In print}}</ref><ref>{{cite news|url=file:///x}}</ref>"
        f"[{STORY}/3 Not a reference]<references/></ref>" + "<ref>{{" * 50_000
    )
    assert [citation.url for citation in read_citations(page)] == [STORY]


def test_real_pages(shared_data):
    with gzip.open(shared_data / "relevance/profiles.jsonl.gz") as lines:
        pages = [page for line in lines if (page := json.loads(line)["wikitext"])][:20]
    news = [citation for page in pages for citation in read_citations(page) if citation.news]
    assert len(news) > sum(page.lower().count("{{cite news") for page in pages)
    assert sum(bool(citation.published) for citation in news) > 0.75 * len(news)
    assert not any("web.archive.org" in citation.url for citation in news)
    assert not any("[[" in citation.title for citation in news)
