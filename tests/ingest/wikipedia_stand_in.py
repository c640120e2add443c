"""Wikipedia's and Wikidata's API on loopback, with invented pages.

    with WikipediaStandIn() as wiki:
        Wikipedia("test-bot/1", wiki.api_url, wiki.wikidata_url).look_up("Mara Quill")

It answers only what a request asks for, in the shape that the request asks for, and gives
redirects two at a time. Replies put in `script` are served first. With `strict` set, it treats a
User-Agent without a contact as Wikimedia does: "throttle" allows ten requests a minute, and
"refuse" none.
"""

import json
import re
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Page:
    wikitext: str
    lead: str = ""
    description: str = ""
    redirects: tuple = ()  # a title, or "title#section"
    aliases: tuple = ()
    claims: dict = field(default_factory=dict)  # property: item
    language: str = "en"
    disambiguation: bool = False


HUMAN = {"P31": "Q5"}


def invented_pages():
    return {
        "Mara Quill": Page(
            "{{Short description|Mayor of Port Ansel}}{{Other people|Mara Quill}}\n"
            "{{Infobox officeholder|name='''Madam'''|birth_date=1971|party=[[Harbour Party]]}}\n"
            "[[File:Quill.jpg|thumb|Quill at [[Town Hall]]]]\n"
            "'''Mara Josephine Quill''' (born 1971) is the [[mayor]] of [[Port Ansel]].<ref>"
            "[[Ansel Courier]]</ref> She founded [[Tidewater Robotics Inc.|Tidewater]] with her "
            "husband '''Owen Pike'''.\n== Career ==\nShe studied in [[Velden]].",
            lead="Mara Josephine Quill (born 1971) is the mayor of Port Ansel. She founded "
            "Tidewater with her husband Owen Pike.",
            description="Mayor of Port Ansel",
            redirects=(
                *("Mara Quil", "Quill, Mara", "Owen Pike", "Mara Quill biography", "Quillism"),
                *("Theo Quill#Family", "Mara Quill Jr.", "Mara quill", "Mara J. Quill"),
            ),
            aliases=("Mara Josephine Quill", "Josie Quill", "Mayor Quill", "The Boss", "Mara"),
            claims=HUMAN,
        ),
        "Tidewater Robotics": Page(
            "'''Tidewater Robotics, Inc.''' ('''TRI'''), formerly '''Pike Marine''', is a maker "
            "of [[submarine]]s in [[Port Ansel]].",
            lead="Tidewater Robotics, Inc. (TRI), formerly Pike Marine, is a maker of submarines "
            "in Port Ansel.",
            description="Maker of submarines",
            redirects=("Tidewater Robotics Corp.", "Tidewater Robotix", "Seahorse One"),
            aliases=("Tidewater Subsea", "TDWR", "tidewater.com", "the yard", "Robots"),
            claims={"P31": "Q999999", "P159": "Q1"},
            language="mul",
        ),
        "Zoë Marsh": Page(
            "'''Zoë Marsh''' is a cellist.", "Zoë Marsh is a cellist.", "Cellist", claims=HUMAN
        ),
        "Sam Reed": Page(
            "'''Sam Reed''' may refer to:\n* [[Sam Reed (rower)]] (born 1990), rower\n"
            "* [[Sam Reed (judge)|Sam Reed]], judge in [[Port Ansel]]\n"
            "* Sam Reed, a character in ''[[Low Tide]]''\n== See also ==\n* [[Reed (name)]]",
            disambiguation=True,
        ),
        "Sam Reed (rower)": Page(
            "'''Samuel \"Sam\" Reed''' is a rower.",
            "Samuel Reed is a rower.",
            "Rower",
            claims=HUMAN,
        ),
        "Sam Reed (judge)": Page(
            "'''Sam Reed''' is a judge.", "Sam Reed is a judge.", "Judge", claims=HUMAN
        ),
        "Kelp": Page(
            "'''Kelp''' is a seaweed, which Ida Brandt farms.",
            "Kelp is a seaweed.",
            "Seaweed",
            claims={"P31": "Q16521"},
        ),
        "Kelp (company)": Page(
            "{{Infobox company}}'''Kelp Ltd''' is a bank.", "Kelp Ltd is a bank.", "Bank"
        ),
    }


class WikipediaStandIn:
    def __init__(self, pages=None):
        self.pages = invented_pages() if pages is None else pages
        self.script = []  # (status, headers, body), or None for the usual answer
        self.requests = []  # (parameters, headers)
        self.strict = ""
        self._unidentified = []
        stand_in = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                asked = dict(parse_qsl(urlsplit(self.path).query))
                stand_in.requests.append((asked, dict(self.headers)))
                scripted = stand_in.script.pop(0) if stand_in.script else None
                scripted = scripted or stand_in.refusal(self.headers["User-Agent"])
                status, headers, body = scripted or (200, {}, stand_in.answer(asked))
                body = body if isinstance(body, bytes) else json.dumps(body).encode()
                self.send_response(status)
                for name, value in {"Content-Length": len(body), **headers}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.api_url = f"http://127.0.0.1:{self._server.server_port}/w/api.php"
        self.wikidata_url = f"http://127.0.0.1:{self._server.server_port}/wikidata/api.php"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def refusal(self, agent):
        if not self.strict or re.search(r"@|https?://", agent):
            return None
        if self.strict == "refuse":
            return 403, {}, b"Please set a user-agent and respect our robot policy."
        self._unidentified.append(now := time.monotonic())
        if sum(asked > now - 60 for asked in self._unidentified) > 10:
            return 429, {"Retry-After": 39}, b"You are making too many requests to the API."
        return None

    def answer(self, asked):
        if (asked.get("format"), asked.get("formatversion")) != ("json", "2"):
            return b"<!DOCTYPE html><title>MediaWiki API result</title>"
        if asked["action"] == "wbgetentities":
            return self._item(asked)
        if asked.get("list") == "search":
            words = set(asked["srsearch"].split())
            found = [
                {"ns": 0, "title": title}
                for title, page in self.pages.items()
                if words & set(re.findall(r"\w+", f"{title} {page.wikitext}".lower()))
            ]
            return {"query": {"search": found}}
        return self._page(asked)

    def _page(self, asked):
        title, query = asked["titles"][:1].upper() + asked["titles"][1:], {}
        for target, page in self.pages.items():
            for source, _, section in (redirect.partition("#") for redirect in page.redirects):
                if source == title and "redirects" in asked:
                    hop = {"from": title, "to": target} | (
                        {"tofragment": section} if section else {}
                    )
                    title, query = target, {"redirects": [hop]}
        if title not in self.pages:
            return {"query": {"pages": [{"ns": 0, "title": title, "missing": True}]}}
        page, start = self.pages[title], int(asked.get("rdcontinue", 0))
        properties = {"wikibase_item": f"Q{list(self.pages).index(title) + 100}"}
        properties |= {"disambiguation": ""} if page.disambiguation else {}
        parts = {
            "revisions": {"revisions": [{"slots": {"main": {"content": page.wikitext}}}]},
            "extracts": {"extract": page.lead if "explaintext" in asked else f"<p>{page.lead}</p>"},
            "pageprops": {
                "pageprops": {k: v for k, v in properties.items() if k in asked["ppprop"]}
            },
        }
        shown = {"pageid": 1, "ns": 0, "title": title}
        for name in asked["prop"].split("|") if start == 0 else ():
            shown |= parts.get(name, {})
        for source, _, section in (r.partition("#") for r in page.redirects[start : start + 2]):
            redirect = {"ns": 0, "title": source} | ({"fragment": section} if section else {})
            shown.setdefault("redirects", []).append(redirect)
        answer = {"query": query | {"pages": [shown]}}
        if start + 2 < len(page.redirects):
            answer["continue"] = {"rdcontinue": str(start + 2), "continue": "||revisions|extracts"}
        return answer

    def _item(self, asked):
        title, page = list(self.pages.items())[int(asked["ids"][1:]) - 100]
        item = {
            "labels": {page.language: {"value": title.partition(" (")[0]}},
            "aliases": {page.language: [{"value": alias} for alias in page.aliases]},
            "descriptions": {"en": {"value": page.description}},
            "claims": {
                name: [{"mainsnak": {"datavalue": {"value": {"id": value}}}}]
                for name, value in page.claims.items()
            },
        }
        wanted = {name: item[name] for name in asked["props"].split("|")}
        return {"entities": {asked["ids"]: wanted}, "success": 1}
