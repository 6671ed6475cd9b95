"""Reads the user's text files."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from nelsp.errors import InputError

MARKDOWN = (".md", ".markdown")
HTML = (".html", ".htm", ".xhtml")
DOCUMENTS = (*MARKDOWN, *HTML, ".docx", ".pdf")
TABLES = (".csv", ".tsv", ".xlsx")
GRAPHS = (".ttl", ".nt")
MAX_TEXT_BYTES = 250_000_000

_Item = TypeVar("_Item")


def read_text(path: Path) -> str:
    return decoded(read_bytes(path, MAX_TEXT_BYTES), str(path))


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            _check_size(path.stat().st_size, limit, str(path))
            return read_stream(file, limit, str(path))
    except OSError as error:
        raise InputError(error.strerror or str(error), source=str(path)) from None


def read_stream(stream: BinaryIO, limit: int, source: str) -> bytes:
    """A piece at a time, as a pipe tells no size and `read(limit)` would reserve all of it."""
    data = BytesIO()
    while piece := stream.read(2**20):
        data.write(piece)
        _check_size(data.tell(), limit, source)
    return data.getvalue()


def _check_size(size: int, limit: int, source: str) -> None:
    if size > limit:
        raise InputError(f"it is larger than {limit // 10**6} MB; split it", source=source)


@contextmanager
def faults_of(path: Path) -> Iterator[None]:
    """Names the file in the errors of a reader that has only its content."""
    try:
        yield
    except InputError as error:
        error.source = error.source or str(path)
        raise


def decoded(data: bytes, source: str) -> str:
    """UTF-8 text, with any byte-order mark dropped and line ends as `\\n`."""
    try:
        return TextIOWrapper(BytesIO(data), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError("not UTF-8 text; save it as UTF-8", source=source, line=line) from None


def checked_text(text: str) -> str:
    """The text, if it is a string that can be stored.

    Under an ASCII locale, Python hands over the accents of a command line as escaped bytes.
    """
    if not isinstance(text, str):
        raise InputError(f"expected text, not {type(text).__name__}")
    try:
        return text.encode(errors="surrogateescape").decode()
    except (UnicodeEncodeError, UnicodeDecodeError) as error:
        before = error.object[: error.start]
        line = (before.count("\n") if isinstance(before, str) else before.count(b"\n")) + 1
        raise InputError("not UTF-8 text; save it as UTF-8", line=line) from None


def file_name(path: Path) -> str:
    """The path as text that can be stored, and is the same under ASCII and UTF-8 locales."""
    return str(path).encode(errors="surrogateescape").decode(errors="backslashreplace")


def read_records(path: Path, convert: Callable[[Mapping[str, Any]], _Item]) -> list[_Item]:
    """Converts each line's JSON object, and gives any fault its place."""
    items = []
    lines = [(n, line) for n, line in enumerate(read_text(path).split("\n"), 1) if line.strip()]
    has_title = len(lines) > 1 and "{" not in lines[0][1] and lines[0][1].lstrip()[0] != "["
    for number, line in lines[has_title:]:
        record = json_object(line, path, number)
        try:
            items.append(convert(record))
        except InputError as error:
            raise InputError(
                error.reason, source=str(path), line=number, column=error.column, text=error.text
            ) from None
    return items


def json_object(line: str, path: Path, number: int) -> dict[str, Any]:
    """One line of JSON Lines, with its keys in lower case."""
    column = None
    try:
        value = json.loads(line)
        if isinstance(value, dict):
            return {key.strip().lower(): item for key, item in value.items()}
        reason = "not an object"
    except json.JSONDecodeError as error:
        reason, column = error.msg, min(error.pos + 1, len(line))
    except (RecursionError, ValueError):
        reason = "too deeply nested, or a number is too long"
    reason = f"each line must be one JSON object ({reason})"
    raise InputError(reason, source=str(path), line=number, column=column, text=line.rstrip())


def text_field(record: Mapping[str, Any], name: str) -> str:
    value = record.get(name)
    if not isinstance(value, str):
        raise InputError(f'the line needs "{name}", as a string')
    return value
