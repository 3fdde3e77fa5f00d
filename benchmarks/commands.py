"""The command line, from starting the process to its end."""

import subprocess
import sys
import tempfile
from argparse import Namespace
from functools import partial

import splitlab as sl
from benchmarks.measuring import best_time, heading, row, seconds
from benchmarks.tables import SIZES, WIDTH, saved

_COMMANDS = (
    "split -o out.csv",
    "split --strategy five --scatter snv -o out.csv",
    "cluster --folds 5 -o out.csv",
    "next --count 50 -o out.csv",
    "report -o out.html",
)


def run(options: Namespace) -> None:
    sl.warm_up()
    heading(f"Spectra of {WIDTH} columns", *(f"{count:,} rows" for count in SIZES))
    with tempfile.TemporaryDirectory() as folder:
        files = [saved(count, folder) for count in SIZES]
        for command in _COMMANDS:
            if options.only in command:
                lines = ([sys.executable, "-m", "splitlab", *command.split(), str(file)] for file in files)
                calls = (partial(subprocess.run, line, cwd=folder, check=True, capture_output=True) for line in lines)
                row(f"`{command}`", *(seconds(best_time(call, most=2)) for call in calls))
