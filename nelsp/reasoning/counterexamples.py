"""Denies a universal claim by one known case, where following it for all things takes too long."""

from itertools import islice

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula
from nelsp.reasoning.denotation import is_plain
from nelsp.reasoning.proofs import Proof, Rule, absurd, supposed
from nelsp.reasoning.prover import Prover

MAX_CASES = 20
"""So many of the things for which the claim is not deduced are tried."""


def denial_by_case(prover: Prover, claim: Formula) -> Proof | None:
    """A strict proof of its negation."""
    match claim:
        case f.ForAll(variables, f.Implies(condition, body), False) if is_plain(condition):
            cases = prover.solve(variables, condition, defaults=False)
        case _:
            return None
    both = f.conjoin((condition, body))
    agreeing = prover.solve(variables, both, defaults=False) if is_plain(body) else {}
    for terms in islice((terms for terms in cases if terms not in agreeing), MAX_CASES):
        rule = f.instance(claim, terms)
        assert isinstance(rule, f.Implies)
        contrary = f.opposite(rule.body)
        if denial := prover.deduce(contrary, defaults=False) or prover.prove(
            contrary, defaults=False
        ):
            applied = Proof(Rule.FORALL_ELIM, rule, (supposed(claim),), terms)
            claimed = Proof(Rule.IMPLIES_ELIM, rule.body, (applied, cases[terms]))
            return Proof(Rule.NOT_INTRO, f.Not(claim), (absurd(claimed, denial),))
    return None
