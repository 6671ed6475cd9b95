"""Ranks the regions of countries on fresh splits of the Countries data, where no answer is stated.

countries.py ../shared/data/countries [--splits 3]
"""

import argparse
import json
import re
import tempfile
from collections import defaultdict
from itertools import groupby
from pathlib import Path
from random import Random
from statistics import fmean

import nelsp

Fact = tuple[str, str, str]
_FACT = re.compile(r"(\w+)\('(.*)', '(.*)'\)")
HELD_OUT = 24


def average_precision(scored: list[tuple[float, bool]]) -> float:
    area, seen, hits = 0.0, 0, 0
    for _, group in groupby(sorted(scored, reverse=True), key=lambda pair: pair[0]):
        truths = [holds for _, holds in group]
        seen, hits = seen + len(truths), hits + sum(truths)
        area += sum(truths) * hits / seen
    return 100 * area / hits


def whole_world(folder: Path) -> tuple[list[Fact], list[str]]:
    """All facts, with each country's region filled in from its subregion, and the regions."""
    facts = _FACT.findall((folder / "S1.pl").read_text("utf-8"))
    lines = (folder / "queries.jsonl").read_text("utf-8").splitlines()
    regions = sorted({_FACT.findall(json.loads(line)["query"])[0][2] for line in lines})
    places = [(part, whole) for name, part, whole in facts if name == "locatedIn"]
    facts += [("locatedIn", a, d) for a, b in places for c, d in places if b == c and d in regions]
    return list(dict.fromkeys(facts)), regions


def split(
    facts: list[Fact], regions: list[str], level: int, seed: int
) -> tuple[list[Fact], list[str]]:
    """Level 1 hides some countries' region, 2 their subregion too, 3 their neighbours' region."""
    neighbours = defaultdict(set)
    for name, country, other in facts:
        if name == "neighborOf":
            neighbours[country].add(other)
    hidden: list[str] = []
    for country in Random(seed).sample(sorted(neighbours), len(neighbours)):
        trial = {*hidden, country}
        if len(hidden) < HELD_OUT and all(neighbours[each] - trial for each in trial):
            hidden.append(country)
    around = {other for country in hidden for other in neighbours[country]} if level > 2 else set()

    def is_hidden(name: str, country: str, place: str) -> bool:
        without = country in hidden and (level > 1 or place in regions)
        return name == "locatedIn" and (without or (country in around and place in regions))

    return [fact for fact in facts if not is_hidden(*fact)], hidden


def score(facts: list[Fact], regions: list[str], level: int, seed: int) -> float:
    shown, hidden = split(facts, regions, level, seed)
    with tempfile.TemporaryDirectory() as folder, nelsp.KnowledgeBase(theories=()) as kb:
        file = Path(folder, "facts.pl")
        file.write_text("".join(f"{name}('{a}', '{b}').\n" for name, a, b in shown), "utf-8")
        kb.load(file)
        kb.induce(jobs=1, sweeps=12)
        pairs = [(country, region) for country in hidden for region in regions]
        answers = (kb.query(f"locatedIn('{a}', '{b}')").probability or 0 for a, b in pairs)
        truths = (("locatedIn", *pair) in facts for pair in pairs)
        return average_precision(list(zip(answers, truths, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--splits", type=int, default=3)
    args = parser.parse_args()
    facts, regions = whole_world(args.folder)
    for level in (1, 2, 3):
        scores = [score(facts, regions, level, seed) for seed in range(args.splits)]
        print(f"S{level}: mean {fmean(scores):.1f} of", *(f"{s:.1f}" for s in scores), flush=True)


if __name__ == "__main__":
    main()
