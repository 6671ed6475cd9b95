"""Looks for what is known against one part of a statement, when its full check was cut off.

Each search goes backwards from the part, as a question would, and so stays small near a thing of
which much is said. It shows nothing by finding none.
"""

from collections.abc import Iterator
from contextlib import suppress

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Variable
from nelsp.logic.quantities import Quantity
from nelsp.reasoning.budget import STATEMENT_STEPS, OutOfBudget
from nelsp.reasoning.denotation import is_plain
from nelsp.reasoning.prolog.symbols import atom_key
from nelsp.reasoning.proofs import Proof
from nelsp.reasoning.prover import Prover
from nelsp.reasoning.refutation import absurdity
from nelsp.reasoning.statements.premises import predicate_keys
from nelsp.reasoning.statements.theory import Theory

_VALUE = Variable("_value")


def rebuttal(theory: Theory, statement: Proof) -> list[int] | None:
    """The statements that contradict this one, with its own number."""
    with theory.budget.limited(STATEMENT_STEPS), theory.within(STATEMENT_STEPS):
        for part in f.conjuncts(statement.conclusion):
            with suppress(OutOfBudget):
                if proofs := _against(theory, part, statement):
                    return [n for proof in (statement, *proofs) for n in proof.statements()]
    return None


def _against(theory: Theory, part: Formula, statement: Proof) -> list[Proof]:
    match part:
        case f.Or() if theory.classical:
            return [*filter(None, [Prover(theory).refute(part)])]
        case f.Not(f.Atom() as atom):
            return [proof for _, proof in theory.horn.solve((), atom, defaults=False).found]
        case f.Compare("=" | "<=", f.Aggregate(operator="count") as count, Quantity() as bound):
            members = [*_named_members(theory, count)]
            return members[: int(bound.magnitude) + 1] if len(members) > bound.magnitude else []
        case f.Atom(_, (_, _, *_)) if theory.classical:
            known = [*_other_value(theory, part)]
            return [*filter(None, [absurdity(theory, [statement, *known])])] if known else []
    return []


def _named_members(theory: Theory, count: f.Aggregate) -> Iterator[Proof]:
    if len(count.variables) == 1 and is_plain(count.body):
        found = theory.horn.solve(count.variables, count.body, defaults=False).found
        yield from (proof for (x,), proof in found if isinstance(x, f.Entity) and x.named)


def _other_value(theory: Theory, atom: f.Atom) -> Iterator[Proof]:
    """For one that it leaves unnamed, as "over 900 inhabitants" does, and that it has just one."""
    unnamed = [thing for thing in f.entities(atom) if not thing.named]
    if len(unnamed) == 1:
        asked = f.substitute(atom, {unnamed[0]: _VALUE})
        known = theory.horn.solve((_VALUE,), asked, defaults=False).found
        if rival := next((proof for (x,), proof in known if isinstance(x, Quantity)), None):
            rules = (theory.premises[n] for n in [*theory.rules_on(atom_key(atom))] if n < 0)
            yield rival
            yield from (r.proof for r in rules if predicate_keys(r.formula) == {atom_key(atom)})
