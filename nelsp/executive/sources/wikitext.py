"""Turns wikitext into prose."""

import re
from collections import Counter
from collections.abc import Iterator

import mwparserfromhell
from mwparserfromhell.nodes import (
    ExternalLink,
    Heading,
    HTMLEntity,
    Node,
    Tag,
    Template,
    Text,
    Wikilink,
)
from mwparserfromhell.wikicode import Wikicode

from nelsp.executive.sources.prose import GAP, Outline, superscript, wiki_prose
from nelsp.executive.sources.templates import FRACTION, template_text

# The parser backtracks over markup that is never closed, so such pages are left out.
MAX_UNCLOSED = 50
_MAX_DEPTH = 20

# Marks a template that we do not know. Its place shows whether it was part of a sentence.
_UNKNOWN = "\ufdd0"
# The same for one that holds words. They may be the first of a sentence: "{{x|North}} Tarn is".
_WORDY = "\ufdd2"
_OPENS_SENTENCE = re.compile(
    rf"(^|[.!?:] ){_WORDY}(?= ?(?!(?:An?|The|This|There|It|Its|He|She|They|In)\b)\w)", re.MULTILINE
)
_BETWEEN_SENTENCES = re.compile(
    rf"""(^|[.!?:]["”’')]?)( ?)(?:{_UNKNOWN} ?)++(?:$|(?=["“]?[A-Z]))""", re.MULTILINE
)
# MediaWiki cuts these out before it parses anything, whatever they hold.
_HIDDEN_TAGS = "ref references gallery imagemap timeline includeonly templatedata score graph"
_WORDLESS_TAGS = "math chem ce hiero syntaxhighlight source pre"
_OPAQUE = re.compile(
    rf"<!--|<({'|'.join(f'{_HIDDEN_TAGS} {_WORDLESS_TAGS}'.split())})\b[^<>]*>", re.IGNORECASE
)
_BLOCK_TAGS = frozenset(["table", "blockquote", "poem", "ul", "ol", "dl", "center", "hr"])
_ITALIC_POSSESSIVE = re.compile(r"(?<!')'{2}([^'\n]+)'{2}(?='s\b)")
_EMPHASIS = re.compile(r"(?:'{5}|'{2,3})(?!')")
_SWITCH = re.compile(r"__[A-Z]+__")
_HEADING = re.compile(r"(={1,6})(.+)=\s*")
_NOT_A_LINK = re.compile(r"\s*(?:(?i:file|image|category) *|[a-z]{2,3}(?:-[a-z]+)*|simple):")
_DEBRIS = re.compile(r"^[ *#:;|!]|^----|\{\{|\}\}|\[\[|\]\]|\|\||</?[a-z][^<>]*>|&[a-z]+;")
_BRACKET = re.compile(
    r"\{\{|\}\}|[\[\]]|</?(?!(?:br|hr|li|wbr|d[dt])\b)[a-z]\w*+(?![^<>]*/>)", re.IGNORECASE
)
_OPENERS = {"}}": "{{", "]": "["}


def wikitext_prose(source: str, title: str) -> str:
    return wiki_prose(_paragraphs(plain_text(source, title)))


def plain_text(source: str, title: str = "") -> str:
    """The words of some wikitext. Its lines stay, with the marks of headings and lists."""
    source = _SWITCH.sub("", _without_tables(without_opaque_tags(source)))
    source = _EMPHASIS.sub("", _ITALIC_POSSESSIVE.sub(r"\1", source))
    if has_too_much_unclosed(source):
        return ""
    text = _render(mwparserfromhell.parse(source, skip_style_tags=True), title, 0)
    text = re.sub(rf"(?<=\d){FRACTION}", " ", text).replace(FRACTION, "")
    text = _OPENS_SENTENCE.sub(rf"\1{GAP}", text).replace(_WORDY, _UNKNOWN)
    text = _BETWEEN_SENTENCES.sub(lambda match: match[1] and f"{match[1]} ", text)
    return re.sub(f"{_UNKNOWN}+", GAP, text)


def has_too_much_unclosed(source: str) -> bool:
    open_now: Counter[str] = Counter()
    for match in _BRACKET.finditer(source):
        mark = match[0].lower()
        if mark in _OPENERS or mark.startswith("</"):
            opener = _OPENERS.get(mark) or mark.replace("/", "")
            open_now[opener] = max(0, open_now[opener] - 1)
        else:
            open_now[mark] += 1
    return open_now.total() > MAX_UNCLOSED


def without_opaque_tags(source: str) -> str:
    """Cuts out comments, references and formulas. One that is never closed ends with its line."""
    pieces, position = [], 0
    never_closed = set()
    while start := _OPAQUE.search(source, position):
        name = (start[1] or "").lower()
        pieces += [source[position : start.start()], GAP * (name in _WORDLESS_TAGS.split())]
        position = start.end()
        if start[0].endswith("/>"):
            continue
        closer = re.compile(rf"</{name}\s*>" if name else r"-->|\Z", re.IGNORECASE)
        end = None if name in never_closed else closer.search(source, position)
        if end is None:
            never_closed.add(name)
            end = re.compile("$", re.MULTILINE).search(source, position)
        position = end.end() if end else len(source)
    return "".join(pieces) + source[position:]


def _without_tables(source: str) -> str:
    lines, depth = [], 0
    for line in source.split("\n"):
        start = line.lstrip(" \t:")
        depth += start.startswith("{|")
        lines.append("" if depth else line)
        if depth and start.startswith("|}") and not start.startswith("|}}"):
            depth -= 1
    return "\n".join(lines)


def _render(code: Wikicode, title: str, depth: int) -> str:
    if depth > _MAX_DEPTH:
        return GAP
    return "".join(_render_node(node, title, depth + 1) for node in code.nodes)


def _render_node(node: Node, title: str, depth: int) -> str:
    def render(code: Wikicode) -> str:
        return _render(code, title, depth)

    if isinstance(node, Text):
        return str(node.value)
    if isinstance(node, Wikilink):
        if _NOT_A_LINK.match(str(node.title)):
            return _UNKNOWN if re.match(r"(?i)\s*(?:file|image)", str(node.title)) else ""
        return render(node.text) if node.text else render(node.title).lstrip(":")
    if isinstance(node, Template):
        text = template_text(node, render, title)
        if text is not None:
            return text
        # A box or a banner has several lines.
        return _WORDY if (node.has("1") or node.has("text")) and "\n" not in node else _UNKNOWN
    if isinstance(node, HTMLEntity):
        return str(node.normalize())
    if isinstance(node, ExternalLink):
        return render(node.title) if node.title else "" if node.brackets else str(node.url)
    if isinstance(node, Tag):
        name = str(node.tag).lower()
        if node.wiki_markup and node.self_closing:
            return str(node.wiki_markup)
        if name in _BLOCK_TAGS or name in ("li", "tr"):
            return "\n\n"
        if name in ("s", "del", "strike"):
            return ""
        text = " " if name == "br" else render(node.contents)
        return superscript(text) if name == "sup" else text
    if isinstance(node, Heading):
        return f"{'=' * node.level}{render(node.title)}="
    return GAP


def _paragraphs(text: str) -> Iterator[str]:
    """Joins the lines of each paragraph, and leaves out headings, lists and back matter."""
    outline = Outline()
    lines: list[str] = []
    for line in [*text.split("\n"), ""]:
        heading = _HEADING.fullmatch(line)
        if line.strip() and not heading and not _DEBRIS.search(line):
            lines.append(line)
            continue
        if outline.in_body:
            yield " ".join(lines)
        lines = []
        if heading:
            outline.enter(len(heading[1]), heading[2])
