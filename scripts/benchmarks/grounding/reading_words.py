"""How often a word is learned by reading, from true and false sentences after geobase.txt."""

import argparse
import random
import re
import time
from itertools import combinations
from pathlib import Path

from nelsp import KnowledgeBase
from nelsp.files import read_text

MIXES = [(3, 0), (5, 0), (7, 0), (10, 0), (20, 0), (9, 1), (19, 1), (5, 5), (0, 10)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("geobase", type=Path, help="geobase.txt")
    parser.add_argument("--trials", type=int, default=10)
    options = parser.parse_args()
    stated = re.findall(r"^(.+) borders (.+)\.$", read_text(options.geobase), re.MULTILINE)
    true = sorted({(min(pair), max(pair)) for pair in stated})
    false = sorted(set(combinations(sorted({a for a, _ in stated}), 2)) - set(true))
    rng = random.Random(0)
    print("true sentences, false sentences, trials that learn border, that learn else, seconds")
    with KnowledgeBase() as kb:
        kb.read(options.geobase)
        for trues, falses in MIXES:
            # Each trial has a word of its own, so that all can be read at once.
            lines = [
                "{0} {2}s {1}.".format(*rng.sample(pair, 2), word(trial))
                for trial in range(options.trials)
                for pair in rng.sample(true, trues) + rng.sample(false, falses)
            ]
            report = kb.read("\n".join(lines), source="uses")
            assert report.accepted == len(lines), report
            started = time.process_time()
            concepts = [meaning.concept for meaning in kb.infer_meanings()]
            seconds = (time.process_time() - started) / options.trials
            right = concepts.count("border")
            print(trues, falses, right, len(concepts) - right, f"{seconds:.2f}", flush=True)


def word(number: int) -> str:
    return "".join("bdfgklmnpt"[int(digit)] + "u" for digit in str(number)) + "lorp"


if __name__ == "__main__":
    main()
