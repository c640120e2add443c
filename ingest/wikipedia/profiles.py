"""Who a name is, according to Wikipedia and Wikidata."""

import re
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Any, Self
from urllib.parse import quote, unquote, urljoin, urlsplit

from ingest.wikipedia import wikitext
from ingest.wikipedia.aliases import choose_aliases, is_form_of, name_words, without_qualifier
from ingest.wikipedia.mediawiki import Allowance, Manners, MediaWiki, Unreachable
from newstext import Entity, Kind, Problem
from newstext.cleaning import clean_line, clean_text

__all__ = ["CREDIT", "Ambiguous", "Choice", "MatchedPage", "Unreachable", "Wikipedia"]

WIKIPEDIA_URL = "https://en.wikipedia.org/w/api.php"
WIKIDATA_URL = "https://www.wikidata.org/w/api.php"
LICENCE_URL = "https://creativecommons.org/licenses/by-sa/4.0/"
CREDIT = f"Text from Wikipedia, by its editors, under CC BY-SA 4.0 ({LICENCE_URL})."
MAX_CHOICES = 30
MAX_RELATED = 100

_HUMAN = "Q5"
# Organization, business, company, enterprise, public company, political party, government
# agency, nonprofit, university, musical group.
_ORGANIZATIONS = frozenset(
    {"Q43229", "Q4830453", "Q783794", "Q6881511", "Q891723", "Q7278", "Q327333", "Q163740"}
    | {"Q3918", "Q215380"}
)
# Their subclasses are countless, but members have a headquarters, legal form, industry, chief
# executive, chairperson, employees, parent organization or league.
_ORGANIZATION_PROPERTIES = frozenset(
    {"P159", "P1454", "P452", "P169", "P488", "P1128", "P749", "P118"}
)
_BIOGRAPHY = re.compile(r"\[\[Category:(?:Living people|\d+s? births)|\|\s*birth_date\s*=", re.I)
_ORGANIZATION_BOX = re.compile(
    r"\{\{\s*Infobox (?:company|organi[sz]ation|political party|government agency|university"
    r"|website|newspaper|legislature|central bank)",
    re.I,
)
_ILLEGAL_IN_TITLES = re.compile(r"[#<>\[\]|{}\x00-\x1f]")
_KIND_WITH_ARTICLE = {"person": "a person", "organization": "an organization"}


@dataclass(frozen=True)
class MatchedPage:
    """A name's page. `entity` keeps the name as it was asked for.

    `has_namesakes` says that the page itself points to other bearers of the name. `warning` says
    what could not be looked up.
    """

    title: str
    url: str
    description: str
    entity: Entity
    has_namesakes: bool = False
    warning: str = ""
    wikitext: str = field(default="", repr=False)


@dataclass(frozen=True)
class Choice:
    """A Wikipedia page that a name may mean."""

    title: str
    """The page's title."""
    description: str = ""
    """Wikipedia's short description of it, if it has one."""

    def __str__(self) -> str:
        return f"{self.title}: {self.description}" if self.description else self.title


@dataclass(frozen=True)
class Ambiguous:
    """Pages that may be meant, and why none was taken.

    With `only_similar`, no page has the name, and it may well belong to none of the choices.
    """

    choices: tuple[Choice, ...]
    reason: str
    only_similar: bool = False


class Wikipedia:
    """Looks names up. A `patient` one waits for minutes; `Manners` has the other options."""

    def __init__(
        self,
        user_agent: str,
        api_url: str = WIKIPEDIA_URL,
        wikidata_url: str = WIKIDATA_URL,
        *,
        patient: bool = False,
        sleep: Callable[[float], None] = time.sleep,
        identified: bool = True,
        proxy: str = "",
        longest_wait: float | None = None,
        allowance: Allowance | None = None,
    ) -> None:
        self._api_url, self._wikidata_url = api_url, wikidata_url
        wait = longest_wait or (300.0 if patient else 45.0)
        turns = allowance or Allowance()
        manners = Manners(user_agent, identified, proxy, patient, wait, sleep, turns)
        self._pages = MediaWiki("Wikipedia", api_url, manners)
        self._items = MediaWiki("Wikidata", wikidata_url, manners)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pages.close()
        self._items.close()

    def look_up(
        self, name: str, page: str | None = None, kind: Kind | None = None
    ) -> MatchedPage | Ambiguous | None:
        """Find the page of a name, or read the `page` given by its title or address.

        Only a page that bears the name, and is of the `kind` if one is given, is a match.
        Raises `Unreachable` when the service is, and Problem when a given page does not exist.
        """
        name = clean_line(name)
        try:
            return self._named_page(name, page) if page else self._find(name, kind)
        except (LookupError, TypeError, AttributeError) as error:
            raise Unreachable("Wikipedia's answer is not in the shape of its API") from error

    def try_pages(self) -> str:
        """Ask Wikipedia about nobody in particular. Returns its address, or raises Problem."""
        self._read("Earth")
        return self._api_url

    def try_items(self) -> str:
        """The same for Wikidata."""
        self._item("Q100")
        return self._wikidata_url

    def _named_page(self, name: str, page: str) -> MatchedPage | Ambiguous:
        title = _title_in(page)
        found = self._read(title)
        if found is None:
            raise Problem(f"Wikipedia has no page {title!r}.")
        return _listed_choices(found) or self._match(name, found)

    def _find(self, name: str, kind: Kind | None) -> MatchedPage | Ambiguous | None:
        page = self._read(name)
        if page is None:
            similar = self._search(name)
            same = [choice for choice in similar if name_words(choice.title) == name_words(name)]
            page = self._read(same[0].title) if len(same) == 1 else None
            if page is None:
                reason = f"Wikipedia has no page {name!r}, only similar ones"
                return Ambiguous(similar, reason, only_similar=True) if similar else None
        if choices := _listed_choices(page):
            return choices
        match = self._match(name, page)
        choice = Choice(match.title, match.description)
        names = [without_qualifier(match.title), *match.entity.aliases]
        # People without a page often redirect to a relative, an employer or an election.
        if page["section"] or not (page["bears_name"] or is_form_of(name, names)):
            reason = f"Wikipedia has no page {name!r}, and redirects it to {match.title!r}"
            return Ambiguous((choice,), reason, only_similar=True)
        if kind and kind != "topic" and kind != match.entity.kind:
            others = [other for other in self._search(name) if other.title != match.title]
            reason = f"Wikipedia's page {match.title!r} is not about {_KIND_WITH_ARTICLE[kind]}"
            return Ambiguous((*others, choice), reason)
        return match

    def _read(self, title: str) -> dict[str, Any] | None:
        if not title or _ILLEGAL_IN_TITLES.search(title) or len(title.encode()) > 255:
            return None
        answer = self._pages.query(
            titles=title,
            redirects="1",
            prop="revisions|extracts|redirects|pageprops",
            rvprop="ids|timestamp|content",
            rvslots="main",
            exintro="1",
            explaintext="1",
            rdnamespace="0",
            rdprop="title|fragment",
            rdlimit="max",
            ppprop="disambiguation|wikibase_item|wikibase-shortdesc",
        )
        for page in answer["pages"]:
            if page.get("ns") == 0 and "missing" not in page and "invalid" not in page:
                hops = answer.get("redirects", [])
                revision = (page.get("revisions") or [{}])[0]
                return {
                    **page,
                    "bears_name": not hops,
                    "section": any(hop.get("tofragment") for hop in hops),
                    "wikitext": revision.get("slots", {}).get("main", {}).get("content", ""),
                }
        return None

    def _search(self, name: str) -> tuple[Choice, ...]:
        """Pages whose titles are like the name. A search also finds pages that only mention it."""
        words = " ".join(name_words(name))[:250]
        if not words:
            return ()
        answer = self._pages.call(
            action="query", list="search", srsearch=words, srnamespace="0", srlimit="10"
        )
        titles = (clean_line(hit["title"]) for hit in answer.get("query", {}).get("search", []))
        return tuple(Choice(title) for title in titles if _alike(name, without_qualifier(title)))

    def _match(self, name: str, page: dict[str, Any]) -> MatchedPage:
        title, markup = clean_line(page["title"]), page["wikitext"]
        properties = page.get("pageprops", {})
        try:
            item, warning = self._item(properties.get("wikibase_item")), ""
        except Problem as error:
            item, warning = {}, f"{error}, so some aliases may be missing"
        prose, lead = wikitext.opening(markup), clean_text(page.get("extract", ""))
        kind = _kind(item, markup)
        aliases = choose_aliases(
            kind,
            title,
            bold=wikitext.bold_names(prose),
            wikidata=_item_names(item),
            redirects=[
                clean_line(redirect["title"])
                for redirect in page.get("redirects", [])
                if not redirect.get("fragment")
            ],
            lead=lead,
        )
        related = [other for other in wikitext.linked_names(prose) if other not in aliases]
        description = (
            properties.get("wikibase-shortdesc")
            or (item.get("descriptions") or {}).get("en", {}).get("value")
            or lead[:200].partition("\n")[0]
        )
        return MatchedPage(
            title=title,
            url=urljoin(self._api_url, f"/wiki/{quote(title.replace(' ', '_'), safe='/:(),')}"),
            description=clean_line(description),
            entity=Entity(
                name,
                tuple(alias for alias in aliases if alias != name),
                kind,
                profile=lead,
                related=tuple(related[:MAX_RELATED]),
            ),
            has_namesakes=wikitext.points_to_namesakes(markup),
            warning=warning,
            wikitext=markup,
        )

    def _item(self, identifier: str | None) -> dict[str, Any]:
        if not identifier:
            return {}
        answer = self._items.call(
            action="wbgetentities",
            ids=identifier,
            props="labels|aliases|descriptions|claims",
            languages="en|mul",
        )
        return next(iter(answer.get("entities", {}).values()), {})


def _title_in(page: str) -> str:
    if page.startswith(("http://", "https://")):
        page = unquote(urlsplit(page).path.removeprefix("/wiki/"))
    return clean_line(page.partition("#")[0].replace("_", " "))


def _listed_choices(page: dict[str, Any]) -> Ambiguous | None:
    if "disambiguation" not in page.get("pageprops", {}):
        return None
    listed = dict(wikitext.listed_pages(page["wikitext"]))
    choices = [Choice(title, description[:150]) for title, description in listed.items()]
    reason = f"{without_qualifier(clean_line(page['title']))!r} has several meanings on Wikipedia"
    return Ambiguous(tuple(choices[:MAX_CHOICES]), reason)


def _alike(name: str, title: str) -> bool:
    spelling = SequenceMatcher(None, " ".join(name_words(name)), " ".join(name_words(title)))
    return is_form_of(name, [title]) or spelling.ratio() >= 0.85


def _item_names(item: dict[str, Any]) -> list[str]:
    """Labels and aliases in English and in `mul`, Wikidata's default for all languages."""
    labels, aliases = item.get("labels") or {}, item.get("aliases") or {}
    label = labels.get("en") or labels.get("mul")
    terms = [*([label] if label else []), *aliases.get("en", []), *aliases.get("mul", [])]
    return [clean_line(term["value"]) for term in terms]


def _kind(item: dict[str, Any], markup: str) -> Kind:
    claims = item.get("claims") or {}
    classes = set(_classes(claims.get("P31", [])))
    if _HUMAN in classes or (not classes and _BIOGRAPHY.search(markup)):
        return "person"
    if classes & _ORGANIZATIONS or _ORGANIZATION_PROPERTIES.intersection(claims):
        return "organization"
    return "organization" if _ORGANIZATION_BOX.search(markup[:20_000]) else "topic"


def _classes(statements: Iterable[dict[str, Any]]) -> Iterable[str]:
    for statement in statements:
        if value := statement["mainsnak"].get("datavalue", {}).get("value"):
            yield value.get("id") or f"Q{value['numeric-id']}"
