"""Finds a source's files, and hands each to the reader of its format."""

import itertools
import os
import re
from collections.abc import Iterator
from pathlib import Path

from nelsp.errors import InputError
from nelsp.executive.sources.documents.files import read_document
from nelsp.executive.sources.documents.markdown import read_markdown
from nelsp.executive.sources.export import read_export
from nelsp.executive.sources.extracts import read_extracts, read_json_lines
from nelsp.executive.sources.own_articles import document_pages
from nelsp.executive.sources.protocol import Page
from nelsp.executive.sources.streams import DECOMPRESSORS, bounded, read_lines
from nelsp.executive.sources.zim import read_zim
from nelsp.files import DOCUMENTS, faults_of

_TEXT = (".txt", ".text")
_JSON_LINES = (".jsonl", ".ndjson")
# Wikimedia names the parts of a large dump like "pages-articles1.xml-p1p41242".
_DUMP = re.compile(r"wiki_\d+|.*\.(?:zim|xml(?:-p\d+p\d+)?)")
# What is published beside a dump: its index of offsets, its checksums and its feed.
_COMPANION = re.compile(r".*(?:multistream-index.*|-(?:md5|sha1)sums\.txt|-rss\.xml)")
_KNOWN = "text, Markdown, HTML, DOCX, PDF, JSON Lines, WikiExtractor output, MediaWiki XML or ZIM"


def source_files(source: Path) -> list[Path]:
    """The file itself, or a folder's files of known formats, in order and without hidden ones."""

    def refuse(error: OSError) -> None:
        raise InputError(error.strerror or str(error), source=str(error.filename)) from None

    if os.path.isfile(source):  # noqa: PTH113 (Path.is_file raises for some faults)
        return [source]
    files = []
    for folder, subfolders, names in os.walk(source, onerror=refuse):
        subfolders[:] = filter(_is_visible, subfolders)
        paths = (Path(folder, name) for name in names if _is_visible(name))
        files += [path for path in paths if _has_known_name(path) and path.is_file()]
    if not files:
        raise InputError(f"the folder has no file of {_KNOWN}", source=str(source))
    return sorted(files)


def read_pages(path: Path) -> Iterator[Page]:
    name = _unpacked_name(path)
    suffix = name.suffix.lower()
    if _COMPANION.fullmatch(name.name.lower()):
        reason = "it only describes a dump; give the file whose name has pages-articles and .xml"
        raise InputError(reason, source=str(path))
    if suffix == ".zim":
        yield from read_zim(path)
        return
    if suffix in DOCUMENTS:
        yield from document_pages(name.stem, read_document(path, suffix))
        return
    lines = read_lines(path)
    first = next((numbered for numbered in lines if numbered[1].strip()), None)
    if first is None:
        return
    start = first[1].lstrip()
    lines = itertools.chain([first], lines)
    if start.startswith("<doc "):
        yield from read_extracts(lines, path)
    elif suffix in _TEXT and not start.startswith(('{"', "<mediawiki")):
        text = "".join(bounded(lines, path))
        with faults_of(path):
            document = read_markdown(text, plain=True)
        yield from document_pages(name.stem, document)
    elif suffix in (*_JSON_LINES, ".json") or start.startswith("{"):
        yield from read_json_lines(lines, path)
    elif suffix == ".xml" or start.startswith(("<mediawiki", "<?xml")):
        yield from read_export(lines, path)
    else:
        raise InputError(f"not {_KNOWN}; plain text needs a name in .txt", source=str(path))


def _is_visible(name: str) -> bool:
    return not name.startswith((".", "~$"))


def _unpacked_name(path: Path) -> Path:
    return Path(path.stem if path.suffix.lower() in DECOMPRESSORS else path.name)


def _has_known_name(path: Path) -> bool:
    name = _unpacked_name(path).name.lower()
    if _COMPANION.fullmatch(name):
        return False
    return name.endswith(DOCUMENTS + _TEXT + _JSON_LINES) or _DUMP.fullmatch(name) is not None
