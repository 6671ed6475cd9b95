"""The settings that a knowledge base is made with, and keeps."""

from collections.abc import Iterable
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from nelsp.errors import InputError, StoreError
from nelsp.executive.documents import Library, read_logic_file, shipped_theory
from nelsp.logic.theory_files import SHIPPED, TheoryFile
from nelsp.store.database import Database
from nelsp.store.records import SourceKind
from nelsp.store.tables import Tables

LOGICS = ("classical", "rules")
_DEFAULTS: dict[str, Any] = {"logic": "classical", "theories": ["core", "geography"], "model": None}


def open_library(
    database: Database,
    logic: str | None,
    theories: Iterable[str | PathLike[str]] | None,
    model: str | PathLike[str] | None,
) -> Library:
    """None stands for the stored setting, or in a new file for the default."""
    if logic is not None and logic not in LOGICS:
        raise InputError(f"logic must be {' or '.join(map(repr, LOGICS))}, not {logic!r}")
    if model is not None:
        raise InputError("only the shipped English model can be used")
    if isinstance(theories, str | PathLike):
        theories = [theories]
    names = None if theories is None else [_theory_name(fspath(theory)) for theory in theories]
    wanted = {
        key: value for key, value in (("logic", logic), ("theories", names)) if value is not None
    }
    tables = Tables(database.connection)
    with database.transaction(write=False):
        stored = tables.settings()
    if not stored:
        with database.transaction(write=True):
            if not (stored := tables.settings()):
                return _new_library(tables, _DEFAULTS | wanted)
    for key, value in wanted.items():
        if stored[key] != value:
            raise StoreError(f"{database.name}: it was made with {key} {stored[key]}, not {value}")
    return Library(tables, classical=stored["logic"] == "classical")


def _theory_name(name: str) -> str:
    is_shipped = name.isidentifier() and (SHIPPED / f"{name}.theory").is_file()
    return name if is_shipped else str(Path(name).resolve())


def _new_library(tables: Tables, settings: dict[str, Any]) -> Library:
    tables.save_settings(settings)
    library = Library(tables, classical=settings["logic"] == "classical")
    names = [*settings["theories"], *(["rules"] if settings["logic"] == "rules" else [])]
    loaded: set[tuple[str, int]] = set()
    try:
        for name in dict.fromkeys(names):
            theory = shipped_theory(name) if name.isidentifier() else read_logic_file(Path(name))
            # One theory may include another.
            new = tuple(
                entry for entry in theory.statements if (entry.file, entry.line) not in loaded
            )
            loaded.update((entry.file, entry.line) for entry in new)
            source = f"{name}.theory" if name.isidentifier() else name
            library.load(
                replace(TheoryFile(new), vocabulary=theory.vocabulary),
                source,
                SourceKind.BACKGROUND,
            )
    except BaseException:
        library.drop_memory()
        raise
    return library
