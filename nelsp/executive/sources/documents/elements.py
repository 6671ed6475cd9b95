"""Turns the elements of HTML, in the order of a page, into blocks. Markdown comes this way too."""

import re
from collections import Counter
from collections.abc import Mapping
from html.parser import HTMLParser
from typing import NamedTuple

from nelsp.executive.sources.documents.blocks import PROSE, Block, Document, Draft, Place, Role
from nelsp.executive.sources.prose import GAP

_VOID = re.compile("area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr")
_HEADING = re.compile("h[1-6]")
_BLOCK = re.compile(
    "h[1-6r]|[pou]l?|li|d[ltd]|div|main|article|section|header|footer|nav|aside|address|center|body"
    "|blockquote|pre|table|caption|t[rdh]|figure|figcaption|form|fieldset|details|summary|title"
)
_ENDED_BY_NEXT = {"li": ("li",), "dt": ("dt", "dd"), "dd": ("dt", "dd")}
"""Elements whose end tags are optional, as is that of `p`."""
_WHOLE_PAGE = ("html", "body", "main", "article")
_BY_TAG = {
    tag: role
    for role, tags in {
        Role.CODE: "pre script style template textarea",
        Role.STRUCK_OUT: "del s strike",
        Role.HIDDEN: "title noscript iframe object rt rp",
        Role.NAVIGATION: "nav footer aside button select menu dialog",
        Role.FIGURE: "figure svg canvas video audio",
        Role.TABLE: "table",
    }.items()
    for tag in tags.split()
}
_BY_CLASS = {
    Role.NAVIGATION: re.compile(
        "nav|navbar|navigation|breadcrumbs?|menu|banner|contentinfo|sidebar|toc|headerlink"
        "|ambox|dablink|hatnote|metadata|mw-editsection|navbox|noprint|shortdescription"
    ),
    Role.NOTE: re.compile(
        "(?:doc-)?(?:foot|end)notes?|footnote-ref(?:erence)?|doc-noteref|mw-ref|reflist"
        "|references|rt-commentedText"
    ),
    Role.HIDDEN: re.compile("geo-.*|sortkey|sr-only"),
    Role.FIGURE: re.compile("thumb|poem|quotebox"),
    Role.TABLE: re.compile("infobox"),
}
"""By a class or an ARIA role, as site generators and MediaWiki give them."""
_WORDLESS_CLASSES = frozenset(["mwe-math-element", "IPA"])
_ESCAPED_LINE_END = re.compile("&(?:#0*10|#[xX]0*[aA]|NewLine);")
_CODE_TAGS = ("code", "kbd", "samp", "tt")


class _Element(NamedTuple):
    tag: str
    role: Role
    level: int = 0
    depth: int = 0
    """How many lists are around it."""
    is_bare: bool = True
    """Text right in it stands in no paragraph."""


def read_html(html: str, *, bare_text: bool = True) -> Document:
    """Without `bare_text`, prose counts only in a `p` element."""
    page = Page(bare_text=bare_text)
    page.add_html(html, (1, 1))
    return Document(page.finish())


class Page:
    """Takes the starts, ends and text of elements. `place` is that of what comes next."""

    def __init__(self, *, bare_text: bool = True) -> None:
        self.place: Place = (1, 1)
        self._bare_text = bare_text
        self._blocks: list[Block] = []
        self._open = [_Element("", Role.PARAGRAPH)]
        self._counts = Counter[str]()
        self._prose, self._left_out = Draft(), Draft()
        self._inset: list[tuple[str, Place]] | None = None
        """The text so far of a superscript or of code in a sentence."""
        self._inset_at = 0

    def add_html(self, html: str, place: Place) -> None:
        html = _ESCAPED_LINE_END.sub("&#32;", html)  # or it would count as a line
        # The parser raises at an unknown marked section, and `close` is quadratic in unclosed tags.
        # Without it, a space has to show that a last "&" starts no reference.
        _Parser(self, place).feed(html.replace("<![", "<!?") + " " * ("&" in html[-40:]))

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if _BLOCK.fullmatch(tag):
            self.end("p")
            if self._open[-1].tag in _ENDED_BY_NEXT.get(tag, ()):
                self.end(self._open[-1].tag)
            self._end_block()
        if _VOID.fullmatch(tag):
            self.text("\n" * (tag == "br"))
            return
        classes = attributes.get("class", "").split()
        if _is_wordless(tag, classes, attributes):
            self.text(GAP)
        elif tag == "q":
            self.text("“")
        elif "num" in classes and self._prose.tail[-1:].isdigit():
            self.text(" ")  # A numerator must not run into the whole number.
        self._open.append(self._element(tag, classes, attributes))
        self._counts[tag] += 1
        if self._inset is None and (tag == "sup" or tag in _CODE_TAGS):
            self._inset, self._inset_at = [], len(self._open)

    def end(self, tag: str) -> None:
        """Also ends what is still open inside the element."""
        count = self._counts[tag]
        while count and self._counts[tag] == count:
            element = self._open[-1]
            if self._inset is not None and self._inset_at == len(self._open):
                self._end_inset(element.tag)
            if _BLOCK.fullmatch(element.tag):
                self._end_block()
            elif element.tag == "q":
                self.text("”")
            self._counts[self._open.pop().tag] -= 1
            if _is_read(self._open[-1].role) and not _is_read(element.role):
                self._blocks += self._left_out.blocks(element.role)
                self._left_out = Draft()

    def text(self, text: str) -> None:
        element = self._open[-1]
        if not _is_read(element.role):
            self._left_out.add(text, self.place)
        elif self._inset is not None:
            self._inset.append((text, self.place))
        elif self._bare_text or not element.is_bare:
            self._prose.add(text, self.place, is_link=self._counts["a"] > 0)

    def leave_out(self, role: Role, text: str) -> None:
        (draft := Draft()).add(text, self.place)
        self._blocks += draft.blocks(role)

    def finish(self) -> tuple[Block, ...]:
        while len(self._open) > 1:
            self.end(self._open[-1].tag)
        self._end_block()
        return tuple(self._blocks)

    def _element(self, tag: str, classes: list[str], attributes: Mapping[str, str]) -> _Element:
        outer = self._open[-1]._replace(tag=tag)
        if not _is_read(outer.role):
            return outer
        if role := _left_out_as(tag, classes, attributes):
            return outer._replace(role=role)
        if outer.role is Role.QUOTATION or tag == "blockquote":
            return outer._replace(role=Role.QUOTATION)
        if _HEADING.fullmatch(tag):
            return outer._replace(role=Role.HEADING, level=int(tag[1]), is_bare=False)
        if tag in ("dt", "summary"):
            return outer._replace(role=Role.HEADING, level=6)
        if tag in ("ul", "ol", "dl"):
            return outer._replace(depth=outer.depth + 1)
        if tag in ("li", "dd"):
            return outer._replace(role=Role.ITEM, level=max(outer.depth, 1))
        return outer._replace(is_bare=False) if tag == "p" else outer

    def _end_inset(self, tag: str) -> None:
        pieces, self._inset = self._inset or [], None
        text, following = "".join(piece for piece, _ in pieces), self.place
        self.place = pieces[0][1] if pieces else following
        if tag == "sup":
            self._prose.add_raised(text, self.place)
        else:
            # A word in code is a name. Anything longer is mentioned, and not asserted.
            self.text(f"“{text.strip()}”" if " " in text.strip() else text)
        self.place = following

    def _end_block(self) -> None:
        element = self._open[-1]
        if _is_read(element.role):
            self._blocks += self._prose.blocks(element.role, element.level)
            self._prose = Draft()
        else:
            self._left_out.add(" ", self.place)


class _Parser(HTMLParser):
    """Hands a piece of HTML to a page. `start` is the piece's place in its file."""

    def __init__(self, page: Page, start: Place) -> None:
        super().__init__()
        self._page, self._start = page, start

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._locate()
        self._page.start(tag, {name: value or "" for name, value in attrs})

    def handle_endtag(self, tag: str) -> None:
        self._locate()
        self._page.end(tag)

    def handle_data(self, data: str) -> None:
        self._locate()
        *lines, last = data.split("\n")
        for line in lines:
            self._page.text(f"{line} ")
            self._page.place = self._page.place[0] + 1, 1
        self._page.text(last)

    def handle_comment(self, data: str) -> None:
        self._locate()
        self._page.leave_out(Role.COMMENT, f"<!--{data}-->")

    def _locate(self) -> None:
        (line, offset), (top, left) = self.getpos(), self._start
        self._page.place = top + line - 1, offset + (left if line == 1 else 1)


def _is_read(role: Role) -> bool:
    return role in PROSE or role is Role.HEADING


def _is_wordless(tag: str, classes: list[str], attributes: Mapping[str, str]) -> bool:
    # A wiki shows a template that it lacks as a link to the missing page.
    missing = "new" in classes and attributes.get("title", "").startswith("Template:")
    return tag == "math" or missing or not _WORDLESS_CLASSES.isdisjoint(classes)


def _left_out_as(tag: str, classes: list[str], attributes: Mapping[str, str]) -> Role | None:
    style = attributes.get("style", "").replace(" ", "").lower()
    if tag in _WHOLE_PAGE or attributes.get("role") == "presentation":
        return None
    if _is_wordless(tag, classes, attributes):
        return Role.FIGURE
    if "line-through" in style:
        return Role.STRUCK_OUT
    if "hidden" in attributes or "display:none" in style or "visibility:hidden" in style:
        return Role.HIDDEN
    if attributes.get("id") == "coordinates" or (tag == "strong" and "error" in classes):
        return Role.NAVIGATION
    if tag == "sup" and "reference" in classes:
        return Role.NOTE
    names = [*classes, *attributes.get("role", "").split()]
    by_class = (role for role, known in _BY_CLASS.items() if any(map(known.fullmatch, names)))
    return _BY_TAG.get(tag) or next(by_class, None)
