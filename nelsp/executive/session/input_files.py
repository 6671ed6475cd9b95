"""Tells by its suffix what a file holds, and hands it to the reader of that format."""

from pathlib import Path

from nelsp.errors import InputError
from nelsp.executive.workspace.garbage import seldom_collected
from nelsp.files import DOCUMENTS, GRAPHS, TABLES, read_text
from nelsp.language.words.sentences import Division
from nelsp.logic.theory_files import TheoryFile, read_theory
from nelsp.translators.prolog.facts import is_prolog_file, read_prolog_facts

_TO_LOAD = {
    **dict.fromkeys(TABLES, "a table"),
    **dict.fromkeys(GRAPHS, "RDF"),
    ".theory": "a theory file",
    ".pl": "a file of Prolog facts",
}
_TO_CONVERT = {
    **dict.fromkeys((".doc", ".docm", ".odt", ".rtf", ".pages", ".epub"), ".docx"),
    **dict.fromkeys((".ppt", ".pptx", ".odp"), ".pdf"),
    **dict.fromkeys((".xls", ".xlsb", ".xlsm", ".ods", ".numbers"), ".xlsx or .csv"),
    **dict.fromkeys((".rdf", ".owl", ".jsonld"), "Turtle (.ttl)"),
}


def read_prose_file(path: Path) -> str | Division:
    """Plain text as it is, or the sentences of a document."""
    suffix = _suffix(path)
    if suffix in _TO_LOAD:
        raise InputError(f"it is {_TO_LOAD[suffix]}; use load, not read", source=str(path))
    if suffix not in DOCUMENTS:
        return read_text(path)
    # Late, as a question needs none of their libraries.
    from nelsp.executive.sources.documents.files import read_document
    from nelsp.executive.sources.documents.sentences import divide_document

    return divide_document(read_document(path, suffix))


@seldom_collected()
def read_logic_file(path: Path, *, complete: bool = False) -> TheoryFile:
    if (suffix := _suffix(path)) in DOCUMENTS:
        raise InputError("it is a document; use read, not load", source=str(path))
    if complete and suffix not in TABLES:
        raise InputError("only a table can be loaded as complete", source=str(path))
    if suffix in TABLES + GRAPHS:
        from nelsp.executive.session import data_files  # late: a question needs none of it

        if suffix in GRAPHS:
            return data_files.read_graph_file(path)
        return data_files.read_table_file(path, complete=complete)
    return read_prolog_facts(path) if is_prolog_file(path.name) else read_theory(path)


def _suffix(path: Path) -> str:
    if (suffix := path.suffix.lower()) in _TO_CONVERT:
        reason = f"nelsp does not take {suffix} files; save it as {_TO_CONVERT[suffix]}"
        raise InputError(reason, source=str(path))
    return suffix
