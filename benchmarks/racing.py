"""Runs contestants in processes of their own, the peers in an environment of their own."""

import json
import subprocess
import sys
import tempfile
import venv
from argparse import Namespace
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.checking import check
from benchmarks.contestants import Job
from benchmarks.measuring import heading, megabytes, row, seconds

ROOT = Path(__file__).resolve().parents[1]
_PEERS = ["astartes", "kennard-stone", "skmatter>=0.4", "fpsample", "rdkit"]
_WITHOUT_PAIR_SEARCH = {"skmatter", "fpsample", "RDKit"}


class Case(NamedTuple):
    """A row of the table. List the likely fastest peer first, since the rest are stopped once they are beaten."""

    name: str
    data: Callable[[], np.ndarray]
    job: Job
    peers: tuple[str, ...]
    target: str = "1×"


class Run(NamedTuple):
    time: float
    memory: float = 0
    failure: str = ""

    def __str__(self) -> str:
        return self.failure or f"{seconds(self.time)}, {megabytes(self.memory)}"


@cache
def _peer_python() -> Path:
    home = ROOT / ".venv-peers"
    python, done = home / "bin" / "python", home / "installed"
    if not done.exists():
        venv.create(home, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *_PEERS], check=True)
        done.touch()
    return python


def timed(name: str, folder: str, job: Job, limit: float) -> Run:
    """One contestant's best time and peak memory, or how it failed."""
    python = sys.executable if name.startswith(("splitlab", "NumPy")) else _peer_python()
    command = [python, "-m", "benchmarks.contestants", name, folder, json.dumps(job)]
    with tempfile.TemporaryFile("w+") as errors:
        process = subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=errors, text=True)
        assert process.stdout is not None
        process.stdout.readline()
        try:
            process.wait(limit + 3)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
            return Run(np.inf, failure=f"over {seconds(limit)}")
        if not process.returncode:
            return Run(*json.loads(process.stdout.read().splitlines()[-1]))
        errors.seek(0)
        message = errors.read().strip().rpartition("\n")[2]
    out_of_memory = process.returncode == -9 or "Memory" in message
    return Run(np.inf, failure="out of memory" if out_of_memory else f"failed: {message[:80]}")


def race(cases: Iterable[Case], options: Namespace) -> None:
    """Print a row for each case."""
    heading("Work", "splitlab", "Without the pair search", "Fastest peer", "Ratio", "Target", "Checked", "Others")
    for case in cases:
        if options.only not in case.name:
            continue
        with tempfile.TemporaryDirectory() as folder:
            np.save(Path(folder, "X.npy"), X := case.data())
            ours, runs, fastest = timed("splitlab", folder, case.job, 600), {}, options.limit
            assert not ours.failure, ours.failure
            unpaired = case.job.method == "ks" and _WITHOUT_PAIR_SEARCH & set(case.peers)
            without = seconds(timed("splitlab from row 0", folder, case.job, 600).time) if unpaired else ""
            if options.no_peers:
                row(case.name, ours, without)
                continue
            for peer in case.peers:
                runs[peer] = timed(
                    peer, folder, case.job, options.limit if peer == "NumPy" else min(options.limit, 1.1 * fastest)
                )
                fastest = fastest if peer == "NumPy" else min(fastest, runs[peer].time)
            checked = check(X, case.job, np.load(Path(folder, "result.npy")))
        best = min((peer for peer in runs if peer != "NumPy"), key=lambda peer: runs[peer].time)
        ratio = f"{'over ' if runs[best].failure else ''}{fastest / ours.time:.3g}×"
        others = "; ".join(f"{peer} {run}" for peer, run in runs.items() if peer != best)
        row(case.name, ours, without, f"{best} {runs[best]}", ratio, case.target, checked, others)
