"""Settings for the editor, a language model that chooses and words a timeline's lines."""

from urllib.parse import urlsplit

from pydantic import BaseModel, Field, field_validator

OFF, BATCH = "none", "batch"


def endpoint(typed: str) -> str:
    """`none`, `batch`, or the address under which a server has `/chat/completions`."""
    if (word := typed.strip().lower() or OFF) in (OFF, BATCH):
        return word
    parts = urlsplit(typed.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("give none, batch, or an address such as http://127.0.0.1:11434/v1")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise ValueError("the address must have no password or query; a key goes in editor_key")
    return parts.geturl().rstrip("/").removesuffix("/chat/completions")


class EditorSettings(BaseModel):
    editor: str = Field(
        default=OFF,
        description="`none`, `batch`, or the address of an OpenAI-compatible endpoint, such as "
        "`http://127.0.0.1:11434/v1`. Excerpts of your articles are then sent to it.",
    )
    editor_model: str = Field(default="", description="The model's name at that endpoint.")
    editor_key: str = Field(
        default="", repr=False, description="The endpoint's API key, if it needs one."
    )
    language: str = Field(
        default="en",
        pattern="^[a-z]{2}$",
        description="The language that the editor writes in, as a two-letter code.",
    )
    editor_tokens: int = Field(
        default=500_000,
        ge=0,
        description="How many tokens the editor may be sent and write in one day, by UTC.",
    )
    editor_minutes: float = Field(
        default=60,
        ge=0,
        le=100_000,
        description="How long a piece that keeps changing waits before it is sent again.",
    )
    editor_alert_seconds: float = Field(
        default=180,
        ge=0,
        le=3600,
        description="How long an alert waits for the editor's wording.",
    )
    editor_deadline: float = Field(
        default=600,
        gt=0,
        description="The seconds that one answer may take, with the loading of the model.",
    )

    @field_validator("editor")
    @classmethod
    def _is_an_endpoint(cls, typed: str) -> str:
        return endpoint(typed)

    @field_validator("language", "editor_key", mode="before")
    @classmethod
    def _stripped(cls, typed: object) -> object:
        return typed.strip() if isinstance(typed, str) else typed
