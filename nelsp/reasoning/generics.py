"""Applies generic statements, but for their exceptions.

An instance is an exception if it leads to a contradiction, unless it is more specific than every
generic statement on the other side: "Penguins do not fly" beats "Birds fly".
"""

from collections.abc import Container, Iterable

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term, Variable
from nelsp.reasoning.prolog.horn import Solutions
from nelsp.reasoning.proofs import Proof, applies_generic
from nelsp.reasoning.statements.theory import Theory

Instance = tuple[f.ForAll, tuple[Term, ...]]


def solve_by_default(
    theory: Theory,
    variables: tuple[Variable, ...],
    formula: Formula,
    known: Container[tuple[Term, ...]],
) -> Solutions:
    """The solutions other than the `known` ones."""
    exceptions: set[Instance] = set()
    cleared: set[Instance] = set()
    try:
        while True:
            solutions = theory.horn.solve(variables, formula, defaults=True)
            new = [(values, proof) for values, proof in solutions.found if values not in known]
            used = {_instance(step) for _, proof in new for step in proof.generic_steps()}
            found: set[Instance] = set()
            for instance in used - cleared:
                if contradiction := theory.horn.refute_instance(*instance):
                    found |= _losers(theory, contradiction)
                else:
                    cleared.add(instance)
            if found <= exceptions:
                return Solutions(new, solutions.cut_off)
            exceptions |= found
            theory.horn.block(exceptions)
    finally:
        if exceptions:
            theory.horn.block(())


def _instance(step: Proof) -> Instance:
    generic = step.premises[0].conclusion
    assert isinstance(generic, f.ForAll)
    return generic, step.terms


def _losers(theory: Theory, contradiction: Proof) -> set[Instance]:
    rivals = set(_last_generics(contradiction))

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
    arbitrary = {term: theory.horn.symbols.new_witness() for term in (*one[1], *other[1])}
    rules = (f.instance(generic, (arbitrary[t] for t in terms)) for generic, terms in (one, other))
    first, second = (rule.condition if isinstance(rule, f.Implies) else f.TRUE for rule in rules)
    with theory.supposing(first):
        return bool(theory.horn.solve((), second, defaults=True).found)
