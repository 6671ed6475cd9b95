"""Finds the infobox and the simple tables in a page of MediaWiki's HTML."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from html.parser import HTMLParser
from typing import NamedTuple

from nelsp.executive.sources.boxes import Field, WikiTable, is_about, is_known_label
from nelsp.executive.sources.documents.blocks import PROSE, Role
from nelsp.executive.sources.documents.elements import read_html

_PARTS_OF_A_WHOLE = ("total", "city", "town", "village", "census")
"""Under a heading such as "Population", the labels of the whole figure."""


class _Cell(NamedTuple):
    tag: str
    spans: bool
    html: list[str]

    def text(self) -> str:
        """A formula or a picture's place stays as a gap."""
        blocks = read_html("".join(self.html)).blocks
        return "\n".join(b.text for b in blocks if b.role in PROSE or b.role is Role.HEADING)


@dataclass
class _Table:
    classes: list[str]
    context: list[_Cell]
    """The headings above it, and then its caption."""
    rows: list[list[_Cell]] = field(default_factory=list)


def html_boxes(html: str, title: str) -> tuple[list[Field], list[WikiTable]]:
    if "infobox" not in html and "wikitable" not in html:
        return [], []
    (parser := _Tables()).feed(html.replace("<![", "<!?"))
    at_top = (t for t in parser.tables if all(cell.tag == "caption" for cell in t.context))
    infobox = next((table for table in at_top if "infobox" in table.classes), None)
    tables = [_simple(table) for table in parser.tables if "wikitable" in table.classes]
    return list(_fields(infobox, title)) if infobox else [], tables


def _fields(infobox: _Table, title: str) -> Iterator[Field]:
    top = [*infobox.context, *(row[0] for row in infobox.rows[:1] if len(row) == 1)]
    if top and not is_about(title, top[0].text()):
        return
    group = ""
    for row in infobox.rows:
        label = " ".join(row[0].text().split()) if row and row[0].tag == "th" else ""
        if not label.startswith(("•", "-")):
            group = label
        elif label.lstrip("•- ").lower() in _PARTS_OF_A_WHOLE:
            label = group
        if len(row) == 2 and is_known_label(label):
            yield Field(label, row[1].text())


def _simple(table: _Table) -> WikiTable:
    header, *body = [row for row in table.rows if row] or [[]]
    if any(cell.tag != "th" for cell in header) or any(c.spans for row in table.rows for c in row):
        return WikiTable("", [])
    labels = [cell.text() for cell in header]
    rows = (
        [[cell.text() for cell in row] for row in body] if any(map(is_known_label, labels)) else []
    )
    return WikiTable("".join(f"{cell.text()} " for cell in table.context), [labels, *rows])


class _Tables(HTMLParser):
    """Collects the HTML of each cell of the outermost tables."""

    def __init__(self) -> None:
        super().__init__()
        self.tables: list[_Table] = []
        self._headings: dict[str, _Cell] = {}
        self._cell: _Cell | None = None
        self._depth = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        self._depth += tag == "table"
        if tag == "table" and self._depth == 1:
            self._cell = None
            self.tables.append(
                _Table(attributes.get("class", "").split(), [*self._headings.values()])
            )
        elif self._depth == 0 and tag in ("h2", "h3", "h4"):
            self._cell = _Cell(tag, False, [])
            self._headings = {t: c for t, c in self._headings.items() if t < tag} | {
                tag: self._cell
            }
        elif self._depth == 1 and tag == "tr":
            self.tables[-1].rows.append([])
        elif self._depth == 1 and tag in ("th", "td", "caption"):
            spans = any(attributes.get(name, "1") != "1" for name in ("rowspan", "colspan"))
            self._cell, table = _Cell(tag, spans, []), self.tables[-1]
            (table.rows[-1] if table.rows and tag != "caption" else table.context).append(
                self._cell
            )
        elif self._cell:
            self._cell.html.append(self.get_starttag_text() or "")

    def handle_endtag(self, tag: str) -> None:
        if self._cell and self._depth <= 1 and tag in (self._cell.tag, "table"):
            self._cell = None
        elif self._cell:
            self._cell.html.append(f"</{tag}>")
        self._depth -= tag == "table" and self._depth > 0

    def handle_data(self, data: str) -> None:
        if self._cell:
            self._cell.html.append(escape(data))
