"""Tells what each column holds, and gives its cells their values."""

import re
from collections.abc import Collection, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from nelsp.errors import InputError
from nelsp.executive.sources.prose import printable
from nelsp.executive.sources.tables.dates import Parts, date_parts, day_orders, spelled_dates
from nelsp.executive.sources.tables.measures import split_header
from nelsp.executive.sources.tables.numbers import Numeral, numeral, quantities, shown_marks
from nelsp.logic.quantities import Quantity

_MISSING = re.compile(r"(?i:[-–—?.]*|#?n/a|n\.a\.|null|none|nan|unknown|tb[acd]|\\n)|#[A-Z/0]+[!?]")
_TRUTHS = {
    **dict.fromkeys(("yes", "y", "true", "✓", "✔"), True),
    **dict.fromkeys(("no", "n", "false", "✗", "✘"), False),
}
_CODES = re.compile(
    r"\b(?:id|code|zip|postcode|phone|telephone|mobile|fax|isbn|sku|version)\b", re.I
)
_WHEN = re.compile(r"(?<!to )\b(?:date|born|birthday)\b", re.IGNORECASE)
_DIGIT = re.compile(r"\d")
_ASKS = re.compile(r"(?:is|has) .*|.*\?", re.IGNORECASE)
_FROM_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_DAYS_SINCE_1900 = re.compile(r"[1-6]\d{4}(?:\.\d+)?")
_KEPT_AS_TEXT = re.compile(r"""'([=+\-@].*)|="(.*)\"""")

Value = str | Quantity | bool


class Content(Enum):
    NAMES = auto()
    NUMBERS = auto()
    DATES = auto()
    TRUTHS = auto()


class Column(NamedTuple):
    number: int
    header: str
    label: str
    """The words of the header, without its unit."""
    content: Content
    cells: Sequence[str]
    values: Mapping[str, Value | None]
    """By the text of a cell. It is None for a missing value, and absent for one that is faulty."""


class _Survey(NamedTuple):
    """The different cells of a column that are not missing, and what each of them could be."""

    texts: dict[str, str]
    missing: list[str]
    numerals: dict[str, Numeral]
    dates: dict[str, Parts]


def words_of(header: str) -> str:
    """With spaces in the place of underscores and of the humps of "startDate"."""
    spaced = re.sub(r"_|(?<=[a-z]{2})(?=[A-Z])", " ", header.translate(_FROM_FULL_WIDTH))
    return printable(spaced).strip(" :*#")


def cell_text(cell: str) -> str:
    """On one line, and without what keeps a spreadsheet from taking it for a formula."""
    if cell.isascii() and cell.isprintable() and "  " not in cell and cell[:1] not in "'=":
        return cell
    kept = _KEPT_AS_TEXT.fullmatch(text := printable(cell))
    return "".join(kept.groups("")) if kept else text


def typed_columns(
    columns: Mapping[int, tuple[str, Sequence[str]]], lines: Sequence[int], mark: str | None
) -> list[Column]:
    """`columns` has the header and the cells under each number. `mark` is the usual decimal mark.

    Where a column does not show how it spells numbers or dates, the others may.
    """
    surveys = {n: _survey(header, cells) for n, (header, cells) in columns.items()}
    marks = shown_marks(number for s in surveys.values() for number in s.numerals.values())
    orders = day_orders(parts for s in surveys.values() for parts in s.dates.values())
    mark, order = (_sole(marks) if marks else mark), _sole(orders)
    typed = []
    for number, (header, cells) in columns.items():
        try:
            label, content, values = _typed(words_of(header), surveys[number], mark, order)
        except InputError as error:
            line = lines[cells.index(error.text or "")]
            raise InputError(error.reason, line=line, column=number) from None
        known = {**values, **dict.fromkeys(surveys[number].missing)}
        typed.append(Column(number, printable(header), label, content, cells, known))
    return typed


def _sole(choices: Collection[str]) -> str | None:
    return next(iter(choices)) if len(choices) == 1 else None


def _survey(header: str, cells: Sequence[str]) -> _Survey:
    """A column holds numbers, or dates, if at least half of its different cells are."""
    texts = {cell: cell_text(cell) for cell in dict.fromkeys(cells)}
    missing = [cell for cell, text in texts.items() if _MISSING.fullmatch(text)]
    for cell in missing:
        del texts[cell]
    digital = {c: t.translate(_FROM_FULL_WIDTH) for c, t in texts.items() if _DIGIT.search(t)}
    if _CODES.search(words_of(header)) or 2 * len(digital) < len(texts):
        return _Survey(texts, missing, {}, {})
    numerals = {cell: number for cell, text in digital.items() if (number := numeral(text))}
    others = digital.keys() - numerals.keys()
    has_codes = any(re.fullmatch(r"0\d+", digital[cell]) for cell in others)
    if 2 * len(numerals) >= len(texts) and not has_codes:
        if "NA" in texts:  # Among names it may be Namibia.
            missing.append("NA")
        return _Survey(texts, missing, numerals, {})
    dates = {cell: parts for cell, text in digital.items() if (parts := date_parts(text))}
    return _Survey(texts, missing, {}, dates if 2 * len(dates) >= len(texts) else {})


def _typed(
    label: str, survey: _Survey, mark: str | None, order: str | None
) -> tuple[str, Content, Mapping[str, Value]]:
    truths = _TRUTHS | ({"1": True, "0": False} if _ASKS.fullmatch(label) else {})
    if survey.texts and all(text.lower() in truths for text in survey.texts.values()):
        values = {cell: truths[text.lower()] for cell, text in survey.texts.items()}
        return label.rstrip("? "), Content.TRUTHS, values
    if survey.numerals:
        if _WHEN.search(label) and all(map(_DAYS_SINCE_1900.fullmatch, survey.numerals)):
            first = next(iter(survey.numerals))
            raise InputError(
                f"{first} is a spreadsheet's day number; format it as a date", text=first
            )
        label, measure = split_header(label)
        return label, Content.NUMBERS, quantities(survey.numerals, measure, mark)
    if survey.dates:
        return label, Content.DATES, spelled_dates(survey.dates, order)
    return label, Content.NAMES, survey.texts
