"""A file's name and bytes."""

import hashlib
import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import IO

from splitlab.data import limits
from splitlab.data.decoding import decode, detect_encoding
from splitlab.errors import SplitlabError


@dataclass(frozen=True)
class Source:
    """An uploaded file, a file on disk or pasted cells. The content decides the format, not the name."""

    name: str
    content: bytes = field(repr=False)

    def __post_init__(self) -> None:
        limits.check_bytes(len(self.content))

    @classmethod
    def from_path(cls, path: str | os.PathLike[str]) -> "Source":
        file = Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises on "~$book.xlsx"
        try:
            limits.check_bytes(file.stat().st_size)
            with file.open("rb") as stream:
                return cls(file.name, stream.read() if file.is_file() else stream.read(limits.MAX_BYTES + 1))
        except OSError as error:
            raise SplitlabError(f"Cannot open {path}: {error.strerror}. Check the file's name.") from None

    @classmethod
    def from_text(cls, text: str, name: str = "pasted cells") -> "Source":
        return cls(name, text.encode("utf-8-sig", errors="replace"))

    @classmethod
    def from_stream(cls, stream: IO[bytes] | IO[str]) -> "Source":
        name = Path(str(getattr(stream, "name", "table"))).name
        content = stream.getvalue() if hasattr(stream, "getvalue") else stream.read(limits.MAX_BYTES + 1)
        return cls.from_text(content, name) if isinstance(content, str) else cls(name, content)

    def text(self, encoding: str | None = None) -> str:
        """The content of a plain text file."""
        return decode(self.content, encoding or detect_encoding(self.content))

    @cached_property
    def digest(self) -> str:
        """SHA-256 of the whole content."""
        return hashlib.sha256(self.content).hexdigest()
