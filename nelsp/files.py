"""Reads the user's text files."""

from io import BytesIO, TextIOWrapper
from pathlib import Path

from nelsp.errors import InputError


def read_text(path: Path) -> str:
    try:
        return decoded(path.read_bytes(), str(path))
    except OSError as error:
        raise InputError(error.strerror or str(error), source=str(path)) from None


def decoded(data: bytes, source: str) -> str:
    """UTF-8 text, with any byte-order mark dropped and line ends as `\\n`."""
    try:
        return TextIOWrapper(BytesIO(data), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError("not UTF-8 text; save it as UTF-8", source=source, line=line) from None


def checked_text(text: str) -> str:
    """The text itself, if it is a string that can be stored."""
    if not isinstance(text, str):
        raise InputError(f"expected text, not {type(text).__name__}")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        line = text.count("\n", 0, error.start) + 1
        raise InputError("not UTF-8 text; save it as UTF-8", line=line) from None
    return text
