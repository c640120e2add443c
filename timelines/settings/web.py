"""The web server's settings."""

import re
from typing import Self

from pydantic import BaseModel, Field, field_validator, model_validator

_SITE = re.compile(r"https?://(?:[\w*.-]+|\[[\da-f:]+\])(?::\d{1,5})?", re.ASCII)


class WebSettings(BaseModel):
    """Where the dashboard listens, and who may use it."""

    host: str = Field(default="127.0.0.1", description="The address to listen on.")
    port: int = Field(default=8000, ge=0, le=65535, description="The port to listen on.")
    token: str = Field(default="", repr=False, description="The secret that every request needs.")
    read_token: str = Field(
        default="", repr=False, description="A second secret, which can read but not change."
    )
    public_reading: bool = Field(
        default=False, description="Let anyone read timelines; changes still need `token`."
    )
    public_url: str = Field(
        default="", description="The dashboard's address behind a proxy, and in alerts' links."
    )
    host_names: list[str] = Field(
        default=[], description="Further names under which the dashboard may be reached."
    )
    trusted_proxies: list[str] = Field(
        default=["127.0.0.1", "::1"],
        description="Addresses or networks whose `X-Forwarded-For` and `-Proto` are believed.",
    )
    embed_sites: list[str] = Field(
        default=["*"], description="Sites that may show a timeline in a frame; `*` is any."
    )
    requests_a_minute: int = Field(
        default=6000, ge=1, description="Requests from one address; the owner's reading is free."
    )
    max_body_bytes: int = Field(
        default=16_000_000, ge=10_000, description="The size of a request's body."
    )
    max_upload_bytes: int = Field(
        default=1_000_000_000, ge=1, description="The size of an archive uploaded in the dashboard."
    )
    max_event_streams: int = Field(default=200, ge=1, description="Event streams open at once.")

    @property
    def site_url(self) -> str:
        """Where links point that are made outside a request."""
        host = "localhost" if self.host in ("0.0.0.0", "::") else self.host
        return self.public_url or f"http://{f'[{host}]' if ':' in host else host}:{self.port}"

    @field_validator("token", "read_token")
    @classmethod
    def _trimmed(cls, token: str) -> str:
        """A secret that is read from a file ends with a line break."""
        return token.strip()

    @field_validator("public_url")
    @classmethod
    def _one_site(cls, url: str) -> str:
        return url and _site(url)

    @field_validator("embed_sites")
    @classmethod
    def _sites(cls, sites: list[str]) -> list[str]:
        return [site if site == "*" else _site(site) for site in sites]

    @model_validator(mode="after")
    def _tokens_differ(self) -> Self:
        if self.read_token and self.token in ("", self.read_token):
            raise ValueError("'read_token' needs a different 'token' beside it")
        return self


def _site(url: str) -> str:
    site = url.strip().lower().rstrip("/")
    if not _SITE.fullmatch(site):
        raise ValueError("write a site like https://news.example.org, with no path")
    return site
