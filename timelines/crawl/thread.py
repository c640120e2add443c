"""Runs blocking work beside the event loop, so that no fetch misses its deadline for it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Thread(ThreadPoolExecutor):
    """One thread. `await thread(function, ...)` calls the function there."""

    def __init__(self, name: str) -> None:
        super().__init__(1, thread_name_prefix=name)

    async def __call__(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.wrap_future(self.submit(function, *args, **kwargs))
