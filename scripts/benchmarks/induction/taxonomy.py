"""How often rules about types are found where they hold, and in the same facts shuffled."""

from random import Random

import nelsp

SHUFFLES = 20
Facts = list[tuple[str, str]]


def pets(cats: int, others: int) -> Facts:
    """Cats and dogs that are mammals, as many birds as dogs, and Sam, who is a cat."""
    facts = [(kind, f"cat{n}") for n in range(cats) for kind in ("cat", "mammal")]
    facts += [(kind, f"dog{n}") for n in range(others) for kind in ("dog", "mammal")]
    return [*facts, *(("bird", f"bird{n}") for n in range(others)), ("cat", "sam")]


def hierarchy(members: int) -> Facts:
    levels = ((f"genus{n}", f"family{n // 3}", "animal") for n in range(9))
    return [(kind, f"{kinds[0]}_{n}") for kinds in levels for n in range(members) for kind in kinds]


def shuffled(facts: Facts, seed: int) -> Facts:
    things = Random(seed).sample([thing for _, thing in facts], len(facts))
    return [(kind, thing) for (kind, _), thing in zip(facts, things, strict=True)]


def induced(facts: Facts, sweeps: int) -> tuple[int, float | None]:
    """The number of rules above 0.5, and the probability that Sam is a mammal."""
    with nelsp.KnowledgeBase(theories=()) as kb:
        for kind, thing in facts:
            kb.tell(f"{kind}({thing})")
        rules = kb.induce(chains=2, sweeps=sweeps).rules
        return sum(rule.probability > 0.5 for rule in rules), kb.query("mammal(sam)").probability


def main() -> None:
    for cats, others in ((2, 3), (4, 3), (8, 2), (8, 3), (8, 6), (16, 3)):
        probability = induced(pets(cats, others), 60)[1]
        print(f"{cats} cats, {others} dogs and birds: Sam is a mammal with {probability:.2f}")
    for name, facts in (("8 cats, 3 dogs and birds", pets(8, 3)), ("hierarchy", hierarchy(6))):
        false = sum(induced(shuffled(facts, seed), 18)[0] > 0 for seed in range(SHUFFLES))
        print(f"{name}: {induced(facts, 18)[0]} rules; {false} of {SHUFFLES} shuffles give a rule")


if __name__ == "__main__":
    main()
