"""Writes a whole SMT-LIB script, in the encoding that nelsp itself gives to Z3."""

from collections.abc import Hashable, Iterable

from nelsp.logic import formulas as f
from nelsp.translators.writers.elementary import Elementary, as_rule
from nelsp.translators.writers.smtlib import Encoder
from nelsp.translators.writers.statements import Statement, Symbols, comments, escaped, second_names


def write_smtlib(statements: Iterable[Statement], remarks: Iterable[str] = ()) -> str:
    encoder, elementary = _Encoder(), Elementary()
    statements, pieces, lines = list(statements), [], []
    second = second_names(statements)
    for statement in statements:
        pieces.append(encoder.piece(elementary.rewrite(as_rule(statement.formula))))
        pieces[-1].named = {name: None for name in pieces[-1].named if name not in second}
        lines += [*comments(";", statement.remark), f"(assert {pieces[-1].text})"]
    background = encoder.background(pieces)
    heading = comments(";", *remarks, *elementary.remarks(), *encoder.remarks)
    return "\n".join((*heading, "(set-logic ALL)", *background, *lines, "(check-sat)"))


class _Encoder(Encoder):
    """Names are `|'Ohio'|` and predicates `|state/1|`, so that none is one of the solver's own."""

    def __init__(self) -> None:
        super().__init__()
        self.remarks: list[str] = []
        self._names = Symbols()

    def symbol(self, key: Hashable, hint: str) -> str:
        match key:
            case f.Constant(name):
                wanted = f"'{name}'"
            case (str(predicate), int(arity)):
                wanted = f"{predicate}/{arity}"
            case _:
                wanted = f"<{hint}>"
        # SMT-LIB keeps the symbols that start with `@` or `.` for solvers.
        allowed = escaped(wanted[:1], "|\\@.") + escaped(wanted[1:], "|\\")
        symbol = f"|{self._names.give(key, allowed)}|"
        if isinstance(key, f.Constant) and symbol[1:-1] != wanted:
            self.remarks.append(f"{symbol} is {key.name}")
        elif isinstance(key, f.Aggregate):
            self.remarks.append(f"Left out, wholly or in part: that {symbol} is {key}.")
        return symbol
