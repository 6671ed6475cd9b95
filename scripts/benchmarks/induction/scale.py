"""Induces rules in a large generated world, and checks the probabilities of its unstated facts.

scale.py [--people 100000]
"""

import argparse
import re
import resource
import tempfile
import time
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import fmean

import nelsp

STATED = 0.7
NOISE_RELATIONS = 100
BANDS = (0.05, 0.2, 0.5, 0.8)


def world(people: int, random: Random) -> list[str]:
    towns = people // 20
    facts = [f"within(t{n}, c{n % 50})" for n in range(towns)]
    for n in range(people):
        home, elsewhere = random.randrange(towns), random.randrange(towns)
        lived = home if random.random() < 0.6 else elsewhere
        died = random.choices((home, lived, random.randrange(towns)), (2, 3, 5))[0]
        country = random.choices((home, lived, random.randrange(towns)), (7, 2, 1))[0] % 50
        job = random.randrange(20)
        facts += [f"born(p{n}, t{home})", f"lived(p{n}, t{lived})", f"died(p{n}, t{died})"]
        facts += [f"citizen(p{n}, c{country})", f"job{job}(p{n})"]
        facts += [f"famous(p{n})"] * (random.random() < (0.9, 0.5, 0.2, 0.02)[min(job, 3)])
        if n % 2 and random.random() < 0.3:
            facts += [f"married(p{n}, p{n - 1})", f"married(p{n - 1}, p{n})"]
        facts.append(f"noise{random.randrange(NOISE_RELATIONS)}(p{n}, p{random.randrange(people)})")
    return facts


def suggested(stated: list[str]) -> Iterator[str]:
    """Facts to ask about. They are chosen with no knowledge of which are true."""
    for fact in stated:
        name, person, *others = re.findall(r"\w+", fact)
        if name in ("born", "lived"):
            yield f"died({person}, {others[0]})"
            yield f"citizen({person}, c{int(others[0][1:]) % 50})"
        elif name == "married":
            yield f"married({others[0]}, {person})"
        elif name.startswith("job"):
            yield f"famous({person})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=100_000)
    random = Random(0)
    facts = world(parser.parse_args().people, random)
    stated = [fact for fact in facts if random.random() < STATED]
    true, known = set(facts), set(stated)
    asked = random.sample(sorted(set(suggested(stated)) - known), 2000)
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "facts.pl")).write_text("".join(f"{fact}.\n" for fact in stated))
        with nelsp.KnowledgeBase(Path(folder, "world.nelsp"), theories=()) as kb:
            kb.load(file)
            start = time.process_time()
            found = kb.induce(jobs=1)
            induced = time.process_time()
            answers = [kb.query(fact).probability or 0 for fact in asked]
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{len(stated)} facts; induced in {induced - start:.0f} s of CPU and {megabytes} MB")
    print(f"R-hat {found.r_hat:.2f}; {(time.process_time() - induced) / 2:.1f} ms a question")
    probable = [rule for rule in found.rules if rule.probability > 0.5]
    for rule in probable:
        print(f"{rule.probability:.2f}  {rule.reliability:.2f}  {rule.formula}")
    bands = defaultdict(list)
    for fact, probability in zip(asked, answers, strict=True):
        bands[bisect(BANDS, probability)].append((probability, fact in true))
    for _, band in sorted(bands.items()):
        said, right = map(fmean, zip(*band, strict=True))
        print(f"{len(band)} facts with a mean probability of {said:.3f}: {right:.3f} are true")


if __name__ == "__main__":
    main()
