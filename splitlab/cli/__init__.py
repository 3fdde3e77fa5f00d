"""The command line: flags become a `Recipe`, and results are written."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

import typer

from splitlab.cli.commands import COMMANDS, app
from splitlab.errors import SplitlabError


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command. A refusal is a line on standard error and exit status 2."""
    given = list(sys.argv[1:] if arguments is None else arguments)
    try:
        status = app(_with_command(given), prog_name="splitlab", standalone_mode=False)
    except SplitlabError as error:
        _refuse(str(error))
    except typer.TyperException as error:
        _refuse(f"{error.format_message()} See splitlab {given[0] + ' ' if given[0] in COMMANDS else ''}--help.")
    except MemoryError:
        _refuse("This computer ran out of memory. Choose fewer features, rows or strategies.")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Nothing is left to flush to.
        status = 141
    sys.exit(status or 0)


def _with_command(given: list[str]) -> list[str]:
    """With no command, `splitlab [FILE]` opens the app."""
    if given and given[0] in (*COMMANDS, "--help", "-h", "--version"):
        return given
    if given and not given[0].startswith("-") and not Path(given[0]).exists():
        raise SplitlabError(f"{given[0]!r} is neither a file nor a command. The commands are {', '.join(COMMANDS)}.")
    return ["app", *given]


def _refuse(reason: str) -> NoReturn:
    print(f"splitlab: {' '.join(reason.split())}", file=sys.stderr)
    sys.exit(2)
