"""Shows that something unnamed may exist, by a named thing that may be it.

Beside "There are 50 states", a state without a name may be any of the 50, and Z3 would need all
that is said of each. But if it may be Ohio, then it may exist.
"""

from contextlib import suppress

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term, Variable
from nelsp.reasoning.budget import EXAMPLE_STEPS, OutOfBudget
from nelsp.reasoning.statements.theory import Theory

_THING = Variable("_thing")


def possible_example(theory: Theory, formula: Formula) -> Formula | None:
    """The formula with named things for some of its own witnesses, if that leads to no clash."""
    taken = {thing for premise in theory.suppositions for thing in premise.things}
    example = formula
    with suppress(OutOfBudget), theory.budget.limited(EXAMPLE_STEPS):
        for witness in dict.fromkeys(f.parts_of(formula, f.Witness)):
            if witness not in taken and (thing := _best_fit(theory, example, witness)):
                example = f.substitute(example, {witness: thing})
        if example != formula:
            with theory.supposing(example):
                return None if theory.horn.may_clash(theory.supposed_clauses()) else example
    return None


def _best_fit(theory: Theory, formula: Formula, witness: Term) -> Term | None:
    """A named thing of which many of the atoms about the witness are true already."""
    atoms = (part for part in f.conjuncts(formula) if isinstance(part, f.Atom))
    own = (a for a in atoms if f.depth(a) <= 2 and {*f.parts_of(a, f.Witness)} == {witness})
    met: list[Formula] = []
    best = None
    for atom in sorted(own, key=lambda atom: -len(atom.args)):
        condition = f.substitute(atom, {witness: _THING})
        found = theory.horn.solve((_THING,), f.conjoin((*met, condition)), defaults=False).found
        if named := [x for (x,), _ in found if isinstance(x, f.Entity) and x.named]:
            met.append(condition)
            best = min(named, key=lambda entity: entity.id)
    return best
