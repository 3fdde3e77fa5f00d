"""Progress reports, which also let a caller interrupt long work by raising from its callback."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from splitlab.errors import SplitlabError

Progress = Callable[[int, int], object]
"""Called with the amount done and the total."""


@dataclass
class _Tally:
    callback: Progress
    total: int
    done: int = 0


_current: ContextVar[_Tally | None] = ContextVar("progress", default=None)


@contextmanager
def reporting(callback: Progress | None, total: int) -> Iterator[None]:
    """Send the `advance` calls made inside the block to `callback`."""
    if callback is None:
        yield
        return
    if not callable(callback):
        raise SplitlabError(f"progress must be a function of the amount done and the total, but is {callback!r}.")
    token = _current.set(_Tally(callback, total))
    try:
        yield
    finally:
        _current.reset(token)
    callback(total, total)


def advance(rows: int = 0) -> None:
    """Count rows as done. With none, only show that the work is alive."""
    if tally := _current.get():
        tally.done = min(tally.done + rows, tally.total)
        tally.callback(tally.done, tally.total)


def part_of(progress: Progress, place: int, count: int) -> Progress:
    """A callback for one of `count` equal steps, which reports to the callback for all of them."""
    return lambda done, total: progress(place * 1000 + 1000 * done // max(total, 1), count * 1000)
