"""A thing that crosses a place is in it, but what is in that thing need not be.

An island in a river is not in every country of the river. Theories declare such kinds.
"""

from collections.abc import Iterator

from nelsp.executive.entities.namesakes import Namesakes
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula, Variable
from nelsp.logic.vocabulary import Vocabulary
from nelsp.reasoning.proofs import Proof
from nelsp.reasoning.verdicts import Status, Verdict

_X, _Y = Variable("x"), Variable("y")


def crossing_rules(
    question: Formula | f.Which, vocabulary: Vocabulary, namesakes: Namesakes
) -> Iterator[Formula]:
    """For each declaration `crosses KIND: VERB` whose kind or verb the question speaks of."""
    atoms = f.parts_of(question, f.Atom)
    words = {word for atom in atoms for word in atom.predicate.replace("_", ".").split(".")}
    for kind, verb in (entry.split("|") for entry in sorted(vocabulary.crosses)):
        is_meant = not words.isdisjoint((kind, *verb.split(".")))
        if is_meant or any(kind in namesakes.known(e).kinds for e in f.entities(question)):
            condition = f.And((f.Atom(kind, (_X,)), f.Atom(verb, (_X, _Y))))
            for place in sorted(namesakes.signs.place):
                yield f.for_all((_X, _Y), f.Implies(condition, f.Atom(place, (_X, _Y))))


def without_crossings(verdict: Verdict, vocabulary: Vocabulary, namesakes: Namesakes) -> Verdict:
    """Without what rests on a chain of places that passes through a thing of such a kind."""
    kinds = {entry.partition("|")[0] for entry in vocabulary.crosses}

    def is_sound(proof: Proof) -> bool:
        return all(
            kinds.isdisjoint(namesakes.known(middle).kinds)
            for middle in _middles(proof, namesakes.signs.place)
        )

    if not kinds or all(map(is_sound, (*verdict.proofs, *verdict.row_proofs))):
        return verdict
    pairs = zip(verdict.values, verdict.proofs, strict=False)
    if verdict.rows or not (kept := [pair for pair in pairs if is_sound(pair[1])]):
        return Verdict(Status.UNKNOWN)
    values, proofs = zip(*kept, strict=True)
    return Verdict(verdict.status, values, proofs)


def _middles(proof: Proof, places: frozenset[str]) -> Iterator[Entity]:
    """Each y by way of which the proof gets from x to z."""
    atoms = (step.conclusion for step in proof.steps())
    pairs = {a.args for a in atoms if isinstance(a, f.Atom) and a.predicate in places}
    homes: dict[f.Term, set[f.Term]] = {}
    for inner, *outer in pairs:
        homes.setdefault(inner, set()).update(outer)
    for around in homes.values():
        yield from (y for y in around if isinstance(y, Entity) and homes.get(y, set()) & around)
