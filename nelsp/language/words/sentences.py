"""Splits text, as people save it, into sentences and layout, each with its place."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from nelsp.language.words import framing, layout
from nelsp.language.words.layout import Block, Part, Span
from nelsp.language.words.sentence_ends import sentence_spans
from nelsp.language.words.tokens import plain_characters


@dataclass(frozen=True)
class Sentence:
    text: str
    line: int
    column: int
    may_be_title: bool = False
    """It stands alone on top with no stop, so it is no loss if it does not parse."""
    unasserted: str | None = None
    """Why the text does not assert it, if it is quoted, under a lead-in or taken back."""


@dataclass(frozen=True)
class Layout:
    text: str
    line: int
    column: int
    kind: str
    """heading, rule, bullet, markup, comment or code"""


class Division(NamedTuple):
    """Every character of a text but white space is in just one of these."""

    sentences: tuple[Sentence, ...]
    layout: tuple[Layout, ...]


class _Piece(NamedTuple):
    """A sentence or a heading."""

    block: Block
    span: Span
    text: str


def split_sentences(text: str) -> tuple[Sentence, ...]:
    return divide(text).sentences


def divide(text: str) -> Division:
    """Hard-wrapped lines are joined, and Markdown's marks are taken out of the sentences."""
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    line_starts = [0, *(match.end() for match in re.finditer("\n", text))]

    def place(offset: int) -> tuple[int, int]:
        line = bisect_right(line_starts, offset)
        return line, offset - line_starts[line - 1] + 1

    unshown = list(layout.comments_and_code(text))
    marks = [
        Layout(text[left:right].rstrip(), *place(left), kind) for kind, (left, right) in unshown
    ]
    text = _blanked(text, [span for _, span in unshown])
    plain = plain_characters(text)
    blocks = list(layout.blocks(plain))
    pieces: list[_Piece] = []
    for block in blocks:
        if block.part in (Part.PROSE, Part.ITEM):
            hidden = layout.markup(plain, block.start, block.end)
            marks += (Layout(text[left:right], *place(left), "markup") for left, right in hidden)
            pieces += _sentences_in(block, hidden, text, plain)
        else:
            words = text[block.start : block.end]
            marks.append(Layout(words, *place(block.start), block.part.value))
            if block.part is Part.HEADING:
                pieces.append(_Piece(block, (block.start, block.end), words.strip("#= ")))
    prose = [block for block in blocks if block.part in (Part.PROSE, Part.ITEM)]
    top = [piece for piece in pieces if piece.block is prose[0]] if len(prose) > 1 else []
    is_titled = len(top) == 1 and layout.may_be_title(plain_characters(top[0].text))
    quoted = framing.quotations(plain, blocks)
    texts = [(piece.block, plain_characters(piece.text)) for piece in pieces]
    reasons = list(framing.lead_ins(texts))
    for n, (_, following) in enumerate(texts[1:]):
        if framing.takes_back(following):
            reasons[n] = reasons[n] or framing.TAKEN_BACK
    sentences = (
        Sentence(
            words,
            *place(span[0]),
            may_be_title=is_titled and block is prose[0],
            unasserted=framing.QUOTED if framing.is_quoted(span, quoted) else reason,
        )
        for (block, span, words), reason in zip(pieces, reasons, strict=True)
        if block.part is not Part.HEADING
    )
    return Division(tuple(sentences), tuple(marks))


def _blanked(text: str, spans: list[Span]) -> str:
    """With spaces in place of the spans, so that all else keeps its line and column."""
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    parts = (text[start:end] for start, end in pairwise(edges))
    return "".join(re.sub(r".", " ", part) if n % 2 else part for n, part in enumerate(parts))


def _sentences_in(block: Block, hidden: list[Span], text: str, plain: str) -> Iterator[_Piece]:
    edges = [block.start, *(edge for span in hidden for edge in span), block.end]
    shown = list(zip(edges[::2], edges[1::2], strict=True))
    offsets = [offset for start, end in shown for offset in range(start, end)]
    written = "".join(text[start:end] for start, end in shown)
    for left, right in sentence_spans("".join(plain[start:end] for start, end in shown)):
        span = offsets[left], offsets[right - 1] + 1
        yield _Piece(block, span, " ".join(written[left:right].split()))
