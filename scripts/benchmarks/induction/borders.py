"""Reads geobase.txt without its rules and with some borders stated one way only, and restores them.

borders.py ../shared/data/geoquery/geobase.txt
"""

import argparse
import re
import time
from pathlib import Path
from random import Random

import nelsp


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("geobase", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    random, lines = Random(args.seed), args.geobase.read_text("utf-8").splitlines()
    found = (re.fullmatch(r"(.+) borders (.+)\.", line) for line in lines)
    stated = {(match[1], match[2]) for match in found if match}
    borders = sorted((a, b) for a, b in stated if a < b and (b, a) in stated)
    removed = [
        pair[:: random.choice((1, -1))] for pair in random.sample(borders, len(borders) // 5)
    ]
    left_out = {f"{a} borders {b}." for a, b in removed}
    kept = [
        line for line in lines if line not in left_out and not line.startswith(("If ", "Every "))
    ]
    states = sorted({a for a, _ in stated})
    apart = random.sample(
        [(a, b) for a in states for b in states if a != b and (a, b) not in stated], 100
    )
    with nelsp.KnowledgeBase(theories=()) as kb:
        kb.read("\n".join(kept))
        start = time.process_time()
        induction = kb.induce(seed=args.seed, jobs=1)
        print(f"induced in {time.process_time() - start:.0f} s of CPU; R-hat {induction.r_hat:.2f}")
        for rule in induction.rules:
            print(f"{rule.probability:.2f}  {rule.reliability:.2f}  {rule.formula}")
        for name, pairs in (("removed borders", removed), ("other pairs of states", apart)):
            answers = [kb.ask(f"Does {a} border {b}?").probability or 0 for a, b in pairs]
            print(f"{name}: {sum(p > 0.5 for p in answers)} of {len(pairs)} above 0.5")


if __name__ == "__main__":
    main()
