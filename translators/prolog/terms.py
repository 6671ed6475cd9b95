"""Parses the tokens of a Prolog clause by the priorities of its operators."""

from fractions import Fraction
from typing import NamedTuple

from nelsp.logic.syntax import MAX_NESTING
from nelsp.translators.prolog.tokens import Fault, Token, name_of, number_of


class Compound(NamedTuple):
    name: str
    arguments: "list[Term]"


Term = str | Fraction | Compound | list["Term"]
"""A string is an atom, or text in any quotes."""
Operators = dict[tuple[str, str], tuple[int, str]]
"""By its name and its place (prefix, infix or postfix), an operator's priority and type."""

PLACES = {"fx": "prefix", "fy": "prefix", "xf": "postfix", "yf": "postfix"}
PLACES |= dict.fromkeys(("xfx", "xfy", "yfx"), "infix")
STANDARD_OPERATORS: Operators = {
    (name, PLACES[kind]): (priority, kind)
    for priority, kind, names in [
        (1200, "xfx", ":- --> =>"),
        (1200, "fx", ":- ?-"),
        (1150, "fx", "dynamic discontiguous initialization meta_predicate module_transparent"),
        (1150, "fx", "multifile public table thread_initialization thread_local volatile"),
        (1105, "xfy", "|"),
        (1100, "xfy", ";"),
        (1050, "xfy", "-> *->"),
        (1000, "xfy", ","),
        (900, "fy", r"\+"),
        (800, "xfx", ":="),
        (700, "xfx", r"< = =.. =@= \=@= =:= =< == =\= > >= @< @=< @> @>= \= \== as is >:< :<"),
        (600, "xfy", ":"),
        (500, "yfx", r"+ - /\ \/"),
        (400, "yfx", "* / // mod rdiv << >> rem div xor"),
        (200, "xfx", "**"),
        (200, "xfy", "^"),
        (200, "fy", "- + \\"),
        (1, "fx", "$"),
    ]
    for name in names.split()
}
_TOP = 1200
_NUMBERS = ("number", "character")
_NAMES = ("word", "quoted", "symbol")


def parse_clause(tokens: list[Token], operators: Operators) -> Term:
    """The term that the tokens spell. A variable in it is a fault."""
    parser = _Parser(tokens, operators)
    term = parser.term(_TOP, 0)
    if (extra := parser.next).kind != "end":
        raise Fault(f"unexpected {extra.text!r}: a stop should end the fact", extra.offset)
    return term


class _Parser:
    def __init__(self, tokens: list[Token], operators: Operators) -> None:
        self._stack, self._operators = tokens[::-1], operators

    @property
    def next(self) -> Token:
        return self._stack[-1]

    def term(self, limit: int, depth: int, until: tuple[str, ...] = ()) -> Term:
        """One of at most this priority. The marks in `until` end it, though they are operators."""
        left, priority = self._primary(limit, depth, until)
        while (token := self.next).text not in until:
            name, depth = name_of(token), depth + 1
            operator = self._operators.get((name, "infix")) or self._operators.get(
                (name, "postfix")
            )
            if not operator or operator[0] > limit or priority > _operand_limit(operator, 0):
                break
            self._take(depth)
            operands = [left]
            if PLACES[operator[1]] == "infix":
                operands.append(self.term(_operand_limit(operator, -1), depth, until))
            left, priority = Compound(name, operands), operator[0]
        return left

    def _primary(self, limit: int, depth: int, until: tuple[str, ...]) -> tuple[Term, int]:
        """What comes before any infix operator, with its priority."""
        token = self._take(depth)
        if token.kind in _NUMBERS:
            return number_of(token), 0
        if token.text in ("(", "[", "{"):
            return self._bracketed(token.text, depth + 1), 0
        if token.kind not in _NAMES:
            raise Fault(f"unexpected {token.text!r}", token.offset)
        if token.kind == "word" and (token.text[0].isupper() or token.text[0] == "_"):
            raise Fault(f"{token.text} is a variable; put a name in quotes", token.offset)
        name, is_adjacent = name_of(token), self.next.offset == token.offset + len(token.text)
        if is_adjacent and self._takes("("):
            return Compound(name, self._items(")", depth + 1)), 0
        if is_adjacent and token.text == "-" and self.next.kind in _NUMBERS:
            return -number_of(self._take(depth)), 0
        prefix = self._operators.get((token.text, "prefix"))
        if prefix and self._starts_operand():
            operand = self.term(min(limit, _operand_limit(prefix, -1)), depth + 1, until)
            return Compound(name, [operand]), min(limit, prefix[0])
        return name, 0

    def _bracketed(self, opening: str, depth: int) -> Term:
        if opening == "[":
            return self._items("]", depth)
        if opening == "{" and self._takes("}"):
            return "{}"
        inner = self.term(_TOP, depth)
        self._expect(")" if opening == "(" else "}")
        return inner if opening == "(" else Compound("{}", [inner])

    def _items(self, closing: str, depth: int) -> list[Term]:
        """The arguments of a term, or the elements of a list."""
        if self._takes(closing):
            return []
        until = (",", "|") if closing == "]" else (",",)
        items = [self.term(_TOP, depth, until)]
        while self._takes(","):
            items.append(self.term(_TOP, depth, until))
        if self._takes("|"):
            offset, tail = self.next.offset, self.term(_TOP, depth, until)
            if not isinstance(tail, list):
                raise Fault("the tail of a list must be a list", offset)
            items += tail
        self._expect(closing, "',' or ")
        return items

    def _starts_operand(self) -> bool:
        """False where a prefix operator is a plain atom, as in `p(-)` and `table = 1`."""
        token = self.next
        if token.kind not in _NAMES:
            return token.kind in _NUMBERS or token.text in ("(", "[", "{")
        is_infix = (token.text, "infix") in self._operators
        is_functor = self._stack[-2][1:] == ("(", token.offset + len(token.text))
        return is_functor or not is_infix or (token.text, "prefix") in self._operators

    def _take(self, depth: int) -> Token:
        if depth > MAX_NESTING:
            raise Fault(f"terms are nested more than {MAX_NESTING} deep", self.next.offset)
        return self._stack.pop()

    def _takes(self, text: str) -> bool:
        return self.next.text == text and bool(self._stack.pop())

    def _expect(self, text: str, otherwise: str = "") -> None:
        if not self._takes(text):
            raise Fault(f"expected {otherwise}{text!r}, not {self.next.text!r}", self.next.offset)


def _operand_limit(operator: tuple[int, str], side: int) -> int:
    """In an operator's type, `y` allows an operand of its own priority, and `x` only less."""
    priority, kind = operator
    return priority - (kind[side] == "x")
