"""Delimited text becomes a grid."""

import csv
import io
import re
from collections import Counter

import numpy as np
import pyarrow as pa

from splitlab.data import limits
from splitlab.data.bulk import split_in_bulk, with_plain_line_ends, with_single_spaces
from splitlab.data.decoding import OTHER_ENCODINGS, as_utf8, detect_encoding, unknown_kind
from splitlab.data.deferred import read_deferred
from splitlab.data.grid import Grid
from splitlab.data.numerals import NUMBER
from splitlab.data.settings import Reading
from splitlab.data.sheet import Sheet
from splitlab.errors import SplitlabError

_SEPARATOR_LINE = re.compile(rb'"?sep=([ -~\t])"?[,;\t]*(?=\n)', re.IGNORECASE)
_CONTROL_CHARACTERS = re.compile(rb"[\x01-\x08\x0e-\x19]")
_OTHER_TEXT = re.compile(
    rb'\s*(?:%PDF-|\x89PNG|\x80[\x02-\x05]|<(?:\?xml|!doctype|html|table)|\{\s*"|\[\s*[\[{]|\{\\rtf|##TITLE=)', re.I
)
_WESTERN = f"Read as Western European text. If names look garbled, set the encoding: {OTHER_ENCODINGS}."
_COMMENT_MARK = re.compile("^[#%] +")
_NUMBER = re.compile(NUMBER)
_SAMPLE_BYTES = 2**20
_SAMPLE_LINES = 150
_SAMPLE_LINE_LENGTH = 400


def read_delimited(content: bytes, reading: Reading) -> Sheet:
    if content.endswith((b"\n\x1a", b"\r\x1a")):  # the end-of-file mark of DOS programs
        content = content[:-1]
    encoding = reading.encoding or detect_encoding(content)
    text = with_plain_line_ends(as_utf8(content, encoding))
    _refuse_other_kinds(text)
    declared = _SEPARATOR_LINE.match(text)
    if declared:
        text = text[declared.end() :]
    separator = reading.separator or (declared[1].decode() if declared else _guess_separator(text))
    grid, widths = _cells(text, separator, reading.decimal)
    notes = (_WESTERN,) if encoding == "cp1252" and not reading.encoding else ()
    return Sheet(grid, {"encoding": encoding, "separator": separator}, widths=widths, notes=notes)


def _cells(text: bytes, separator: str, decimal: str | None) -> tuple[Grid, np.ndarray]:
    """The grid and each line's width, by the fastest of three ways that the text is regular enough for."""
    regular = _with_joined_marks(with_single_spaces(text)) if separator == " " else text
    if found := read_deferred(regular, separator, decimal):
        return found
    words, widths = split_in_bulk(regular, separator) or _split(text.decode(), separator)
    return Grid.from_ragged(words, widths), widths


def _with_joined_marks(text: bytes) -> bytes:
    """Between spaces, the mark before a commented header would count as a name."""
    return re.sub(rb"\n[#%] ", b"\n#", b"\n" + text)[1:] if b"#" in text or b"%" in text else text


def _refuse_other_kinds(text: bytes) -> None:
    start = text[:4096]
    if _OTHER_TEXT.match(start) or len(_CONTROL_CHARACTERS.findall(start)) > len(start) / 50:
        raise unknown_kind()


def _records(lines: list[str], separator: str) -> list[list[str]]:
    if separator == " ":
        lines = [_COMMENT_MARK.sub("#", line.replace("\t", " ").strip()) for line in lines]
    return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))


def _split(text: str, separator: str) -> tuple[pa.LargeStringArray, np.ndarray]:
    """Split text that has irregular quotation marks."""
    limits.check_extent(text.count("\n"), 1)
    # A closing line shows whether the text ended inside quotation marks, which would swallow it.
    lines = [*io.StringIO(text, newline="\n"), "end"]
    try:
        *records, last = _records(lines, separator)
    except csv.Error:
        raise _unclosed_quote("A cell") from None
    if last != ["end"]:
        raise _unclosed_quote(f"A cell in line {len(records) + 1}")
    words = pa.array(["", *(cell for record in records for cell in record)], pa.large_string())
    return words, np.array([len(record) for record in records], dtype=np.int64)


def _unclosed_quote(cell: str) -> SplitlabError:
    return SplitlabError(
        f"{cell} opens a quotation mark that is never closed, so the file may be cut short. "
        "Remove the mark, or export the file again."
    )


def _guess_separator(text: bytes) -> str:
    """Of the separators that give most lines one width, the one that leaves most digits in whole numbers.

    Counting separators alone would fail on decimal commas, which are as regular as the true separator.
    """
    whole_lines = text[:_SAMPLE_BYTES].decode(errors="ignore").split("\n", 4 * _SAMPLE_LINES)
    lines = [line for line in whole_lines[:-1] or whole_lines if line.strip()]
    lines = [line for line in lines if not line.startswith(("# ", "```"))] or lines
    if len(lines) > 1 and "," not in lines[0] and all(map(_is_one_number, lines[1:])):
        return ";"  # one column, in which a comma can only be part of a number
    scores = {separator: _score(lines[-_SAMPLE_LINES:], separator) for separator in "\t;|, "}
    spaces = scores.pop(" ")
    best = max(scores, key=lambda separator: scores[separator])
    if scores[best] < 0:
        return " " if spaces > 0 else ","
    # Names such as "plot 12" also leave digits between spaces, so winning is not enough for spaces.
    decimal_commas = best == "," and ("," not in lines[0] or re.search(r",\d[^\s,]*\s+-?\d+,", lines[-1]))
    return " " if spaces > 0.6 and spaces > scores[best] and (decimal_commas or not scores[best]) else best


def _is_one_number(line: str) -> bool:
    return " " not in line.strip() and bool(_NUMBER.fullmatch(line.strip()))


def _score(lines: list[str], separator: str) -> float:
    """The share of digits that end up in numbers, or -1 if the lines do not split alike."""
    starts = [_records([line[:_SAMPLE_LINE_LENGTH]], separator)[0] for line in lines]
    sizes: Counter[bool] = Counter()
    for line, cells in zip(lines, starts, strict=True):
        sizes[len(cells) > 1] += len(line)
    if sizes[True] <= sizes[False]:
        return -1
    cells = [cell.strip() for record in starts[-30:] for cell in record]
    in_numbers = _digits("".join(filter(_NUMBER.fullmatch, cells)))
    return in_numbers / max(_digits("".join(cells)), 1)


def _digits(text: str) -> int:
    return sum(map(text.count, "0123456789"))
