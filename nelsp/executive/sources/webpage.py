"""Takes the prose out of a page of HTML, as MediaWiki and ZIM files give it."""

import re
from html.parser import HTMLParser

from nelsp.executive.sources.prose import GAP, Outline, superscript, wiki_prose

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_VOID = re.compile("area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr")
_HIDDEN_TAGS = re.compile(
    "aside|blockquote|del|dl|figure|footer|nav|noscript|ol|pre|s|script|style|table|template|ul"
)
_HIDDEN_CLASSES = re.compile(
    "ambox|dablink|error|geo-.*|hatnote|infobox|metadata|mw-editsection|mw-ref|navbox|noprint"
    "|poem|quotebox|reference|reflist|rt-commentedText|shortdescription|sidebar|sortkey|thumb|toc"
)
_WORDLESS_CLASSES = frozenset(["mwe-math-element", "IPA"])


def html_prose(html: str) -> str:
    page = _Page()
    # The parser raises at an unknown marked section, and `close` is quadratic in unclosed tags.
    page.feed(html.replace("<![", "<! ["))
    page.end_block()
    return wiki_prose(page.paragraphs)


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.paragraphs: list[str] = []
        self._outline = Outline()
        self._block = ""  # the paragraph's or heading's tag, while inside one
        self._text: list[str] = []
        self._superscript_start = 0
        self._hidden_tag = ""
        self._hidden_depth = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._hidden_depth:
            self._hidden_depth += tag == self._hidden_tag
            return
        attributes = {name: value or "" for name, value in attrs}
        classes = attributes.get("class", "").split()
        # A site shows a template that it lacks as a link to the missing page.
        missing = "new" in classes and attributes.get("title", "").startswith("Template:")
        wordless = tag == "math" or missing or not _WORDLESS_CLASSES.isdisjoint(classes)
        if _VOID.fullmatch(tag):
            self.handle_data(" " * (tag == "br"))
        elif wordless or _is_hidden(tag, classes, attributes):
            self.handle_data(GAP * wordless)
            self._hidden_tag, self._hidden_depth = tag, 1
        elif tag == "p" or tag in _HEADINGS:
            self.end_block()
            self._block = tag
        elif tag == "sup":
            self._superscript_start = len(self._text)
        elif "num" in classes:
            # A numerator must not run into the whole number. A "+" between them is never shown.
            if self._text[-1:] == ["+"]:
                self._text.pop()
            self.handle_data(" " * "".join(self._text[-1:])[-1:].isdigit())

    def handle_endtag(self, tag: str) -> None:
        if self._hidden_depth:
            self._hidden_depth -= tag == self._hidden_tag
        elif tag in (self._block, "div"):
            self.end_block()
        elif tag == "sup":
            raised = slice(self._superscript_start, None)
            self._text[raised] = [superscript("".join(self._text[raised]))]
            self._superscript_start = len(self._text)

    def handle_data(self, data: str) -> None:
        if self._block and not self._hidden_depth:
            self._text.append(data)

    def end_block(self) -> None:
        text = "".join(self._text)
        if self._block in _HEADINGS[1:]:
            self._outline.enter(int(self._block[1]), text)
        elif self._block == "p" and self._outline.in_body:
            self.paragraphs.append(text)
        self._block, self._text = "", []


def _is_hidden(tag: str, classes: list[str], attributes: dict[str, str]) -> bool:
    return bool(
        _HIDDEN_TAGS.fullmatch(tag)
        or any(map(_HIDDEN_CLASSES.fullmatch, classes))
        or attributes.get("id") == "coordinates"
        or "display:none" in attributes.get("style", "").replace(" ", "")
    )
