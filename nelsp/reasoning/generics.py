"""Applies generic statements, but for their exceptions.

An instance is an exception if it leads to a contradiction, unless it is more specific than every
generic statement on the other side: "Penguins do not fly" beats "Birds fly". An instance is
applied only if the search for such a contradiction is exhausted.
"""

from collections.abc import Container, Iterable, Iterator, Sequence

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Variable
from nelsp.reasoning.budget import EXCEPTION_STEPS, OutOfBudget
from nelsp.reasoning.prolog.horn import Row
from nelsp.reasoning.proofs import Proof, applies_generic
from nelsp.reasoning.refutation import contradiction
from nelsp.reasoning.statements.theory import Theory

Instance = tuple[f.ForAll, Row]


def solve_by_default(
    theory: Theory, variables: tuple[Variable, ...], formula: Formula, known: Container[Row] = ()
) -> dict[Row, Proof]:
    """The solutions other than the `known` ones. Each is found just if it would be found alone."""
    exceptions: set[Instance] = set()
    found = _despite_rivals(theory, variables, formula, known, exceptions)
    if variables:
        for row in list(_suspects(theory, list(found.items()))):
            del found[row]
            claim = f.substitute(formula, dict(zip(variables, row, strict=True)))
            if proof := solve_by_default(theory, (), claim).get(()):
                found[row] = proof
        return found
    while refuted := refuted_instances(theory, list(found.values())):
        exceptions |= refuted
        found = _despite_rivals(theory, (), formula, known, exceptions)
    return found


def refuted_instances(theory: Theory, proofs: Sequence[Proof]) -> set[Instance]:
    """Instances in the proofs whose conclusions together contradict the strict statements."""
    steps = (step for proof in proofs for step in proof.generic_steps())
    conclusions = {_instance(step): _consequent(step.conclusion) for step in steps}
    if not conclusions:
        return set()
    with theory.supposing(f.And(tuple(dict.fromkeys(conclusions.values())))):
        clauses = theory.supposed_clauses()
        # Horn clauses have cleared each instance, so the quicker tries would seldom find anything.
        is_clear = theory.classical and not theory.horn.may_clash(clauses)
        if is_clear or (absurdity := contradiction(theory, clauses)) is None:
            return set()
    used = {step.conclusion for step in absurdity.steps()}
    return {x for x, conclusion in conclusions.items() if conclusion in used} or set(conclusions)


def is_overruled(theory: Theory, instance: Instance) -> bool:
    """Whether another generic statement, or a strict one, prevails over it."""
    exceptions: set[Instance] = set()
    try:
        while instance not in exceptions and (absurdity := _refutation(theory, instance)):
            exceptions |= _losers(theory, absurdity) - exceptions or {instance}
            theory.horn.block(exceptions)
    finally:
        if exceptions:
            theory.horn.block(())
    return instance in exceptions


def outright_denial(theory: Theory, generic: f.ForAll) -> Proof | None:
    """A contradiction by which a generic statement fails for everything that it is about."""
    if not (generic.generic and isinstance(generic.body, f.Implies)):
        return None
    terms = tuple(theory.symbols.new_witness() for _ in generic.variables)
    rule = f.instance(generic, terms)
    assert isinstance(rule, f.Implies)
    with theory.supposing(rule.condition) as supposition:
        proof = theory.horn.refute_instance(generic, terms)
        if proof is None or theory.horn.find_conflict(supposition.clauses).contradiction:
            return None
    # What is said of a wider kind just has an exception here.
    rivals = (step.conclusion for step in proof.generic_steps())
    is_outright = all(isinstance(r, f.Implies) and r.condition == rule.condition for r in rivals)
    return proof if is_outright else None


def _despite_rivals(
    theory: Theory,
    variables: tuple[Variable, ...],
    formula: Formula,
    known: Container[Row],
    exceptions: set[Instance],
) -> dict[Row, Proof]:
    """The solutions that Horn clauses do not overrule. This adds to the `exceptions`."""
    cleared: set[Instance] = set()
    try:
        while True:
            if exceptions:
                theory.horn.block(exceptions)
            solutions = theory.horn.solve(variables, formula, defaults=True)
            new = {row: proof for row, proof in solutions.found if row not in known}
            if solutions.cut_off and not theory.classical and (variables or not new):
                raise OutOfBudget
            used = {_instance(step): None for p in new.values() for step in p.generic_steps()}
            found: set[Instance] = set()
            for instance in (instance for instance in used if instance not in cleared):
                if absurdity := _refutation(theory, instance):
                    found |= _losers(theory, absurdity) - exceptions or {instance}
                else:
                    cleared.add(instance)
            if found <= exceptions:
                return {} if found else new
            exceptions |= found
    finally:
        if exceptions:
            theory.horn.block(())


def _refutation(theory: Theory, instance: Instance) -> Proof | None:
    """A search that has spent its whole budget is not made again for the same question."""
    if instance in theory.given_up:
        raise OutOfBudget
    has_whole_budget = theory.budget.steps_left >= EXCEPTION_STEPS
    try:
        return theory.horn.refute_instance(*instance)
    except OutOfBudget:
        if has_whole_budget:
            theory.given_up.add(instance)
        raise


def _suspects(theory: Theory, solutions: list[tuple[Row, Proof]]) -> Iterator[Row]:
    """Those with an instance that is refuted. Most lists have none, and take one search."""
    if not refuted_instances(theory, [proof for _, proof in solutions]):
        return
    if len(solutions) == 1:
        yield solutions[0][0]
    else:
        yield from _suspects(theory, solutions[: len(solutions) // 2])
        yield from _suspects(theory, solutions[len(solutions) // 2 :])


def _consequent(rule: Formula) -> Formula:
    return rule.body if isinstance(rule, f.Implies) else rule


def _instance(step: Proof) -> Instance:
    generic = step.premises[0].conclusion
    assert isinstance(generic, f.ForAll)
    return generic, step.terms


def _losers(theory: Theory, absurdity: Proof) -> set[Instance]:
    rivals = set(_last_generics(absurdity))

    def beats(one: Instance, other: Instance) -> bool:
        return _implies(theory, one, other) and not _implies(theory, other, one)

    winners = {one for one in rivals if all(beats(one, other) for other in rivals - {one})}
    return rivals if len(rivals) == 1 else rivals - winners


def _last_generics(proof: Proof) -> Iterable[Instance]:
    """The instances nearest to the conclusion. Those that only lead up to them are not to blame."""
    pending, seen = [proof], set()
    while pending:
        step = pending.pop()
        applied = next((s for s in (step, *step.premises[:1]) if applies_generic(s)), None)
        if applied:
            yield _instance(applied)
        elif step not in seen:
            seen.add(step)
            pending += step.premises


def _implies(theory: Theory, one: Instance, other: Instance) -> bool:
    """Whether anything that meets the condition of one meets that of the other."""
    arbitrary = {term: theory.symbols.new_witness() for term in (*one[1], *other[1])}
    rules = (f.instance(generic, (arbitrary[t] for t in terms)) for generic, terms in (one, other))
    first, second = (rule.condition if isinstance(rule, f.Implies) else f.TRUE for rule in rules)
    with theory.supposing(first):
        return bool(theory.horn.solve((), second, defaults=True).found)
