"""Finds the infobox and the simple tables in wikitext."""

import re
from collections.abc import Iterator

import mwparserfromhell
from mwparserfromhell.nodes import Tag

from nelsp.executive.sources.boxes import Field, WikiTable, is_about, is_known_label, with_boxes
from nelsp.executive.sources.wikitext import (
    has_too_much_unclosed,
    plain_text,
    wikitext_prose,
    without_opaque_tags,
)

_LONGEST = 200_000
"""A longer table, or text before the first heading, is not searched."""
_HEADING_OR_TABLE = re.compile(r"^(?:(={2,6})([^=\n].*)|\{\|(.*)|\|\})", re.MULTILINE)
_LIST = re.compile(r"(?:plain|flat) ?list|ubl|unbulleted list|hlist", re.IGNORECASE)
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_OF_A_FILM = re.compile("infobox (?:film|movie)", re.IGNORECASE)


def wikitext_article(source: str, title: str) -> str:
    """The prose, with the sentences of the boxes after it."""
    if not (prose := wikitext_prose(source, title)) or not re.search("nfobox|wikitable", source):
        return prose
    source = without_opaque_tags(source)
    return with_boxes(prose, title, _infobox(source, title), _tables(source))


def _infobox(source: str, title: str) -> list[Field]:
    """The first one, if it is above the first heading. Later ones are about other things."""
    top = f"\n{source}".partition("\n==")[0]
    if "nfobox" not in top or len(top) > _LONGEST or has_too_much_unclosed(top):
        return []
    for template in mwparserfromhell.parse(top, skip_style_tags=True).ifilter_templates(False):
        kind = str(template.name).strip().replace("_", " ")
        if kind.lower().startswith("infobox"):
            written = {str(p.name).strip(): str(p.value) for p in template.params}
            if _OF_A_FILM.match(kind):  # Elsewhere a director heads an institute.
                written["directed by"] = written.get("director", "")
            if is_about(title, _text(written.get("name", ""), title)):
                known = filter(is_known_label, written)
                return [Field(label, _text(written[label], title)) for label in known]
            break
    return []


def _tables(source: str) -> Iterator[WikiTable]:
    """Those of the class wikitable that hold no other table."""
    headings, start = dict[int, str](), None
    for mark in _HEADING_OR_TABLE.finditer(source):
        if level := len(mark[1] or ""):
            headings = {n: text for n, text in headings.items() if n < level} | {level: mark[2]}
        elif mark[3] is not None:
            start = mark.start() if "wikitable" in mark[3] else None
        elif start is not None:
            text, start = source[start : mark.end()], None
            if len(text) <= _LONGEST and "span=" not in text and not has_too_much_unclosed(text):
                yield _table(text, " ".join(headings.values()))


def _table(text: str, heading: str) -> WikiTable:
    caption = re.search(r"^\|\+(.*)\n", text, re.MULTILINE)
    top, _, rest = (text.replace(caption[0], "") if caption else text).partition("\n")
    table = mwparserfromhell.parse(f"{top}\n|-\n{rest}", skip_style_tags=True).nodes[0]
    lines = table.contents.ifilter_tags(False) if isinstance(table, Tag) else ()
    rows = [cells for line in lines if (cells := line.contents.filter_tags(False))]
    if not rows or any(cell.tag != "th" for cell in rows[0]):
        return WikiTable("", [])
    header = [_text(str(cell.contents), "") for cell in rows[0]]
    if not any(map(is_known_label, header)):
        return WikiTable("", [])
    body = ([_text(str(cell.contents), "") for cell in row] for row in rows[1:])
    return WikiTable(f"{heading} {caption[1] if caption else ''} ", [header, *body])


def _text(value: str, title: str) -> str:
    """With the items of a list on lines of their own."""
    code = mwparserfromhell.parse(_BREAK.sub("\n", value.strip()), skip_style_tags=True)
    for template in code.filter_templates(False):
        if _LIST.fullmatch(str(template.name).strip()):
            code.replace(
                template, "\n".join(str(p.value) for p in template.params if not p.showkey)
            )
    # Between other words, an unknown template leaves a gap. At the edge of a line it would vanish.
    lines = (plain_text(f"x {line.lstrip('* ')} x", title)[2:-2] for line in str(code).split("\n"))
    return "\n".join(lines)
