"""Plants contradictions of ten kinds in a copy of a knowledge base, and counts those caught.

    python scripts/benchmarks/speed/contradictions.py KB [--each 50] [--seed 0]

Each is an English sentence about things whose names have one bearer, and are too long for
pronouns. That it contradicts the knowledge base is worked out here, from the stored facts and with
no reasoner.
"""

import argparse
import shutil
import sqlite3
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from _measuring import duration

import nelsp
from nelsp.logic import formulas as f
from nelsp.logic.quantities import Quantity
from nelsp.reasoning.statements.stored import stored_formula

Facts = dict[str, list[tuple[str, ...]]]
SETTLEMENTS = "city", "town", "village"


def stored_facts(path: Path) -> Facts:
    """By predicate, with names and whole numbers as text."""
    with closing(sqlite3.connect(path)) as file:
        sole = """SELECT min(entity), min(name) FROM names WHERE kind = '' GROUP BY key
            HAVING count(DISTINCT entity) = 1 AND min(named)
            AND length(key) > 3
            AND min(name) NOT GLOB '*[^A-Za-z ]*'"""
        names: dict[f.Term, str] = {f.Entity(n): name for n, name in file.execute(sole)}
        texts = file.execute("SELECT formula FROM sentences WHERE status = 'accepted'").fetchall()

    def shown(term: f.Term) -> str:
        is_whole = isinstance(term, Quantity) and not term.unit and term.value.denominator == 1
        return str(term.value) if isinstance(term, Quantity) and is_whole else names.get(term, "")

    facts: Facts = defaultdict(list)
    for (text,) in texts:
        for part in f.conjuncts(stored_formula(text)):
            if isinstance(part, f.Atom) and all(row := tuple(map(shown, part.args))):
                facts[part.predicate].append(row)
    return facts


def sentences(facts: Facts) -> Iterator[tuple[str, str]]:
    """Each with its kind."""
    homes, kinds = defaultdict(set), {row[0]: k for k in SETTLEMENTS for row in facts[k]}
    for part, whole in (row for row in facts["in"] if len(row) == 2):
        homes[part].add(whole)
        yield "a place is denied", f"{part} is not in {whole}."
    for part, wholes in list(homes.items()):
        for outer in {outer for whole in wholes for outer in homes[whole]} - wholes:
            yield "a place further out is denied", f"{part} is not in {outer}."
    for thing, kind in kinds.items():
        yield "a kind is denied", f"{thing} is not a {kind}."
        yield "a wider kind is denied", f"{thing} is not a settlement."
        yield "every case is impossible", f"{thing} is a river or a lake."
    for (home, kind), size in Counter((h, k) for t, k in kinds.items() for h in homes[t]).items():
        if size > 2:
            plural = "cities" if kind == "city" else f"{kind}s"
            yield "a count is too small", f"There are {size - 1} {plural} in {home}."
    for _, whole in facts["capital.of"]:
        yield "a second capital", f"Zorvath is the capital of {whole}."
    for number, place in (row for row in facts["population.of"] if row[0].isdigit()):
        yield "a second population", f"{place} has a population of {int(number) + 7}."
        yield "a bound is broken", f"{place} has more than {2 * int(number)} inhabitants."
    for one, other in (row for row in facts["border"] if len(row) == 2):
        yield "the converse is denied", f"{other} does not border {one}."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kb", type=Path, nargs="?")
    parser.add_argument("--each", type=int, default=50, help="so many of each kind")
    parser.add_argument("--seed", type=int, default=0, help="of the sample")
    args = parser.parse_args()
    if not args.kb:
        print("No knowledge base is named, so nothing is planted")
        return
    planted = defaultdict(set)
    for kind, sentence in sentences(stored_facts(args.kb)):
        planted[kind].add(sentence)
    totals, times = Counter[str](), []
    with TemporaryDirectory() as folder, nelsp.KnowledgeBase(shutil.copy(args.kb, folder)) as kb:
        for kind, all_of_kind in planted.items():
            results = Counter[str]()
            size = min(args.each, len(all_of_kind))
            for text in Random(args.seed).sample(sorted(all_of_kind), size):
                start, report = time.process_time(), kb.read(text)
                times.append(time.process_time() - start)
                outcomes = {"caught": report.conflicts, "skipped": report.skipped}
                outcomes |= {"unchecked": report.unchecked}
                result = next((name for name, found in outcomes.items() if found), "accepted")
                results[result] += 1
                if result != "caught":
                    print(f"  {result}: {text}")
            print(f"{kind}: {', '.join(f'{n} {r}' for r, n in results.most_common())}", flush=True)
            totals += results
    print(f"Caught {totals['caught']} of {totals.total()}; median {duration(median(times))}")


if __name__ == "__main__":
    main()
