"""A query with its proofs over 100,000 facts, warm, beside hand-written tabled Prolog."""

from pathlib import Path
from tempfile import TemporaryDirectory

from _measuring import median_seconds, report
from pyswip import Prolog

import nelsp

FACTS = 100_000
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

        # Warm means that the facts are in memory and indexed, but the answers are not tabled.
        for query in queries:
            ours(query)
            peer(query)
        kb.tell("another('fact')")
        list(Prolog.query("abolish_all_tables"))
        report(label, median_seconds(ours, queries), "tabled Prolog", median_seconds(peer, queries))
