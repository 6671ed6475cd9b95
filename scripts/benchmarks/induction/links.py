"""Ranks missing links with sampled rules, and with rules that are chosen greedily instead.

links.py ../shared/data/links/umls.pl ../shared/data/links/umls.jsonl
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from unittest.mock import patch

import numpy as np
from countries import average_precision

import nelsp
from nelsp.induction.prediction import Vector
from nelsp.induction.weighted import learning
from nelsp.induction.weighted.subsets import SubsetChain


def greedy(system: Vector, log_odds: Sequence[float], *_: object) -> learning.Visits:
    """In the place of the chains: adds or removes the best rule until none helps."""
    held: set[int] = set()

    def height(rules: set[int]) -> float:
        return SubsetChain(system, log_odds, sorted(rules), 0).log_probability

    while held != (
        best := max((held, *(held ^ {rule} for rule in range(len(log_odds)))), key=height)
    ):
        held = best
    return learning.Visits(np.isin(range(len(log_odds)), list(held)) * 1.0, 1.0, Counter())


def score(name: str, facts: Path, queries: Path, seed: int) -> None:
    asked = [json.loads(line) for line in queries.read_text("utf-8").splitlines()]
    start = time.process_time()
    with nelsp.KnowledgeBase(theories=()) as kb:
        kb.load(facts)
        found = kb.induce(seed=seed, jobs=1)
        scored = [(kb.query(each["query"]).probability or 0, each["holds"]) for each in asked]
    print(
        f"{name}: {average_precision(scored):.1f};",
        f"{len(found.rules)} rules;",
        *([f"R-hat {found.r_hat:.2f};"] if found.acceptance else []),
        f"{time.process_time() - start:.0f} s of CPU",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("facts", type=Path)
    parser.add_argument("queries", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    args = parser.parse_args()
    for seed in range(args.seeds):
        score(f"sampled, seed {seed}", args.facts, args.queries, seed)
    with patch.object(learning, "sample_subsets", greedy):
        score("greedy in each round", args.facts, args.queries, 0)
        with patch.object(learning, "ROUNDS", 1):
            score("greedy start alone", args.facts, args.queries, 0)


if __name__ == "__main__":
    main()
