"""The posts of a live blog. Each has its own time, and so is an article of its own."""

import hashlib
import html
import re
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from urllib.parse import urlsplit

from lxml import etree

from ingest.dates.published import read_time
from ingest.markup import one_line
from ingest.pages.linked_data import LinkedData, text_in
from ingest.pages.text import parse_fragment, plain_text, tidy
from newstext import Article

MOST_POSTS = 1000
_CALLED_LIVE = re.compile(
    r"/live(?:-news|-?blog|-updates)?/|\blive[ -]?(?:blog|updates|coverage)\b|\bas.it.happened\b"
    r"|[:|–—-] live\b|\blive:",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Post:
    published: datetime
    text: str
    title: str = ""
    anchor: str = ""

    def article(self, page_url: str, source: str = "") -> Article:
        """It does not take the page's headline, which tells of the latest post."""
        address = urlsplit(page_url)._replace(fragment=self.anchor).geturl()
        url = page_url and post_address(address, self.published.isoformat())
        return Article(self.text, self.published, url, self.title, source)


def post_address(url: str, mark: str) -> str:
    """An address for one of several texts at `url`, told apart by its fragment or else `mark`."""
    parts = urlsplit(url)
    identity = f"{parts.fragment}\0{'' if parts.fragment else mark}".encode(errors="replace")
    post = "post=" + hashlib.sha256(identity).hexdigest()[:10]
    return parts._replace(query=f"{parts.query}&{post}".lstrip("&")).geturl()


def is_live(linked: LinkedData, title: str, url: str) -> bool:
    return "LiveBlogPosting" in linked.types or bool(_CALLED_LIVE.search(f"{title} {url}"))


def find_posts(tree: Any, linked: LinkedData, now: datetime) -> tuple[Post, ...]:
    """The posts as the markup shows them or as JSON-LD lists them, whichever has more text."""
    listed = [_listed_post(update, now) for update in linked.updates() if linked.is_free]
    shown = [_shown_post(block, time, now) for block, time in _timed_blocks(tree)]
    readings = ([post for post in posts if post and post.text] for posts in (shown, listed))
    fullest = max(readings, key=lambda posts: sum(len(post.text) for post in posts))
    return _each_addressed(fullest[:MOST_POSTS])


def posts_in_fragment(markup: str, now: datetime) -> tuple[Post, ...]:
    tree = parse_fragment(markup)
    return find_posts(tree, LinkedData(tree), now)


def _listed_post(update: dict[str, Any], now: datetime) -> Post | None:
    published = read_time(text_in(update, "datePublished"), now)
    text = tidy(plain_text(text_in(update, "articleBody")))
    title = one_line(html.unescape(text_in(update, "headline")))
    anchor = one_line((text_in(update, "url") or text_in(update, "@id")).partition("#")[2], 100)
    return Post(published, text, title, anchor) if published else None


def _timed_blocks(tree: Any) -> list[tuple[Any, str]]:
    """The longest run of sibling elements that each have a time, and paragraphs of their own."""
    times: dict[Any, str] = {}
    for time in tree.xpath("//time[@datetime]"):
        for ancestor in time.iterancestors():
            if ancestor in times:
                break
            times[ancestor] = time.get("datetime")
    with_text = [block for block in times if block.xpath("not(.//h1) and .//p[not(.//time)][1]")]
    runs = Counter(block.getparent() for block in with_text)
    parent, count = runs.most_common(1)[0] if runs else (None, 0)
    return [(b, times[b]) for b in with_text if count > 1 and b.getparent() is parent]


def _shown_post(block: Any, time: str, now: datetime) -> Post | None:
    published = read_time(time, now)
    paragraphs = block.xpath(".//p[not(.//time)]")
    markup = "".join(etree.tostring(p, encoding="unicode", with_tail=False) for p in paragraphs)
    title = one_line(block.xpath("string((.//h2 | .//h3)[not(.//time)][1])"))
    anchor = one_line(block.get("id", ""), 100)
    return Post(published, tidy(plain_text(markup)), title, anchor) if published else None


def _each_addressed(posts: list[Post]) -> tuple[Post, ...]:
    """Join the posts that nothing tells apart, lest one pass for a correction of another."""
    joined: dict[tuple[str, datetime], Post] = {}
    anchors = Counter(post.anchor for post in posts)
    for post in posts:
        anchor = post.anchor if anchors[post.anchor] == 1 else ""
        earlier = joined.get((anchor, post.published))
        text = f"{earlier.text}\n\n{post.text}" if earlier else post.text
        joined[anchor, post.published] = Post(post.published, text, post.title, anchor)
    return tuple(joined.values())
