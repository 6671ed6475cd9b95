"""Reads the user's text files."""

from pathlib import Path

from nelsp.errors import InputError


def read_text(path: Path) -> str:
    """The text of a UTF-8 file, with any byte-order mark dropped and line ends as `\\n`."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError("not UTF-8 text; save it as UTF-8", source=str(path), line=line) from None
    except OSError as error:
        raise InputError(error.strerror or str(error), source=str(path)) from None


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
