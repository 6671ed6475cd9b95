"""Finds what would show that a claim has the time of an event wrong, if that happened just once."""

from nelsp.executive.answering.wordings import wording
from nelsp.language.words.senses import categories
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula, Symbol, Term
from nelsp.logic.vocabulary import Vocabulary
from nelsp.translators.normal.times import NOT_AFTER, NOT_BEFORE

HAPPENED_ONCE = "What is asked about happened only once."
_OPPOSITES = {"before": "after", "after": "before", NOT_BEFORE: NOT_AFTER, NOT_AFTER: NOT_BEFORE}
_OUTSIDE = {">=": "<", "<=": ">"}


def rival_of(claim: Formula | f.Which, vocabulary: Vocabulary) -> Formula | None:
    """The same events in the other order, or the same event outside the period of the claim."""
    if not isinstance(claim, f.Exists):
        return None
    parts = list(f.conjuncts(claim.body))
    atoms = [part for part in parts if isinstance(part, f.Atom)]
    times = {time for atom in atoms if (time := _time_of(atom)) in claim.variables}
    for atom in atoms:
        if atom.predicate in ("before", "after") and times.issuperset(atom.args):
            parts[parts.index(atom)] = f.Atom(_OPPOSITES[atom.predicate], atom.args)
            return f.Exists(claim.variables, f.conjoin(parts))
    unique = {_time_of(atom) for atom in atoms if _happens_once(atom, atoms, vocabulary)}
    bounds = [a for a in atoms if a.predicate in (NOT_BEFORE, NOT_AFTER) and a.args[0] in unique]
    tests = {
        test: bound
        for bound in bounds
        for test in parts
        if isinstance(test, f.Compare) and test.left == bound.args[1] and test.operator in _OUTSIDE
    }
    rest = [part for part in parts if part not in (*bounds, *tests)]
    ways = (
        (f.Atom(_OPPOSITES[b.predicate], b.args), f.Compare(_OUTSIDE[t.operator], t.left, t.right))
        for t, b in tests.items()
    )
    rivals = [f.conjoin((*rest, *way)) for way in ways]
    return f.disjoin(f.exists(f.free_variables(r), r) for r in rivals) if rivals else None


def _time_of(atom: f.Atom) -> Term | None:
    event = wording(atom.predicate, len(atom.args))
    return atom.args[event.roles.index("time")] if event and "time" in event.roles else None


def _happens_once(atom: f.Atom, atoms: list[f.Atom], vocabulary: Vocabulary) -> bool:
    """A firm is founded once, but Ann may found a firm many times."""
    event = wording(atom.predicate, len(atom.args))
    if event is None:
        return False
    is_first = Symbol("first") in atom.args and all(
        isinstance(t, Entity | Symbol) or r == "time"
        for r, t in zip(event.roles, atom.args, strict=True)
    )
    # "A 1930 comedy" gives the year in which it came out.
    is_work = (
        event.roles == ("arg1", "time")
        and "work" in categories(event.word)
        and f.Atom(atom.predicate.removesuffix(".time"), atom.args[:1]) in atoms
    )
    if is_first or is_work:
        return isinstance(atom.args[0], Entity)
    if event.word not in vocabulary.once:
        return False
    role = "arg1" if event.word in vocabulary.ergative and "arg2" not in event.roles else "arg2"
    return role in event.roles and isinstance(atom.args[event.roles.index(role)], Entity)
