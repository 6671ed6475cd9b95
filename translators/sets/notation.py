"""Prints the set translation in the paper's notation."""

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Expression, Formula
from nelsp.logic.printing import printable
from nelsp.translators.sets.translation import IN, WITHIN, SetTranslation


def show_sets(translation: SetTranslation) -> str:
    """One line for the sets, one for each definition, and one for the claim."""
    lines = []
    for membership, meaning in translation.definitions.items():
        quantifiers = ". ".join(f"∀{variable}" for variable in membership.args)
        lines.append(f"{quantifiers}({show_set_formula(membership)} ↔ {show_set_formula(meaning)})")
    claim = show_set_formula(translation.claim)
    if not lines:
        return claim
    sets = " ".join(f"∃S_{membership.args[0]}." for membership in translation.definitions)
    return f"{sets} (\n  " + " ∧\n  ".join((*lines, claim)) + ")"


def show_set_formula(expression: Expression) -> str:
    show = show_set_formula
    match expression:
        case f.Atom(predicate, (first, *arguments)) if predicate.startswith((IN, WITHIN)):
            listed = f"({', '.join(map(show, arguments))})" if arguments else ""
            return f"{first} {printable(predicate)}{listed}"
        case f.Atom("member", (thing, group)):
            return f"{thing} ∈ {group}"
        case f.Atom(predicate, (thing,)) if "." not in predicate.removesuffix(".event"):
            concept = str(f.Atom(predicate.removesuffix(".event"))).removesuffix("()")
            return f"type({show(thing)}, {concept})"
        case f.Not(body):
            return f"¬({show(body)})" if isinstance(body, f.Compare) else f"¬{_tight(body)}"
        case f.And(parts) if parts:
            return " ∧ ".join(map(_tight, parts))
        case f.Or(parts) if parts:
            return " ∨ ".join(map(_tight, parts))
        case f.Implies(condition, body):
            return f"{_tight(condition)} → {_tight(body)}"
        case f.Compare(operator, left, right):
            return f"{show(left)} {operator} {show(right)}"
        case f.Arithmetic(operator, left, right):
            return f"({show(left)} {operator} {show(right)})"
        case f.Aggregate(variables, body, operator):
            return f"{operator}{{{' '.join(map(str, variables))}: {show(body)}}}"
        case f.Which(_, body):
            return f"which {show(body)}"
        case f.ForAll() | f.Exists():
            return _quantified(expression)
    return str(expression)


def _quantified(binder: f.ForAll | f.Exists) -> str:
    body, sign = binder.body, "∃"
    first, rest = (*f.conjuncts(body), f.TRUE)[0], f.conjoin(f.conjuncts(body)[1:])
    if isinstance(binder, f.ForAll):
        sign = "generally " if binder.generic else "∀"
        first, rest = (body.condition, body.body) if isinstance(body, f.Implies) else (f.TRUE, body)
    is_range = isinstance(first, f.Atom) and (
        first.predicate.startswith(IN) or first.predicate == "member"
    )
    if is_range and f.children(first)[:1] == binder.variables:
        return sign + show_set_formula(first) + ("" if rest == f.TRUE else f". {_tight(rest)}")
    return ". ".join(f"{sign}{variable}" for variable in binder.variables) + f". {_tight(body)}"


def _tight(formula: Formula) -> str:
    """A quantifier governs only the part that follows it, so just connectives need brackets."""
    text = show_set_formula(formula)
    return f"({text})" if isinstance(formula, f.And | f.Or | f.Implies) else text
