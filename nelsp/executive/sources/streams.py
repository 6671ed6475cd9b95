"""Streams text from plain or compressed files, within the limits of size."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

from nelsp.errors import InputError

# Characters in a line or an article. Wikipedia's own limit for a page is 2 MB.
MAX_LENGTH = 8_000_000
# Prose packs to a fifth of its size. Small files may expand further, up to the allowance.
MAX_EXPANSION = 200
_EXPANSION_ALLOWANCE = 16_000_000
# A line takes time however short it is, so it counts as at least so many characters.
_LEAST_LINE = 20

DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".bz2": bz2.open,
    ".gz": gzip.open,
    ".xz": lzma.open,
}

Lines = Iterator[tuple[int, str]]


def read_lines(path: Path) -> Lines:
    """The lines of a UTF-8 file with their numbers. Each line keeps its end, as `\\n`."""
    number = expanded = 0

    def refusal(reason: str) -> InputError:
        return InputError(reason, source=str(path), line=number)

    try:
        with path.open("rb") as file:
            decompress = DECOMPRESSORS.get(path.suffix.lower())
            stream = decompress(file) if decompress else file
            # Faulty bytes pass as surrogates, so that the message can name their line.
            with io.TextIOWrapper(stream, "utf-8-sig", "surrogateescape") as text:
                while line := text.readline(MAX_LENGTH + 1):
                    number += 1
                    expanded += max(len(line), _LEAST_LINE)
                    if len(line) > MAX_LENGTH:
                        raise refusal(f"the line is longer than {MAX_LENGTH:,} characters")
                    if (
                        expanded > _EXPANSION_ALLOWANCE
                        and expanded > _EXPANSION_ALLOWANCE + MAX_EXPANSION * file.tell()
                    ):
                        raise refusal(
                            f"expands to over {MAX_EXPANSION} times its size; "
                            "if that is right, decompress it first"
                        )
                    if not _is_utf8(line):
                        raise refusal("not UTF-8 text; save it as UTF-8")
                    if "\0" in line:
                        raise refusal("holds a NUL character; save it as UTF-8 text")
                    yield number, line
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or f"cannot be decompressed: {error}"
        raise InputError(reason, source=str(path)) from None


def _is_utf8(line: str) -> bool:
    try:
        line.encode()
    except UnicodeEncodeError:
        return False
    return True


def bounded(lines: Lines, path: Path) -> Iterator[str]:
    """The lines of one article, refused as soon as they pass the limit."""
    length = 0
    for number, line in lines:
        length += len(line)
        check_length(length, path, number)
        yield line


def check_length(length: int, path: Path, line: int | None = None) -> None:
    if length > MAX_LENGTH:
        reason = f"an article is longer than {MAX_LENGTH:,} characters; split it"
        raise InputError(reason, source=str(path), line=line)
