"""Finds the header of a grid, the column that names its rows, and what is no row."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from nelsp.errors import InputError
from nelsp.executive.sources.prose import printable
from nelsp.executive.sources.tables.columns import Column, cell_text, typed_columns, words_of
from nelsp.executive.sources.tables.dates import date_parts
from nelsp.executive.sources.tables.grids import SAMPLE, Grid, Row
from nelsp.executive.sources.tables.measures import SCALE, Measure, measure_of, split_header
from nelsp.executive.sources.tables.numbers import numeral
from nelsp.logic.entries import LeftOut

NAMELESS = "it has no name"
_SUMMARY = re.compile(r"(?:(?:grand |sub-?)?totals?|sum|average|mean)(?::| \(.*\))?", re.IGNORECASE)
_WORDLIKE = re.compile(r"[^-=_`~:\s]")
"""A row without such a character only draws a line."""
_NOTE = re.compile(r"[#*]|(?:source|note)s?:", re.IGNORECASE)
_FIRST_NAME = re.compile("(?:first|given|fore) ?name")
_LAST_NAME = re.compile("(?:last|family|sur) ?name")
_NAME = re.compile("(?:full )?name")
_IDENTIFIER = re.compile(r"(?:^| )(?:id|no\.?|nr\.?|number|code|key|index|rank|row)$|^$")


class Table(NamedTuple):
    names: list[str]
    lines: list[int]
    """Of each row."""
    name_column: int
    name_label: str
    header_line: int
    columns: list[Column]
    """Those that say something of the rows."""
    titles: list[LeftOut]
    left_out: list[LeftOut]


def table_of(grid: Grid) -> Table:
    margin = min(next(n for n, cell in enumerate(row.cells) if cell) for row in grid.rows)
    if margin:
        grid = grid._replace(rows=[Row(row.line, row.cells[margin:]) for row in grid.rows])
    at = _header_position(grid.rows)
    header = grid.rows[at]
    titles = [_left_out(row, "title") for row in grid.rows[:at]]
    below = grid.rows[at + 1 :]
    if below and (with_units := _with_units(header, below[0])):
        header, below = with_units, below[1:]
    rows, left_out = _body(below, header)
    for note in (*titles, *left_out):
        if note.reason in ("title", "it is a note") and SCALE.search(note.text):
            reason = "this scales the numbers; say so in their headers, as in 'Sales (thousands)'"
            raise InputError(reason, line=note.line)
    _check_header(header, rows, margin)

    labels = [words_of(cell).lower() for cell in header.cells]
    position, label, names = _names(labels, _by_column(rows, len(labels)))
    left_out += (_left_out(r, NAMELESS) for r, n in zip(rows, names, strict=True) if not n)
    rows, names = [r for r, n in zip(rows, names, strict=True) if n], list(filter(None, names))
    lines, columns = [row.line for row in rows], {}
    for n, cells in enumerate(_by_column(rows, len(labels))):
        number = margin + n + 1
        if n != position and any(cells) and not re.search(r"\w", labels[n]):
            left_out.append(LeftOut(f"column {number}", header.line, number, "it has no header"))
        elif n != position and any(cells):
            columns[number] = header.cells[n], cells
    typed = typed_columns(columns, lines, grid.decimal_mark)
    return Table(
        names, lines, margin + (position or 0) + 1, label, header.line, typed, titles, left_out
    )


def _header_position(rows: list[Row]) -> int:
    """The first row that is as wide as most, or nearly so and not set apart like a title."""
    widths = Counter(len(row.cells) for row in rows[:SAMPLE])
    width = max(widths, key=lambda w: (w > 1 and 2 * widths[w] >= widths[1] - 4, widths[w], w))
    for n, row in enumerate(rows[:SAMPLE]):
        filled = sum(map(bool, row.cells))
        has_gap = n + 1 < len(rows) and rows[n + 1].line > row.line + 1
        is_apart = has_gap or row.cells[0].endswith(":")
        is_comment = row.cells[0].startswith("# ") and len(row.cells) != width
        is_narrow = 2 * filled <= width or (is_apart and len(row.cells) < width)
        if width == 1:  # A single column has no width to tell its title by.
            is_narrow = is_apart and n + 2 < len(rows) and " " in row.cells[0]
        if not (is_comment or is_narrow) or width == 2 == len(row.cells):
            return n
    raise InputError(f"no header is in its first {SAMPLE} rows")


def _with_units(header: Row, row: Row) -> Row | None:
    """The header with the units that the row below gives, if it is such a row."""
    units = [cell.strip("()[]") for cell in row.cells]
    if units[0] or len(units) > len(header.cells) or not all(map(measure_of, units)):
        return None
    pairs = zip_longest(header.cells, units, fillvalue="")
    cells = [
        f"{h} ({u})" if u and split_header(words_of(h))[1] == Measure() else h for h, u in pairs
    ]
    return Row(header.line, cells)


def _is_summary(cells: list[str]) -> bool:
    """With words beside it, "Total" is more likely a name."""
    label, *others = filter(None, cells)
    return bool(_SUMMARY.fullmatch(label)) and all(re.search(r"\d|^\W+$", c) for c in others)


def _body(rows: list[Row], header: Row) -> tuple[list[Row], list[LeftOut]]:
    kept, left_out, width = list[Row](), [], len(header.cells)
    last_full = max((row.line for row in rows if len(row.cells) > 1), default=0)
    line, in_notes = header.line, False
    for row in rows:
        first, is_lone = row.cells[0], len(row.cells) == 1
        # Notes stand below the table, after an empty row.
        in_notes |= is_lone and width > 1 and row.line > line + 1 > last_full > 0
        line = row.line
        if row.cells == header.cells or not any(map(_WORDLIKE.search, row.cells)):
            continue
        if in_notes or (is_lone and _NOTE.match(first)):
            left_out.append(_left_out(row, "it is a note"))
        elif (not first or _SUMMARY.fullmatch(first)) and _is_summary(row.cells):
            left_out.append(_left_out(row, "it sums up other rows"))
        elif len(row.cells) > width:
            reason = f"the row has {len(row.cells)} cells and the header {width}"
            fix = "name every column, and quote the cells that hold the delimiter"
            raise InputError(f"{reason}; {fix}", line=row.line)
        else:
            kept.append(row)
    return kept, left_out


def _check_header(header: Row, rows: list[Row], margin: int) -> None:
    for n, cell in enumerate(map(printable, header.cells), start=margin + 1):
        if numeral(cell) or date_parts(cell):
            reason = f"the first row must name the columns in words, and has {cell!r}"
            raise InputError(reason, line=header.line, column=n)
    if not rows:
        raise InputError("it has no rows below its header", line=header.line)


def _by_column(rows: list[Row], width: int) -> list[Sequence[str]]:
    columns = zip_longest([""] * width, *(row.cells for row in rows), fillvalue="")
    return [cells[1:] for cells in columns]


def _names(labels: list[str], columns: list[Sequence[str]]) -> tuple[int | None, str, list[str]]:
    """The position of the name column, its label, and the name of each row.

    Where a name is joined from two columns, both stay as columns, and the position is None.
    """

    def labelled(pattern: re.Pattern[str]) -> int | None:
        return next((n for n, label in enumerate(labels) if pattern.fullmatch(label)), None)

    def fitness(n: int) -> tuple[bool, ...]:
        cells = [cell for cell in columns[n] if cell]
        has_words = any(numeral(cell) is None and not date_parts(cell) for cell in cells[:SAMPLE])
        is_key = _IDENTIFIER.search(labels[n]) is not None
        # Past the first column, words that happen to differ may be anything, such as comments.
        is_first = all(_IDENTIFIER.search(label) for label in labels[:n])
        is_named = labels[n].endswith(" name") or labels[n] == "title"
        is_distinct = 10 * len(set(cells)) > 9 * len(columns[n])
        names_rows = has_words and not is_key and is_distinct
        return names_rows and is_first, names_rows and is_named, bool(labels[n] and cells)

    position, first, last = map(labelled, (_NAME, _FIRST_NAME, _LAST_NAME))
    if position is None and first is not None and last is not None:
        pairs = zip(columns[first], columns[last], strict=True)
        return None, "name", [f"{cell_text(a)} {cell_text(b)}".strip() for a, b in pairs]
    if position is None:
        position = max(range(len(labels)), key=fitness)
    return position, labels[position], list(map(cell_text, columns[position]))


def _left_out(row: Row, reason: str) -> LeftOut:
    return LeftOut(printable(", ".join(filter(None, row.cells))), row.line, 1, reason)
