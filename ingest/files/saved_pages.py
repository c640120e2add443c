"""Articles in web pages that were saved: a file each, or the records of a WARC file."""

from collections.abc import Callable, Iterator
from email.message import EmailMessage
from pathlib import Path
from typing import Any

from ingest.files.rows import BadRow, Unpacked
from ingest.http.replies import PAGE_BYTES
from ingest.listing import web_link
from ingest.pages.reading import Extractor, extract_page
from newstext import Article, Problem

_HTML = ("text/html", "application/xhtml+xml")


def page_articles(
    body: bytes, extractor: Extractor, url: str = "", charset: str | None = None
) -> list[Article]:
    """The article in a page, or the posts of a live blog."""
    page = extract_page(body, url, charset=charset, extractor=extractor)
    if page.posts:
        return [post.article(page.url) for post in page.posts]
    if not page.text or page.is_wall:
        raise Problem("it has no article text, or only a consent or subscription notice")
    if page.published is None:
        raise Problem("the page does not say when it was published")
    return [Article(page.text, page.published, page.url, page.title)]


def warc_articles(
    path: Path, extractor: Extractor, report: Callable[[float], None]
) -> Iterator[Article | BadRow]:
    """Pictures, redirects and error pages are passed over. The time of capture dates nothing."""
    from warcio.archiveiterator import ArchiveIterator

    size, pages = path.stat().st_size, 0
    with path.open("rb") as file:
        # The library takes gzip only if each record was packed by itself.
        stream = Unpacked(file)
        for record in ArchiveIterator(stream):
            report(file.tell() / size)
            answer = record.http_headers if record.rec_type == "response" else None
            if record.rec_type not in ("response", "resource"):
                continue
            kind = EmailMessage()
            kind["Content-Type"] = (answer or record.rec_headers).get_header("Content-Type", "")
            if kind.get_content_type() not in _HTML or (
                answer and answer.get_statuscode() != "200"
            ):
                continue
            pages += 1
            url = web_link(record.rec_headers.get_header("WARC-Target-URI", ""))
            try:
                body = record.content_stream().read(PAGE_BYTES + 1)
                cut = record.rec_headers.get_header("WARC-Truncated")
                if cut or (len(body) <= PAGE_BYTES and _is_unfinished(record)):
                    if stream.damage and not cut:
                        break
                    raise Problem("the page is cut off")
                body = _unpacked(body, answer.get_header("Content-Encoding", "") if answer else "")
                yield from page_articles(body, extractor, url, kind.get_content_charset())
            except Problem as problem:
                yield BadRow(0, f"{url}: {problem}")
    if stream.damage:
        yield BadRow(0, stream.damage.replace(" here", ""))
    elif not pages:
        raise Problem("it is a WARC file that holds no web pages")


def _unpacked(body: bytes, encoding: str) -> bytes:
    """The library has undone gzip and deflate, and knows no other."""
    import brotli
    import zstandard

    try:
        if encoding.lower() == "br":
            return bytes(brotli.Decompressor().process(body, output_buffer_limit=PAGE_BYTES + 1))
        if encoding.lower() == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(body).read(PAGE_BYTES + 1)
    except (brotli.error, zstandard.ZstdError):
        raise Problem(f"its compression ({encoding}) is damaged") from None
    return body


def _is_unfinished(record: Any) -> bool:
    """Whether the file ends before the length that the record states."""
    while record.raw_stream.read(PAGE_BYTES):
        pass
    return bool(getattr(record.raw_stream, "limit", 0))
