"""Spaces that are small enough to enumerate, and their posterior as docs/induction.md states it."""

from collections import Counter
from itertools import product
from math import exp, lgamma, log
from random import Random

from nelsp.induction import proof_priors, theory_priors
from nelsp.induction.candidates import Candidate
from nelsp.induction.chain import Chain
from nelsp.induction.clauses import as_literal, clauses_of
from nelsp.induction.consistency import AssumptionChecker
from nelsp.induction.mining import Miner
from nelsp.induction.patterns import Shape
from nelsp.induction.space import LEAF, Space
from nelsp.induction.state import State
from nelsp.logic.syntax import parse_formula
from nelsp.logic.vocabulary import Vocabulary

PRIORS = list(product(theory_priors.THEORY_PRIORS, proof_priors.PROOF_PRIORS))


def space_of(observations, rules=()):
    space = Space(map(parse_formula, observations))
    miner = Miner(space.facts, space.stated)
    for rule in rules:
        (clause,), variables = clauses_of(parse_formula(rule)), []
        head, *body = (space.facts.pattern(x, variables) for x in (clause.head, *clause.conditions))
        space.allow(miner.examine(Shape(head, tuple(body)), 1000))
    return space


class Lenient:
    """For tests of the moves alone."""

    def allows(self, assumed):
        return True

    def release(self):
        pass


def chain_on(space, priors=PRIORS[0], *, seed=0, strict=False, check_every=1):
    prior = theory_priors.THEORY_PRIORS[priors[0]](space)
    state = State(space, prior, proof_priors.PROOF_PRIORS[priors[1]]())
    checker = AssumptionChecker(space.observations, prior.postulates, Vocabulary(), classical=True)
    return Chain(state, Random(seed), checker if strict else Lenient(), check_every)


def identity(steps, rules):
    """The same for equal states, whichever objects stand for their goals."""
    proofs = (
        (goal.text, step.kind, tuple(p.text for p in step.premises), step.terms)
        for goal, step in steps.items()
    )
    return frozenset(proofs), frozenset(rules)


def all_states(space):
    """Of a space of plain facts: each set of rules, with each acyclic choice of proofs."""
    for chosen in product((False, True), repeat=len(space.candidates)):
        rules = [rule for rule, held in zip(space.candidates, chosen, strict=True) if held]
        options = [
            [LEAF, *(s for r in rules for s in space.applications.get(goal, {}).get(r, ()))]
            for goal in space.roots
        ]
        for choice in product(*options):
            steps = dict(zip(space.roots, choice, strict=True))
            if all(proof_of(goal, steps) for goal in steps):
                yield steps, rules


def proof_of(goal, steps, above=()):
    """Its goals, or None if it goes round in a circle."""
    if goal in above:
        return None
    parts = [proof_of(premise, steps, (*above, goal)) for premise in steps[goal].premises]
    return None if None in parts else {goal}.union(*parts)


def exact_posterior(space, priors):
    weights = {}
    for steps, rules in all_states(space):
        axioms = [goal.formula for goal, step in steps.items() if step is LEAF]
        theory = {"simple": _simple, "structured": _structured}[priors[0]](space, axioms, rules)
        proofs = {"steps": _stepwise, "fragments": _fragments}[priors[1]](steps, axioms, rules)
        if theory is not None:
            evidence = sum(rule.log_evidence for rule in rules)
            weights[identity(steps, rules)] = exp(theory + proofs + evidence)
    return {state: weight / sum(weights.values()) for state, weight in weights.items()}


def _simple(space, axioms, rules):
    size = len(axioms) + len(rules)
    return size * log(0.99 / theory_priors.SimplePrior(space).forms) + lgamma(size + 1)


def _structured(space, axioms, rules):
    links = {
        (r.clause.conditions[0].relation, r.clause.head.relation)
        for r in rules
        if r.clause.is_subtyping
    }
    if any((parent, child) in links for child, parent in links):
        return None
    relations, chances = len(space.facts.rows), space.chances()
    counts = Counter(as_literal(axiom).relation for axiom in axioms)
    facts = _dirichlet(counts.values(), 0.5, 0.5 * (relations + 1))
    facts += sum(log(0.99 * chances[axiom]) for axiom in axioms) + lgamma(len(axioms) + 1)
    lengths = (len(rule.clause.conditions) for rule in rules)
    return facts - sum(log(relations) + (n - 1) * log(4 * relations) for n in lengths)


def _fragments(steps, axioms, rules):
    kinds = Counter(step.kind for step in steps.values())
    choices = sum(step.log_choice for step in steps.values())
    return (
        _dirichlet(kinds.values(), 1, 1 + len(rules) + 12 * 0.1) + choices - lgamma(len(axioms) + 1)
    )


def _stepwise(steps, axioms, rules):
    total = 0
    for root in steps:
        waiting, done = proof_of(root, steps), []
        while waiting:
            ready = (goal for goal in waiting if set(steps[goal].premises) <= set(done))
            goal = min(ready, key=lambda g: (isinstance(steps[g].kind, Candidate), g.text))
            ends = set(done).difference(*(steps[earlier].premises for earlier in done))
            total += steps[goal].log_choice - log(14 * (len(axioms) + len(rules)))
            total -= sum(log(len(done)) for _ in steps[goal].premises) + log(2) * (len(ends) == 1)
            waiting.remove(goal)
            done.append(goal)
    return total


def _dirichlet(counts, each, total):
    return (
        sum(lgamma(n + each) - lgamma(each) for n in counts)
        + lgamma(total)
        - lgamma(total + sum(counts))
    )
