"""The service. `library.py` lists what Python programs may use, as `timelines.NAME`."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from timelines.library import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        """The library loads when first used, since every command imports this package."""
        is_ours = name == "__all__" or not (name.startswith("_") or find_spec(f"timelines.{name}"))
        if is_ours and hasattr(library := import_module("timelines.library"), name):
            return getattr(library, name)
        raise AttributeError(f"module 'timelines' has no attribute '{name}'")
