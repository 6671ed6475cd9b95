"""Checks proofs. It shares no code with the provers that find them. See checker.pyi."""

from fractions import Fraction

from nelsp.errors import BackendError
from nelsp.logic import formulas as f
from nelsp.logic.formulas cimport (
    And, Binder, ForAll, Implies, Witness, children, free_variables, has_part, instance,
)
from nelsp.logic.quantities import Quantity, calculate, compare
from nelsp.reasoning.proofs cimport Proof, applies_generic, steps_of
from nelsp.reasoning.rules import Rule, measured

cdef object AXIOM = Rule.AXIOM, AND_INTRO = Rule.AND_INTRO, AND_ELIM = Rule.AND_ELIM
cdef object FORALL_ELIM = Rule.FORALL_ELIM, IMPLIES_ELIM = Rule.IMPLIES_ELIM
cdef frozenset NOTHING = frozenset()


class InvalidProof(BackendError):
    pass


def check_proofs(proofs, axiom, refutes=None):
    cdef dict supposing = {}  # for the steps that suppose anything
    cdef dict defaults = {}  # for those that apply a generic: what that application supposes
    cdef Proof step
    for step in steps_of(proofs):
        premises = [(<Proof?>premise).conclusion for premise in step.premises]
        supposed = [supposing.get(p, NOTHING) for p in step.premises] if supposing else None
        if step.rule is AXIOM:
            given = step.statement is not None and axiom(step.statement) == step.conclusion
            valid = given and not premises and not has_part(step.conclusion, Witness)
            remaining = NOTHING if valid else None
        elif _follows(step, premises) or (step.rule is Rule.SOLVER and _is_refuted(step, refutes)):
            remaining = NOTHING.union(*supposed) if supposed else NOTHING
        else:
            remaining = _discharged(step, premises, supposed or [NOTHING] * len(premises))
        is_sound = remaining is not None and not free_variables(step.conclusion)
        if is_sound and (defaults or applies_generic(step)):
            is_sound = _respects_generics(step, remaining, defaults)
        if not is_sound:
            raise InvalidProof(f"the step '{step.rule}' does not justify {step.conclusion}")
        if remaining:
            supposing[step] = remaining
    for proof in proofs:
        if proof in supposing:
            raise InvalidProof(f"the proof still supposes {next(iter(supposing[proof]))}")


def check_proof(proof, axiom, refutes=None):
    check_proofs([proof], axiom, refutes)


def _is_refuted(step, refutes):
    formulas = [premise.conclusion for premise in step.premises]
    return refutes is not None and refutes((*formulas, f.Not(step.conclusion)))


def _respects_generics(step, remaining, defaults):
    """A generic statement gives no strict universal, and has no contraposition."""
    used = [defaults[premise] for premise in step.premises if premise in defaults]
    is_applied = step.rule is IMPLIES_ELIM and applies_generic(step.premises[0])
    if not (used or applies_generic(step)):
        return True
    conditions = NOTHING.union(*used, remaining if is_applied else NOTHING)
    defaults[step] = conditions & remaining
    match step.rule:
        case Rule.FORALL_INTRO:
            return step.conclusion.generic
        case Rule.NO_OTHERS:
            return False
        case Rule.NOT_INTRO | Rule.CONTRADICTION:
            return conditions <= remaining
    return True


def _discharged(step, premises, supposed):
    """What the step still supposes, or None if it is not valid."""
    result = step.conclusion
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


cdef bint _follows(Proof step, list premises) except -1:
    """For the rules that discharge nothing. Most steps are by one of these four."""
    rule, result = step.rule, step.conclusion
    first = premises[0] if premises else None
    if rule is AND_INTRO:
        return type(result) is And and children(result) == tuple(premises)
    if rule is AND_ELIM:
        return len(premises) == 1 and type(first) is And and result in children(first)
    if rule is IMPLIES_ELIM:
        is_rule = len(premises) == 2 and type(first) is Implies
        return is_rule and children(first) == (premises[1], result)
    if rule is FORALL_ELIM:
        is_general = len(premises) == 1 and type(first) is ForAll
        return is_general and _is_instance(result, first, step.terms)
    return _follows_otherwise(step, premises)


def _follows_otherwise(step, premises):
    result = step.conclusion
    match step.rule, result, premises:
        case Rule.OR_INTRO, f.Or(options), [premise]:
            return premise in options
        case Rule.NOT_ELIM, f.FALSE, [claim, denial]:
            return denial == f.Not(claim)
        case (Rule.TRUTH, f.TRUE, []) | (Rule.FALSEHOOD, _, [f.FALSE]):
            return True
        case Rule.EXISTS_INTRO, f.Exists() as some, [premise]:
            return _is_instance(premise, some, step.terms)
        case Rule.SAME, f.Compare("=", left, right), []:
            return left == right
        case Rule.SAME, _, [premise, f.Compare("=", left, right)] if not f.children(left):
            return f.substitute(premise, {left: right}) == f.substitute(result, {left: right})
        case Rule.DISTINCT, f.Not(f.Compare("=", left, right)), []:
            are_numbers = isinstance(left, Quantity) and isinstance(right, Quantity)
            return _named(left) and _named(right) and left != right and not are_numbers
        case Rule.ARITHMETIC, _, []:
            return _truth(_calculated(result)) is True
        case Rule.ARITHMETIC, _, [premise]:
            return _calculated(premise) == _calculated(result)
        case Rule.COUNTING, f.FALSE, [f.Compare(order, f.Aggregate() as number, limit), *members]:
            return _outnumbers(step.terms, members, number, order, limit)
        case Rule.NO_OTHERS, f.ForAll([variable], f.Implies(formula, listed), False), [_, *_]:
            return _leaves_no_others(step, variable, formula, listed)
        case Rule.KNOWN, f.Extreme() as ranking, [_, *_]:
            return _ranks_first(ranking, _rows(step, ranking.variables, measured(ranking)))
        case Rule.KNOWN, f.Compare("=", f.Aggregate() as number, Quantity() as total), _ if (
            _total(number.operator, _rows(step, number.variables, number.body)) == total
        ):
            return True
        case Rule.KNOWN, f.Compare(order, left, right), [*values, f.Compare() as test]:
            known = {v.left: v.right for v in values if isinstance(v, f.Compare) and v.operator == "="}
            return test == f.Compare(order, known.get(left, left), known.get(right, right))
    return False


def _rows(step, variables, formula):
    """The different tuples of which the premises say the formula, or None if they do not."""
    size = len(variables)
    rows = [step.terms[n : n + size] for n in range(0, len(step.terms), size)]
    claims = [f.substitute(formula, dict(zip(variables, row))) for row in rows]
    fits = claims == [premise.conclusion for premise in step.premises]
    return rows if fits and len(set(rows)) * size == len(step.terms) else None


def _ranks_first(ranking, rows):
    order = ">=" if ranking.operator == "greatest" else "<="
    if not rows or not all(isinstance(value, Quantity) for _, value in rows):
        return False
    own = [value for thing, value in rows if thing == ranking.subject]
    return any(all(compare(order, value, other) for _, other in rows) for value in own)


def _total(operator, rows):
    if rows is None:
        return None
    size = Quantity(Fraction(len(rows)))
    if operator == "count":
        return size
    if not rows or not all(isinstance(row[0], Quantity) for row in rows):
        return None
    total = rows[0][0]
    for row in rows[1:]:
        total = total and calculate("+", total, row[0])
    return total and {"sum": total, "average": calculate("/", total, size)}.get(operator)


def _leaves_no_others(step, variable, formula, listed):
    """The first premise denies the formula of a new name, and so of each thing that its proof does
    not tell apart from that name. Those things are listed, or else the other premises deny it.
    """
    denials = [f.Not(f.substitute(formula, {variable: term})) for term in step.terms]
    if denials != [premise.conclusion for premise in step.premises]:
        return False
    stranger, *covered = step.terms
    for option in listed.parts if isinstance(listed, f.Or) else (listed,):
        if not (isinstance(option, f.Compare) and (option.operator, option.left) == ("=", variable)):
            return False
        covered.append(option.right)
    steps = step.premises[0].steps()
    given = (s.conclusion for s in (step, *steps) if s is step or s.rule is AXIOM)
    if not isinstance(stranger, f.Constant) or any(stranger in f.walk(x) for x in given):
        return False
    apart = set()
    for inner in steps:
        if inner.rule in (Rule.SOLVER, Rule.KNOWN, Rule.NO_OTHERS):
            return False
        terms = f.children(inner.conclusion.body) if inner.rule is Rule.DISTINCT else inner.terms
        if inner.rule in (Rule.DISTINCT, Rule.COUNTING) and stranger in terms:
            apart.update(terms)
    return apart <= {stranger, *covered}


cdef bint _is_instance(formula, Binder binder, tuple terms) except -1:
    return len(terms) == len(binder.variables) and instance(binder, terms) == formula


def _witnesses(formula):
    return set(f.parts_of(formula, Witness))


def _arbitrary(terms, *context):
    """Whether the terms are different witnesses, of which the context says nothing."""
    fresh = {term for term in terms if isinstance(term, f.Witness)}
    return len(fresh) == len(terms) and not any(fresh & _witnesses(other) for other in context)


def _named(term):
    if isinstance(term, f.Entity):
        return term.named
    return isinstance(term, f.Constant | f.Symbol | Quantity)


def _calculated(expression):
    match expression := f.map_children(expression, _calculated):
        case f.Arithmetic(operator, Quantity() as left, Quantity() as right):
            return calculate(operator, left, right) or expression
    return expression


def _truth(formula):
    match formula:
        case f.Compare(order, Quantity() as left, Quantity() as right):
            return compare(order, left, right)
        case f.Not(body) if (truth := _truth(body)) is not None:
            return not truth
    return None


def _outnumbers(things, members, number, order, limit):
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
