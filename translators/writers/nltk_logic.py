"""Writes the expressions that `nltk.sem` reads."""

import re
from collections.abc import Hashable, Iterable

from nelsp.logic import formulas as f
from nelsp.translators.writers.statements import Statement, comments, escaped
from nelsp.translators.writers.untyped import UntypedWriter

_OPERATORS = "\\.(),-!&^|<>=#"
_SPECIAL = re.compile(r"[A-Za-z]\d*|exists?|some|all|forall|iota|not|and|or|implies|iff")


def nltk_expression(formula: f.Formula | f.Which) -> str:
    """For `Expression.fromstring`. A question is a lambda term."""
    return _Writer().text(formula)


def write_nltk(statements: Iterable[Statement], remarks: Iterable[str] = ()) -> str:
    """For `nltk.sem.logic.read_logic`."""
    writer, lines = _Writer(), []
    for statement in writer.with_background(statements):
        lines += [*comments("#", statement.remark), writer.text(statement.formula)]
    return "\n".join((*comments("#", *remarks, *writer.remarks()), *lines))


class _Writer(UntypedWriter):
    negation, implication, variable = "-", "->", "x"
    truth, falsity = "(all x.(x = x))", "(exists x.-(x = x))"

    def quantified(self, binder: f.Binder, variables: list[str], body: str) -> str:
        keyword = {f.ForAll: "all ", f.Exists: "exists ", f.Which: "\\"}[type(binder)]
        return f"({keyword}{' '.join(variables)}.{body})"

    def functor(self, key: Hashable, name: str) -> str:
        return self._word(key, escaped(name.replace(".", "_"), _OPERATORS + " "))

    def name(self, term: f.Term, text: str) -> str:
        return self._word(term, escaped(text, _OPERATORS + "_").replace(" ", "_"))

    def _word(self, key: Hashable, word: str) -> str:
        """NLTK would take a letter for a variable, and some words for operators."""
        return self.symbols.give(key, f"{word}_" if _SPECIAL.fullmatch(word) or not word else word)
