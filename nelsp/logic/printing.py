"""Prints forms and formulas in the syntax that `nelsp.logic.syntax` reads."""

import re
from collections.abc import Iterable

from nelsp.logic.forms import Edge, Form
from nelsp.logic.formulas import (
    Aggregate,
    And,
    Arithmetic,
    Atom,
    Compare,
    Constant,
    Entity,
    Exists,
    Expression,
    Extreme,
    ForAll,
    Implies,
    Not,
    Or,
    Symbol,
    Variable,
    Which,
    Witness,
)
from nelsp.logic.quantities import Quantity, exact_decimal

_IDENTIFIER = re.compile(r"[^\W\d]\w*")
_PREDICATE = re.compile(r"[^\W\d]\w*(\.\w+)*")
_KEYWORDS = {"forall", "generally", "exists", "which", "true", "false"}
_QUANTIFIER, _IMPLICATION, _DISJUNCTION, _CONJUNCTION, _COMPARISON, _SUM, _PRODUCT, _TIGHT = range(
    8
)


def is_letter(name: str) -> bool:
    """Whether an undeclared identifier is a free variable, as `X` and `Y2` are."""
    return re.fullmatch(r"[A-Z]\d*", name) is not None


def printable(text: str) -> str:
    """On one line, and with a space for each control character."""
    return "".join(c if c.isprintable() else " " for c in text)


def show_head(form: Form) -> str:
    """A node's variable with its marks and indices."""
    groups = ("-" * i.negations + " ".join(v.name for v in i.variables) for i in form.indices)
    indices = f"[{', '.join(groups)}]" if form.indices else ""
    return f"{'^' * form.raised}{'-' * form.negations}{form.variable.name}{indices}"


def show_form(form: Form) -> str:
    declared = {node.variable.name for node in form.nodes()}

    def node(form: Form) -> str:
        return " ".join((f"{show_head(form)}:", *map(edge, form.edges)))

    def edge(edge: Edge) -> str:
        match edge.target:
            case Form():
                target = node(edge.target)
            case Symbol(name) if edge.label != "type" and (name in declared or is_letter(name)):
                target = _quoted(name, "`")
            case Symbol(name):
                target = _word(name)
            case Constant(name):
                target = _quoted(name, '"')
            case _:
                target = show_formula(edge.target)
        return f"{_word(edge.label)}({'-' * edge.negated}{target})"

    return node(form)


def show_formula(expression: Expression, context: int = _QUANTIFIER) -> str:
    text, strength = _text(expression)
    return f"({text})" if strength < context else text


def _text(expression: Expression) -> tuple[str, int]:
    """The text, and how tightly it holds together."""
    match expression:
        case Atom(predicate, args):
            plain = _PREDICATE.fullmatch(predicate) and predicate not in _KEYWORDS
            name = predicate if plain else _quoted(predicate, "`")
            return f"{name}({_joined(', ', args)})", _TIGHT
        case Not(Compare("=", left, right)):
            return _joined(" != ", (left, right)), _COMPARISON
        case Compare(operator, left, right):
            return _joined(f" {operator} ", (left, right)), _COMPARISON
        case Not(body):
            return "~" + show_formula(body, _TIGHT), _TIGHT
        case And(()) | Or(()):
            return "true" if isinstance(expression, And) else "false", _TIGHT
        case And(parts):
            return _joined(" & ", parts, _COMPARISON), _CONJUNCTION
        case Or(parts):
            return _joined(" | ", parts, _CONJUNCTION), _DISJUNCTION
        case Implies(condition, body):
            return f"{show_formula(condition, _DISJUNCTION)} -> {show_formula(body)}", _QUANTIFIER
        case ForAll() | Exists() | Which():
            generic = isinstance(expression, ForAll) and expression.generic
            keyword = "generally" if generic else type(expression).__name__.lower()
            return f"{keyword} {_joined(' ', expression.variables)}. {expression.body}", _QUANTIFIER
        case Aggregate(variables, body, operator):
            return f"{operator}{{{_joined(' ', variables)}: {body}}}", _TIGHT
        case Extreme(variables, body, measure, subject, operator):
            inside = f"{_joined(' ', variables)}: {body}; {measure}"
            return f"{operator}{{{inside}}}({show_formula(subject)})", _TIGHT
        case Arithmetic(operator, left, right):
            strength = _SUM if operator in "+-" else _PRODUCT
            operands = show_formula(left, strength), show_formula(right, strength + 1)
            return f" {operator} ".join(operands), strength
        case Quantity(value, unit):
            number = exact_decimal(value) or str(value)
            return f"{number} {_quoted(unit, chr(34))}" if unit else number, _TIGHT
        case Variable(name):
            return name, _TIGHT
        case Constant(name):
            return _quoted(name, "'"), _TIGHT
        case Symbol(name):
            return "@" + _word(name), _TIGHT
        case Entity(number, named):
            return f"#{'' if named else '?'}{number}", _TIGHT
        case Witness(number):
            return f"${number}", _TIGHT


def _joined(separator: str, parts: Iterable[Expression], context: int = _QUANTIFIER) -> str:
    return separator.join(show_formula(part, context) for part in parts)


def _word(name: str) -> str:
    return name if _IDENTIFIER.fullmatch(name) else _quoted(name, "`")


def _quoted(text: str, quote: str) -> str:
    escaped = text.replace("\\", "\\\\").replace(quote, "\\" + quote)
    return quote + "".join(c if c.isprintable() else f"\\x{ord(c):x};" for c in escaped) + quote
