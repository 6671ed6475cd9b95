"""Answers a question about part of what is said, wanted or possible: "What did they agree to sell?"

The prover matches a content only as a whole. So the question is put again, with a stated atom that
says all that its own does.
"""

from collections.abc import Iterator

from nelsp.executive.answering import subsumption
from nelsp.executive.answering.settling import deduced
from nelsp.executive.answering.subsumption import Match
from nelsp.executive.results.descriptions import description
from nelsp.executive.workspace.memory import Memory
from nelsp.language.composition.phrases import phrases_for
from nelsp.language.model import english_model
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula, Term
from nelsp.logic.vocabulary import split_predicate
from nelsp.reasoning.proofs import Proof
from nelsp.reasoning.verdicts import Status, Verdict
from nelsp.store.texts import Texts

MAX_STATEMENTS = 500
"""So many of the latest statements about each thing in the question are looked at, and so many of
the latest of all."""
_STEM = 3  # letters


def from_contents(memory: Memory, asked: Formula | f.Which) -> Verdict | None:
    body = asked.body if isinstance(asked, f.Which) else asked
    parts = f.conjuncts(body.body if isinstance(body, f.Exists) else body)
    goals = [part for part in parts if isinstance(part, f.Atom) and subsumption.has_content(part)]
    if len(goals) != 1:
        return None
    atoms = [part for part in parts if isinstance(part, f.Atom) and part is not goals[0]]
    others = [part for part in parts if not isinstance(part, f.Atom)]
    found: dict[Term, Proof] = {}
    for number, stated, match in _matches(memory, goals[0], atoms):
        claim = f.substitute(f.conjoin((stated, *match.outside, *others)), {**match.values})
        if any(map(subsumption.is_own, f.parts_of(claim, f.Symbol))):
            continue
        claim = f.conjoin((stated, *f.conjuncts(claim)[1:]))
        verdict = deduced(memory, f.exists(f.free_variables(claim), claim))
        if verdict.status is Status.YES and not isinstance(asked, f.Which):
            return verdict
        if verdict.status is Status.YES and isinstance(asked, f.Which):
            value = _value(memory, match.values.get(asked.variables[0]), match, number)
            found |= {value: verdict.proofs[0]} if value else {}
    return Verdict(Status.FOUND, (*found,), (*found.values(),)) if found else None


def _matches(
    memory: Memory, goal: f.Atom, others: list[f.Atom]
) -> Iterator[tuple[int, f.Atom, Match]]:
    theory = memory.theory
    event = split_predicate(goal.predicate)[0]
    things = [*dict.fromkeys(e for atom in (goal, *others) for e in f.entities(atom))]
    same: dict[Term, Term] = {thing: theory.representative(thing) for thing in things}
    goal, others = f.substitute(goal, same), [f.substitute(atom, same) for atom in others]
    for number in _statements(memory, goal, things):
        for stated in f.conjuncts(theory.premises[number].formula):
            if isinstance(stated, f.Atom) and split_predicate(stated.predicate)[0] == event:
                for match in subsumption.matches(goal, stated):
                    yield from ((number, stated, m) for m in subsumption.among(others, match))


def _statements(memory: Memory, goal: f.Atom, things: list[Entity]) -> list[int]:
    theory = memory.theory
    about = (list(theory.about.get(theory.representative(thing), ())) for thing in things)
    numbers = {number for latest in about for number in latest[-MAX_STATEMENTS:] if number > 0}
    if not numbers:
        verb = split_predicate(f.parts_of(goal, f.Atom)[-1].predicate)[0].rpartition(".")[2]
        latest = Texts(memory.tables.connection).latest(0, MAX_STATEMENTS)
        numbers = {n for n, _, text in latest if verb[:_STEM] in text and n in theory.premises}
    return sorted(numbers)


def _value(memory: Memory, term: Term | None, match: Match, number: int) -> Term | None:
    """A thing with no name is given in the words of its sentence."""
    if isinstance(term, Entity) and not memory.has_name(term):
        text = description(memory, term)
        return f.Symbol(text) if text else None
    if term is None or not subsumption.is_own(term):
        return term
    said = (a for a in match.inside if a.args[0] == term and len(a.args) < 3)
    nouns = (atom.predicate.removesuffix(".of") for atom in said)
    text, classes = memory.tables.sentence(number).text, english_model().classes
    phrases = (
        phrases_for(noun, text, classes, whole=True) for noun in nouns if noun.isidentifier()
    )
    return next((f.Symbol(found[0]) for found in phrases if len(found) == 1), None)
