"""Collects the glyphs of a PDF into lines, in the order in which the file draws them."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from itertools import groupby
from typing import Any, NamedTuple
from unicodedata import normalize

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTContainer, LTCurve, LTImage
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage

from nelsp.errors import InputError
from nelsp.executive.sources.prose import GAP

# As parts of the size of the type.
_SPACE, _GAP_BETWEEN_CELLS, _RAISED = 0.15, 2.5, 0.15
_THICKEST_STROKE = 0.15
_FIXED_WIDTH = re.compile("courier|mono|consolas|menlo|cmtt", re.IGNORECASE)
_BULLET = re.compile(r"[•·‣◦▪■●○–\uf0a7\uf0b7…-]|\(?(?:\d{1,3}(?:\.\d+)*|[a-z]|[ivx]+)[.)]")


class Run(NamedTuple):
    text: str
    style: str
    """plain, raised or struck"""


class Line(NamedTuple):
    runs: tuple[Run, ...]
    page: int
    left: float
    right: float
    baseline: float
    height_on_page: float
    """From 0 at the foot to 1 at the top."""
    size: float
    is_bold: bool
    is_fixed_width: bool
    has_cells: bool
    has_bullet: bool

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


def read_lines(data: bytes) -> tuple[list[Line], list[int]]:
    """The lines, and the numbers of the pages that have a picture and no text."""
    logging.getLogger("pdfminer").setLevel(logging.CRITICAL)  # it warns of every oddity in a font
    lines, scans = [], []
    for number, page in enumerate(_pages(data), start=1):
        parts = list(_parts(page))
        glyphs = [part for part in parts if isinstance(part, LTChar) and part.upright]
        strokes = [part for part in parts if isinstance(part, LTCurve) and part.width > part.height]
        found = [_line(row, strokes, number, page.height) for row in _rows(glyphs)]
        if not found and any(isinstance(part, LTImage) for part in parts):
            scans.append(number)
        lines += found
    return lines, scans


def _pages(data: bytes) -> Iterator[Any]:
    resources = PDFResourceManager()
    device = PDFPageAggregator(resources)
    try:
        for page in PDFPage.get_pages(BytesIO(data)):
            PDFPageInterpreter(resources, device).process_page(page)
            yield device.get_result()
    except PDFEncryptionError:
        raise InputError("it is locked with a password; save a copy without one") from None
    except MemoryError:
        raise
    except Exception:  # The library lets out errors of many unrelated kinds.
        raise InputError("it is damaged, or is no PDF file") from None


def _parts(container: Any) -> Iterator[Any]:
    for part in container:
        yield from _parts(part) if isinstance(part, LTContainer) else [part]


def _rows(glyphs: list[LTChar]) -> Iterator[list[LTChar]]:
    row: list[LTChar] = []
    for glyph in glyphs:
        if row:
            last, size = row[-1], max(glyph.size, row[-1].size)
            if abs(glyph.y0 - last.y0) > 0.7 * size or glyph.x1 < last.x0 - size:
                yield row
                row = []
        if row or glyph.get_text().strip():
            row.append(glyph)
    if row:
        yield row


def _line(row: list[LTChar], strokes: list[LTCurve], page: int, height: float) -> Line:
    inked = [glyph for glyph in row if glyph.get_text().strip()]
    size = Counter(round(glyph.size, 1) for glyph in inked).most_common(1)[0][0]
    usual = next(glyph for glyph in inked if round(glyph.size, 1) == size)
    baseline = usual.matrix[5]
    through = [
        stroke
        for stroke in strokes
        if stroke.height <= _THICKEST_STROKE * size
        and 0.15 * size < stroke.y0 - baseline < 0.5 * size
    ]
    pieces: list[tuple[str, str]] = []
    cells, right = 0, row[0].x0
    for glyph in inked:
        if glyph.x0 - right > _SPACE * size:
            is_after_bullet = len(pieces) < 9 and _BULLET.fullmatch("".join(t for t, _ in pieces))
            cells += glyph.x0 - right > _GAP_BETWEEN_CELLS * size and not is_after_bullet
            pieces.append((" ", "plain"))
        middle, right = (glyph.x0 + glyph.x1) / 2, glyph.x1
        is_struck = any(stroke.x0 <= middle <= stroke.x1 for stroke in through)
        is_raised = glyph.size < 0.9 * size and glyph.y0 - usual.y0 > _RAISED * size
        pieces.append(
            (_letters(glyph), "struck" if is_struck else "raised" if is_raised else "plain")
        )
    runs = [
        Run("".join(text for text, _ in run), style)
        for style, run in groupby(pieces, lambda p: p[1])
    ]
    first, _, rest = runs[0].text.partition(" ")
    has_bullet = bool(_BULLET.fullmatch(first) and (rest or runs[1:]))
    return Line(
        tuple(runs),
        page,
        row[0].x0,
        right,
        baseline,
        baseline / (height or 1),
        size,
        is_bold=all("bold" in str(glyph.fontname).lower() for glyph in inked),
        is_fixed_width=all(_FIXED_WIDTH.search(str(glyph.fontname)) for glyph in inked),
        has_cells=cells > 0,
        has_bullet=has_bullet,
    )


def _letters(glyph: LTChar) -> str:
    text = glyph.get_text()
    if text.startswith("(cid:"):  # The font does not say which letter it is.
        return GAP
    return normalize("NFKC", text) if "\ufb00" <= text <= "\ufb06" else text
