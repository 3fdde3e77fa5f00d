"""Small linear algebra on one thread."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

_lock = threading.RLock()


@cache
def _controller() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """For factorising small matrices. There BLAS threads gain nothing, and on busy cores cost a hundredfold.

    The setting belongs to the process, so threads take turns and each restores what it found.
    """
    with _lock, _controller().limit(limits=1):
        yield
