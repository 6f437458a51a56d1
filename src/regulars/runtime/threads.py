"""Runs fits and batches concurrently, each single-threaded, so that results do not depend on the core count."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import Any

from threadpoolctl import ThreadpoolController

THREAD_COUNT = min(os.cpu_count() or 1, 8)
# For jobs that start their own thread pools. A second job uses the idle cores; more would only add memory use.
OUTER_THREAD_COUNT = 2


@cache
def _get_controller() -> ThreadpoolController:
    return ThreadpoolController()


def limit_native_threads() -> Any:
    return _get_controller().limit(limits=1)


def map_in_threads[Item, Result](
    function: Callable[[Item], Result], items: Iterable[Item], thread_count: int = THREAD_COUNT
) -> list[Result]:
    with _open_pool(thread_count) as submit:
        return [future.result() for future in [submit(function, item) for item in items]]


def stream_in_threads[Item, Result](function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Yields results in input order, and prefetches at most THREAD_COUNT + 1 items, so that memory use is bounded."""
    with _open_pool(THREAD_COUNT) as submit:
        pending: deque[Future[Result]] = deque()
        for item in items:
            pending.append(submit(function, item))
            if len(pending) > THREAD_COUNT:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


@contextmanager
def _open_pool(thread_count: int) -> Iterator[Callable[..., Future[Any]]]:
    def run_single_threaded(function: Callable[[Any], Any], item: Any) -> Any:
        with _get_controller().limit(limits=1, user_api="openmp"):  # OpenMP's limit is per thread
            return function(item)

    with limit_native_threads(), ThreadPoolExecutor(thread_count) as pool:
        yield lambda function, item: pool.submit(run_single_threaded, function, item)
