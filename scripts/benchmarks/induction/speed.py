"""Moves a second of CPU time, on synthetic knowledge bases of 1,000 and 10,000 observations."""

import time
from random import Random

from nelsp.induction.chain import Chain
from nelsp.induction.consistency import AssumptionChecker
from nelsp.induction.proof_priors import FragmentPrior
from nelsp.induction.space import Space
from nelsp.induction.state import State
from nelsp.induction.theory_priors import StructuredPrior
from nelsp.logic.formulas import Atom, Entity, Formula
from nelsp.logic.vocabulary import Vocabulary

SIZES = (1_000, 10_000)
MOVES = {
    "local moves, mixed as in a sweep": (["transform"] + ["explain"] * 4) * 2_000,
    "transform": ["transform"] * 3_000,
    "explain": ["explain"] * 20_000,
    "toggle_rule": ["toggle_rule"] * 20,
}
REPEATS = 5


def observations(size: int) -> list[Formula]:
    """Things in a hierarchy of three levels, with a symmetric relation. A tenth is left out."""
    random, things = Random(0), [Entity(n) for n in range(1, size // 4 + 1)]
    facts: list[Formula] = []
    for thing in things:
        genus, other = random.randrange(9), random.choice(things)
        facts += [
            Atom(kind, (thing,)) for kind in (f"genus{genus}", f"family{genus // 3}", "animal")
        ]
        facts += [Atom("near", (thing, other)), Atom("near", (other, thing))]
    return [fact for fact in dict.fromkeys(facts) if random.random() > 0.1][:size]


def started(size: int) -> Chain:
    start, space = time.process_time(), Space(observations(size))
    space.mine(Random(0))
    checker = AssumptionChecker(space.observations, (), Vocabulary(), classical=True)
    chain = Chain(State(space, StructuredPrior(space), FragmentPrior()), Random(0), checker)
    chain.start_from(())
    seconds, rules = time.process_time() - start, len(chain.state.induced)
    print(f"{len(space.observations)} observations: {rules} rules after {seconds:.1f} s")
    return chain


def rate(chain: Chain, moves: list[str]) -> float:
    start = time.process_time()
    for move in moves:
        chain.move(move)
    return len(moves) / (time.process_time() - start)


def main() -> None:
    chains = [started(size) for size in SIZES]
    for name, moves in MOVES.items():
        rounds = [[rate(chain, moves) for chain in chains] for _ in range(REPEATS)]
        small, large = map(max, zip(*rounds, strict=True))
        print(f"{name}: {small:,.0f} and {large:,.0f} a second; {small / large:.2f} times slower")


if __name__ == "__main__":
    main()
