"""Says in one atom who has a border with whom.

A land also has all that lies in it. So a rule on `have(x, b)` would take a border inside a land for
its own, and would go through all that is there to find one.
"""

from itertools import product

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula
from nelsp.logic.vocabulary import signature_of


def with_partners(formula: Formula) -> Formula:
    """Adds `have.with(x, b, y)` where it states that x has or shares a border b that is with y."""
    parts = f.conjuncts(formula)
    atoms = [part for part in parts if isinstance(part, f.Atom)]
    borders = {atom.args for atom in atoms if atom.predicate == "border"}
    had = [atom.args[:2] for atom in atoms if atom.args[1:2] in borders and _is_having(atom)]
    had += [a.args[::-1] for a in atoms if (a.predicate, len(a.args)) == ("border.of", 2)]
    joined = [a.args for a in atoms if a.predicate in ("with", "have") and len(a.args) == 2]
    pairs = product(had, joined)
    added = (f.Atom("have.with", (x, b, y)) for (x, b), (same, y) in pairs if same == b)
    new = [atom for atom in dict.fromkeys(added) if atom not in parts]
    return f.And((*parts, *new)) if new else formula


def _is_having(atom: f.Atom) -> bool:
    signature = signature_of(atom.predicate, len(atom.args))
    is_transitive = signature and signature.roles[:2] == ("arg1", "arg2")
    return bool(signature and is_transitive and signature.event in ("have", "share"))
