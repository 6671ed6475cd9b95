"""Reads the files of sentences and meanings that train and test a model."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from nelsp.errors import InputError
from nelsp.files import checked_text, read_records, read_text, text_field
from nelsp.logic.forms import Form
from nelsp.logic.syntax import parse_logic
from nelsp.translators.queries.datalog_terms import Term, parse_datalog


class Example(NamedTuple):
    line: int
    sentence: str
    meaning: Form | Term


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
