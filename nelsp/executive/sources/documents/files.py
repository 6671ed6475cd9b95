"""Reads a document of any format, by its file's suffix."""

from pathlib import Path

from nelsp.errors import InputError
from nelsp.executive.sources.confinement import (
    MAX_BYTES,
    check_archive,
    parse_confined,
    require_extra,
)
from nelsp.executive.sources.documents.blocks import Document
from nelsp.executive.sources.documents.elements import read_html
from nelsp.executive.sources.documents.markdown import read_markdown
from nelsp.executive.sources.streams import bounded, read_lines
from nelsp.files import HTML, MARKDOWN, faults_of, read_bytes

_SHORT = 200_000
"""So many characters take seconds at the worst, so they need no process with a time limit."""


def read_document(path: Path, suffix: str) -> Document:
    """`suffix` names the format. The name of a compressed file has another after it."""
    if suffix in HTML + MARKDOWN:
        text = "".join(bounded(read_lines(path), path))
        parse = read_html if suffix in HTML else read_markdown
        if len(text) > _SHORT:
            return parse_confined(parse, text, path)
        with faults_of(path):
            return parse(text)
    if path.suffix.lower() != suffix:
        raise InputError("decompress it first", source=str(path))
    require_extra("documents", "pdfminer" if suffix == ".pdf" else "docx", path)
    data = read_bytes(path, MAX_BYTES)
    return parse_confined(_pdf if suffix == ".pdf" else _word, data, path)


def _pdf(data: bytes) -> Document:
    from nelsp.executive.sources.documents.pdf import read_pdf  # late: it needs the extra

    return read_pdf(data)


def _word(data: bytes) -> Document:
    from nelsp.executive.sources.documents.word import read_word  # late: it needs the extra

    check_archive(data, ".docx")
    return read_word(data)
