"""Loading 1,000,000 facts into a file, beside batched `assertz` of the same facts."""

import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import median_low
from tempfile import TemporaryDirectory
from typing import TypeVar

from _measuring import peak_megabytes, report, seconds
from pyswip import Prolog

import nelsp

FACTS = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
BATCH, RUNS = 10_000, 3
_Result = TypeVar("_Result")


def assert_all(path: Path) -> None:
    """Read the file, and send its facts through pyswip a batch at a time."""
    facts = [line.rstrip(".") for line in path.read_text().splitlines()]
    for start in range(0, len(facts), BATCH):
        batch = ",".join(facts[start : start + BATCH])
        list(Prolog.query(f"maplist(assertz, [{batch}])"))


def ours(path: Path) -> tuple[float, str]:
    with TemporaryDirectory() as folder:
        with nelsp.KnowledgeBase(file := Path(folder) / "kb") as kb:
            taken = seconds(lambda: kb.load(path))
            assert kb.query(path.read_text()[-100:].splitlines()[-1].rstrip(".")).status == "yes"
        return taken, f"; peak {peak_megabytes():.0f} MB; file {file.stat().st_size / 2**20:.0f} MB"


def theirs(path: Path) -> float:
    return seconds(lambda: assert_all(path))


def in_new_process(work: Callable[[Path], _Result], path: Path) -> _Result:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, path).result()


if __name__ == "__main__":
    pick = Random(0).randrange
    shapes: dict[str, Callable[[int], str]] = {
        "ten to a name": lambda _: f"link{pick(20)}(n{pick(FACTS // 10)}, n{pick(FACTS // 10)}).\n",
        "each with a new name": lambda n: f"part(n{n + 1}, n{n // 10}).\n",
    }
    for label, fact in shapes.items():
        with TemporaryDirectory() as folder:
            (path := Path(folder) / "facts.pl").write_text("".join(map(fact, range(FACTS))))
            runs = [(in_new_process(ours, path), in_new_process(theirs, path)) for _ in range(RUNS)]
        taken, note = median_low(mine for mine, _ in runs)
        peer = median_low(peer for _, peer in runs)
        report(f"Load {FACTS:,} facts, {label}", taken, "batched assertz", peer, note)
