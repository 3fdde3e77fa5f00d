"""Linear algebra on one thread."""

import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

_lock = threading.Lock()
_limits = ExitStack()
_users = 0


@cache
def _libraries(with_scipy: bool) -> Any:
    """The BLAS libraries that are loaded. Finding them is slow, and only SciPy brings one besides NumPy's."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """For small matrices, where BLAS threads gain nothing, and cost a hundredfold when the cores are busy.

    It also keeps sums in one order. The limit is the whole process's, so the last thread out lifts it.
    """
    global _users
    with _lock:
        if not _users:
            _limits.enter_context(_libraries("scipy.linalg" in sys.modules).limit(limits=1))
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if not _users:
                _limits.close()
