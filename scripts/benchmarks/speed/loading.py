"""Loading 1,000,000 facts into a file, beside batched `assertz` of the same facts."""

import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from _measuring import peak_megabytes, report, seconds
from pyswip import Prolog

import nelsp

FACTS = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
BATCH = 10_000


def assert_all() -> None:
    """Read the file, and send its facts through pyswip a batch at a time."""
    facts = [line.rstrip(".") for line in path.read_text().splitlines()]
    for start in range(0, len(facts), BATCH):
        batch = ",".join(facts[start : start + BATCH])
        list(Prolog.query(f"maplist(assertz, [{batch}])"))


with TemporaryDirectory() as folder:
    path, file, pick = Path(folder) / "facts.pl", Path(folder) / "kb", Random(0).randrange
    with path.open("w") as output:
        for _ in range(FACTS):
            output.write(f"link{pick(20)}(n{pick(FACTS // 10)}, n{pick(FACTS // 10)}).\n")
    with nelsp.KnowledgeBase(file) as kb:
        ours = seconds(lambda: kb.load(path))
        assert kb.query(path.read_text()[-100:].splitlines()[-1].rstrip(".")).status == "yes"
    note = f"; peak {peak_megabytes():.0f} MB; file {file.stat().st_size / 2**20:.0f} MB"
    report(f"Load {FACTS:,} facts", ours, "batched assertz", seconds(assert_all), note)
