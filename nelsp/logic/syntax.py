"""Reads logical forms and first-order formulas from text."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import islice
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from nelsp.errors import InputError
from nelsp.logic import formulas as f
from nelsp.logic.forms import Edge, Form, Index, Target
from nelsp.logic.formulas import unquoted
from nelsp.logic.printing import is_letter
from nelsp.logic.quantities import Quantity
from nelsp.logic.scopes import scope_tree
from nelsp.logic.temperatures import with_differences

MAX_LENGTH = 200_000
MAX_NESTING = 60
MAX_DIGITS = 1000
MAX_EQUIVALENCE_PARTS = 100_000

_STARTS_A_FORM = re.compile(r"(?:\s|%[^\n]*\n)*+[-^\s]*+\w++\s*[:\[]")
_TERM = r"""(?:[^\W\d]\w*|'[^'\\\n]*'|"[^"\\\n]*")"""
_PLAIN_TERM = re.compile(_TERM)
_PLAIN_ATOM = re.compile(rf"([^\W\d]\w*(?:\.\w+)*)\(({_TERM}(?:, ?{_TERM})*)\)")
"""The commonest statement and query. It needs no grammar."""


def parse_logic(text: str) -> Form | f.Formula | f.Which:
    """A logical form that meets every restriction, or a formula, whichever the text holds."""
    check_length(text)
    if plain := _PLAIN_ATOM.fullmatch(text):
        return f.Atom(plain[1], tuple(map(_plain_term, _PLAIN_TERM.findall(plain[2]))))
    try:
        if not _STARTS_A_FORM.match(text):
            return parse_formula(text)
        form = parse_form(text)
        scope_tree(form)
    except InputError as error:
        if error.line:
            error.text = text.split("\n")[error.line - 1]
        raise
    return form


def _plain_term(text: str) -> f.Term:
    if text[0] in "'\"":
        return f.Constant(text[1:-1])
    return f.Variable(text) if is_letter(text) else f.Constant(text)


def check_length(text: str) -> None:
    """For what a user wrote. A stored formula can be longer."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"a form or formula has more than {MAX_LENGTH:,} characters; split it")


def parse_form(text: str) -> Form:
    form: Form = _parse(text, "form")
    declared = {node.variable for node in form.nodes()}

    def resolve(target: Target) -> Target:
        if isinstance(target, Form):
            return target.map_targets(resolve)
        if isinstance(target, f.Variable) and target not in declared:
            return target if is_letter(target.name) else f.Symbol(target.name)
        return target

    return form.map_targets(resolve)


def parse_formula(text: str) -> f.Formula | f.Which:
    """An identifier that no quantifier binds is a name, unless it is a letter such as `X`."""
    formula: f.Formula | f.Which = _parse(text, "formula")
    if any(part is not formula for part in f.parts_of(formula, f.Which)):
        raise InputError("'which' can only stand at the start of a query")
    names = (variable for variable in f.free_variables(formula) if not is_letter(variable.name))
    return with_differences(f.substitute(formula, {v: f.Constant(v.name) for v in names}))


def _parse(text: str, start: str) -> Any:
    too_deep = InputError(f"the {start} is nested more than {MAX_NESTING} deep", line=1, column=1)
    try:
        result = _ungrouped(_parser().parse(text, start=start))
    except RecursionError:
        raise too_deep from None
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            lines = text.rstrip().split("\n")
            reason, line, column = f"the {start} ends too soon", len(lines), len(lines[-1]) + 1
        else:
            found = str(error.token) if isinstance(error, UnexpectedToken) else error.char  # type: ignore[attr-defined]
            reason, line, column = f"unexpected {found!r} in a {start}", error.line, error.column
            reason += "; use straight quotes" if found in "“”‘’" else ""
        raise InputError(
            reason, line=line, column=column, text=text.split("\n")[line - 1]
        ) from None
    if _is_deeper(result, MAX_NESTING):
        raise too_deep
    return result


def _is_deeper(item: Form | f.Expression, limit: int) -> bool:
    if not isinstance(item, Form):
        return f.depth(item) > limit
    return limit < 1 or any(_is_deeper(edge.target, limit - 1) for edge in item.edges)


@dataclass
class _Chain:
    """A run of `&` or of `|` that is still growing."""

    kind: type[f.And] | type[f.Or]
    parts: list[f.Formula]


def _ungrouped(item: Any) -> Any:
    return item.kind(tuple(item.parts)) if isinstance(item, _Chain) else item


def _chained(kind: type[f.And] | type[f.Or], left: Any, right: Any) -> _Chain:
    growing = isinstance(left, _Chain) and left.kind is kind
    chain: _Chain = left if growing else _Chain(kind, [_ungrouped(left)])
    chain.parts.append(_ungrouped(right))
    return chain


def _unquoted(token: Token) -> str:
    return unquoted(str(token)) if token.type in ("STRING", "BACKQUOTED") else str(token)


def _fault(reason: str, token: Token) -> InputError:
    return InputError(reason, line=token.line, column=token.column)


def _variables(names: list[Token] | tuple[Token, ...]) -> tuple[f.Variable, ...]:
    if len(set(names)) < len(names):
        raise _fault("a variable is bound twice in one place", names[-1])
    return tuple(f.Variable(str(name)) for name in names)


def _negations(marks: Token | None) -> int:
    if marks and "^" in marks:
        raise _fault("only a node can be raised, where it is declared", marks)
    return marks.count("-") if marks else 0


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    def form(self, marks: Token | None, name: Token, indices: Any, *edges: Edge) -> Form:
        signs = marks or ""
        place = (name.line or 1, name.column or 1)
        variable = f.Variable(str(name))
        return Form(variable, edges, indices or (), signs.count("-"), signs.count("^"), place)

    def indices(self, *indices: Index) -> tuple[Index, ...]:
        return indices

    def index(self, marks: Token | None, *names: Token) -> Index:
        return Index(_variables(names), _negations(marks))

    def edge(self, label: Token, target: Form | Edge) -> Edge:
        if isinstance(target, Form):
            return Edge(_unquoted(label), target)
        if label == "type" and isinstance(target.target, f.Variable):
            target = replace(target, target=f.Symbol(target.target.name))
        return replace(target, label=_unquoted(label))

    def simple(self, marks: Token | None, token: Token) -> Edge:
        kinds = {"NAME": f.Variable, "BACKQUOTED": f.Symbol, "STRING": f.Constant}
        target: Any = kinds[token.type](_unquoted(token)) if token.type in kinds else None
        return Edge("", target or self.entity(token), _negations(marks) % 2 == 1)

    def edge_number(self, quantity: Quantity) -> Edge:
        return Edge("", quantity)

    def quantified(self, keyword: Token, *rest: Any) -> f.Binder:
        variables, body = _variables(rest[:-1]), _ungrouped(rest[-1])
        if keyword in ("forall", "generally"):
            return f.ForAll(variables, body, generic=keyword == "generally")
        if keyword == "which" and len(variables) > 1:
            raise _fault("'which' asks for one variable", keyword)
        return f.Exists(variables, body) if keyword == "exists" else f.Which(variables, body)

    def implication(self, condition: Any, body: Any) -> f.Formula:
        return f.Implies(_ungrouped(condition), _ungrouped(body))

    def equivalence(self, left: Any, right: Any) -> f.Formula:
        # Each side is written twice, so that nesting doubles the size.
        forwards = self.implication(left, right)
        if next(islice(f.walk(forwards), MAX_EQUIVALENCE_PARTS, None), None):
            raise InputError(f"an equivalence has more than {MAX_EQUIVALENCE_PARTS} parts")
        return f.And((forwards, self.implication(right, left)))

    def either(self, left: Any, right: Any) -> _Chain:
        return _chained(f.Or, left, right)

    def both(self, left: Any, right: Any) -> _Chain:
        return _chained(f.And, left, right)

    def group(self, formula: Any) -> Any:
        return _ungrouped(formula)

    def negation(self, body: f.Formula) -> f.Formula:
        return f.Not(body)

    def truth(self, token: Token) -> f.Formula:
        return f.TRUE if token == "true" else f.FALSE

    def atom(self, predicate: Token, *args: f.Term | None) -> f.Formula:
        return f.Atom(_unquoted(predicate), tuple(arg for arg in args if arg is not None))

    def comparison(self, left: f.Term, operator: Token, right: f.Term) -> f.Formula:
        if operator == "!=":
            return f.Not(f.Compare("=", left, right))
        return f.Compare(str(operator), left, right)

    def extreme(self, opening: Token, member: Token, value: Token, *rest: Any) -> f.Formula:
        body, measure, subject = map(_ungrouped, rest)
        # The subject stands outside the braces, so their variables must not capture it.
        hole = f.Witness(0)
        extreme = f.Extreme(_variables((member, value)), body, measure, hole, opening[:-1].strip())
        if set(extreme.variables).isdisjoint(f.free_variables(subject)):
            return f.with_children(extreme, (body, measure, subject))
        return f.substitute(extreme, {hole: subject})

    def aggregate(self, opening: Token, *rest: Any) -> f.Term:
        operator = opening[:-1].strip()
        if len(rest) == 1 and operator != "that":
            raise _fault(f"'{operator}' needs a variable", opening)
        return f.Aggregate(_variables(rest[:-1]), _ungrouped(rest[-1]), operator)

    def arithmetic(self, left: f.Term, operator: Token, right: f.Term) -> f.Term:
        return f.Arithmetic(str(operator), left, right)

    def identifier(self, token: Token) -> f.Term:
        return f.Variable(str(token))

    def constant(self, token: Token) -> f.Term:
        return f.Constant(_unquoted(token))

    def entity(self, token: Token) -> f.Entity:
        return f.Entity(int(token.lstrip("#?")), named="?" not in token)

    def symbol(self, token: Token) -> f.Term:
        return f.Symbol(_unquoted(token))

    def number(self, digits: Token, unit: Token | None) -> Quantity:
        if len(digits) > MAX_DIGITS:
            raise _fault(f"a number has more than {MAX_DIGITS} digits", digits)
        try:
            return Quantity(Fraction(str(digits)), _unquoted(unit) if unit else "")
        except ZeroDivisionError:
            raise _fault("division by zero", digits) from None


@cache
def _parser() -> Lark:
    return Lark.open_from_package(
        "nelsp.logic",
        "syntax.lark",
        parser="lalr",
        start=["form", "formula"],
        transformer=_Builder(),
    )
