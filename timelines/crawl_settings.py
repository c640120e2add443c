"""The crawler's settings."""

from pydantic import BaseModel, Field


class CrawlSettings(BaseModel):
    """How news is fetched."""

    contact: str = Field("", description="Your e-mail address or URL, sent in the User-Agent.")
    allowed_hosts: list[str] = Field([], description="Hosts that may have private addresses.")
    google_news: bool = Field(False, description="Search Google News for headlines.")
    gdelt: bool = Field(False, description="Search GDELT for each tracked name.")
    gdelt_url: str = Field("https://api.gdeltproject.org/api/v2/doc/doc", description="GDELT.")
    google_news_url: str = Field("https://news.google.com/rss/search", description="Google News.")

    @property
    def user_agent(self) -> str:
        """Names the program and its operator to every server."""
        return f"entity-timelines/1.0 (+{self.contact})" if self.contact else "entity-timelines/1.0"
