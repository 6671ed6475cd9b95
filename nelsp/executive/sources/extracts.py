"""Reads JSON Lines and the output of WikiExtractor."""

import html
import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nelsp.errors import InputError
from nelsp.executive.sources.own_articles import plain_prose
from nelsp.executive.sources.prose import GAP, Outline, has_verb, is_finished, wiki_prose
from nelsp.executive.sources.protocol import Article, Page, Redirect
from nelsp.executive.sources.streams import Lines, bounded, check_length
from nelsp.executive.sources.titles import fold, is_about_the_wiki, normal_title
from nelsp.files import json_object

_DOC = re.compile(r'\s*<doc\b[^<>]*?\btitle="(.+?)"(?: \w+="[^"]*")*>\s*')
_REFERENCE = re.compile(r"<ref\b[^<>]*/>|<ref\b.*?(?:</ref>|$)")
_TAG = re.compile(
    r"</?(?:a|b|big|div|font|i|includeonly|noinclude|nowiki|onlyinclude|p|poem|small|span|u)"
    r"\b[^<>]*>|__[A-Z]+__",
    re.IGNORECASE,
)
_BREAK = re.compile(r"</?br\b[^<>]*>", re.IGNORECASE)
_LINK = re.compile(r"\[\[(?:[^\[\]|:]*\|)?([^\[\]|:]*)\]\]")
_PLACEHOLDER = re.compile(r"(?:formula|codice)_\d+")
_NOT_PROSE = re.compile(r"^(?:[|!*#:;·•<-]|BULLET::::|\d+[.)] )|\|\||\[\[|\]\]|\{\{|\}\}")


def read_extracts(lines: Lines, path: Path) -> Iterator[Page]:
    """The articles between `<doc>` and `</doc>` lines."""
    for number, line in lines:
        if not line.strip():
            continue
        start = _DOC.fullmatch(line)
        if not start:
            raise InputError('expected <doc title="…">', source=str(path), line=number)
        body = []
        for inner in bounded(lines, path):
            if inner.strip() == "</doc>":
                break
            if inner.startswith("<doc "):
                raise InputError("this <doc> has no </doc>", source=str(path), line=number)
            body.append(inner)
        else:
            raise InputError("the file ends inside this <doc>", source=str(path), line=number)
        yield from _extract(html.unescape(start[1]), "".join(body))


def read_json_lines(lines: Lines, path: Path) -> Iterator[Page]:
    """One page for each object. Passages in a row that share a title are joined."""
    pages = (
        page
        for number, line in lines
        if line.strip()
        for page in _json_pages(json_object(line, path, number), path, number)
    )
    for (kind, title), run in itertools.groupby(pages, lambda page: (type(page), page.title)):
        if kind is Redirect:
            yield from run
        else:
            texts = dict.fromkeys(page.text for page in run if isinstance(page, Article))
            check_length(sum(map(len, texts)), path)
            yield Article(title, "\n\n".join(filter(None, texts)))


def _json_pages(record: dict[str, Any], path: Path, number: int) -> Iterator[Page]:
    def field(name: str) -> str:
        value = record.get(name)
        if isinstance(value, str) and (name == "text" or normal_title(value)):
            return value
        raise InputError(f'expected text under "{name}"', source=str(path), line=number)

    title = field("title")
    if record.get("redirect") and not record.get("text"):
        yield Redirect(title, field("redirect"))
    elif re.search(r"/wiki[/?]", str(record.get("url"))):
        yield from _extract(html.unescape(title), field("text"))
    else:
        yield Article(title, plain_prose(title, field("text")))


def _extract(title: str, body: str) -> Iterator[Article]:
    if not is_about_the_wiki(title):
        lines = [line for line in map(str.strip, html.unescape(body).split("\n")) if line]
        if lines and fold(lines[0]) == fold(title):
            del lines[0]
        yield Article(title, wiki_prose(_prose_lines(lines)))


def _prose_lines(lines: list[str]) -> Iterator[str]:
    outline = Outline()
    for number, line in enumerate(lines):
        if "<" in line or "_" in line or "[[" in line:
            line = _TAG.sub("", _BREAK.sub(" ", _REFERENCE.sub("", line)))
            line = _PLACEHOLDER.sub(GAP, _LINK.sub(r"\1", line)).strip()
        if line.startswith("Section::::") or (number > 0 and _is_heading(line)):
            # Levels are lost, so any heading may end the references.
            outline.enter(2, line.removeprefix("Section::::").rstrip("."))
        elif outline.in_body and not _NOT_PROSE.search(line):
            yield line


def _is_heading(line: str) -> bool:
    """WikiExtractor writes a heading like a sentence: "Early life."."""
    if line.count(" ") > 3 or has_verb(line):
        return False
    return not (is_finished(line) and re.match(r"(?:It|He|She|They) |.* [a-z]+ed ", line))
