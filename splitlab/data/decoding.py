"""Bytes become text."""

import codecs

import chardet

from splitlab.errors import SplitlabError

# A table has too few words to choose among legacy encodings: given the choice, the detector takes Köln for
# Russian and concentração for Chinese. These few differ in structure, so they are told apart reliably.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_START_BYTES = 4096
OTHER_ENCODINGS = "cp1250 (Central European), cp1251 (Cyrillic), gb18030 (Chinese) or cp932 (Japanese)"


def detect_encoding(content: bytes) -> str:
    examined = _START_BYTES if content.isascii() else len(content)  # the only accent may be in the last line
    found = chardet.detect(content, max_bytes=examined, include_encodings=_ENCODINGS, compat_names=False)["encoding"]
    if found is None:
        raise unknown_kind()
    return "utf-8" if found == "ascii" else found


def decode(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise SplitlabError(f"There is no text encoding {encoding!r}. Try utf-8, utf-16 or cp1252.") from None
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise SplitlabError(
            f"Line {line} is not valid {encoding} text. Save the file as CSV UTF-8, or set the encoding, "
            f"such as cp1252 (Western European), {OTHER_ENCODINGS}."
        ) from None


def as_utf8(content: bytes, encoding: str) -> bytes:
    """Large files are mostly UTF-8 already, and are then not copied."""
    if encoding != "utf-8":
        return decode(content, encoding).encode(errors="replace")
    if not content.isascii():
        decode(content, encoding)
    return content.removeprefix(codecs.BOM_UTF8)


def unknown_kind() -> SplitlabError:
    return SplitlabError(
        "This kind of file cannot be read. Export the data as CSV or other delimited text, "
        "xlsx, xls, ods, Parquet, npy or mat."
    )
