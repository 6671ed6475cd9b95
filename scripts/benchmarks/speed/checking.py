"""Checking a statement among 10,000 facts, beside Z3 on the whole theory, and among a million."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from _measuring import median_seconds, report

import nelsp
from nelsp.logic.syntax import parse_formula
from nelsp.reasoning.budget import Budget, OutOfBudget
from nelsp.reasoning.solver import Problem

FEW, MANY = 10_000, int(sys.argv[1]) if sys.argv[1:] else 1_000_000
RULES = [
    "forall x y. border(x, y) -> border(y, x)",
    "forall x y z. in(x, y) & in(y, z) -> in(x, z)",
    "forall x. river(x) -> ~city(x)",
    "forall x. ~in(x, x)",
    "count{x: river(x) & in(x, n1)} <= 100",
]
STATEMENTS = {
    "a consistent": ("city(new{n}) & in(new{n}, n{n})", False),
    "a contradicting": ("river(n{n})", True),
}
NUMBERS = range(2000, 2200)


def facts(size: int) -> Iterator[str]:
    for n in range(2, size // 3 + 2):
        yield from (f"city(n{n})", f"in(n{n}, n{max(1, n // 10)})", f"border(n{n}, n{n + 1})")


def filled(folder: Path, size: int) -> nelsp.KnowledgeBase:
    kb, path = nelsp.KnowledgeBase(folder / f"kb{size}", theories=()), folder / "facts.pl"
    path.write_text("".join(f"{x}.\n" for x in facts(size)))
    kb.load(path)
    for rule in RULES:
        kb.tell(rule)
    return kb


def seconds(kb: nelsp.KnowledgeBase, statement: str, conflicts: bool) -> float:
    start = time.process_time()
    told = kb.tell(statement)
    assert bool(told.conflicts) == conflicts and not told.unchecked
    return time.process_time() - start


def ours() -> dict[str, tuple[float, ...]]:
    """Each statement is told to both files in turn, as the speed of a machine drifts."""
    with TemporaryDirectory() as folder, ExitStack() as files:
        both = [files.enter_context(filled(Path(folder), size)) for size in (FEW, MANY)]
        medians = {}
        for label, (text, conflicts) in STATEMENTS.items():
            pairs = [[seconds(kb, text.format(n=n), conflicts) for kb in both] for n in NUMBERS]
            medians[label] = tuple(map(median, zip(*pairs, strict=True)))
        return medians


def z3_whole(statement: str) -> tuple[float, str]:
    """Only the search is timed, and not the encoding."""
    problem = Problem(list(map(parse_formula, (*RULES, *facts(FEW), statement))), Budget())
    outcome = ["gave up"]

    def search(_: None) -> None:
        with suppress(OutOfBudget):
            outcome[0] = "found it" if problem.core(problem.parts) else "agreed"

    return median_seconds(search, [None]), outcome[0]


for label, (few, many) in ours().items():
    peer, outcome = z3_whole(STATEMENTS[label][0].format(n=NUMBERS[0]))
    report(f"Check {label} statement, {FEW:,} facts", few, f"Z3 ({outcome})", peer)
    report(f"The same, {MANY:,} facts", many, f"{FEW:,} facts", few)
