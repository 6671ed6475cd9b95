"""Settles a question, with the rules that join its words to those of the theory."""

from collections.abc import Callable
from fractions import Fraction
from itertools import product

from nelsp.executive.answering.rewordings import rewordings, wider_places
from nelsp.executive.workspace.memory import Memory
from nelsp.language.reference.sorts import PERSON, name_sort
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term
from nelsp.logic.quantities import Quantity, exact_decimal
from nelsp.reasoning.prolog.symbols import atom_key
from nelsp.reasoning.proofs import steps_of
from nelsp.reasoning.verdicts import Status, Verdict, settle


def settled(
    memory: Memory,
    question: Formula | f.Which,
    unit: str = "",
    has_name: Callable[[Term], bool] | None = None,
) -> Verdict:
    """What the theories declare comes first, then WordNet, and then the words of unmet goals."""
    theory = memory.theory
    wordnet = theory.classical and bool(memory.background)
    places = list(wider_places(question, theory.vocabulary))

    def attempt(rules: list[Formula]) -> Verdict:
        with theory.assuming(places + rules):
            return settle(theory, question, has_name or memory.has_name, unit)

    verdict = attempt(rules := rewordings(theory, [question], wordnet=False))
    if verdict.status in (Status.UNKNOWN, Status.FOUND) and not verdict.complete:
        further = rewordings(theory, [question, *verdict.open_goals], wordnet=wordnet)
        further += _people(memory, question) if wordnet and not verdict.values else ()
        if len(further) > len(rules):
            other = attempt(further)
            is_same = other.status is verdict.status and {*other.values} == {*verdict.values}
            if other.status is Status.UNDECIDED and not {*other.values} >= {*verdict.values}:
                other = verdict._replace(status=Status.UNDECIDED)
            verdict = verdict if is_same else other
    is_unfair = verdict.status is Status.NO and _differs_by_rounding(question, verdict)
    return Verdict(Status.UNKNOWN) if is_unfair else verdict


def deduced(memory: Memory, claim: Formula) -> Verdict:
    """Quicker than `settled`, where only a yes is of use. It tries no case split."""
    theory = memory.theory
    rules = rewordings(theory, [claim], wordnet=theory.classical and bool(memory.background))
    with theory.assuming([*wider_places(claim, theory.vocabulary), *rules]):
        return settle(theory, claim, memory.has_name, only_deduce=True)


def _people(memory: Memory, question: Formula | f.Which) -> list[Formula]:
    """That Ann is a person, for a rule that was read about "people" or "someone"."""
    theory = memory.theory
    rules = theory.rules_on(atom_key(f.Atom("person", (f.Variable("x"),))))
    if all(number < 0 or number in theory.background for number in rules):
        return []
    named = ((thing, memory.names.bearers.get(thing)) for thing in f.entities(question))
    people = (thing for thing, bearer in named if bearer and name_sort(bearer.name) in PERSON)
    facts = (f.Atom("person", (thing,)) for thing in people)
    return [
        fact for fact in facts if settle(theory, fact, memory.has_name).status is Status.UNKNOWN
    ]


def people_assumed(verdict: Verdict) -> list[Term]:
    """The things that its proofs take for people, by their names alone."""
    given = (s.conclusion for s in steps_of(verdict.proofs) if (s.statement or 0) < 0)
    return [
        fact.args[0] for fact in given if isinstance(fact, f.Atom) and fact.predicate == "person"
    ]


def _differs_by_rounding(claim: Formula | f.Which, verdict: Verdict) -> bool:
    """A length of 100 miles does not disprove one of 161 km."""
    steps = (step for proof in verdict.proofs for step in proof.steps() if step.statement)
    stated = (size for step in steps for size in f.parts_of(step.conclusion, Quantity))
    return any(
        asked.dimension == given.dimension
        and asked != given
        and asked.in_unit(given.unit).value != asked.value
        and (_rounds_to(given, asked) or _rounds_to(asked, given))
        for asked, given in product(f.parts_of(claim, Quantity), stated)
    )


def _rounds_to(exact: Quantity, rounded: Quantity) -> bool:
    decimals = len((exact_decimal(rounded.value) or "").partition(".")[2])
    return abs(exact.in_unit(rounded.unit).value - rounded.value) <= Fraction(1, 2 * 10**decimals)
