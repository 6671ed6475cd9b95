"""The settings that a knowledge base is made with, and keeps."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from hashlib import sha256
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from nelsp.errors import InputError, StoreError
from nelsp.executive.abduction import asking
from nelsp.executive.models.model_files import load_model
from nelsp.executive.results.types import Answer
from nelsp.executive.session import trained_questions
from nelsp.executive.session.documents import Corpus, shipped_theory
from nelsp.executive.session.input_files import read_logic_file
from nelsp.executive.workspace.memory import Memory
from nelsp.files import file_name
from nelsp.logic.entries import Statements
from nelsp.logic.theory_files import SHIPPED, TheoryFile
from nelsp.store.database import Database
from nelsp.store.lessons import save_model
from nelsp.store.records import SourceKind
from nelsp.store.tables import Tables

LOGICS = ("classical", "rules")
_DEFAULTS: dict[str, Any] = {"logic": "classical", "theories": ["core", "geography"], "model": None}


def open_corpus(
    database: Database,
    logic: str | None,
    theories: Iterable[str | PathLike[str]] | None,
    model: str | PathLike[str] | None,
) -> Corpus:
    """None stands for the stored setting, or in a new file for the default."""
    if logic is not None and logic not in LOGICS:
        raise InputError(f"logic must be {' or '.join(map(repr, LOGICS))}, not {logic!r}")
    loaded = None if model is None else load_model(model)
    # A model of Datalog or FunQL only parses questions, so it is not part of the knowledge base.
    record = loaded.stored_text() if loaded else None
    if isinstance(theories, str | PathLike):
        theories = [theories]
    names = None if theories is None else [_theory_name(fspath(theory)) for theory in theories]
    digest = record and sha256(record.encode()).hexdigest()[:16]
    asked = {"logic": logic, "theories": names, "model": digest}
    wanted = {key: value for key, value in asked.items() if value is not None}
    corpus = _corpus(database, wanted, record)
    if loaded and theories is None:
        trained_questions.prepare(database, corpus, loaded)
    return corpus


def asker(model: str | PathLike[str] | None) -> Callable[[Memory, str], Answer]:
    """What answers questions in words, in a knowledge base that was opened with this model."""
    return asking.ask if model is None else trained_questions.asker(load_model(model))


def _corpus(database: Database, wanted: dict[str, Any], model: str | None) -> Corpus:
    tables = Tables(database.connection)
    with database.transaction(write=False):
        stored = tables.settings()
    if not stored:
        with database.transaction(write=True):
            if not (stored := tables.settings()):
                if model:
                    save_model(database.connection, model)
                return _new_corpus(tables, _DEFAULTS | wanted)
    for key, value in wanted.items():
        if stored[key] != value and key == "model":
            raise StoreError(f"{database.name}: it was made with another model")
        if stored[key] != value:
            raise StoreError(f"{database.name}: it was made with {key} {stored[key]}, not {value}")
    return Corpus(tables, classical=stored["logic"] == "classical")


def _theory_name(name: str) -> str:
    is_shipped = name.isidentifier() and (SHIPPED / f"{name}.theory").is_file()
    return name if is_shipped else str(Path(name).resolve())


def _new_corpus(tables: Tables, settings: dict[str, Any]) -> Corpus:
    tables.save_settings(settings)
    corpus = Corpus(tables, classical=settings["logic"] == "classical")
    names = [*settings["theories"], *(["rules"] if settings["logic"] == "rules" else [])]
    loaded: set[tuple[str, int]] = set()
    try:
        for name in dict.fromkeys(names):
            theory = shipped_theory(name) if name.isidentifier() else read_logic_file(Path(name))
            # One theory may include another.
            new = Statements(
                entry for entry in theory.statements if (entry.file, entry.line) not in loaded
            )
            loaded.update((entry.file, entry.line) for entry in new)
            source = f"{name}.theory" if name.isidentifier() else file_name(Path(name))
            corpus.load(
                replace(TheoryFile(new), vocabulary=theory.vocabulary),
                source,
                SourceKind.BACKGROUND,
            )
    except BaseException:
        corpus.drop_memory()
        raise
    return corpus
