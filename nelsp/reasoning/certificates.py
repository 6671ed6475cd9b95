"""Checks that valid proofs are proofs of the right thing: of the answer to the question asked."""

from collections.abc import Sequence

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term, Variable
from nelsp.reasoning.checker import InvalidProof
from nelsp.reasoning.proofs import Proof, Rule, steps_of


def check_conclusions(proofs: Sequence[Proof], claims: Sequence[Formula]) -> None:
    """Raises `InvalidProof` unless there is a proof of each claim, in order."""
    if [proof.conclusion for proof in proofs] != list(claims):
        raise InvalidProof(f"what was proved is not {', '.join(map(str, claims))}")


def check_complete(question: f.Which, values: Sequence[Term], exclusions: Sequence[Proof]) -> None:
    """Raises `InvalidProof` unless one of the exclusions leaves the question no other values."""
    _check_closed(question.variables[0], question.body, set(values), exclusions, exactly=True)


def check_exact(proofs: Sequence[Proof], exclusions: Sequence[Proof]) -> None:
    """Raises `InvalidProof` unless the exclusions close each set that was counted or ranked."""
    ranked: dict[tuple[f.Extreme, frozenset[Term]], set[Term]] = {}
    for step in steps_of(proofs):
        match step.rule, step.conclusion:
            case Rule.KNOWN, f.Extreme([member, _], body, measure, winner) as ranking:
                # Winners with one value may share out the comparisons.
                pairs = zip(step.terms[::2], step.terms[1::2], strict=True)
                own = frozenset(value for thing, value in pairs if thing == winner)
                general = f.with_children(ranking, (body, measure, member))
                ranked.setdefault((general, own), set()).update(step.terms[::2])
            case Rule.KNOWN, f.Compare("=", f.Aggregate(variables, body)) if (
                step.terms or not step.premises
            ):
                members = step.terms[len(variables) - 1 :: len(variables)]
                _check_closed(variables[-1], body, set(members), exclusions)
    for (ranking, _), things in ranked.items():
        _check_closed(ranking.variables[0], ranking.body, things, exclusions)


def _check_closed(
    variable: Variable,
    formula: Formula,
    values: set[Term],
    exclusions: Sequence[Proof],
    *,
    exactly: bool = False,
) -> None:
    """A closure may be of a wider set. Counts and rankings in it stand as their checked values."""
    is_computed = bool(f.parts_of(formula, (f.Aggregate, f.Extreme)))
    for proof in exclusions:
        match proof.conclusion:
            case f.ForAll([own], f.Implies(condition, listed), False) if own == variable:
                options = listed.parts if isinstance(listed, f.Or) else (listed,)
                fits = condition == formula or (
                    not exactly and _parts(condition) <= _parts(formula)
                )
                equations = {f.Compare("=", variable, value) for value in values}
                if set(options) == equations and (fits or is_computed):
                    return
    raise InvalidProof(f"nothing excludes other values of {formula}")


def _parts(formula: Formula) -> set[Formula]:
    return set(f.conjuncts(formula.body if isinstance(formula, f.Exists) else formula))
