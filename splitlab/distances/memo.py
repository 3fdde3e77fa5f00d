"""Results kept for reuse, so that a change of size or seed repeats no search."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import numpy as np

Value = TypeVar("Value")


class Memo:
    """The most recently used results. A thread that asks for one being made waits for it."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._values: OrderedDict[Hashable, Any] = OrderedDict()
        self._lock = threading.RLock()

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle or a copy starts empty."""
        return Memo, (self._capacity,)

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """The result for `key`, made now if it is not kept."""
        with self._lock:
            if key not in self._values:
                self._values[key] = make()
            self._values.move_to_end(key)
            value = self._values[key]
            while len(self._values) > self._capacity:
                self._values.popitem(last=False)
            return value

    def kept(self, key: Hashable) -> Any:
        """The result for `key` if it is kept, and otherwise None. It never waits."""
        return self._values.get(key)


def digest(*arrays: np.ndarray) -> bytes:
    """A key that stands for the whole content of these arrays."""
    hasher = hashlib.sha256()
    for array in arrays:
        hasher.update(f"{array.dtype}{array.shape}".encode())
        hasher.update(np.ascontiguousarray(array).data)
    return hasher.digest()
