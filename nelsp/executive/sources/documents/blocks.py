"""What the readers of all formats give: a document's paragraphs, each with its role and place."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from nelsp.executive.sources.prose import superscript

Place = tuple[int, int]
"""Line and column, from 1. The "line" of a PDF is its page, and that of a DOCX its paragraph."""

_TAKES_A_POWER = re.compile(r"(?:(?<![^\W\d])(?:[kcdm]m|mi|ft|yd|in|[A-Za-z])|(?<!\d)\d{1,3}|\))$")
_NOTE_MARK = re.compile(r"[\[(]?(?:\d{1,3}|[a-z]|[ivx]+|[*†‡§]+)(?:[,–] ?\w{1,3})*[\])]?")


class Role(StrEnum):
    PARAGRAPH = "paragraph"
    ITEM = "item"
    QUOTATION = "quotation"
    HEADING = "heading"
    # The rest state nothing.
    CODE = "code"
    COMMENT = "comment"
    STRUCK_OUT = "struck-out"
    HIDDEN = "hidden"
    NAVIGATION = "navigation"
    NOTE = "note"
    FIGURE = "figure"
    TABLE = "table"
    SCAN = "scan"


PROSE = frozenset((Role.PARAGRAPH, Role.ITEM, Role.QUOTATION))


class Anchor(NamedTuple):
    """From this offset on, the text runs as it does in the file from this place."""

    offset: int
    place: Place


@dataclass(frozen=True)
class Block:
    role: Role
    text: str
    anchors: tuple[Anchor, ...]
    level: int = 0
    """Of a heading, or the depth of a list item, from 1."""
    is_link: bool = False
    """All its words are those of links."""

    def place(self, offset: int = 0) -> Place:
        after = bisect_right(self.anchors, offset, key=lambda anchor: anchor.offset)
        start, (line, column) = self.anchors[max(after - 1, 0)]
        return line, column + max(offset - start, 0)


@dataclass(frozen=True)
class Document:
    blocks: tuple[Block, ...]
    title: str | None = None
    """As its front matter declares it."""


class Draft:
    """The text of a block while it is being collected."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._anchors: list[Anchor] = []
        self._length = 0
        self._has_own_words = False
        self.tail = ""
        """The last few characters."""

    def add(self, text: str, place: Place, *, is_link: bool = False) -> None:
        self._has_own_words |= not is_link and any(map(str.isalnum, text))
        if not self._length:
            place, text = (place[0], place[1] + len(text) - len(text.lstrip())), text.lstrip()
        if text:
            self._anchors.append(Anchor(self._length, place))
            self._pieces.append(text)
            self._length, self.tail = self._length + len(text), (self.tail + text)[-8:]

    def add_raised(self, text: str, place: Place) -> None:
        """A power or an ordinal's ending stays, and the mark of a note is dropped."""
        text = text.strip()
        is_power = _TAKES_A_POWER.search(self.tail) and re.fullmatch(r"[-−+]?\d+|[a-z]", text)
        if is_power or not _NOTE_MARK.fullmatch(text):
            self.add(superscript(text), place)

    def blocks(self, role: Role, level: int = 0) -> list[Block]:
        """The block, unless it has no text."""
        text = "".join(self._pieces).rstrip()
        return (
            [Block(role, text, tuple(self._anchors), level, not self._has_own_words)]
            if text
            else []
        )
