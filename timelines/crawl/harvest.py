"""Decides which article, if any, a fetched page stands for. No network and no database."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from ingest.pages.live_blogs import post_address
from ingest.pages.reading import Page
from ingest.pages.walls import is_related, is_unrelated_notice
from newstext import Article
from newstext.article import RELAYED, short_hash
from newstext.urls import canonical_url, host_of
from timelines.crawl import schedule
from timelines.crawl.links import key_of
from timelines.settings.crawl import CrawlSettings
from timelines.store.crawl.links import Link

# So many links with one text, which is about none of them, lead to a notice in any language.
WALL_REPEATS = 3
# After so many failures the feed's summary stands in, while the page is still tried.
FAILURES_BEFORE_SUMMARY = 2
_DESCRIPTION_LENGTH = 1000
# A text shorter than this is an article only if it is about what its link promised.
_STUB = 200
# A feed that gives this much of each text has no need of its pages.
_FULL_TEXT = 600
_NO_ARTICLE = "the page holds no article, or only a consent or subscription notice"
_WITHDRAWAL = re.compile(r"\b(?:withdrawn|retracted)\b", re.IGNORECASE)


@dataclass(frozen=True)
class PageFetch:
    """What came of asking for a link's page. With no `page`, and not `failed`, none is to be had.

    `landed` is where its redirects ended, and `cause` says why there is no page.
    """

    link: Link
    page: Page | None = None
    landed: str = ""
    failed: bool = False
    cause: str = ""

    @property
    def text_hash(self) -> str:
        """The same for one text at one outlet."""
        if not (self.page and self.page.text):
            return ""
        return short_hash(host_of(self.landed), self.page.text)

    @property
    def address_keys(self) -> set[str]:
        if self.link.whole and not self.page:
            return set()
        addresses = {self.link.url, self.landed, self.page.url if self.page else ""}
        return {key_of(address) for address in addresses if address}


class Harvest:
    """Reads a batch of visits beside the `related` links, which share a text or an address.

    Afterwards `articles` are to be submitted, and then `changed` to be stored. `causes` says,
    for each source, why each new page gave no article, or has "" where it gave one.
    """

    def __init__(
        self,
        visits: Sequence[PageFetch],
        related: Iterable[Link],
        now: float,
        settings: CrawlSettings,
    ) -> None:
        self.articles: list[Article] = []
        self.changed: dict[str, Link] = {}
        self.causes: dict[int, list[str]] = defaultdict(list)
        self._now = now
        self._settings = settings
        self._links = {link.key: link for link in related}
        self._showing: dict[str, set[str]] = defaultdict(set)
        for link in self._links.values():
            self._showing[link.text_hash].add(link.key)
        for visit in visits:
            self._showing[visit.text_hash].add(visit.link.key)
        for visit in visits:
            # The same text under a new date and headline is still the earlier story.
            if visit.text_hash != visit.link.text_hash or not visit.link.whole:
                visit = replace(visit, link=_at_its_edition(visit.link))
            link = self._read(visit)
            self._keep(link := replace(link, cause=self._cause(visit, link)))
            self._note_cause(visit.link, link)

    def _cause(self, visit: PageFetch, link: Link) -> str:
        before = visit.link
        is_brief = visit.page and self._is_whole_brief(visit.page, before)
        if link.whole or is_brief or not link.host or len(before.summary) >= _FULL_TEXT:
            return ""
        return visit.cause or (_NO_ARTICLE if visit.page else before.cause)

    def _note_cause(self, before: Link, link: Link) -> None:
        is_first_try = not (before.dated or before.failures or before.text_hash)
        if before.host and not before.whole and (is_first_try or not link.cause):
            self.causes[link.source_id].append(link.cause)

    @staticmethod
    def _is_whole_brief(page: Page, link: Link) -> bool:
        """Whether the page was read well, and only had less to say than the feed."""
        return bool(page.text) and not page.is_wall and len(link.summary) > len(page.text)

    def _keep(self, link: Link) -> None:
        self._links[link.key] = self.changed[link.key] = link

    def _read(self, visit: PageFetch) -> Link:
        link = visit.link
        if visit.failed:
            link = replace(link, failures=link.failures + 1)
            if link.failures >= FAILURES_BEFORE_SUMMARY and not link.whole:
                link = self._from_summary(link, visit)
            return replace(link, due=schedule.next_retry(link, self._now))
        link = replace(link, failures=0)
        if visit.page and self._is_article(visit, visit.page):
            link = self._from_page(link, visit, visit.page)
        elif not link.whole:
            link = self._from_summary(replace(link, text_hash=visit.text_hash), visit)
        published = datetime.fromisoformat(link.dated).timestamp() if link.dated else self._now
        return replace(link, due=schedule.next_recheck(link, published, self._now, self._settings))

    def _is_article(self, visit: PageFetch, page: Page) -> bool:
        link = visit.link
        if not page.text or page.is_wall or is_unrelated_notice(page.text, link.description):
            return False
        if not _may_stand_for(link, page):
            return False
        if len(link.summary) > 1.5 * len(page.text) or _was_turned_away(visit):
            return False
        if len(self._showing[visit.text_hash]) < WALL_REPEATS or _is_about(page.text, link):
            return True
        for other in self._others(link):
            if (
                other.whole
                and other.text_hash == visit.text_hash
                and not _is_about(page.text, other)
            ):
                # It was taken for an article before the text had shown itself to be a notice.
                self._keep(replace(other, whole=False, etag="", last_modified="", due=0.0))
        return False

    def _from_page(self, link: Link, visit: PageFetch, page: Page) -> Link:
        known = bool(link.address)
        link = replace(link, text_hash=visit.text_hash, summary=link.summary[:_DESCRIPTION_LENGTH])
        if page.posts:
            return self._from_posts(link if known else _at(link, page.url), page)
        if not known:
            address = self._believed_address(visit, page)
            link = _at(link, _edition_address(link, address))
            if twin := self._twin(link, page):
                link = replace(_at(link, twin.address), dated=twin.dated, estimated=twin.estimated)
                if twin.whole and twin.text_hash == link.text_hash:
                    article = _article(link, page.text, page)
                    return replace(link, whole=True, digest=article.digest)
        return self._offer(replace(_dated(link, page), whole=True), page.text, page)

    def _from_posts(self, link: Link, page: Page) -> Link:
        posts = [post.article(page.url) for post in page.posts]
        digest = short_hash(*(post.digest for post in posts))
        if digest != link.digest:
            self.articles += posts
        return replace(_dated(link, page), whole=True, digest=digest)

    def _believed_address(self, visit: PageFetch, page: Page) -> str:
        """The page's canonical address, unless a different text has claimed it before."""
        claimed = key_of(page.url)
        taken = any(
            other.address_key == claimed and other.whole and other.text_hash != visit.text_hash
            for other in self._others(visit.link)
        )
        return canonical_url(visit.landed) if taken else page.url

    def _twin(self, link: Link, page: Page) -> Link | None:
        """An earlier link to the same article: the same address, or a new slug on the same text."""
        for other in self._others(link):
            same_text = other.whole and other.text_hash == link.text_hash
            if other.address_key == link.address_key or (
                same_text and _is_about(page.text, link) and _is_about(page.text, other)
            ):
                return other
        return None

    def _from_summary(self, link: Link, visit: PageFetch) -> Link:
        # A teaser keeps its headline, date and address. A consent page has nothing of the article.
        teaser = visit.page if visit.page and _is_about(visit.page.title, link, True) else None
        if not link.address and link.url:
            own = canonical_url(visit.landed if teaser else link.url) if link.host else link.url
            link = _at(link, _edition_address(link, own) + (RELAYED if link.outlet else ""))
        stored = (other for other in self._others(link) if other.address_key == link.address_key)
        if not link.description or (link.address and not link.digest and any(stored)):
            return link
        return self._offer(_dated(link, teaser), link.summary or link.title, None)

    def _offer(self, link: Link, text: str, page: Page | None) -> Link:
        article = _article(link, text, page)
        if article.digest != link.digest:
            self.articles.append(article)
        return replace(link, digest=article.digest)

    def _others(self, link: Link) -> list[Link]:
        return [other for other in self._links.values() if other.key != link.key and other.digest]


def _is_about(text: str, link: Link, by_title: bool = False) -> bool:
    described = link.title if by_title else link.description
    return bool(described) and is_related(text, described)


def _may_stand_for(link: Link, page: Page) -> bool:
    """A stub is no article, and a text that was read gives way only to itself or its withdrawal."""
    if link.whole and page.next_url:  # a later page failed this time
        return False
    if page.posts or not (link.whole or len(page.text) < _STUB):
        return True
    if link.whole and _WITHDRAWAL.search(page.text[:_STUB]):
        return True
    if link.description:
        shown = f"{page.title} {page.text}"
        return _is_about(shown, link) or _is_about(shown, link, by_title=True)
    return not link.whole or len(page.text) >= _STUB or page.published is not None


def _at_its_edition(link: Link) -> Link:
    """Leave the earlier story's article as it is, and begin another."""
    if not link.edition or _edition_mark(link) in link.address:
        return link
    return replace(link, address="", address_key="", dated="", text_hash="", digest="", whole=False)


def _edition_mark(link: Link) -> str:
    return post_address("", link.edition).removeprefix("?")


def _edition_address(link: Link, address: str) -> str:
    return post_address(address, link.edition) if link.edition else address


def _was_turned_away(visit: PageFetch) -> bool:
    """Whether a link to an article ended on the home page."""
    asked, landed = (canonical_url(url).split("/", 3)[3] for url in (visit.link.url, visit.landed))
    return bool(asked) and not landed


def _at(link: Link, address: str) -> Link:
    return replace(link, address=address, address_key=key_of(address))


def _dated(link: Link, page: Page | None) -> Link:
    """Settle the time, once: the feed's, else the page's, else a guess.

    A guess that was made before the page could be read gives way to what the page says.
    """
    on_page = page.published if page else None
    if link.dated and not (link.estimated and on_page and not link.whole):
        return link
    if link.published:
        time = datetime.fromisoformat(link.published)
        # Feeds tend to convert to UTC; the page knows the publisher's own day.
        if on_page and not time.utcoffset() and (time.hour or time.minute or time.second):
            time = time.astimezone(on_page.tzinfo)
        return replace(link, dated=time.isoformat(), estimated=False)
    if on_page:
        return replace(link, dated=on_page.isoformat(), estimated=False)
    if link.updated:  # whether that is a guess was settled when it was listed
        return replace(link, dated=link.updated)
    return replace(link, dated=datetime.fromtimestamp(link.listed, UTC).isoformat(), estimated=True)


def _article(link: Link, text: str, page: Page | None) -> Article:
    title = link.title or (page.title if page else "")
    published = datetime.fromisoformat(link.dated)
    return Article(text, published, link.address, title, link.outlet, estimated=link.estimated)
