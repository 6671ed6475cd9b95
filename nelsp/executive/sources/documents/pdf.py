"""Finds the paragraphs of a PDF, which itself only says where each letter stands."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import inf
from statistics import median_low
from typing import NamedTuple

from nelsp.errors import InputError
from nelsp.executive.sources.documents.blocks import PROSE, Anchor, Block, Document, Draft, Role
from nelsp.executive.sources.documents.pdf_lines import Line, Run, read_lines
from nelsp.executive.sources.prose import GAP, is_finished
from nelsp.language.words.dictionary import lemmas

_MARGIN = 0.12
"""The part of a page, at its top and its foot, in which running heads stand."""
_PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:\d+|[ivx]+)(?: ?(?:of|/) ?\d+)?\W*", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"\d+[.)]")


class _Type(NamedTuple):
    """How the body of the document is set."""

    size: float
    leading: float
    """From one line to the next, as a multiple of the size."""
    width: float
    is_fixed_width: bool


def read_pdf(data: bytes) -> Document:
    lines, scans = read_lines(data)
    text = " ".join(line.text for line in lines)
    if not lines:
        cause = "its pages are scanned pictures" if scans else "it holds no text"
        raise InputError(f"{cause}; run OCR on it first, such as OCRmyPDF")
    if text.count(GAP) > len(text) / 2:
        raise InputError("its fonts do not say which letters they draw; run OCR on it first")
    body, running, words = _body_type(lines), _running_heads(lines), set(re.findall(r"\w+", text))
    blocks = [Block(Role.SCAN, f"page {page}", (Anchor(0, (page, 1)),)) for page in scans]
    indent = inf
    for role, paragraph in _paragraphs(lines, body, running):
        first = paragraph[0][0]
        if role is Role.ITEM:
            indent = min(indent, first.left + first.size / 3)
        elif role is Role.PARAGRAPH and all(line.left > indent for line, _ in paragraph):
            role = Role.ITEM  # a further paragraph of an item
        elif role in (Role.PARAGRAPH, Role.HEADING):
            indent = inf
        blocks += _blocks(role, paragraph, body, words)
    return Document(tuple(blocks))


def _body_type(lines: list[Line]) -> _Type:
    sizes = Counter[float]()
    for line in lines:
        sizes[line.size] += len(line.text)
    size = sizes.most_common(1)[0][0]
    body = [line for line in lines if line.size == size]
    widths = sorted(line.right - line.left for line in body)
    steps = [
        (above.baseline - below.baseline) / size
        for above, below in pairwise(body)
        if size and above.baseline > below.baseline and not is_finished(above.text)
    ]
    return _Type(
        size,
        median_low(steps or [1.2]),
        widths[len(widths) * 9 // 10],
        sum(line.is_fixed_width for line in body) > len(body) / 2,
    )


def _running_heads(lines: list[Line]) -> set[Line]:
    """Page numbers, and what stands at one place in the margin of several pages."""
    alike: dict[tuple[str, int], list[Line]] = defaultdict(list)
    for line in lines:
        if not _MARGIN < line.height_on_page < 1 - _MARGIN:
            words = line.text if is_finished(line.text) else re.sub(r"\d+", "0", line.text)
            alike[words, round(line.baseline)].append(line)
    return {
        line
        for group in alike.values()
        for line in group
        if group[0].page != group[-1].page or _PAGE_NUMBER.fullmatch(line.text)
    }


def _paragraphs(
    lines: list[Line], body: _Type, running: set[Line]
) -> Iterator[tuple[Role, list[tuple[Line, int]]]]:
    """Each line comes with its column in the text of its page. Prose runs on past a page's foot."""
    role, paragraph = Role.PARAGRAPH, list[tuple[Line, int]]()
    columns, before = Counter[int](), None
    for line in lines:
        placed = line, columns[line.page] + 1
        columns[line.page] += len(line.text) + 1
        own = Role.NAVIGATION if line in running else _role(line, body, before)
        before = own
        if own in (Role.NAVIGATION, Role.NOTE):
            yield own, [placed]
        elif paragraph and _goes_on(role, paragraph[-1][0], own, line, body):
            paragraph.append(placed)
        else:
            if paragraph:
                yield role, paragraph
            role, paragraph = own, [placed]
    if paragraph:
        yield role, paragraph


def _role(line: Line, body: _Type, before: Role | None) -> Role:
    is_marked = line.runs[0].style == "raised" or re.match(r"[\d*†‡]", line.text)
    is_small_and_low = line.size < 0.9 * body.size and line.height_on_page < 0.5
    if is_small_and_low and (is_marked or before is Role.NOTE):
        return Role.NOTE
    if line.is_fixed_width and not body.is_fixed_width:
        return Role.CODE
    if line.has_cells:
        return Role.TABLE
    if (line.is_bold or line.size > 1.15 * body.size) and not line.text.endswith((".", ":")):
        return Role.HEADING
    return Role.ITEM if line.has_bullet else Role.PARAGRAPH


def _goes_on(role: Role, last: Line, own: Role, line: Line, body: _Type) -> bool:
    """In doubt it does, as the second half of a sentence may claim what the whole does not."""
    step = (last.baseline - line.baseline) / (line.size or 1)
    is_next_line = last.page == line.page and 0 < step < 1.25 * body.leading
    is_open = not is_finished(last.text) and not last.text.endswith(":")
    is_cut = is_open and (line.text[0].islower() or last.right - last.left > 0.7 * body.width)
    if own is Role.ITEM:
        # A wrapped line may start with a number and a stop: "... was built in\n800. It fell ..."
        return role is Role.PARAGRAPH and is_cut and bool(_LIST_NUMBER.match(line.text))
    if abs(line.size - last.size) > 0.1 * last.size:
        return False
    if role in PROSE and own in (Role.PARAGRAPH, Role.HEADING):
        is_outdented = role is Role.ITEM and line.left <= last.left and last.has_bullet
        is_flush = is_next_line and not is_outdented and own is Role.PARAGRAPH
        return is_cut or is_flush
    if role is Role.HEADING and own is Role.PARAGRAPH:
        return False
    # The lines below a table's row are the rest of its cells.
    return is_next_line and (own is role or role is Role.TABLE)


def _blocks(
    role: Role, paragraph: list[tuple[Line, int]], body: _Type, words: set[str]
) -> list[Block]:
    draft, struck, first = Draft(), Draft(), paragraph[0][0]
    followers = [*(line for line, _ in paragraph[1:]), None]
    for (line, column), following in zip(paragraph, followers, strict=True):
        runs, end = _wrapped(line, following, body, words)
        if role is Role.ITEM and line is first and line.has_bullet:
            bullet, _, rest = runs[0].text.partition(" ")
            runs, column = [runs[0]._replace(text=rest), *runs[1:]], column + len(bullet) + 1
        for text, style in runs:
            if style == "struck":
                struck.add(f"{text} ", (line.page, column))
            else:
                (draft.add_raised if style == "raised" else draft.add)(text, (line.page, column))
            column += len(text)
        draft.add(end, (line.page, column))
    level = 1 if first.size > 1.5 * body.size else 2
    if role is Role.ITEM:  # Only which of two items lies deeper matters.
        level = round(first.left / (body.size or 1))
    return [*draft.blocks(role, level), *struck.blocks(Role.STRUCK_OUT)]


def _wrapped(
    line: Line, following: Line | None, body: _Type, words: set[str]
) -> tuple[list[Run], str]:
    """The runs of a line, less a hyphen that only breaks a word, and what joins it to the next."""
    *runs, last = line.runs
    start = re.search(r"(\w+)[-\xad]$", last.text[-50:])
    rest = re.match(r"\w+", following.text) if following else None
    if not (start and rest):
        # The line end stays after a short line, which may be a heading or an address.
        return [*runs, last], "\n" if line.right - line.left < 0.7 * body.width else " "
    whole = start[1] + rest[0]
    is_one_word = whole in words or lemmas(whole.lower()) or not lemmas(rest[0].lower())
    is_broken = last.text[-1] == "\xad" or (rest[0].islower() and is_one_word)
    return [*runs, last._replace(text=last.text[:-1]) if is_broken else last], ""
