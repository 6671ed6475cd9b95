"""Reads Markdown, and plain text with its bullets and underlined headings."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from nelsp.errors import InputError
from nelsp.executive.sources.documents.blocks import Document, Role
from nelsp.executive.sources.documents.elements import Page

MAX_NESTING = 100
_MARKDOWN = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING}).enable(["table", "strikethrough"])
# In plain text, an indent or an asterisk is not markup.
_PLAIN_TEXT = MarkdownIt("zero", {"maxNesting": MAX_NESTING}).enable(
    ["heading", "lheading", "hr", "list", "table", "newline"]
)

_FRONT_MATTER = re.compile(
    r"\A(?:---|\+\+\+)[ \t]*\n(\w+ ?[:=].*?)\n(?:---|\.\.\.|\+\+\+)[ \t]*$", re.S | re.M
)
_DECLARED_TITLE = re.compile(r"""^title ?[:=][ \t]*(["']?)(.+)\1$""", re.MULTILINE | re.IGNORECASE)
_BULLET = re.compile(r"^([ \t]*)[•·‣◦▪–](?=[ \t])", re.MULTILINE)
_FOOTNOTE = re.compile(r"^\[(?:\^\w+\]:|\d{1,3}\] ).*(?:\n(?: {4}|\t).*)*", re.MULTILINE)
_MARK = re.compile(
    r"\[(?:\^\w+|\d{1,3}|citation needed)\]|\[\[(?:[^\[\]|]*\|)?(?P<shown>[^\[\]|]*)\]\]"
)
_TASK = re.compile(r"\[[ xX]\] ")
_LOOK_AHEAD = 2_000
"""How far past the markup a piece of text is sought, to find its column."""


def read_markdown(text: str, *, plain: bool = False) -> Document:
    page, front = Page(), _FRONT_MATTER.match(text)
    declared = _DECLARED_TITLE.search(front[1]) if front else None
    for role, pattern in ((Role.HIDDEN, _FRONT_MATTER), (Role.NOTE, _FOOTNOTE)):
        text = _without(pattern, role, text, page)
    text = _BULLET.sub(r"\1-", text.replace("\0", ""))
    lines, line = text.split("\n"), 0
    for token in (_PLAIN_TEXT if plain else _MARKDOWN).parse(text):
        line = token.map[0] if token.map else line
        page.place = line + 1, 1
        if token.level >= MAX_NESTING - 1:  # The parser drops what lies deeper.
            raise InputError(f"it is nested more than {MAX_NESTING} deep", line=line + 1)
        if token.type == "html_block":
            page.add_html(token.content, page.place)
        elif token.type in ("fence", "code_block"):
            page.leave_out(Role.CODE, token.content)
        elif token.type == "inline":
            _add_inline(token, lines, line, page)
        else:
            _add_tag(token, page)
    return Document(page.finish(), declared[2] if declared else None)


def _without(pattern: re.Pattern[str], role: Role, text: str, page: Page) -> str:
    """The matches become empty lines, so that the rest keeps its place."""
    line, offset = 1, 0
    for match in pattern.finditer(text):
        line, offset = line + text.count("\n", offset, match.start()), match.start()
        page.place = line, 1
        page.leave_out(role, match[0])
    return pattern.sub(lambda match: "\n" * match[0].count("\n"), text)


def _add_tag(token: Token, page: Page) -> None:
    if token.nesting < 0:
        page.end(token.tag)
    else:
        page.start(token.tag, {})


def _add_inline(inline: Token, lines: list[str], line: int, page: Page) -> None:
    """The parser keeps no places within a paragraph, so each piece is found again in its line."""
    if _TASK.match(inline.content):  # An item of a checklist is to be done, and is no claim.
        page.leave_out(Role.NOTE, inline.content)
        return
    column = 0
    for token in inline.children or []:
        written, words = lines[min(line, len(lines) - 1)], token.content.partition("\n")[0]
        if (found := written.find(words, column, column + len(words) + _LOOK_AHEAD)) >= 0:
            page.place, column = (line + 1, found + 1), found + len(words)
        if token.type == "text":
            _add_text(token.content, page)
        elif token.type == "code_inline":
            page.start("code", {})
            page.text(token.content)
            page.end("code")
        elif token.type == "html_inline":
            page.add_html(token.content, page.place)
        else:
            _add_tag(token, page)
        breaks = token.content.count("\n") if token.type != "text" else 0
        if breaks := breaks + (token.tag == "br"):
            line, column = line + breaks, 0


def _add_text(text: str, page: Page) -> None:
    """Without the marks of footnotes and the brackets of wiki links."""
    (line, column), start = page.place, 0
    for mark in _MARK.finditer(text):
        page.text(text[start : mark.start()] + (mark["shown"] or ""))
        page.place, start = (line, column + mark.end()), mark.end()
    page.text(text[start:])
