"""The command line: flags become a `Recipe`, and results are written."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from splitlab.errors import SplitlabError

COMMANDS = ("app", "split", "cluster", "next", "report", "replay")


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command. A refusal is a line on standard error and exit status 2."""
    try:
        status = _run(list(sys.argv[1:] if arguments is None else arguments))
    except SplitlabError as error:
        _refuse(str(error))
    except MemoryError:
        _refuse("This computer ran out of memory. Choose fewer features, rows or strategies.")
    except KeyboardInterrupt:
        status = 130
    sys.exit(status or 0)


def _run(given: list[str]) -> int | None:
    # Imported here, so that Ctrl-C during this slow import is as quiet as it is later.
    import typer

    from splitlab.cli.commands import app

    try:
        return app(_with_command(given), prog_name="splitlab", standalone_mode=False)
    except typer.TyperException as error:
        command = f"{given[0]} " if given[0] in COMMANDS else ""
        raise SplitlabError(f"{error.format_message().rstrip('.')}. See splitlab {command}--help.") from None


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
