"""Results go out whole or not at all, and never over an input. Notes and progress go to standard error."""

import os
import shutil
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
import typer

from splitlab.engine import Progress
from splitlab.errors import SplitlabError
from splitlab.workflow.spreadsheets import csv_chunks, table_bytes

TABLE_ENDINGS = (".csv", ".xlsx", ".txt", "")
HTML_ENDINGS = (".html", ".htm")
_CLOSED_PIPE = 141  # What a shell reports for any program whose reader has left.


def file_or_stream(path: Path | None) -> Path | None:
    """The file to write, or None for the names of standard output."""
    return None if path in (Path("-"), Path("/dev/stdout")) else path


def say(notes: Iterable[str]) -> None:
    """Print notes, without any control characters that a file's text put in them."""
    for note in dict.fromkeys(filter(None, notes)):
        print("".join(each if each.isprintable() else " " for each in note), file=sys.stderr)


@contextmanager
def progress_bar(label: str) -> Iterator[Progress | None]:
    """A bar on a terminal, once the work has taken a moment."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress as Bar

    bar = Bar(console=Console(stderr=True), transient=True)
    task, due = bar.add_task(label, total=None), time.monotonic() + 0.3

    def report(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        if time.monotonic() > due:
            bar.start()

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()


def check_paths(outputs: Iterable[Path | None], inputs: Iterable[Path | str | None]) -> None:
    """Refuse, before any work, a place that cannot be written or that holds an input."""
    sources = [Path(path).expanduser() for path in inputs if path]
    written: list[Path] = []
    for path in filter(None, outputs):
        if path.exists() and any(source.exists() and path.samefile(source) for source in sources):
            raise SplitlabError(f"{path} is an input, and is never overwritten. Choose another name for the output.")
        if file_or_stream(path) is None:
            raise SplitlabError("Only a table can go to standard output. Name a file for anything else.")
        if path.is_dir() or not path.parent.is_dir():
            reason = "it is a folder" if path.is_dir() else "its folder does not exist"
            raise SplitlabError(f"Cannot write {path}: {reason}. Choose another.")
        if path.resolve() in written:
            raise SplitlabError(f"{path} is named for two outputs. Give each its own name.")
        written.append(path.resolve())


def check_ending(path: Path | None, endings: tuple[str, ...]) -> None:
    """Refuse a name that promises another format."""
    if path and path.suffix.lower() not in endings:
        raise SplitlabError(
            f"splitlab cannot write {path.suffix or 'that'} here. End the name in {' or '.join(endings[:2])}."
        )


def table_file(table: pd.DataFrame, path: Path) -> bytes:
    """The table in the format that the name asks for."""
    return table_bytes(table, "xlsx" if path.suffix.lower() == ".xlsx" else "csv")


def print_table(table: pd.DataFrame) -> None:
    """Write UTF-8 CSV to standard output."""
    try:
        sys.stdout.buffer.writelines(csv_chunks(table))
        sys.stdout.buffer.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or the flush at exit would fail again.
        if isinstance(error, BrokenPipeError):
            raise typer.Exit(_CLOSED_PIPE) from None
        raise SplitlabError(f"Cannot write to standard output: {error.strerror}. Name a file with -o.") from None


def write_files(files: Mapping[Path, bytes]) -> None:
    """Write every file beside its place first, and only then move them all in."""
    drafts: dict[Path, Path] = {}
    path = None
    try:
        for path, content in files.items():
            if path.exists() and not path.is_file():
                path.write_bytes(content)  # A pipe or a device, which must not be replaced.
                continue
            target = path.resolve()
            draft = drafts[target] = target.with_name(f".splitlab-{os.getpid()}-{len(drafts)}.part")
            draft.write_bytes(content)
            if target.exists():
                shutil.copymode(target, draft)
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise SplitlabError(
            f"Cannot write {path}: {error.strerror}. Close the file, or choose another place."
        ) from None
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
