"""Settles a question, with the rules that join its words to those of the theory."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import product

from nelsp.executive.answering.constructions import generic_rules, strict_rules
from nelsp.executive.answering.name_kinds import kinds_by_name, spouses_by_name
from nelsp.executive.answering.presuppositions import presupposed_rules
from nelsp.executive.answering.rewordings import (
    content_projections,
    projections,
    rewordings,
    shortened,
)
from nelsp.executive.answering.unstated import is_underivable, note_words
from nelsp.executive.entities.crossings import crossing_rules, without_crossings
from nelsp.executive.workspace.memory import Memory
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term
from nelsp.logic.quantities import Quantity, exact_decimal
from nelsp.reasoning.aggregates import is_computed
from nelsp.reasoning.budget import DENIAL_STEPS
from nelsp.reasoning.disputes import contrary_of
from nelsp.reasoning.proofs import steps_of
from nelsp.reasoning.statements.theory import Theory
from nelsp.reasoning.verdicts import Status, Verdict, is_open, note_unknown, settle
from nelsp.translators.normal.conditions import ON_TERMS


def settled(
    memory: Memory,
    question: Formula | f.Which,
    unit: str = "",
    has_name: Callable[[Term], bool] | None = None,
    given: Sequence[Formula] = (),
) -> Verdict:
    """What the theories declare comes first, then WordNet, and then the words of unmet goals.

    The `given` formulas are taken for granted.
    """
    theory = memory.theory
    wordnet = theory.classical and bool(memory.background)
    strict = _strict(memory, question, given)

    attempt = partial(settle, theory, question, has_name or memory.has_name, unit)
    rules = rewordings(theory, [question, *strict], wordnet=False)
    note_words(memory, [question, *strict, *rules])
    with theory.assuming(strict + rules):
        verdict = attempt()
    if verdict.status in (Status.UNKNOWN, Status.FOUND) and not verdict.complete:
        further = rewordings(theory, [question, *strict, *verdict.open_goals], wordnet=wordnet)
        kinds = []
        if wordnet and not verdict.values:
            further += _assumed(memory, question, verdict.open_goals)
            kinds = kinds_by_name(memory, question)
        is_in_vain = isinstance(question, f.Which) and is_underivable(
            memory, question.body, strict + further + kinds
        )
        if (len(further) > len(rules) or kinds) and not is_in_vain:
            other = _granting(theory, strict + further, kinds, partial(attempt, earlier=verdict))
            is_same = other.status is verdict.status and {*other.values} == {*verdict.values}
            if other.status is Status.UNDECIDED and not {*other.values} >= {*verdict.values}:
                other = verdict._replace(status=Status.UNDECIDED)
            verdict = verdict if is_same else other
    verdict = without_crossings(verdict, theory.vocabulary, memory.resolver.namesakes)
    is_unfair = verdict.status is Status.NO and _differs_by_rounding(question, verdict)
    return Verdict(Status.UNKNOWN) if is_unfair else _without_closure_on_terms(verdict)


def as_written(memory: Memory, question: Formula | f.Which, unit: str = "") -> Verdict:
    """As `settled`. A claim in the words of a user's own theory mostly follows from that alone,
    and the rules for its words take longer to build than the proof.
    """
    theory = memory.theory
    if not (isinstance(question, f.Which) or memory.background or theory.vocabulary.crosses):
        note_words(memory, [question])
        verdict = settle(theory, question, memory.has_name, unit, only_deduce=True)
        if verdict.status is Status.YES and verdict.is_exact:
            return verdict
    return settled(memory, question, unit)


def deduced(memory: Memory, question: Formula | f.Which) -> Verdict:
    """Quicker than `settled`, where only a yes is of use. It tries no case split.

    For a wh-question, yes means that something answers it.
    """
    theory = memory.theory
    key = deduced, question, *theory.assumed.values()
    if key in theory.unknowns or key in theory.given_up:
        return Verdict(Status.UNKNOWN)
    rules = _strict(memory, question, ())
    claim = (
        f.Exists(question.variables, question.body) if isinstance(question, f.Which) else question
    )
    wordnet = theory.classical and bool(memory.background)
    rules += rewordings(theory, [claim, *rules], wordnet=wordnet)
    rules += _assumed(memory, question, ()) if wordnet else []
    kinds, cut_short = kinds_by_name(memory, question) if wordnet else [], theory.searches_cut_short
    attempt = partial(settle, theory, claim, memory.has_name, only_deduce=True)
    is_in_vain = is_underivable(memory, claim, rules + kinds)
    with theory.budget.for_other_reading():
        verdict = (
            Verdict(Status.UNKNOWN) if is_in_vain else _granting(theory, rules, kinds, attempt)
        )
    if verdict.status is Status.UNKNOWN and theory.searches_cut_short == cut_short:
        note_unknown(theory, key, ())
    elif verdict.status is Status.UNKNOWN:
        theory.given_up.add(key)
    return verdict


def screened(memory: Memory, question: Formula | f.Which, unit: str = "") -> Verdict:
    """As `settled`, for a question's later readings. Few have values, and one deduction tells."""
    is_plain = isinstance(question, f.Which) and not is_computed(question.body)
    if is_plain and (status := deduced(memory, question).status) is not Status.YES:
        return Verdict(status)
    return settled(memory, question, unit)


def denied(memory: Memory, question: Formula | f.Which) -> Verdict:
    """As `deduced`, where only a no is of use, and with a small budget."""
    if not isinstance(question, f.Which):
        with memory.theory.budget.limited(DENIAL_STEPS):
            if (verdict := deduced(memory, contrary_of(question))).status is Status.YES:
                return verdict._replace(status=Status.NO)
    return Verdict(Status.UNKNOWN)


def _strict(memory: Memory, question: Formula | f.Which, given: Sequence[Formula]) -> list[Formula]:
    theory = memory.theory
    rules = [r for goal in (question, *given) for r in strict_rules(theory, goal)]
    rules += crossing_rules(question, theory.vocabulary, memory.resolver.namesakes)
    projected = projections(theory, (*rules, *given))
    return [*rules, *projected, *content_projections(theory, question), *given]


def _assumed(
    memory: Memory, question: Formula | f.Which, open_goals: Sequence[Formula]
) -> list[Formula]:
    rules = list(generic_rules(memory.theory, question, open_goals))
    rules += (*spouses_by_name(memory, question), *presupposed_rules(memory.theory, question))
    rules = shortened(memory.theory, rules)
    return [*rules, *projections(memory.theory, rules)]


def _granting(
    theory: Theory, rules: list[Formula], kinds: list[Formula], attempt: Callable[[], Verdict]
) -> Verdict:
    """With the kinds that the theory leaves open. Only those that make a difference are tested."""
    while True:
        with theory.assuming(rules + kinds):
            verdict = attempt()
        steps = steps_of(verdict.proofs + verdict.row_proofs + verdict.exclusions) if kinds else ()
        used = {step.conclusion for step in steps if step.statement}
        used.update(kinds if verdict.status is Status.UNDECIDED else ())
        left = [kind for kind in kinds if kind not in used or is_open(theory, kind)]
        if left == kinds:
            return verdict
        kinds = left


def _without_closure_on_terms(verdict: Verdict) -> Verdict:
    """A price for students is a price, but leaves room for another."""
    if verdict.status is not Status.FOUND or not verdict.complete:
        return verdict
    steps = steps_of(verdict.exclusions if verdict.values else verdict.proofs)
    atoms = (a for step in steps if step.statement for a in f.parts_of(step.conclusion, f.Atom))
    if not any(ON_TERMS in atom.args for atom in atoms):
        return verdict
    is_told = bool(verdict.values)
    return verdict._replace(complete=False, exclusions=()) if is_told else Verdict(Status.UNKNOWN)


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
