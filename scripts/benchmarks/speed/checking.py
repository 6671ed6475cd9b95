"""Checking a statement among 10,000 facts, beside Z3 on the whole theory, and among a million."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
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


def ours(size: int) -> dict[str, float]:
    """Each statement is told to a file, which has to fetch what it needs."""
    with TemporaryDirectory() as folder, nelsp.KnowledgeBase(Path(folder, "kb"), theories=()) as kb:
        (path := Path(folder, "facts.pl")).write_text("".join(f"{x}.\n" for x in facts(size)))
        kb.load(path)
        for rule in RULES:
            kb.tell(rule)

        def tell(statement: tuple[str, bool]) -> None:
            told = kb.tell(statement[0])
            assert bool(told.conflicts) == statement[1] and not told.unchecked

        return {
            label: median_seconds(tell, [(text.format(n=n), conflicts) for n in NUMBERS])
            for label, (text, conflicts) in STATEMENTS.items()
        }


def z3_whole(statement: str) -> tuple[float, str]:
    """Only the search is timed, and not the encoding."""
    problem = Problem(list(map(parse_formula, (*RULES, *facts(FEW), statement))), Budget())
    outcome = ["gave up"]

    def search(_: None) -> None:
        with suppress(OutOfBudget):
            outcome[0] = "found it" if problem.core(problem.parts) else "agreed"

    return median_seconds(search, [None]), outcome[0]


few, many = ours(FEW), ours(MANY)
for label, (template, _) in STATEMENTS.items():
    peer, outcome = z3_whole(template.format(n=NUMBERS[0]))
    report(f"Check {label} statement, {FEW:,} facts", few[label], f"Z3 ({outcome})", peer)
    report(f"The same, {MANY:,} facts", many[label], f"{FEW:,} facts", few[label])
