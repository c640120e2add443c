"""Text extraction beside newspaper3k: F1, and pages a CPU-second with headline and date.

Speed is measured twice: on pages in memory, and from a server on loopback. The second is the whole
crawler, with its feed, robots.txt, store and stream, against newspaper3k's download and parse.

python -m benchmarks.extraction --data PATH
"""

import argparse
import asyncio
import gzip
import json
import re
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean

from benchmarks.loopback import answer, serving
from ingest.pages.reading import extract_page
from timelines import crawl
from timelines.service import Service
from timelines.settings import Settings

Extract = Callable[[bytes, str], tuple[str, bool]]


def ours(html: bytes, url: str) -> tuple[str, bool]:
    page = extract_page(html, url)
    return page.text, page.published is not None


def newspaper3k(html: bytes, url: str) -> tuple[str, bool]:
    import newspaper

    article = newspaper.Article(url, fetch_images=False)
    article.download(input_html=html.decode())
    article.parse()
    return article.text, article.publish_date is not None


def shingles(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    starts = range(max(len(words) - 3, 1)) if words else ()
    return Counter(tuple(words[start : start + 4]) for start in starts)


def score(texts: Sequence[str], truths: Sequence[str]) -> tuple[float, float, float]:
    """Precision and recall of four-word shingles, each a mean over pages, and their F1."""
    pairs = [(shingles(text), shingles(truth)) for text, truth in zip(texts, truths, strict=True)]
    precision = fmean((found & true).total() / found.total() for found, true in pairs if found)
    recall = fmean((found & true).total() / true.total() for found, true in pairs if true)
    return precision, recall, 2 * precision * recall / (precision + recall)


def read_pages(data: Path) -> list[tuple[bytes, str, str]]:
    """Each page's HTML, address and right text."""
    folder = data / "pages"
    truth = json.loads((folder / "ground-truth.json").read_bytes())
    return [
        (gzip.decompress((folder / f"{name}.html.gz").read_bytes()), row["url"], row["articleBody"])
        for name, row in truth.items()
    ]


class Site:
    def __init__(self, pages: list[bytes]) -> None:
        items = "".join(f"<item><link>/{number}</link></item>" for number in range(len(pages)))
        self._bodies = {f"/{number}": gzip.compress(html, 1) for number, html in enumerate(pages)}
        self._bodies["/feed"] = gzip.compress(f"<rss><channel>{items}</channel></rss>".encode())

    async def __call__(self, host: str, path: str, head: str, out: asyncio.StreamWriter) -> None:
        headers = ("Content-Encoding: gzip", "Content-Type: text/html; charset=utf-8")
        body = self._bodies.get(path)
        out.write(answer(body, 200, *headers) if body else answer(status=404))


def crawling_seconds(pages: list[bytes]) -> tuple[float, float]:
    """Our CPU-seconds and newspaper3k's, once each has warmed up."""
    import newspaper

    with serving(Site(pages)) as port:
        for _ in ("warm-up", "measured"):
            with tempfile.TemporaryDirectory() as home:
                settings = Settings(
                    home=Path(home), host_delay=0.001, database_url="", kafka_servers=""
                )
                with Service(settings) as service:
                    crawl.add_source(service, f"http://127.0.0.1:{port}/feed", look=False)
                    started = time.process_time()
                    crawl.Crawler(service).once()
                    our_seconds = time.process_time() - started
                    if (read := crawl.list_sources(service)[0].articles) < 0.95 * len(pages):
                        raise SystemExit(f"The crawler read only {read} pages.")
        started = time.process_time()
        for number in range(len(pages)):
            article = newspaper.Article(f"http://127.0.0.1:{port}/{number}", fetch_images=False)
            article.download()
            article.parse()
        return our_seconds, time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    pages = read_pages(parser.parse_args().data)
    rivals: dict[str, Extract] = {"ours": ours, "newspaper3k": newspaper3k}
    results: dict[str, list[tuple[str, bool]]] = {name: [] for name in rivals}
    seconds = dict.fromkeys(rivals, 0.0)
    for extract in rivals.values():
        extract(*pages[0][:2])
    # In turns, so that a busy machine slows both alike.
    for html, url, _ in pages:
        for name, extract in rivals.items():
            started = time.process_time()
            results[name].append(extract(html, url))
            seconds[name] += time.process_time() - started
    print(f"{len(pages)} pages     precision  recall     F1  dated  pages a CPU-second")
    for name, found in results.items():
        precision, recall, f1 = score([text for text, _ in found], [page[2] for page in pages])
        dated, speed = sum(has_date for _, has_date in found), len(pages) / seconds[name]
        print(f"{name:14}{precision:9.3f}{recall:8.3f}{f1:7.3f}{dated:7}{speed:20.1f}")
    print(f"extracting: {seconds['newspaper3k'] / seconds['ours']:.1f} times as fast")
    our_seconds, theirs = crawling_seconds([html for html, _, _ in pages])
    rates = f"{len(pages) / our_seconds:.1f} pages a CPU-second against {len(pages) / theirs:.1f}"
    print(f"crawling and extracting: {theirs / our_seconds:.1f} times as fast, {rates}")


if __name__ == "__main__":
    main()
