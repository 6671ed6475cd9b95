"""Reads a model file of any kind, and the files of pairs that train one."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from nelsp.errors import InputError
from nelsp.files import checked_text, read_records, read_text, text_field
from nelsp.language.model import KIND, english_model, model_from
from nelsp.language.parsing.form_model import FormModel
from nelsp.logic.forms import Form
from nelsp.logic.syntax import parse_logic
from nelsp.translators.queries.datalog_terms import Term, parse_datalog

if TYPE_CHECKING:
    from nelsp.grounding.transducer import Transducer
    from nelsp.language.queries.model import QueryModel

StrPath: TypeAlias = str | PathLike[str]
AnyModel: TypeAlias = "FormModel | QueryModel | Transducer"


class Example(NamedTuple):
    line: int
    sentence: str
    meaning: Form | Term


def load_model(path: StrPath | None) -> AnyModel:
    """None stands for the shipped English model. A file is read again only if it has changed."""
    if path is None:
        return english_model()
    try:
        status = Path(path).stat()
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise InputError(reason, source=str(path)) from None
    return _load(Path(path), (status.st_ino, status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=4)
def _load(path: Path, _: object) -> AnyModel:
    try:
        record = json.loads(read_text(path))
    except (ValueError, RecursionError):
        raise InputError("not a model: it is not JSON", source=str(path)) from None
    kind = record.get("kind") if isinstance(record, dict) else None
    if kind == "transducer":
        from nelsp.grounding.transducer import load_transducer  # late: it loads NumPy

        return load_transducer(path)
    if kind != KIND:
        raise InputError("not a model; make one with 'nelsp train'", source=str(path))
    try:
        return model_from(record)
    except InputError as error:
        raise InputError(error.reason, source=str(path)) from None


def read_pairs(path: Path) -> list[Example]:
    """Lines with `sentence` and `meaning`. The meanings are all forms, or all Datalog."""
    kinds: set[type] = set()

    def pair(record: Mapping[str, Any]) -> tuple[str, Form | Term]:
        sentence = " ".join(checked_text(text_field(record, "sentence")).split())
        meaning = _meaning(checked_text(text_field(record, "meaning")))
        kinds.add(type(meaning))
        if len(kinds) > 1:
            raise InputError("the meanings must be all logical forms, or all Datalog")
        return sentence, meaning

    pairs = read_records(path, pair)
    if not pairs:
        raise InputError("it holds no pairs", source=str(path))
    lines = record_lines(path, len(pairs))
    return [Example(line, *found) for line, found in zip(lines, pairs, strict=True)]


def record_lines(path: Path, records: int) -> list[int]:
    """The line of each record. A title may stand above them."""
    lines = enumerate(read_text(path).split("\n"), start=1)
    return [number for number, line in lines if line.strip()][-records:]


def parse_form(text: str) -> Form:
    if not isinstance(form := parse_logic(text), Form):
        raise InputError("a logical form is needed here, and this is a first-order formula")
    return form


def _meaning(text: str) -> Form | Term:
    if not re.match(r"\s*answer\s*\(", text):
        return parse_form(text)
    query = parse_datalog(text)
    if len(query.args) != 2:
        raise InputError("Datalog is written answer(A, Goal); FunQL needs the kind 'transducer'")
    return query
