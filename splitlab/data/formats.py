"""Recognises a file by its first bytes, since extensions are often wrong."""

import gzip
import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from splitlab.data import limits
from splitlab.data.arrays import read_matlab, read_npy, read_parquet
from splitlab.data.delimited import read_delimited
from splitlab.data.settings import Reading
from splitlab.data.sheet import Sheet
from splitlab.data.workbooks import check_workbook_size, read_workbook
from splitlab.errors import SplitlabError

_GZIP, _ZIP, _OLD_EXCEL = b"\x1f\x8b", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_sheet(content: bytes, reading: Reading) -> Sheet:
    if content.startswith(_GZIP):
        with _refusing_damaged("gzip"):
            content = _unpacked(gzip.GzipFile(fileobj=io.BytesIO(content)))
    if not content or content.isspace():
        raise SplitlabError("The file is empty. Export the data again.")
    if content.startswith((_ZIP, _OLD_EXCEL)):
        with _refusing_damaged("workbook"):
            if content.startswith(_ZIP):
                _check_archive(zipfile.ZipFile(io.BytesIO(content)))
            return read_workbook(content, reading)
    if content.startswith(b"PAR1\x15"):
        with _refusing_damaged("Parquet"):
            return read_parquet(content)
    if content.startswith(b"\x93NUMPY"):
        with _refusing_damaged("npy"):
            return read_npy(content)
    if content.startswith((b"MATLAB 5.0 MAT", b"MATLAB 7.3 MAT")):
        with _refusing_damaged("MATLAB"):
            return read_matlab(content, reading)
    return read_delimited(content, reading)


def _unpacked(stream: IO[bytes] | gzip.GzipFile) -> bytes:
    unpacked = io.BytesIO()
    while block := stream.read(2**24):
        limits.check_bytes(unpacked.tell() + len(block), " once unpacked")
        unpacked.write(block)
    return unpacked.getvalue()


def _check_archive(archive: zipfile.ZipFile) -> None:
    limits.check_bytes(sum(member.file_size for member in archive.infolist()), " once unpacked")
    if not any(name.startswith("xl/") or name == "content.xml" for name in archive.namelist()):
        raise SplitlabError("This is a zip archive or a document, not a workbook. Open the table inside it.")
    check_workbook_size(archive)


@contextmanager
def _refusing_damaged(kind: str) -> Iterator[None]:
    try:
        yield
    except SplitlabError:
        raise
    except Exception as error:  # each library has many errors of its own for a damaged file
        raise SplitlabError(
            f"This {kind} file cannot be opened: it is damaged, cut short or protected by a password. "
            "Save or copy it again."
        ) from error
