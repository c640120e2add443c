"""A measured figure beside its target."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    what: str
    value: float
    detail: str
    at_least: float | None = None
    at_most: float | None = None

    def row(self) -> str:
        """A row of a Markdown table."""
        target, holds = "", True
        if self.at_least is not None:
            target, holds = f"at least {self.at_least:g}", self.value >= self.at_least
        if self.at_most is not None:
            target, holds = f"at most {self.at_most:g}", self.value <= self.at_most
        value = f"{self.value:.0f}" if self.value >= 100 else f"{self.value:.2f}"
        return (
            f"| {self.what} | {value} | {target}{'' if holds else ': **missed**'} | {self.detail} |"
        )
