"""Recognises wavelengths in names, and spectra in values."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from splitlab.data.grid import spread

SHORTEST_SPECTRUM = 10
SPECTRAL_WORDS = re.compile(
    r"wave|wellen|longueur|longitud de|lambda|λ|raman|shift|spec|absorb|reflect|transmit|channel|band|m/z|"
    r"theta|波长|波数|波長|(?<![a-z])(?:wl|wn|wvl|nm|[uµμ]m|mz|abs|nir|1/cm|cm\W{0,3}[-⁻−][1¹])(?![a-z])",
    re.IGNORECASE,
)
_NAME = re.compile(r"(.*?)(\d+(?:[., \u00a0]\d+)*(?:[eE][-+]\d+)?)(\D*|\s*[(\[]?cm\D{1,3}1\D?)", re.DOTALL)
_LAST_MARK = re.compile(r"[.,](?=.*[.,])|\s")


@dataclass(frozen=True, eq=False)
class Run:
    """Neighbouring names that differ only in a rising or falling number."""

    start: int
    values: np.ndarray
    affixes: str

    @property
    def columns(self) -> np.ndarray:
        return np.arange(self.start, self.start + len(self.values))


def split_name(name: str) -> tuple[tuple[str, str] | None, float]:
    """The text before and after a name's last number, and that number."""
    if name.isascii() and name.removeprefix("-").replace(".", "", 1).isdigit():
        return ("", ""), float(name)
    found = _NAME.fullmatch(name) if len(name) < 100 else None
    if not found:
        return None, np.nan
    prefix, number, suffix = found.groups()
    value = float(_LAST_MARK.sub("", number).replace(",", "."))
    return (("", suffix), -value) if prefix in ("-", "−") else ((prefix, suffix), value)


def runs(names: Sequence[str], decimal: str | None) -> Iterator[Run]:
    start = 0
    for affixes, members in groupby(map(split_name, names), key=lambda parts: parts[0]):
        values = np.array([value for _, value in members])
        if affixes is not None and len(values) >= SHORTEST_SPECTRUM:
            # In "1,100" beside "998", or in a whole run of such names, the mark separates thousands.
            group = names[start : start + len(values)]
            values = _with_thousands(group, values, decimal)
            for piece in _ordered_pieces(values):
                yield Run(start + int(piece[0]), values[piece], " ".join(affixes).strip())
        start += len(values)


def _ordered_pieces(values: np.ndarray) -> list[np.ndarray]:
    """The positions of one axis, or of several that follow each other with a jump between them."""
    every, steps = np.arange(len(values)), np.abs(np.diff(np.nan_to_num(values, posinf=0, neginf=0)))
    jumps = np.flatnonzero(steps > 20 * np.median(steps)) + 1
    if is_monotone(values):
        # A matrix with the axis above it and a target beside it has 0 in its corner.
        return [every[1:] if values[0] == 0 and 1 in jumps else every]
    return [piece for piece in np.split(every, jumps) if len(piece) >= SHORTEST_SPECTRUM and is_monotone(values[piece])]


def _with_thousands(names: Sequence[str], values: np.ndarray, decimal: str | None) -> np.ndarray:
    if values.min() >= 100:
        return values
    marked = np.array([bool(re.search(r"(?<![\d.,])[1-9]\d?[.,]\d{3}(?![\d.,])", name)) for name in names])
    scaled = np.where(marked, np.round(values * 1000), values)
    all_grouped = marked.all() and ("." if decimal == "," else ",") in names[0]
    return scaled if all_grouped or (not is_monotone(values, 1) and is_monotone(scaled, 1)) else values


def is_monotone(values: np.ndarray, share: float = 0.95) -> bool:
    """Rising or falling, apart from repeats through rounding and a step back where two detectors meet."""
    if len(values) < 2 or not np.isfinite(values).all():
        return False
    steps = np.diff(values)
    rising, falling = (steps > 0).sum(), (steps < 0).sum()
    moving = rising + falling
    enough = moving > len(steps) / 2 if len(values) >= 2 * SHORTEST_SPECTRUM else moving == len(steps)
    return bool(enough and max(rising, falling) >= share * moving)


def is_counter(values: np.ndarray) -> bool:
    """0, 1, 2, ... or 1, 2, 3, ..."""
    return len(values) > 1 and values[0] in (0, 1) and np.array_equal(values, values[0] + np.arange(len(values)))


def look_like_spectra(rows: np.ndarray) -> bool:
    """Whether neighbouring columns hold nearly the same values and vary together, as in a smooth curve."""
    sample = rows[spread(len(rows), 100)]
    sample = sample[:, np.isfinite(sample).mean(axis=0) > 0.5]
    sample = sample[np.isfinite(sample).all(axis=1)]
    if sample.shape[1] < 3 or not len(sample):
        return False
    with np.errstate(all="ignore"):
        if len(sample) > 2:
            # Against the mean curve, so that ordinary columns in order of size do not pass.
            sample = sample - sample.mean(axis=0)
        steps = np.square(np.diff(sample)).sum(axis=0)
        sizes = np.square(sample - (sample.mean() if len(sample) <= 2 else 0)).sum(axis=0)
        roughness = steps / (sizes[1:] + sizes[:-1])
    roughness = roughness[np.isfinite(roughness)]
    return bool(len(roughness) and np.median(roughness) < 0.15)
