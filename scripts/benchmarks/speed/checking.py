"""Checking a new statement against 10,000 facts, beside Z3 on the whole theory."""

from contextlib import suppress

from _measuring import median_seconds, report

from nelsp.logic.formulas import Formula
from nelsp.reasoning.consistency import Consistency, ConsistencyChecker
from nelsp.reasoning.prolog.bridge import OutOfBudget
from nelsp.reasoning.solver import Solver
from nelsp.reasoning.statements.premises import hypothesis
from nelsp.reasoning.statements.stored import stored_formula
from nelsp.reasoning.statements.theory import Theory

RULES = [
    "forall x y. border(x, y) -> border(y, x)",
    "forall x y z. in(x, y) & in(y, z) -> in(x, z)",
    "forall x. river(x) -> ~city(x)",
    "forall x. ~in(x, x)",
    "count{x: river(x) & in(x, #1)} <= 100",
]
PEER_SECONDS = 20


def formulas(facts: int) -> list[Formula]:
    texts = list(RULES)
    for n in range(2, facts // 3 + 2):
        texts += f"city(#{n})", f"in(#{n}, #{max(1, n // 10)})", f"border(#{n}, #{n + 1})"
    return [stored_formula(text) for text in texts]


def ours(facts: int, statements: list[Formula], expected: Consistency) -> float:
    theory = Theory()
    checker, numbers = ConsistencyChecker(theory, Solver()), iter(range(1, 10 * facts))
    for formula in formulas(facts):
        theory.add(next(numbers), formula)

    def admit(statement: Formula) -> None:
        assert checker.admit(next(numbers), statement).status is expected

    return median_seconds(admit, statements)


def z3_whole(facts: int, statement: Formula) -> tuple[float, str]:
    """Only the search is timed, and not the encoding."""
    problem = Solver().problem([hypothesis(formula) for formula in formulas(facts)], [statement])
    outcome = ["gave up"]

    def search(_: None) -> None:
        with suppress(OutOfBudget):
            outcome[0] = "found it" if problem.core(problem.parts, PEER_SECONDS) else "agreed"

    return median_seconds(search, [None]), outcome[0]


for label, template, expected in (
    ("a consistent", "city(#9000{n}) & in(#9000{n}, #{n})", Consistency.CONSISTENT),
    ("a contradicting", "river(#{n})", Consistency.INCONSISTENT),
):
    statements = [stored_formula(template.format(n=n)) for n in range(2000, 2200)]
    small, (peer, outcome) = ours(10_000, statements, expected), z3_whole(10_000, statements[0])
    report(f"Check {label} statement, 10,000 facts", small, f"Z3 ({outcome})", peer)
    report("The same, 100,000 facts", ours(100_000, statements, expected), "10,000 facts", small)
