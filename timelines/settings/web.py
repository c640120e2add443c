"""The web server's settings."""

import re
from typing import Self

from pydantic import BaseModel, Field, field_validator, model_validator

_SITE = re.compile(r"https?://(?:[\w*.-]+|\[[\da-f:]+\])(?::\d{1,5})?", re.ASCII)


class WebSettings(BaseModel):
    """Where the dashboard listens, and who may use it."""

    host: str = Field(
        default="127.0.0.1", description="The address to listen on. Any but loopback needs `token`."
    )
    port: int = Field(
        default=8000, ge=0, le=65535, description="The port to listen on. 0 takes a free one."
    )
    token: str = Field(
        default="",
        repr=False,
        description="The owner's secret. Once it is set, everything but `/healthz` and the login "
        "needs a token.",
    )
    read_token: str = Field(
        default="",
        repr=False,
        description="A second secret, which can read but not change anything. It needs `token`.",
    )
    public_reading: bool = Field(
        default=False,
        description="Whether anyone may read, as if with the read token. Changes still need "
        "`token`.",
    )
    public_url: str = Field(
        default="",
        description="The dashboard's address as others reach it, with no path. Set it behind a "
        "proxy. Links in feeds and alerts use it.",
    )
    host_names: list[str] = Field(
        default=[], description="Further names under which the dashboard may be reached."
    )
    trusted_proxies: list[str] = Field(
        default=["127.0.0.1", "::1"],
        description="The addresses or networks whose `X-Forwarded-For` and `X-Forwarded-Proto` "
        "are believed.",
    )
    embed_sites: list[str] = Field(
        default=["*"],
        description="The sites that may show an embedded timeline in a frame, or `*` for any. No "
        "other page can be framed.",
    )
    requests_a_minute: int = Field(
        default=6000,
        ge=1,
        description="The most requests a minute from one address. The owner's reading does not "
        "count.",
    )
    max_body_bytes: int = Field(
        default=16_000_000,
        ge=10_000,
        description="The largest body of a request that posts articles or OPML.",
    )
    max_upload_bytes: int = Field(
        default=1_000_000_000,
        ge=1,
        description="The largest archive that can be uploaded in the dashboard.",
    )
    max_event_streams: int = Field(
        default=200, ge=1, description="The most event streams that can be open at once."
    )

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
