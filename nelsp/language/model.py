"""Models as data, and the shipped English model.

A model knows a rule by its text, not its number. So a model of the shipped English grammar does
not hold that grammar, and outlives its edits: counts of rules that are gone are dropped.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from functools import cache
from typing import TYPE_CHECKING, Any

from nelsp.errors import InputError, NelspError
from nelsp.files import read_text
from nelsp.language.parsing.form_model import FormModel
from nelsp.language.parsing.grammar import Grammar
from nelsp.language.parsing.grammar_files import english, parse_grammar
from nelsp.language.parsing.hdp import Count
from nelsp.logic.theory_files import SHIPPED

if TYPE_CHECKING:
    from nelsp.language.queries.model import QueryModel

KIND, VERSION = "grammar", 1
ENGLISH_MODEL = SHIPPED / "english.json"


@cache
def english_model() -> FormModel:
    model = form_model(json.loads(read_text(ENGLISH_MODEL)))
    model.is_shipped = True
    return model


def model_text(model: "FormModel | QueryModel") -> str:
    """JSON, with one count to a line."""
    record: dict[str, Any] = {"kind": KIND, "version": VERSION}
    if isinstance(model, FormModel):
        is_shipped = model.grammar.text == english().text
        record |= {"meanings": "forms", "grammar": None if is_shipped else model.grammar.text}
    else:
        record |= {"meanings": "datalog", "grammar": model.grammar.text, "types": model.types.text}
        record |= {"inventory": asdict(model.inventory), "cues": model.cues}
    counts = ",\n".join(sorted(json.dumps(count) for count in model.hdp.counts()))
    return f'{json.dumps(record)[:-1]}, "counts": [\n{counts}\n]}}\n'


def model_from(record: Mapping[str, Any]) -> "FormModel | QueryModel":
    if (version := record.get("version")) != VERSION:
        reason = f"the model has format version {version!r}, and this nelsp reads version {VERSION}"
        raise InputError(reason)
    try:
        if record["meanings"] not in ("forms", "datalog"):
            raise ValueError("its meanings are of no known kind")
        return form_model(record) if record["meanings"] == "forms" else _query_model(record)
    except (AttributeError, LookupError, NelspError, TypeError, ValueError) as error:
        raise InputError(f"the model is damaged ({error})") from None


def form_model(record: Mapping[str, Any]) -> FormModel:
    grammar = english() if record["grammar"] is None else parse_grammar(record["grammar"])
    return FormModel(grammar, current_counts(grammar, list(_counts(record))))


def current_counts(grammar: Grammar, counts: list[Count]) -> list[Count]:
    """Those of senses, and of the rules that the grammar still has."""
    parents = {path[0] for path, _, _ in counts}
    rules = {(rule.parent, rule.text) for rule in grammar.rules if rule.parent in parents}
    return [c for c in counts if (c[0][0], c[1]) in rules or str(c[0][0]).startswith("sense[")]


def _query_model(record: Mapping[str, Any]) -> "QueryModel":
    from nelsp.language.queries.model import QueryModel  # late: most users never need it
    from nelsp.language.queries.prior import Inventory
    from nelsp.language.queries.types import Types

    inventory = Inventory.checked(record["inventory"])
    grammar, types = parse_grammar(record["grammar"]), Types(record["types"])
    if not all(abs(weight) < 1e6 for row in record["cues"].values() for weight in row.values()):
        raise ValueError("the weight of a cue is out of range")
    return QueryModel(grammar, inventory, types, list(_counts(record)), record["cues"])


def _counts(record: Mapping[str, Any]) -> Iterator[Count]:
    for path, dish, count in record["counts"]:
        names = [path[0], dish, *(value for value in path if value is not None)]
        if not (isinstance(path, list) and all(isinstance(name, str) for name in names)):
            raise ValueError("a count has no proper place")
        if not 0 < count < 1e12:
            raise ValueError(f"a count is {count}")
        yield tuple(path), dish, count
