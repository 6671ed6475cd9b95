"""The text syntax of Datalog queries, as GeoQuery and Jobs write them."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from nelsp.errors import InputError

MAX_TERMS = 300
MAX_NESTING = 40
AND, OR, NOT = ",", ";", "\\+"

_SYNTAX = r"""
start: argument "."?
?either: both (";" both)*
?both: argument ("," argument)*
?argument: "\\+" argument -> negation
    | name ["(" argument ("," argument)* ")"] -> compound
    | (VARIABLE | NUMBER) -> simple
    | "(" either ")"
    | "(" ")" -> both
name: ATOM | QUOTED
VARIABLE: /[A-Z_]\w*/
ATOM: /[^\W\dA-Z_]\w*/
QUOTED: /'(\\.|''|[^'\\\n])*'|"(\\.|[^"\\\n])*"/
NUMBER: /-?[0-9]{1,30}(\.[0-9]{1,30})?/
%ignore /\s+/
"""
NUMBER = re.compile(r"-?[0-9]{1,30}(\.[0-9]{1,30})?")


class Term(NamedTuple):
    """`name` is as Prolog prints it, so a quoted atom, a number and a variable never clash."""

    name: str
    args: tuple["Term", ...] = ()

    @property
    def is_variable(self) -> bool:
        return self.name[0] == "_" or "A" <= self.name[0] <= "Z"

    def subterms(self) -> Iterator["Term"]:
        yield self
        for arg in self.args:
            yield from arg.subterms()

    def variables(self) -> list[str]:
        """All but `_`, in order."""
        found = (term.name for term in self.subterms() if term.is_variable and term.name != "_")
        return list(dict.fromkeys(found))

    def goals(self) -> tuple["Term", ...]:
        return self.args if self.name == AND else (self,)

    def __str__(self) -> str:
        if self.name in (AND, OR):
            return f"({self.name.join(map(str, self.args))})"
        if self.name == NOT:
            return f"{NOT} {self.args[0]}"
        return f"{self.name}({','.join(map(str, self.args))})" if self.args else self.name


def atom(text: str) -> str:
    """The name of the atom with this text."""
    if re.fullmatch(r"[a-z][a-zA-Z0-9_]*", text):
        return text
    return "'" + re.sub(r"['\\]", r"\\\g<0>", text) + "'"


def unquoted(name: str) -> str:
    return re.sub(r"\\(.)|'(')", r"\1\2", name[1:-1]) if name[0] in "'\"" else name


def conjoin(goals: Sequence[Term]) -> Term:
    flat = tuple(goal for part in goals for goal in part.goals())
    return flat[0] if len(flat) == 1 else Term(AND, flat)


def parse_datalog(text: str) -> Term:
    try:
        term: Term = _parser().parse(text)  # type: ignore[assignment]
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise InputError("the Datalog term ends too soon") from None
        line = text.split("\n")[error.line - 1]
        raise InputError(
            "this is not Datalog", line=error.line, column=error.column, text=line
        ) from None
    level, size = [term], 0
    for _ in range(MAX_NESTING):
        if (size := size + len(level)) > MAX_TERMS:
            raise InputError(f"the Datalog term has more than {MAX_TERMS} parts")
        if not (level := [arg for item in level for arg in item.args]):
            return term
    raise InputError(f"the Datalog term is nested more than {MAX_NESTING} deep")


def same_query(first: Term, second: Term) -> bool:
    """Whether they are equal up to renaming of variables and the order of conjuncts."""
    if _outline(first) != _outline(second):
        return False
    return next(_matches((first,), (second,), {}, ordered=True), None) is not None


def _outline(term: Term) -> str:
    parts = [_outline(arg) for arg in term.args]
    name = "?" if term.is_variable else term.name
    return f"{name}({','.join(sorted(parts) if name in (AND, OR) else parts)})"


def _matches(
    ours: Sequence[Term], theirs: Sequence[Term], names: dict[str, str], *, ordered: bool
) -> Iterator[dict[str, str]]:
    """The one-to-one renamings that extend `names`, and turn our terms into theirs."""
    if not ours:
        yield names
        return
    term = ours[0]
    for place, other in enumerate(theirs[:1] if ordered else theirs):
        if term.variables() == [term.name]:
            free = term.name not in names and other.name not in names.values()
            fits = other.variables() == [other.name] and (
                free or names.get(term.name) == other.name
            )
            found = iter([names | {term.name: other.name}] if fits else [])
        elif (term.name, len(term.args)) == (other.name, len(other.args)):
            found = _matches(term.args, other.args, names, ordered=term.name not in (AND, OR))
        else:
            continue
        rest = [*theirs[:place], *theirs[place + 1 :]]
        for more in found:
            yield from _matches(ours[1:], rest, more, ordered=ordered)


@v_args(inline=True)
class _Builder(Transformer[Token, Term]):
    def start(self, term: Term) -> Term:
        return term

    def either(self, *options: Term) -> Term:
        return Term(OR, options)

    def both(self, *goals: Term) -> Term:
        return conjoin(goals)

    def negation(self, goal: Term) -> Term:
        return Term(NOT, (goal,))

    def compound(self, name: str, *args: Term | None) -> Term:
        given = tuple(arg for arg in args if arg is not None)
        return Term(NOT, (conjoin(given),)) if name == "not" and given else Term(name, given)

    def simple(self, token: Token) -> Term:
        return Term(str(token))

    def name(self, token: Token) -> str:
        return atom(unquoted(str(token)))


@cache
def _parser() -> Lark:
    return Lark(_SYNTAX, parser="lalr", transformer=_Builder())
