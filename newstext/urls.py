"""One address for an article, however it was linked."""

import re
from functools import lru_cache
from urllib.parse import SplitResult, unquote, urlsplit

from newstext.words import word_set

__all__ = ["address_key", "canonical_url", "host_of", "without_credentials"]

_TRACKING_PREFIXES = ("utm_", "mc_", "pk_", "mtm_", "ns_", "at_", "_hs", "hsa_", "itm_", "wt.")
_TRACKING = word_set("""
    fbclid gclid gclsrc dclid gbraid wbraid msclkid yclid twclid ttclid igshid srsltid mkt_tok
    _ga _gl cmp cmpid ocid ncid icid intcmp ito smid smtyp partner emc xtor ftag taid mbid wt_mc
    ref_src ref_url referrer guccounter guce_referrer guce_referrer_sig soc_src soc_trk sr_share
    feedtype feedname traffic_source __twitter_impression amp_js_v amp_gsa usqp
    hpt hpid clicksource pgtype
""")
# These also select content on some sites, so they go only when the value names a channel.
_MAYBE_TRACKING = word_set("ref source src from via mod rss")
_CHANNEL = re.compile(r"rss|feed|atom|twitter|facebook|newsletter|social|share|homepage", re.I)
_AMP_PARAMETER = re.compile(r"_?amp(=(1|true)?)?|(outputtype|output|format)=amp", re.I)
_AMP_CACHE = re.compile(r"/(?:amp|[cv])/(s/)?([^/]+\.[^/]+/.*)")
_AMP_PATH = re.compile(r"(?<=[^/])/amp/?$|^/amp(?=/.)|\.amp(?=(\.html?)?$)")
# Host and path of a redirector, and the parameters that may hold its target.
_REDIRECTORS = (
    (re.compile(r"(news\.)?google(\.[a-z]{2,3}){1,2}/(news/)?url"), ("url", "q")),
    (re.compile(r"lm?\.(facebook|instagram)\.com/(l\.php)?"), ("u",)),
    (re.compile(r"bing\.com/news/apiclick\.aspx"), ("url",)),
    (re.compile(r"(out\.reddit\.com|go\.redirectingat\.com|go\.skimresources\.com)/.*"), ("url",)),
    (re.compile(r"[\w-]+\.safelinks\.protection\.outlook\.com/"), ("url",)),
    (re.compile(r"duckduckgo\.com/l/"), ("uddg",)),
    (re.compile(r"[^/]+(/[^/]+)*/(redirect|redir|out|click|go|r)(\.\w+|/)?"), ("url", "u", "to")),
)
_CREDENTIALS = re.compile(r"^(\s*https?://)[^/?#]*@", re.IGNORECASE)
_INDEX_PAGE = re.compile(r"/index\.html?$")
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}
_MAX_WRAPPINGS = 5


def canonical_url(url: str) -> str:
    """The address without tracking, AMP or redirector wrapping. Junk is only trimmed."""
    parts = _split(url)
    if parts is None:
        return url.strip()
    for _ in range(_MAX_WRAPPINGS):
        parts = _split(_wrapped_target(parts)) or parts
    user, at, host = parts.netloc.rpartition("@")
    host = host.lower().removesuffix(_DEFAULT_PORTS[parts.scheme])
    return parts._replace(
        netloc=user + at + host,
        path=_AMP_PATH.sub("", parts.path) or "/",
        query="&".join(pair for pair in parts.query.split("&") if _selects_content(pair)),
        fragment=parts.fragment if parts.fragment.startswith(("!", "/")) else "",
    ).geturl()


@lru_cache(1000)  # each article of a batch is asked several times
def address_key(url: str) -> str:
    """What all spellings of an address share. It is for comparing, not for fetching."""
    parts = _split(canonical_url(url))
    if parts is None:
        return url.strip()
    path = _INDEX_PAGE.sub("", _spelling(parts.path)).rstrip("/")
    key = _without_edition(parts.netloc.rpartition("@")[2]) + path
    if parts.query:
        key += "?" + "&".join(sorted(_spelling(parts.query).split("&")))
    return f"{key}#{parts.fragment}" if parts.fragment else key


def host_of(url: str) -> str:
    """The publisher's host without `www.` and the like; empty if there is none."""
    parts = _split(url)
    return _without_edition(parts.hostname or "") if parts else ""


def without_credentials(url: str) -> str:
    """The address without the user and password in `https://bob:secret@host/`."""
    return _CREDENTIALS.sub(r"\1", url) if "@" in url else url


def _split(url: str) -> SplitResult | None:
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        return None
    return parts if parts.scheme in _DEFAULT_PORTS and parts.hostname else None


def _without_edition(host: str) -> str:
    label, _, rest = host.rstrip(".").partition(".")
    is_edition = label in {"www", "m", "mobile", "amp", "edition"} and "." in rest
    return rest if is_edition else host.rstrip(".")


def _spelling(part: str) -> str:
    """Decodes the escapes that do not change what an address means."""
    kept = re.sub(r"%(2[356bf]|3[df])", lambda match: "%25" + match[1].upper(), part, flags=re.I)
    decoded = unquote(kept)
    return decoded if decoded.isprintable() and "\ufffd" not in decoded else part


def _wrapped_target(parts: SplitResult) -> str:
    host = (parts.hostname or "").removeprefix("www.")
    is_cache = host.endswith(".cdn.ampproject.org") or host.startswith("google.")
    if is_cache and (cached := _AMP_CACHE.fullmatch(parts.path)):
        return f"{'https' if cached[1] else 'http'}://{cached[2]}?{parts.query}"
    if not parts.query:
        return ""
    values = dict(pair.partition("=")[::2] for pair in parts.query.split("&"))
    for place, names in _REDIRECTORS:
        if place.fullmatch(host + parts.path):
            return next((unquote(values[name]) for name in names if name in values), "")
    return ""


def _selects_content(pair: str) -> bool:
    name, _, value = pair.lower().removeprefix("amp;").partition("=")
    if not name or name in _TRACKING or name.startswith(_TRACKING_PREFIXES):
        return False
    if name in _MAYBE_TRACKING and (name == "rss" or _CHANNEL.search(value)):
        return False
    return pair not in {"hp", "hp=", "action=click"} and not _AMP_PARAMETER.fullmatch(pair)
