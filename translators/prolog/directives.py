"""Follows the directives that change how the rest of a file is read: `op` and `if`."""

from dataclasses import dataclass
from fractions import Fraction

from nelsp.translators.prolog.terms import PLACES, STANDARD_OPERATORS, Compound, parse_clause
from nelsp.translators.prolog.tokens import Fault, Token

_TRUTHS = {"true": True, "false": False, "fail": False}


@dataclass(frozen=True)
class _Branch:
    """Of an `:- if`. None stands for what only running a condition would tell."""

    offset: int
    is_taken: bool | None = False
    follows_taken: bool | None = False


class Directives:
    def __init__(self) -> None:
        self.operators = dict(STANDARD_OPERATORS)
        self.modules = {"user"}
        """Those whose facts the file's own clauses see."""
        self._branches: list[_Branch] = []

    def obstacle(self) -> str | None:
        """Why the clauses here are not read."""
        states = {branch.is_taken for branch in self._branches}
        if False in states:
            return "it is in a branch of ':- if' that is not taken"
        return "it depends on a condition of ':- if', which is not run" if None in states else None

    def follow(self, tokens: list[Token]) -> None:
        """`tokens` are those after `:-`."""
        name, offset = tokens[0].text, tokens[0].offset
        if name == "if":
            self._branches.append(_Branch(offset))
        if name in ("if", "elif", "else", "endif"):
            if not self._branches:
                raise Fault(f"this {name} has no ':- if'", offset)
            last = self._branches.pop()
            if name != "endif":
                condition = "".join(token.text for token in tokens[2:-2])
                self._branches.append(_next(last, name == "else" or _TRUTHS.get(condition)))
        elif name in ("op", "module") and not self.obstacle():
            self._declare(tokens)

    def finish(self) -> None:
        if self._branches:
            raise Fault("this if has no ':- endif'", self._branches[-1].offset)

    def _declare(self, tokens: list[Token]) -> None:
        try:
            goals = [parse_clause(tokens, self.operators)]
        except Fault:  # It has variables, or the operators of a library.
            return
        while goals:
            match goals.pop():
                case Compound(",", both):
                    goals += reversed(both)
                case Compound("module", [str(module), list(exports)]):
                    self.modules.add(module)
                    goals += reversed(exports)
                case Compound("op", [Fraction() as priority, str(kind), names]) if kind in PLACES:
                    for name in names if isinstance(names, list) else [names]:
                        self.operators.pop((str(name), PLACES[kind]), None)
                        if priority:
                            self.operators[str(name), PLACES[kind]] = int(priority), kind


def _next(last: _Branch, condition: bool | None) -> _Branch:
    earlier = {last.is_taken, last.follows_taken}
    if True in earlier:
        return _Branch(last.offset, False, True)
    if None in earlier:
        return _Branch(last.offset, False if condition is False else None, None)
    return _Branch(last.offset, condition, False)
