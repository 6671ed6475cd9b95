"""The text syntax of FunQL, the variable-free query language of GeoQuery."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from nelsp.errors import InputError

MAX_LENGTH = 20_000
MAX_NESTING = 60

_SYNTAX = r"""
term: FUNCTION ["(" term ("," term)* ")"] -> function
    | NAME -> name
    | NUMBER -> number
FUNCTION: /[^\W\d]\w*/
NAME: /'(\\.|[^'\\\n])*'|"(\\.|[^"\\\n])*"/
NUMBER: /-?\d{1,30}(\.\d{1,30})?/
%ignore /\s+/
"""


@dataclass(frozen=True)
class Term:
    """A function with its arguments, a bare word such as `all`, a number or a quoted name."""

    head: str
    args: tuple["Term", ...] = ()
    quoted: bool = False

    @property
    def is_constant(self) -> bool:
        return self.quoted or (self.head[-1].isdigit() and self.head[0] in "-0123456789")

    def subterms(self) -> Iterator["Term"]:
        """This term and all below it, parents first."""
        yield self
        for arg in self.args:
            yield from arg.subterms()

    def __str__(self) -> str:
        if self.quoted:
            return "'" + re.sub(r"['\\]", r"\\\g<0>", self.head) + "'"
        return f"{self.head}({', '.join(map(str, self.args))})" if self.args else self.head


def parse_funql(text: str) -> Term:
    if len(text) > MAX_LENGTH:
        raise InputError(f"the FunQL term has more than {MAX_LENGTH:,} characters")
    try:
        term: Term = _parser().parse(text)  # type: ignore[assignment]
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise InputError("the FunQL term ends too soon") from None
        raise InputError(
            "this is not FunQL",
            line=error.line,
            column=error.column,
            text=text.split("\n")[error.line - 1],
        ) from None
    level = [term]
    for _ in range(MAX_NESTING):
        if not (level := [arg for item in level for arg in item.args]):
            return term
    raise InputError(f"the FunQL term is nested more than {MAX_NESTING} deep")


@v_args(inline=True)
class _Builder(Transformer[Token, Term]):
    def function(self, head: Token, *args: Term | None) -> Term:
        return Term(str(head), tuple(arg for arg in args if arg is not None))

    def name(self, token: Token) -> Term:
        return Term(re.sub(r"\\(.)", r"\1", token[1:-1]).strip(), quoted=True)

    def number(self, token: Token) -> Term:
        return Term(str(token))


@cache
def _parser() -> Lark:
    return Lark(_SYNTAX, start="term", parser="lalr", transformer=_Builder())
