"""A query with its proofs over 100,000 facts, warm, beside hand-written tabled Prolog."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from _measuring import median_seconds, report
from pyswip import Prolog

import nelsp

FACTS, ROUNDS = 100_000, 15
RULES = """forall x y. part(x, y) -> within(x, y)
forall x y z. within(x, y) & part(y, z) -> within(x, z)
"""
PROGRAM = """:- table within/2.
within(X, Y) :- part(X, Y).
within(X, Z) :- nonvar(X), within(X, Y), part(Y, Z).
within(X, Z) :- var(X), within(Y, Z), part(X, Y).
"""
QUERIES = {
    "Yes or no, a chain of 5": ("within(n{n}, n0)", range(90_000, 90_100), 1),
    "5 values": ("within(n{n}, X)", range(80_000, 80_100), 5),
    "110 values": ("within(X, n{n})", range(200, 210), 110),
}

with TemporaryDirectory() as folder, nelsp.KnowledgeBase(theories=()) as kb:
    facts = "".join(f"part(n{n}, n{n // 10}).\n" for n in range(1, FACTS + 1))
    for name, text in (("facts.pl", facts), ("rules.theory", RULES), ("peer.pl", PROGRAM + facts)):
        (Path(folder) / name).write_text(text)
    kb.load(Path(folder) / "rules.theory")
    kb.load(Path(folder) / "facts.pl")
    Prolog.consult(Path(folder) / "peer.pl")
    for label, (template, numbers, size) in QUERIES.items():
        queries = [template.format(n=n) for n in numbers]

        def ours(query: str, size: int = size) -> None:
            assert len(kb.query(query).proofs) == size

        def peer(query: str, size: int = size) -> None:
            assert len(list(Prolog.query(query))) == size

        # The first round brings the facts into memory. Each starts with no answer or table kept.
        first, again = [], []
        for n in range(ROUNDS + 1):
            kb.tell(f"round({n})")
            list(Prolog.query("abolish_all_tables"))
            for times in (first, again):
                times.append((median_seconds(ours, queries), median_seconds(peer, queries)))
        for how, times in (("asked first", first), ("asked again", again)):
            mine, theirs = map(median, zip(*times[1:], strict=True))
            report(f"{label}, {how}", mine, "tabled Prolog", theirs)
