"""Keeps an amount that is a rate from being taken for a total: "$54 per share" is not $54."""

from collections.abc import Iterator
from dataclasses import replace

from nelsp.executive.answering.wordings import wording
from nelsp.executive.results.presenting import Presenter
from nelsp.executive.results.types import Answer, Value
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term
from nelsp.logic.quantities import Quantity
from nelsp.reasoning.proofs import steps_of
from nelsp.reasoning.statements.theory import Theory
from nelsp.reasoning.verdicts import Status, Verdict


def with_rates(
    theory: Theory, asked: Formula | f.Which, verdict: Verdict, answer: Answer, show: Presenter
) -> Answer:
    """Where the question has no rate, a value gets its own, and no claim about it is proved."""
    has_figure = any(value.number is not None for value in answer.values)
    is_claim = answer.status is Status.YES and f.has_part(asked, Quantity)
    if not (has_figure or is_claim) or any(map(_unit_of, f.parts_of(asked, f.Atom))):
        return answer
    steps = list(steps_of(verdict.proofs))
    stated = (theory.formulas[n] for n in {step.statement or 0 for step in steps} if n > 0)
    rates = dict(rate for formula in stated for rate in _rates(formula))
    if is_claim:
        used = (step.conclusion for step in steps if not step.statement)
        atoms = (part for part in used if isinstance(part, f.Atom))
        is_rate = any(term in rates for atom in atoms for term in atom.args)
        return Answer(Status.UNKNOWN, reading=answer.reading) if is_rate else answer

    def with_unit(value: Value) -> Value:
        unit = value.number is not None and rates.get(Quantity(value.number, value.unit or ""))
        return replace(value, text=f"{value.text} per {show.value(unit)}") if unit else value

    return replace(answer, values=tuple(map(with_unit, answer.values)))


def _rates(formula: Formula) -> Iterator[tuple[Term, Term]]:
    """Each amount that is one, with what follows its "per"."""
    atoms = list(f.parts_of(formula, f.Atom))
    sizes = {atom.args[0]: atom.args[-1] for atom in atoms if atom.predicate == "amount"}
    for atom in atoms:
        if (unit := _unit_of(atom)) is not None and not isinstance(unit, f.Variable):
            amounts = (sizes.get(term, term) for term in atom.args if term != unit)
            yield from ((amount, unit) for amount in amounts if isinstance(amount, Quantity))


def _unit_of(atom: f.Atom) -> Term | None:
    if atom.predicate.rpartition(".")[2] == "per":
        return atom.args[-1]
    said = wording(atom.predicate, len(atom.args))
    return atom.args[said.roles.index("per")] if said and "per" in said.roles else None
