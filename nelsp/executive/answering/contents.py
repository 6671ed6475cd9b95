"""Answers "What did Ann say?" with the clause that she said, as it was written."""

from collections.abc import Iterator

from nelsp.executive.answering.settling import deduced
from nelsp.executive.answering.wordings import wording
from nelsp.executive.results.presenting import Presenter
from nelsp.executive.results.types import Answer
from nelsp.executive.workspace.memory import Memory
from nelsp.language.composition.phrases import complements_of
from nelsp.language.model import english_model
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Term
from nelsp.logic.vocabulary import signature_of, split_predicate
from nelsp.reasoning.proofs import Proof
from nelsp.reasoning.statements.theory import Theory
from nelsp.reasoning.verdicts import Status, Verdict


def content_of(memory: Memory, asked: f.Which, show: Presenter, reading: str) -> Answer | None:
    """None unless the thing that is asked for is the object of a verb, and nothing else."""
    body, (variable,) = asked.body, asked.variables
    parts = f.conjuncts(body.body if isinstance(body, f.Exists) else body)
    uses = [part for part in parts if variable in f.free_variables(part)]
    if len(uses) != 1 or not isinstance(atom := uses[0], f.Atom):
        return None
    goal = wording(atom.predicate, len(atom.args))
    given = dict(zip(goal.roles, atom.args, strict=True)) if goal else {}
    if goal is None or given.pop("arg2", None) != variable:
        return None
    found: dict[Term, Proof] = {}
    classes = english_model().classes
    for number, said in _with_content(memory.theory, split_predicate(atom.predicate)[0], given):
        clauses = complements_of(goal.word, memory.tables.sentence(number).text, classes)
        claim = f.conjoin(said if part is atom else part for part in parts)
        if len(clauses) == 1:
            verdict = deduced(memory, f.exists(f.free_variables(claim), claim))
            found |= {f.Symbol(clauses[0]): proof for proof in verdict.proofs}
    verdict = Verdict(Status.FOUND, (*found,), (*found.values(),))
    return show.settled(verdict, reading) if found else None


def _with_content(
    theory: Theory, event: str, given: dict[str, Term]
) -> Iterator[tuple[int, f.Atom]]:
    """Each stated event of the same subject that has a content, with the given roles put in."""
    subject = given.get("arg1")
    numbers = (
        theory.about.get(theory.representative(subject), ()) if isinstance(subject, Entity) else ()
    )
    for number in [number for number in numbers if number > 0]:
        for atom in f.conjuncts(theory.premises[number].formula):
            if not isinstance(atom, f.Atom) or split_predicate(atom.predicate)[0] != event:
                continue
            known = signature_of(atom.predicate, len(atom.args))
            roles = known.roles if known else ()
            if "content" in roles and "arg2" not in roles and {*given} <= {*roles}:
                terms = (given.get(role, term) for role, term in zip(roles, atom.args, strict=True))
                yield number, f.Atom(atom.predicate, tuple(terms))
