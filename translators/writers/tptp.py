"""Writes TPTP's first-order form (FOF), the language of provers such as E and Vampire."""

import re
from collections.abc import Hashable, Iterable, Iterator

from nelsp.logic import formulas as f
from nelsp.translators.writers.statements import Statement, comments, escaped
from nelsp.translators.writers.untyped import UntypedWriter


def write_tptp(statements: Iterable[Statement], remarks: Iterable[str] = ()) -> str:
    writer = _Writer()
    lines = list(_lines(writer, writer.with_background(statements)))
    return "\n".join((*comments("%", *remarks, *writer.remarks()), *lines))


def _lines(writer: UntypedWriter, statements: Iterable[Statement]) -> Iterator[str]:
    for number, statement in enumerate(statements, start=1):
        role = "question" if isinstance(statement.formula, f.Which) else "axiom"
        yield from comments("%", statement.remark)
        yield f"fof(s{number}, {role}, {writer.text(statement.formula)})."


class _Writer(UntypedWriter):
    negation, implication, truth, falsity, variable = "~ ", "=>", "$true", "$false", "X"

    def quantified(self, binder: f.Binder, variables: list[str], body: str) -> str:
        return f"({'!' if isinstance(binder, f.ForAll) else '?'}[{','.join(variables)}]: {body})"

    def functor(self, key: Hashable, name: str) -> str:
        word = self.symbols.give(key, escaped(name, "$", ascii_only=True) or "_")
        if re.fullmatch(r"[a-z]\w*", word):
            return word
        return "'" + word.replace("\\", "\\\\").replace("'", "\\'") + "'"
