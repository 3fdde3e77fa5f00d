"""Clocks, memory gauges and tables."""

import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any


def best_time(work: Callable[[], Any], budget: float = 1.5, most: int = 7) -> float:
    """The shortest of up to `most` runs; none starts once `budget` seconds are spent."""
    times: list[float] = []
    while len(times) < most and sum(times) < budget:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def peak_bytes(reset: bool = False) -> int:
    """The process's highest resident memory. On Linux, `reset` first lowers that mark to the present use."""
    status = Path("/proc/self/status")
    if not status.exists():
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    if reset:
        Path("/proc/self/clear_refs").write_text("5")
    return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024


def seconds(value: float) -> str:
    return f"{value * 1000:.3g} ms" if value < 0.9995 else f"{value:.3g} s"


def megabytes(value: float) -> str:
    return f"{value / 1e6:,.0f} MB"


def heading(*cells: str) -> None:
    row(*cells)
    row(*["---"] * len(cells))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
