"""The crawler's settings."""

from typing import Literal

from pydantic import BaseModel, Field, PositiveFloat


class CrawlSettings(BaseModel):
    """How news is fetched."""

    contact: str = Field(
        default="",
        pattern=r"^[ -~]*$",
        description="Your e-mail or web address. It is sent in the User-Agent so that publishers "
        "can reach you, and Wikipedia requires it.",
    )
    proxy: str = Field(
        default="",
        pattern=r"^(https?://\S+)?$",
        description="An HTTP proxy for all fetching. Without it, the variables `HTTP_PROXY` and "
        "`HTTPS_PROXY` apply.",
    )
    allowed_hosts: list[str] = Field(
        default=[],
        description="Hosts that may be reached at a private address, such as a webhook's or a "
        "mail server's. Those that you add as sources always may.",
    )
    host_delay: float = Field(
        default=1.0, ge=0, description="The least number of seconds between requests to one host."
    )
    fetch_deadline: float = Field(
        default=30.0, gt=0, description="The seconds allowed for a whole fetch, redirects included."
    )
    hosts_at_once: int = Field(
        default=200, ge=1, description="How many feeds, and how many hosts' pages, to read at once."
    )
    poll_min_minutes: float = Field(
        default=5.0, gt=0, description="The minutes between polls of the busiest feeds."
    )
    poll_max_minutes: float = Field(
        default=240.0, gt=0, description="The minutes between polls of quiet or failing feeds."
    )
    recheck_hours: list[PositiveFloat] = Field(
        default=[2.0, 24.0],
        description="The hours after which a new article's page is read again, to find "
        "corrections.",
    )
    crawl_tick: float = Field(
        default=1.0,
        gt=0,
        description="The seconds between the crawler's checks for work that is due.",
    )
    extractor: Literal["trafilatura", "newspaper"] = Field(
        default="trafilatura", description="The library that finds the text in a page."
    )
    gdelt: bool = Field(
        default=False,
        description="Whether to search GDELT, an index of world news, for each followed name. "
        "This sends it the names.",
    )
    google_news: bool = Field(
        default=False,
        description="Whether to search Google News for headlines. This sends it the names. Its "
        "feed is for personal, non-commercial use only, and its robots.txt disallows crawlers.",
    )
    gdelt_url: str = Field(
        default="https://api.gdeltproject.org/api/v2/doc/doc",
        description="The address of GDELT's DOC API.",
    )
    google_news_url: str = Field(
        default="https://news.google.com/rss/search",
        description="The address of Google News's search feed.",
    )

    @property
    def user_agent(self) -> str:
        """Names the program and its operator to every server."""
        return f"entity-timelines/0.3 (news bot{f'; {self.contact}' if self.contact else ''})"
