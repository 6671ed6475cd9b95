"""The chain samples from the stated posterior."""

from collections import Counter, defaultdict
from itertools import pairwise
from math import exp

import pytest
from induction.small_spaces import PRIORS, chain_on, exact_posterior, identity, space_of

from nelsp.induction.canonical import Deduction, canonical_order
from nelsp.induction.consistency import AssumptionChecker
from nelsp.induction.moves import Moves
from nelsp.induction.transformations import TRANSFORMATIONS
from nelsp.logic.syntax import parse_formula
from nelsp.logic.vocabulary import Vocabulary
from nelsp.reasoning.proofs import Rule

FACTS = ["cat(tom)", "mammal(tom)", "cat(kit)", "mammal(kit)", "pet(kit)"]
RULES = ["cat(X) -> mammal(X)", "mammal(X) -> cat(X)", "pet(X) -> mammal(X)"]
LINKS = ["near(a, b)", "near(b, a)", "near(b, c)", "near(a, c) & near(c, b)"]
LINK_RULES = ["near(Y, X) -> near(X, Y)", "near(X, Z) & near(Z, Y) -> near(X, Y)"]
EVERY_CONNECTIVE = [
    "cat(tom) & pet(tom)",
    "cat(kit) | dog(kit)",
    "pet(tom) -> fed(tom)",
    "fed(tom)",
    "pet(tom)",
    "forall x. cat(x) -> pet(x)",
    "cat(tom) -> pet(tom)",
    "exists x. dog(x)",
]
RULE_MOVES = ("explain", "toggle_rule", "swap_rules")


def distance(chain, exact, moves):
    """The total variation between the chain's frequencies and the posterior."""
    visits, state = Counter(), chain.state
    for name in chain.moves.random.choices(RULE_MOVES, (2, 4, 1), k=moves):
        chain.move(name)
        visits[tuple(state.steps.values()), frozenset(state.induced)] += 1
    seen = {identity(dict(zip(state.steps, s, strict=True)), r): n for (s, r), n in visits.items()}
    return sum(abs(seen.get(s, 0) / moves - exact.get(s, 0)) for s in {*seen, *exact}) / 2


@pytest.mark.parametrize("priors", PRIORS)
def test_frequencies_match_the_exact_posterior(priors):
    space = space_of(FACTS, RULES)
    exact = exact_posterior(space, priors)
    assert max(exact.values()) < 0.9
    assert distance(chain_on(space, priors), exact, 30_000) < 0.03


def test_frequencies_are_wrong_without_the_hastings_ratio(monkeypatch):
    toggle = Moves.toggle_rule
    monkeypatch.setattr(Moves, "toggle_rule", lambda self: None if toggle(self) is None else 0.0)
    space = space_of(FACTS, RULES)
    assert distance(chain_on(space), exact_posterior(space, PRIORS[0]), 5_000) > 0.1


class EveryOutcome:
    """Stands in for the random numbers, and takes each branch in turn."""

    def __init__(self):
        self.path, self.depth, self.probability = [], 0, 1.0

    def next(self):
        while self.path and self.path[-1][0] + 1 == self.path[-1][1]:
            self.path.pop()
        if self.path:
            self.path[-1][0] += 1
        self.depth, self.probability = 0, 1.0
        return bool(self.path)

    def choices(self, items, weights=None, cum_weights=None):
        weights = weights or [b - a for a, b in pairwise([0, *cum_weights])]
        if self.depth == len(self.path):
            self.path.append([0, len(items)])
        index = self.path[self.depth][0]
        self.depth += 1
        self.probability *= weights[index] / sum(weights)
        return [items[index]]

    def choice(self, items):
        # Undoing a move can leave the goals in another order.
        items = sorted(items, key=lambda item: getattr(item, "text", ""))
        return self.choices(items, [1] * len(items))[0]

    def randrange(self, size):
        return self.choice(range(size))


def flows(chain, name):
    """The exact probability that flows from the present state to each other one in a move."""
    state, random = chain.state, chain.moves.random
    chain.moves.random = outcomes = EveryOutcome()
    here, found, going = state.log_probability, defaultdict(float), True
    while going:
        mark = len(state.journal)
        if (hastings := getattr(chain.moves, name)()) is not None:
            accepted = min(exp(here), exp(state.log_probability + hastings))
            found[identity(state.steps, state.induced)] += outcomes.probability * accepted
        state.undo(mark)
        going = outcomes.next()
    chain.moves.random = random
    return found


def balanced_moves(chain, names, times):
    """Walk at random, and check each move against its way back. Yields the steps that came."""
    state = chain.state
    for name in chain.moves.random.choices(names, k=times):
        start, mark, before = (
            identity(state.steps, state.induced),
            len(state.journal),
            dict(state.steps),
        )
        if getattr(chain.moves, name)() is None:
            state.undo(mark)
            continue
        end, back = identity(state.steps, state.induced), flows(chain, name)[start]
        came = [step for goal, step in state.steps.items() if before.get(goal) != step]
        redo = [(s, state.steps.get(s)) for s, _ in state.journal[mark:]]
        state.undo(mark)
        assert flows(chain, name)[end] == pytest.approx(back, rel=1e-6, abs=0)
        assert back > 0
        for subject, step in redo:
            state.prove(subject, step) if step else state.toggle(subject)
        yield from came


@pytest.mark.parametrize("kind", TRANSFORMATIONS)
def test_each_transformation_is_in_detailed_balance_with_its_inverse(kind):
    chain = chain_on(space_of(EVERY_CONNECTIVE), ("simple", "steps"))
    chain.moves.kinds = list(dict.fromkeys([kind, Rule.AND_INTRO]))
    steps = balanced_moves(chain, ["transform"], 400)
    assert any(step.kind is kind for step in steps)
    assert next(steps)


@pytest.mark.parametrize("priors", PRIORS[::3])
def test_moves_of_many_proofs_are_in_detailed_balance(priors):
    chain = chain_on(space_of(LINKS, LINK_RULES), priors)
    chain.moves.kinds = [Rule.AND_INTRO, Rule.AND_ELIM]
    kinds = {
        step.kind for step in balanced_moves(chain, [*RULE_MOVES, "hand_over", "transform"], 70)
    }
    assert kinds >= set(chain.state.space.candidates)


@pytest.mark.parametrize("name", ["transform", *RULE_MOVES])
def test_balance_breaks_without_a_hastings_ratio(name, monkeypatch):
    move = getattr(Moves, name)
    monkeypatch.setattr(Moves, name, lambda self: None if move(self) is None else 0.0)
    chain = chain_on(space_of(LINKS, LINK_RULES))
    chain.moves.kinds = [Rule.AND_INTRO, Rule.SUBSTITUTION]
    chain.moves.introduce(chain.state.space.candidates[0], 1.0)
    with pytest.raises(AssertionError):
        list(balanced_moves(chain, [name], 100))


def test_proofs_are_handed_over_in_detailed_balance(monkeypatch):
    facts = ["owns(a, b)", "owns(a, c)", "feeds(a, b)", "rich(a)"]
    space = space_of(facts, ["owns(X, Y) -> rich(X)", "feeds(X, Y) -> rich(X)"])
    chain, move = chain_on(space), Moves.hand_over
    chain.moves.introduce(space.candidates[0], 1e9)
    assert {step.kind for step in balanced_moves(chain, ["hand_over"], 20)} == {*space.candidates}
    monkeypatch.setattr(Moves, "hand_over", lambda self: None if move(self) is None else 0.0)
    with pytest.raises(AssertionError):
        list(balanced_moves(chain, ["hand_over"], 20))


def test_sides_are_chosen_in_detailed_balance():
    chain = chain_on(space_of(["cat(kit) | dog(kit) & wet(kit)", "wet(kit)"]))
    chain.moves.kinds = [Rule.OR_INTRO, Rule.AND_INTRO]
    kinds = {step.kind for step in balanced_moves(chain, ["choose_side"], 40)}
    assert kinds == {Rule.AXIOM, *chain.moves.kinds}


def test_every_proof_is_canonical_and_valid_after_any_move():
    space = space_of([*EVERY_CONNECTIVE, *LINKS], LINK_RULES)
    chain, kinds = chain_on(space, ("simple", "fragments")), set()
    state = chain.state
    for turn, name in enumerate(
        chain.moves.random.choices([*RULE_MOVES, *["transform"] * 9], k=1500)
    ):
        mark = len(state.journal)
        if getattr(chain.moves, name)() is None:
            state.undo(mark)
        touched = (goal for goal, _ in state.journal[mark:] if goal in state.steps)
        for root in {g for goal in touched for g in state.dependents(goal) if g.observed}:
            deduction = Deduction(root, state.steps)
            assert deduction.proof.conclusion == root.formula
            assert set(deduction.axioms) <= {*state.axioms, *(r.clause.formula for r in state.uses)}
            order = canonical_order(root, state.steps)
            assert len({goal.text for goal in order}) == len(order)
            assert {p for goal in order for p in state.steps[goal].premises} == set(order[:-1])
            kinds |= {state.steps[goal].kind for goal in order}
        if turn % 20 == 19:
            state.undo(0)
    assert kinds == {*TRANSFORMATIONS, *space.candidates, Rule.AXIOM}


def test_iteration_2_of_figure_3_1():
    said = "state(nj) & state(pa) & contains(us, nj) & contains(us, pa)"
    chain = chain_on(space_of(["state(pa)", "country(us)", said]), strict=True)
    state = chain.state
    sentence = state.space.goals[parse_formula(said)]
    state.prove(sentence, state.steps[state.space.roots[0]])
    chain.start_from(())
    before = set(state.axioms)
    assert sentence.formula in before
    chain.sweep(3)
    assert state.steps[sentence].kind is Rule.AND_INTRO
    new = {"state(nj)", "contains(us, nj)", "contains(us, pa)"}
    assert set(state.axioms) - before == set(map(parse_formula, new))


def test_a_large_theory_is_checked_around_the_things_in_question():
    said = [f"cat(#{n})" for n in range(1, 600)] + ["forall x. cat(x) & wet(x) -> ~happy(x)"]
    checker = AssumptionChecker([*map(parse_formula, said)], (), Vocabulary(), classical=True)
    wet, happy, other = map(parse_formula, ("wet(#7)", "happy(#7)", "happy(#8)"))
    theories = [wet], [wet, happy], [wet, other], [wet, happy], [happy]
    assert list(map(checker.allows, theories)) == [True, False, True, False, True]
    checker.release()


def test_an_event_has_one_first_argument():
    space = space_of(["arg1(#1, #2)", "arg1(#1, #3) | arg2(#1, #3)"])
    chain = chain_on(space, strict=True)
    assumed = {str(form) for sample in chain.sweep(20).samples for form in sample.assumed}
    assert assumed == {"arg2(#1, #3)"}


@pytest.mark.parametrize("check_every", [1, 5])
def test_inconsistent_theories_are_rejected(check_every):
    # Prolog rules out the bird. Only Z3 rules out the fish, by cases.
    space = space_of(
        [
            "cat(a) | dog(a) | bird(a) | fish(a)",
            "~bird(a)",
            "forall x. fish(x) -> wet(x) | cold(x)",
            "~wet(a)",
            "~cold(a)",
        ]
    )
    chain = chain_on(space, strict=True, check_every=check_every)
    chain.moves.kinds = [Rule.OR_INTRO]
    assumed = Counter(str(form) for s in chain.sweep(40).samples for form in s.assumed)
    assert {form[:3] for form in assumed} == {"cat", "dog"}
