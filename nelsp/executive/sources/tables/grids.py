"""Reads the cells of a CSV, TSV or XLSX file, as text."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice
from typing import NamedTuple

from nelsp.errors import InputError

MAX_CELLS = 5_000_000
MAX_AREA = 4 * MAX_CELLS
"""Of cells with the empty ones, which also take memory while a file is read."""
MAX_COLUMNS = 1_000
SAMPLE = 50
"""So many rows at the top show the delimiter and the header."""
_DELIMITERS = "\t;,|"
_LINE = re.compile(r".+\n?|\n")
_DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?\n')


class Row(NamedTuple):
    line: int
    cells: list[str]
    """Without surrounding space, and up to the last that is not empty."""


class Grid(NamedTuple):
    rows: list[Row]
    """Those that are not empty."""
    decimal_mark: str | None = "."
    """The one to assume if no number shows it. Files with semicolons are saved with either."""
    sheet: str = ""
    is_hidden: bool = False


def read_delimited(text: str, usual: str) -> Grid:
    """`usual` is the delimiter that the file's suffix suggests."""
    if "\0" in text:
        raise InputError("holds a NUL character; save it as UTF-8 text")
    if declared := _DECLARED_DELIMITER.match(text):
        delimiter, text = declared[1], text[declared.end() - 1 :]
        if delimiter not in _DELIMITERS:
            raise InputError("the delimiter must be a comma, semicolon, tab or bar", line=1)
    else:
        delimiter = max((*_DELIMITERS, usual), key=lambda mark: _regularity(text, mark, usual))
    if (area := text.count(delimiter) + text.count("\n")) > MAX_AREA:
        raise InputError(f"it has more than {MAX_AREA:,} delimiters and lines; split it")
    if area > MAX_CELLS:  # Refuse it before its cells fill the memory.
        deque(filled_rows(_records(text, delimiter)), maxlen=0)
    return Grid(list(filled_rows(_records(text, delimiter))), None if delimiter == ";" else ".")


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each with the line that it starts on."""
    lines = (line[0] for line in _LINE.finditer(text))  # StringIO takes four bytes a character.
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    start = 1
    try:
        for cells in reader:
            yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        reason = f"a quotation mark is not closed, or text follows it ({error})"
        if "limit" in str(error):
            reason = f"a cell has over {csv.field_size_limit():,} characters, or an open quote"
        raise InputError(reason, line=start) from None


def filled_rows(numbered: Iterable[tuple[int, list[str]]], room: int = MAX_CELLS) -> Iterator[Row]:
    """The rows that are not empty. They may have `room` cells in all."""
    for line, written in numbered:
        cells = list(map(str.strip, written))
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            raise InputError(f"it has more than {MAX_COLUMNS:,} columns; split it", line=line)
        if (room := room - len(cells)) < 0:
            raise InputError(f"it has more than {MAX_CELLS:,} cells; split it")
        if cells:
            yield Row(line, cells)


def _regularity(text: str, delimiter: str, usual: str) -> tuple[int, bool]:
    """How many of the first rows this delimiter cuts into the same number of cells."""
    widths = Counter[int]()
    with suppress(csv.Error):
        reader = csv.reader(StringIO(text[:100_000]), delimiter=delimiter, skipinitialspace=True)
        widths.update(len(cells) for cells in islice(reader, SAMPLE) if len(cells) > 1)
    return max(widths.values(), default=0), not widths and delimiter == usual
