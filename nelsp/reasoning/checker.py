"""Checks proofs. It shares no code with the provers that find them."""

from collections.abc import Callable, Sequence

from nelsp.errors import BackendError
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term
from nelsp.logic.quantities import Quantity, calculate, compare
from nelsp.reasoning.proofs import Proof, Rule, steps_of

Assumptions = frozenset[Formula]


class InvalidProof(BackendError):
    pass


def check_proofs(proofs: Sequence[Proof], axiom: Callable[[int], Formula | None]) -> None:
    """Raises `InvalidProof` unless each conclusion follows from the axioms alone."""
    supposing: dict[Proof, Assumptions] = {}
    for step in steps_of(proofs):
        if step.rule is Rule.AXIOM:
            given = step.statement is not None and axiom(step.statement) == step.conclusion
            valid = given and not step.premises and not _witnesses(step.conclusion)
            remaining: Assumptions | None = frozenset() if valid else None
        else:
            remaining = _checked(step, [supposing[premise] for premise in step.premises])
        if remaining is None or f.free_variables(step.conclusion):
            raise InvalidProof(f"the step '{step.rule}' does not justify {step.conclusion}")
        supposing[step] = remaining
    for proof in proofs:
        if supposing[proof]:
            raise InvalidProof(f"the proof still supposes {next(iter(supposing[proof]))}")


def check_proof(proof: Proof, axiom: Callable[[int], Formula | None]) -> None:
    check_proofs([proof], axiom)


def _checked(step: Proof, supposed: list[Assumptions]) -> Assumptions | None:
    """What the step still supposes, or None if it is not valid."""
    result, premises = step.conclusion, [premise.conclusion for premise in step.premises]
    if _follows(step, premises):
        return frozenset().union(*supposed)
    match step.rule, result, premises:
        case Rule.ASSUMPTION, _, []:
            return frozenset([result])
        case Rule.IMPLIES_INTRO, f.Implies(condition, body), [premise] if premise == body:
            return supposed[0] - {condition}
        case Rule.NOT_INTRO, f.Not(denied), [f.FALSE]:
            return supposed[0] - {denied}
        case Rule.CONTRADICTION, _, [f.FALSE]:
            return supposed[0] - {f.Not(result)}
        case Rule.SUBSTITUTION, _, [lemma, premise] if premise == result:
            return supposed[0] | (supposed[1] - {lemma})
        case Rule.OR_ELIM, _, [f.Or(options), *cases] if cases == [result] * len(options):
            left = (case - {option} for case, option in zip(supposed[1:], options, strict=True))
            return supposed[0].union(*left)
        case Rule.FORALL_INTRO, f.ForAll() as general, [premise]:
            fits = _is_instance(premise, general, step.terms)
            return supposed[0] if fits and _arbitrary(step.terms, general, *supposed[0]) else None
        case Rule.EXISTS_ELIM, _, [f.Exists() as some, premise] if premise == result:
            if len(step.terms) != len(some.variables):
                return None
            others = supposed[1] - {f.instance(some, step.terms)}
            return supposed[0] | others if _arbitrary(step.terms, some, result, *others) else None
    return None


def _follows(step: Proof, premises: list[Formula]) -> bool:
    """For the rules that discharge nothing."""
    result = step.conclusion
    match step.rule, result, premises:
        case Rule.AND_INTRO, f.And(parts), _:
            return list(parts) == premises
        case Rule.AND_ELIM, _, [f.And(parts)]:
            return result in parts
        case Rule.OR_INTRO, f.Or(options), [premise]:
            return premise in options
        case Rule.IMPLIES_ELIM, _, [rule, condition]:
            return rule == f.Implies(condition, result)
        case Rule.NOT_ELIM, f.FALSE, [claim, denial]:
            return denial == f.Not(claim)
        case (Rule.TRUTH, f.TRUE, []) | (Rule.FALSEHOOD, _, [f.FALSE]):
            return True
        case Rule.FORALL_ELIM, _, [f.ForAll() as general]:
            return _is_instance(result, general, step.terms)
        case Rule.EXISTS_INTRO, f.Exists() as some, [premise]:
            return _is_instance(premise, some, step.terms)
        case Rule.SAME, f.Compare("=", left, right), []:
            return left == right
        case Rule.SAME, _, [premise, f.Compare("=", left, right)] if not f.children(left):
            return f.substitute(premise, {left: right}) == f.substitute(result, {left: right})
        case Rule.DISTINCT, f.Not(f.Compare("=", left, right)), []:
            return _named(left) and _named(right) and left != right
        case Rule.ARITHMETIC, _, []:
            return _truth(_calculated(result)) is True
        case Rule.ARITHMETIC, _, [premise]:
            return _calculated(premise) == _calculated(result)
        case Rule.COUNTING, f.FALSE, [f.Compare(order, f.Aggregate() as number, limit), *members]:
            return _outnumbers(step.terms, members, number, order, limit)
    return step.rule in (Rule.SOLVER, Rule.KNOWN)


def _is_instance(formula: Formula, binder: f.Binder, terms: tuple[Term, ...]) -> bool:
    return len(terms) == len(binder.variables) and f.instance(binder, terms) == formula


def _witnesses(formula: Formula) -> set[f.Witness]:
    return set(f.parts_of(formula, f.Witness))


def _arbitrary(terms: tuple[Term, ...], *context: Formula) -> bool:
    """Whether the terms are different witnesses, of which the context says nothing."""
    fresh = {term for term in terms if isinstance(term, f.Witness)}
    return len(fresh) == len(terms) and not any(fresh & _witnesses(other) for other in context)


def _named(term: Term) -> bool:
    if isinstance(term, f.Entity):
        return term.named
    return isinstance(term, f.Constant | f.Symbol | Quantity)


def _calculated(expression: f.Expression) -> f.Expression:
    match expression := f.map_children(expression, _calculated):
        case f.Arithmetic(operator, Quantity() as left, Quantity() as right):
            return calculate(operator, left, right) or expression
    return expression


def _truth(formula: f.Expression) -> bool | None:
    match formula:
        case f.Compare(order, Quantity() as left, Quantity() as right):
            return left == right if order == "=" else compare(order, left, right)
        case f.Not(body) if (truth := _truth(body)) is not None:
            return not truth
    return None


def _outnumbers(
    things: tuple[Term, ...], members: list[Formula], number: f.Aggregate, order: str, limit: Term
) -> bool:
    """Whether the things are different members of a set that is said to be smaller."""
    if number.operator != "count" or not isinstance(limit, Quantity) or limit.dimension:
        return False
    distinct = len(set(things)) == len(things) == len(members) and all(map(_named, things))
    if not distinct or not all(
        _is_instance(member, number, (thing,))
        for member, thing in zip(members, things, strict=True)
    ):
        return False
    if order == "<":
        return len(things) >= limit.magnitude
    return order in ("=", "<=") and len(things) > limit.magnitude
