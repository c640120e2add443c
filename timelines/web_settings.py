"""The web server's settings."""

from pydantic import BaseModel, Field


class WebSettings(BaseModel):
    """Where the dashboard listens, and who may use it."""

    host: str = Field(default="127.0.0.1", description="The address to listen on.")
    port: int = Field(default=8000, ge=0, le=65535, description="The port to listen on.")
    token: str = Field(default="", repr=False, description="The secret that every request needs.")
