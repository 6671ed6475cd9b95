"""Reads the sheets of an XLSX file. Each cell becomes the text that a CSV file would have."""

import re
import warnings
from datetime import date, datetime, time
from functools import cache
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from nelsp.errors import InputError
from nelsp.executive.sources.confinement import check_archive
from nelsp.executive.sources.tables.grids import MAX_CELLS, Grid, filled_rows

_UNCALCULATED = re.compile(
    rb'<c r="(\w+)"(?: [a-su-z]\w*="\w*"| t="n")*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)
_CURRENCY = re.compile(r'\[\$([^\]-]+)|"\s*([A-Z]{3})\s*"|(?<![\[_])([$€£¥₹])')


def read_workbook(data: bytes) -> list[Grid]:
    check_archive(data, ".xlsx")
    try:
        _refuse_uncalculated(ZipFile(BytesIO(data)))
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it drops
            return _grids(load_workbook(BytesIO(data), read_only=True, data_only=True))
    except (InputError, MemoryError):
        raise
    except Exception:  # openpyxl lets out errors of many unrelated kinds.
        raise InputError("it is damaged, or is no .xlsx file") from None


def _refuse_uncalculated(archive: ZipFile) -> None:
    """A formula that a program wrote has no value yet, and would pass for an empty cell."""
    for name in archive.namelist():
        if "worksheets/" in name and (cell := _UNCALCULATED.search(archive.read(name))):
            place = cell[1].decode()
            raise InputError(f"the formula in {place} has no value; save it from a spreadsheet")


def _grids(workbook: Any) -> list[Grid]:
    grids, room = [], MAX_CELLS
    for sheet in workbook.worksheets:
        sheet.reset_dimensions()  # Some programs declare too few rows, and some a million.
        texts = ([_text(cell) for cell in row] for row in sheet.iter_rows())
        if rows := filled_rows(enumerate(texts, start=1), room):
            grids.append(Grid(rows, sheet=sheet.title, is_hidden=sheet.sheet_state != "visible"))
            room -= sum(len(row.cells) for row in rows)
    return grids


def _text(cell: Any) -> str:
    value = cell.value
    if value is None or isinstance(value, str | bool):
        return "" if value is None else str(value)
    if isinstance(value, int | float):
        unit, digits = _shown_as(cell.number_format)
        number = f"{value * (100 if unit == '%' else 1):0{digits}.15g}"
        # With just three decimals, it could pass for thousands beside a text such as "1,5".
        return f"{number}{'0' * (number[-4:-3] == '.' and 'e' not in number)} {unit}"
    if isinstance(value, datetime):
        return str(value.date() if value.time() == time() else value)
    return value.isoformat() if isinstance(value, date | time) else str(value)


@cache
def _shown_as(number_format: str) -> tuple[str, int]:
    """The percent sign or currency of a format, and the width that it pads to with zeros."""
    if re.fullmatch("0+", number_format):
        return "", len(number_format)
    if "%" in re.sub(r'"[^"]*"|\\.', "", number_format):
        return "%", 1
    currency = _CURRENCY.search(number_format)
    return "".join(currency.groups("")) if currency else "", 1
