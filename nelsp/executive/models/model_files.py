"""Reads a model file of any kind."""

import json
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from nelsp.errors import InputError
from nelsp.executive.models.forms import FormGrammar
from nelsp.executive.models.protocol import Model
from nelsp.files import read_text
from nelsp.language.model import KIND, english_model, model_from
from nelsp.language.parsing.form_model import FormModel

StrPath: TypeAlias = str | PathLike[str]


def load_model(path: StrPath | None) -> Model:
    """None stands for the shipped English model. A file is read again only if it has changed."""
    if path is None:
        return FormGrammar(english_model())
    try:
        status = Path(path).stat()
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise InputError(reason, source=str(path)) from None
    return _load(Path(path), (status.st_ino, status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=4)
def _load(path: Path, _: object) -> Model:
    try:
        record = json.loads(read_text(path))
    except (ValueError, RecursionError):
        raise InputError("not a model: it is not JSON", source=str(path)) from None
    kind = record.get("kind") if isinstance(record, dict) else None
    if kind == "transducer":
        # late: they load NumPy
        from nelsp.executive.models.funql import FunqlTransducer
        from nelsp.grounding.transducer import load_transducer

        return FunqlTransducer(load_transducer(path))
    if kind != KIND:
        raise InputError("not a model; make one with 'nelsp train'", source=str(path))
    try:
        model = model_from(record)
    except InputError as error:
        raise InputError(error.reason, source=str(path)) from None
    if isinstance(model, FormModel):
        return FormGrammar(model)
    from nelsp.executive.models.datalog import DatalogGrammar  # late: most users never need it

    return DatalogGrammar(model)
