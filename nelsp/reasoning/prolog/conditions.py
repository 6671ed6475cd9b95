"""Which formulas Prolog can prove from their parts, test, or only match."""

from math import prod
from typing import TypeGuard

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Variable
from nelsp.logic.quantities import Quantity
from nelsp.logic.vocabulary import role_predicate, signature_of
from nelsp.reasoning.prolog.symbols import Bindings

MAX_CASES = 64


def is_plain_condition(condition: Formula) -> bool:
    return plain_part(condition) == condition


def has_only_tests_besides(condition: Formula) -> bool:
    """Whether all that is not plain in it compares terms."""
    kinds = f.Atom, f.Extreme, f.Aggregate
    return f.parts_of(plain_part(condition), kinds) == f.parts_of(condition, kinds)


def with_grounds(condition: Formula) -> Formula:
    """The same condition, which says in plain atoms that a count above zero has a member or a
    stated value. So what has neither is seen to fail it.
    """
    match condition:
        case f.Compare(
            "=" | ">" | ">=", f.Aggregate((x,), body, "count") as number, Quantity() as n
        ):
            if n.magnitude > 0:
                value = f.fresh_variable("n", set(f.parts_of(number, Variable)))
                stated = f.Exists((value,), f.Compare("=", number, value))
                return f.And((f.Or((f.Exists((x,), plain_part(body)), stated)), condition))
    return f.map_children(condition, with_grounds) if is_compound(condition) else condition


def plain_part(condition: Formula) -> Formula:
    """With `true` for all but its atoms and identities, so it holds wherever the condition does."""
    if is_compound(condition):
        return f.map_children(condition, plain_part)
    is_kept = isinstance(condition, f.Atom | f.Extreme) or (
        isinstance(condition, f.Compare)
        and is_identity(condition)
        and not f.has_part(condition, Quantity)
        and f.has_part(condition, Variable)
    )
    return condition if is_kept else f.TRUE


def is_identity(test: f.Compare) -> bool:
    return test.operator == "=" and not (f.children(test.left) or f.children(test.right))


def is_test(formula: Formula) -> bool:
    """Whether it compares plain terms, or denies that, so that Prolog can work it out."""
    positive = formula.body if isinstance(formula, f.Not) else formula
    is_comparison = isinstance(positive, f.Compare)
    return is_comparison and not f.parts_of(positive, f.Aggregate)


def is_compound(condition: Formula) -> bool:
    """Whether a condition is proved from its parts, rather than matched as a literal."""
    return isinstance(condition, (f.And, f.Or, f.Exists)) and _cases(condition) <= MAX_CASES


def _cases(condition: Formula) -> int:
    match condition:
        case f.And(parts):
            return prod(map(_cases, parts))
        case f.Or(parts):
            return sum(map(_cases, parts))
        case f.Exists(_, body):
            return _cases(body)
    return 1


def is_count(formula: Formula) -> bool:
    return isinstance(formula, f.Compare) and isinstance(formula.left, f.Aggregate)


def is_stated_value(formula: Formula, bindings: Bindings) -> bool:
    """Whether it is `count{…} = n` for a universal n, which only hands on a number."""
    match formula:
        case f.Compare("=", f.Aggregate(), Variable() as value):
            return bindings[value][0] == "V"
    return False


def is_flat(formula: Formula) -> TypeGuard[f.Atom]:
    """Whether it is an atom with nothing to calculate."""
    return type(formula) is f.Atom and f.depth(formula) <= 2


def flattens_event(condition: Formula, conclusion: Formula) -> bool:
    """Such a rule looks only at roles that are stated as facts, or for what is possible at those
    that its converse does not give. Otherwise the two would go round in circles, through every
    other kind of event that has those roles.
    """
    match f.conjuncts(condition), conclusion:
        case (f.Atom(event, [_]), *roles), f.Atom(name, arguments) if roles:
            signature = signature_of(name, len(arguments))
            names = [role_predicate(role) for role in signature.roles] if signature else []
            stated = [role.predicate if isinstance(role, f.Atom) else None for role in roles]
            return signature is not None and (event, stated) == (f"{signature.event}.event", names)
    return False
