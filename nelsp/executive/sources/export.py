"""Streams the pages of a MediaWiki XML export."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.parsers import expat

from nelsp.errors import InputError
from nelsp.executive.sources.protocol import Article, Page, Redirect
from nelsp.executive.sources.streams import Lines, check_length
from nelsp.executive.sources.titles import is_about_the_wiki
from nelsp.executive.sources.wikitext_boxes import wikitext_article
from nelsp.executive.sources.wiktionary import is_dictionary, read_entry

_MAX_DEPTH = 20
_FIELDS = ("sitename", "title", "ns", "model", "text")
_CHUNK = 1 << 16
# Old exports give a redirect's target only in its text.
_REDIRECT = re.compile(r"#REDIRECT\s*:?\s*\[\[:?([^\[\]|#]+)", re.IGNORECASE)


def read_export(lines: Lines, path: Path) -> Iterator[Page]:
    """The articles and redirects of the main namespace, each in its last revision."""
    export = _Export(path)
    for page in export.pages(lines):
        title, text = page.get("title"), page.get("text", "")
        if not title or page.get("model", "wikitext") != "wikitext":
            continue
        if page["ns"] != "0" if "ns" in page else export.has_namespace(title):
            continue
        written = _REDIRECT.match(text)
        if written or "redirect" in page:
            yield Redirect(title, page.get("redirect") or (written[1] if written else ""))
        elif is_dictionary(page.get("sitename", "")):
            yield from read_entry(title, text)
        else:
            yield Article(title, wikitext_article(text, title))


class _Export:
    """Collects each page's fields as expat reports them. No tree is built, so memory stays flat."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._depth = 0
        self._fields: dict[str, str] = {}
        self._namespaces: set[str] = set()
        self._text: list[str] = []
        self._pending = 0  # characters given to expat since an element last ended
        self._finished: list[dict[str, str]] = []
        self._parser = expat.ParserCreate("utf-8")
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.CharacterDataHandler = self._text.append
        self._parser.StartDoctypeDeclHandler = lambda *_: self._refuse("an export has no DOCTYPE")

    def pages(self, lines: Lines) -> Iterator[dict[str, str]]:
        chunk: list[str] = []
        size = 0
        for _, line in lines:
            chunk.append(line)
            size += len(line)
            if size >= _CHUNK:
                yield from self._feed("".join(chunk), final=False)
                chunk, size = [], 0
        yield from self._feed("".join(chunk), final=True)

    def has_namespace(self, title: str) -> bool:
        """For an export without <ns>: whether the title starts with a namespace."""
        prefix, colon, _ = title.partition(":")
        return bool(colon and prefix in self._namespaces) or is_about_the_wiki(title)

    def _feed(self, text: str, *, final: bool) -> list[dict[str, str]]:
        self._pending += len(text)
        try:
            self._parser.Parse(text, final)
        except expat.ExpatError as error:
            raise InputError(
                f"the XML is faulty or cut short ({expat.ErrorString(error.code)})",
                source=str(self._path),
                line=error.lineno,
                column=error.offset + 1,
            ) from None
        check_length(self._pending, self._path, self._parser.CurrentLineNumber)
        finished, self._finished = self._finished, []
        return finished

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if self._depth == 0 and name != "mediawiki":
            self._refuse("not a MediaWiki export, which starts with <mediawiki>")
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            self._refuse(f"elements nest more than {_MAX_DEPTH} deep")
        self._text.clear()
        if name == "redirect":
            self._fields[name] = attributes.get("title", "")

    def _end(self, name: str) -> None:
        # Deeper fields belong to a revision's further slots.
        if name in _FIELDS and self._depth <= 4:
            self._fields[name] = "".join(self._text).strip()
        elif name == "namespace":
            self._namespaces.add("".join(self._text).strip())
        elif name == "page":
            self._finished.append(self._fields)
            self._fields = {"sitename": self._fields.get("sitename", "")}
        self._depth -= 1
        self._pending = 0

    def _refuse(self, reason: str) -> None:
        raise InputError(reason, source=str(self._path), line=self._parser.CurrentLineNumber)
