"""Reads a DOCX file as Word shows it, with all tracked changes accepted."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import Any

import docx

from nelsp.errors import InputError
from nelsp.executive.sources.documents.blocks import Block, Document, Draft, Role
from nelsp.executive.sources.prose import GAP

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}oMath"
_BY_STYLE = {
    Role.HEADING: re.compile(r"heading \d|(?:sub)?title"),
    Role.QUOTATION: re.compile(r".*quot(?:e|ation)s?|block text"),
    Role.CODE: re.compile(r".*\b(?:code|preformatted|macro)\b.*"),
    Role.NAVIGATION: re.compile(r"toc .*|index \d|table of .*|header|footer"),
    Role.FIGURE: re.compile(r".*caption"),
}
"""By the names that a file gives the built-in styles in every language."""
_BY_CONTAINER = {"del": Role.STRUCK_OUT, "moveFrom": Role.STRUCK_OUT}
_BY_PROPERTY = {"strike": Role.STRUCK_OUT, "dstrike": Role.STRUCK_OUT, "vanish": Role.HIDDEN}
_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "sym": GAP}
_MAX_STYLE_DEPTH = 20


def read_word(data: bytes) -> Document:
    try:
        package = docx.Document(BytesIO(data))
        body, styles = package.element.body, _Styles(package.styles.element)
    except MemoryError:
        raise
    except Exception:  # The library lets out the errors of the ZIP and XML parsers.
        raise InputError("it is damaged, or is no Word document; save it again as .docx") from None
    blocks: list[Block] = []
    for number, part in enumerate(_parts(body), start=1):
        if part.tag == f"{_W}tbl":
            blocks += _left_out(Role.TABLE, part, number)
        else:
            blocks += _paragraph(part, number, styles)
    return Document(tuple(blocks))


class _Styles:
    def __init__(self, element: Any) -> None:
        self._by_id = {style.get(f"{_W}styleId"): style for style in element.iter(f"{_W}style")}

    def chain(self, element: Any, reference: str) -> list[Any]:
        """The element, its style, and the styles that this is based on."""
        found, name = [element], _value([element], reference)
        while name in self._by_id and len(found) < _MAX_STYLE_DEPTH:
            found.append(self._by_id[name])
            name = _value(found[-1:], "basedOn")
        return found


def _value(elements: list[Any], path: str) -> str | None:
    """The property of the first element that has it. One without a value is switched on."""
    for element in elements:
        if (found := element.find(_W + path.replace("/", f"/{_W}"))) is not None:
            return str(found.get(f"{_W}val", "1"))
    return None


def _is_on(value: str | None) -> bool:
    return value not in (None, "0", "false", "off")


def _parts(container: Any) -> Iterator[Any]:
    """Paragraphs and tables, also those in content controls."""
    for child in container if container is not None else ():
        if child.tag in (f"{_W}p", f"{_W}tbl"):
            yield child
        else:
            yield from _parts(child)


def _paragraph(paragraph: Any, number: int, styles: _Styles) -> Iterator[Block]:
    chain = styles.chain(paragraph, "pPr/pStyle")
    prose, left_out, column = Draft(), {role: Draft() for role in _BY_PROPERTY.values()}, 1
    for run, role in _runs(paragraph, None):
        formats = [*styles.chain(run, "rPr/rStyle"), *chain[1:]]
        text = GAP if run.tag == _MATH else "".join(map(_text, run))
        marked = (r for name, r in _BY_PROPERTY.items() if _is_on(_value(formats, f"rPr/{name}")))
        if role := role or next(marked, None):
            left_out[role].add(text, (number, column))
        elif _value(formats, "rPr/vertAlign") == "superscript":
            prose.add_raised(text, (number, column))
        else:
            prose.add(text, (number, column))
        column += len(text)
        # A text box is saved twice, for old and new versions of Word.
        if (box := next(run.iter(f"{_W}txbxContent"), None)) is not None:
            yield from _left_out(Role.FIGURE, box, number)
    yield from prose.blocks(*_role(chain))
    for role, draft in left_out.items():
        yield from draft.blocks(role)


def _runs(container: Any, role: Role | None) -> Iterator[tuple[Any, Role | None]]:
    """Also those in links, fields and tracked changes."""
    for child in container:
        if child.tag in (f"{_W}r", _MATH):
            yield child, role
        else:
            yield from _runs(child, role or _BY_CONTAINER.get(str(child.tag).removeprefix(_W)))


def _text(element: Any) -> str:
    name = str(element.tag).removeprefix(_W)
    return element.text or "" if name in ("t", "delText") else _CHARACTERS.get(name, "")


def _role(chain: list[Any]) -> tuple[Role, int]:
    names = [(_value([style], "name") or "").lower() for style in chain[1:]]
    for name in names:
        for role, pattern in _BY_STYLE.items():
            if pattern.fullmatch(name):
                return role, _last_digit(name) or 1
    if _is_on(_value(chain, "pPr/numPr/numId")):
        # "List Bullet 2" is a level deeper than "List Bullet", though it is a list of its own.
        level = _last_digit(_value(chain, "pPr/numPr/ilvl") or "") + 1
        return Role.ITEM, max(level, _last_digit("".join(names[:1])))
    is_in_list = "".join(names[:1]).startswith("list")  # a further paragraph of an item
    return (Role.ITEM, 1) if is_in_list else (Role.PARAGRAPH, 0)


def _last_digit(text: str) -> int:
    return int(text[-1]) if text[-1:].isdecimal() else 0


def _left_out(role: Role, container: Any, number: int) -> list[Block]:
    paragraphs = ("".join(map(_text, p.iter(f"{_W}t"))) for p in container.iter(f"{_W}p"))
    (draft := Draft()).add(" ".join(paragraphs), (number, 1))
    return draft.blocks(role)
