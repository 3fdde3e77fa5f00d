"""Small pieces of the sentences in notes and refusals."""

from collections.abc import Iterable
from itertools import islice

_LONGEST_QUOTE = 60


def counted(count: int, noun: str) -> str:
    """'1 row', '1,200 rows'."""
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def quoted(text: object) -> str:
    """A user's text on one line, cut if long, in quotation marks."""
    line = " ".join(str(text).split())
    return f'"{line}"' if len(line) <= _LONGEST_QUOTE else f'"{line[:_LONGEST_QUOTE]}…"'


def listed(items: Iterable[str], total: int, most: int = 5) -> str:
    """The first few of `total` items, and how many more there are."""
    shown = ", ".join(islice(items, most))
    return shown if total <= most else f"{shown} and {total - most:,} more"


def named(names: Iterable[object], most: int = 5) -> str:
    """The first few names, each in quotation marks."""
    every = list(names)
    return listed(map(quoted, every), len(every), most)


def numbered(noun: str, numbers: Iterable[int]) -> str:
    """'row 3', 'rows 3, 8, 9'."""
    every = list(numbers)
    return f"{noun}{'' if len(every) == 1 else 's'} {listed(map(str, every), len(every))}"


def in_words(items: Iterable[str]) -> str:
    """'a', 'a and b', 'a, b and c'. Empty items are passed over."""
    *others, last = filter(None, items)
    return f"{', '.join(others)} and {last}" if others else last
