"""Proves that a formula has no values but some known ones."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import takewhile

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term, Variable
from nelsp.reasoning.budget import QUICK_CONFLICT_STEPS, OutOfBudget
from nelsp.reasoning.prolog.symbols import atom_key
from nelsp.reasoning.proofs import Proof, Rule
from nelsp.reasoning.prover import Prover
from nelsp.reasoning.rules import closure

_STEPS_FOR_DOUBT = 50_000
"""For seeing whether it is worth asking Z3."""


def exclusion_of_others(
    prover: Prover, variable: Variable, formula: Formula, values: Collection[Term]
) -> Proof | None:
    """A proof of their `closure`."""
    if values and _is_unlimited(formula, prover):
        return None
    claim = closure(variable, formula, values)

    def deny(thing: Term) -> Proof | None:
        instance = f.substitute(formula, {variable: thing})
        refutation = prover.refute(instance)
        return refutation and Proof(Rule.NOT_INTRO, f.Not(instance), (refutation,))

    # A refutation for a new name holds for every thing that it does not tell apart from that name.
    stranger = prover.theory.symbols.new_stranger()
    undenied: Term = stranger
    budget, before = prover.theory.budget, prover.theory.budget.spent
    with budget.limited(QUICK_CONFLICT_STEPS):
        general = deny(stranger)
    if not general and budget.spent - before > _STEPS_FOR_DOUBT:
        return None  # What is possible takes longer to search than what is provable.
    if general:
        apart = dict.fromkeys(_told_apart(general, stranger))
        others = [thing for thing in apart if thing != stranger and thing not in values]
        rest = list(takewhile(bool, map(deny, others)))
        if len(rest) == len(others):
            return Proof(Rule.NO_OTHERS, claim, (general, *filter(None, rest)), (stranger, *others))
        undenied = others[len(rest)]
    with prover.theory.within(_STEPS_FOR_DOUBT):
        if prover.is_known_possible(f.substitute(formula, {variable: undenied})):
            return None
    return prover.prove(claim, defaults=False)


def _is_unlimited(formula: Formula, prover: Prover) -> bool:
    """For a formula that has values: whether no further fact of its sort could clash."""
    horn = prover.theory.horn
    with suppress(OutOfBudget):
        atoms = (x if isinstance(x, f.Atom) else None for x in f.conjuncts(formula))
        return all(x and f.depth(x) <= 2 and horn.is_inert("+" + atom_key(x)) for x in atoms)
    return False


def _told_apart(proof: Proof, stranger: Term) -> Iterator[Term]:
    for step in proof.steps():
        match step.rule, step.conclusion:
            case Rule.DISTINCT, f.Not(f.Compare(_, left, right)) if stranger in (left, right):
                yield from (left, right)
            case Rule.COUNTING, _ if stranger in step.terms:
                yield from step.terms
