"""Reads the sheets of an XLSX file. Each cell becomes the text that a CSV file would have.

Calamine gives the values. It does not give their formats, which may say "percent" or "euros".
"""

import posixpath
import re
from collections.abc import Iterator
from datetime import date, datetime, time
from functools import cache, lru_cache, partial
from io import BytesIO
from string import ascii_uppercase, digits
from typing import NamedTuple
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from nelsp.errors import InputError
from nelsp.executive.sources.confinement import check_archive
from nelsp.executive.sources.tables.grids import MAX_AREA, MAX_CELLS, Grid, filled_rows

_FILLED_PLACE = re.compile(rb' r="([A-Z]{1,3}\d{1,7})"[^<>/]{0,200}>')
_LETTERS, _DIGITS = ascii_uppercase.encode(), digits.encode()
_UNCALCULATED = re.compile(
    rb'<c r="(\w+)"(?: [a-su-z]\w*="\w*"| t="n")*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)
_CURRENCY = re.compile(r'\[\$([^\]-]+)|"\s*([A-Z]{3})\s*"|(?<![\[_])([$€£¥₹])')
_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}


class _Format(NamedTuple):
    unit: str = ""
    digits: int = 1
    """The width that it pads to with zeros."""


_PLAIN = _Format()


def read_workbook(data: bytes) -> list[Grid]:
    check_archive(data, ".xlsx")
    try:
        return _grids(data)
    except (InputError, MemoryError):
        raise
    except Exception:  # ZIP, XML and Calamine let out errors of many unrelated kinds.
        raise InputError("it is damaged, or is no .xlsx file") from None


def _grids(data: bytes) -> list[Grid]:
    archive, workbook = ZipFile(BytesIO(data)), CalamineWorkbook.from_filelike(BytesIO(data))
    parts, styles, grids, room = _sheet_parts(archive), _styles(archive), [], MAX_CELLS
    plain_text = lru_cache(maxsize=2**16, typed=True)(partial(_text, shown=_PLAIN))
    for about in (s for s in workbook.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet):
        _check_sheet(xml := archive.read(parts[about.name]))
        sheet = workbook.get_sheet_by_name(about.name)
        values = sheet.to_python(skip_empty_area=False)
        texts = [[v if type(v) is str else plain_text(v) for v in row] for row in values]
        for row, column, shown in _formats(xml, styles):
            if row < len(values) and column < len(values[row]):
                texts[row][column] = _text(values[row][column], shown)
        # A cell that is merged downwards speaks for each of its rows.
        for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
            for cells in texts[top + 1 : bottom + 1] if left == right else ():
                cells[left : left + 1] = texts[top][left : left + 1]
        if rows := list(filled_rows(enumerate(texts, start=1), room)):
            is_hidden = about.visible != SheetVisibleEnum.Visible
            grids.append(Grid(rows, sheet=about.name, is_hidden=is_hidden))
            room -= sum(len(row.cells) for row in rows)
    return grids


def _sheet_parts(archive: ZipFile) -> dict[str, str]:
    """The member of the archive that holds each sheet."""
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link in links}
    return {
        sheet.get("name", ""): posixpath.normpath(targets[value]).lstrip("/")
        for sheet in fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
        for key, value in sheet.attrib.items()
        if key.endswith("}id") and value in targets
    }


def _styles(archive: ZipFile) -> list[_Format]:
    if "xl/styles.xml" not in archive.namelist():
        return []
    root = fromstring(archive.read("xl/styles.xml"))
    own = root.iterfind("{*}numFmts/{*}numFmt")
    codes = _BUILT_IN_FORMATS | {f.get("numFmtId", ""): f.get("formatCode", "") for f in own}
    styles = root.iterfind("{*}cellXfs/{*}xf")
    return [_format(codes.get(style.get("numFmtId", ""), "")) for style in styles]


def _format(code: str) -> _Format:
    if re.fullmatch("0{1,40}", code):
        return _Format("", len(code))
    if "%" in re.sub(r'"[^"]*"|\\.', "", code):
        return _Format("%")
    currency = _CURRENCY.search(code)
    return _Format("".join(currency.groups(""))) if currency else _PLAIN


def _check_sheet(xml: bytes) -> None:
    if b"<f" in xml and (cell := _UNCALCULATED.search(xml)):
        # A program wrote it, and it would pass for an empty cell.
        place = cell[1].decode()
        raise InputError(f"the formula in {place} has no value; save it from a spreadsheet")
    places = b" ".join(_FILLED_PLACE.findall(xml))
    height = max(map(int, set(places.translate(None, _LETTERS).split())), default=0)
    width = max(map(_column_number, set(places.translate(None, _DIGITS).split())), default=0)
    if height * width > MAX_AREA:  # Calamine holds all from A1 to the last value in memory.
        raise InputError(f"a sheet's values are spread over more than {MAX_AREA:,} cells")


def _formats(xml: bytes, styles: list[_Format]) -> Iterator[tuple[int, int, _Format]]:
    """The row and column, from 0, of each cell whose format matters."""
    if not (telling := [b"%d" % n for n, style in enumerate(styles) if style != _PLAIN]):
        return
    styled = rb'<(?:\w+:)?c(?=[^<>]*? s="(%b)")[^<>]*? r="([A-Z]{1,3})(\d{1,7})"[^<>/]*>'
    for cell in re.finditer(styled % b"|".join(telling), xml):
        yield int(cell[3]) - 1, _column_number(cell[2]) - 1, styles[int(cell[1])]


@cache
def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**n for n, letter in enumerate(reversed(letters)))


def _text(value: object, shown: _Format) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        number = f"{value * (100 if shown.unit == '%' else 1):0{shown.digits}.15g}"
        # With just three decimals, it could pass for thousands beside a text such as "1,5".
        return f"{number}{'0' * (number[-4:-3] == '.' and 'e' not in number)} {shown.unit}"
    if isinstance(value, datetime):
        return str(value.date() if value.time() == time() else value)
    return value.isoformat() if isinstance(value, date | time) else str(value)
