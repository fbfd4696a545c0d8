"""Tasks that run side by side, each on one thread of BLAS, so that results do not depend on their number."""

from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager

from threadpoolctl import threadpool_limits


@contextmanager
def thread_pool(threads: int) -> Iterator[Executor]:
    """-1 takes all cores."""
    with threadpool_limits(1), ThreadPoolExecutor(threads if threads > 0 else None) as pool:
        yield pool
