"""Divides a document into sentences, each with its place in the file, and what is left out."""

import re
from bisect import bisect_right
from dataclasses import replace
from itertools import accumulate

from nelsp.executive.sources.documents.blocks import PROSE, Block, Document, Place, Role
from nelsp.executive.sources.documents.lists import with_lists_joined
from nelsp.language.words.framing import QUOTED
from nelsp.language.words.sentences import Division, Layout, divide

_MARKS = {Role.HEADING: "# ", Role.ITEM: "- "}
"""What stands before such a block in plain text."""


def divide_document(document: Document) -> Division:
    """The prose is laid out as plain text, so that lead-ins and quotations work as there."""
    joined = list(with_lists_joined([b for b in document.blocks if b.role in {*PROSE, *_MARKS}]))
    menus = [replace(block, role=Role.NAVIGATION) for block in joined if _is_menu_entry(block)]
    blocks = [block for block in joined if not _is_menu_entry(block)]
    texts = [_MARKS.get(block.role, "") + _flowed(block) + "\n\n" for block in blocks]
    starts, text = [0, *accumulate(map(len, texts))], "".join(texts)
    line_starts = [0, *(match.end() for match in re.finditer("\n", text))]

    def origin(line: int, column: int) -> tuple[Block, Place]:
        offset = line_starts[line - 1] + column - 1
        block = blocks[n := bisect_right(starts, offset) - 1]
        return block, block.place(offset - starts[n] - len(_MARKS.get(block.role, "")))

    division, sentences = divide(text), []
    for sentence in division.sentences:
        block, (line, column) = origin(sentence.line, sentence.column)
        unasserted = QUOTED if block.role is Role.QUOTATION else sentence.unasserted
        sentences.append(replace(sentence, line=line, column=column, unasserted=unasserted))
    layout = [
        Layout(" ".join(block.text.split()), *block.place(), block.role.value)
        for block in (*document.blocks, *menus)
        if block.role not in PROSE
    ]
    for mark in division.layout:
        block, place = origin(mark.line, mark.column)
        if block.role is not Role.HEADING and mark.kind != "bullet":
            layout.append(Layout(mark.text, *place, mark.kind))
    return Division(tuple(sentences), tuple(layout))


def _is_menu_entry(block: Block) -> bool:
    """A link such as "Child processes" could pass for a sentence."""
    return block.is_link and block.role in PROSE and not block.text.endswith((".", ":"))


def _flowed(block: Block) -> str:
    """The text at its own length, without the line ends that would take it apart."""
    if block.role is Role.PARAGRAPH:
        return re.sub(r"[^\S\n]|\n(?=[^\S\n]*\n)", " ", block.text)
    return re.sub(r"\s", " ", block.text)
