"""Keeps the sampled theories. The caller holds the transaction."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from sqlite3 import Connection
from typing import Any

from nelsp.store.records import SourceKind, Standing


class Role(StrEnum):
    RULE = "rule"
    ASSUMED = "assumed"
    READ = "read"
    HEDGED = "hedged"
    WEIGHTED = "weighted"
    MODEL = "model"
    HUB = "hub"


@dataclass(frozen=True)
class StoredFormula:
    formula: str
    role: Role
    counts: dict[str, Any] | None = None


@dataclass(frozen=True)
class StoredInduction:
    last_sentence: int
    base_rates: list[tuple[str, int, float]]
    formulas: list[StoredFormula]
    chains: list[list[list[int]]]
    """For each chain, its samples, each as places in `formulas`."""


def current_run(connection: Connection) -> int | None:
    row = connection.execute("SELECT run FROM induction").fetchone()
    return row[0] if row else None


def save(connection: Connection, found: StoredInduction) -> None:
    connection.execute("DELETE FROM induction")
    row = found.last_sentence, json.dumps(found.base_rates)
    run = connection.execute("INSERT INTO induction VALUES (NULL, ?, ?)", row).lastrowid
    formulas = (
        (run, number, item.formula, item.role, item.counts and json.dumps(item.counts))
        for number, item in enumerate(found.formulas)
    )
    connection.executemany("INSERT INTO induced_formulas VALUES (?, ?, ?, ?, ?)", formulas)
    samples = (
        (run, number, position, json.dumps(sample))
        for number, chain in enumerate(found.chains)
        for position, sample in enumerate(chain)
    )
    connection.executemany("INSERT INTO induced_samples VALUES (?, ?, ?, ?)", samples)


def load(connection: Connection) -> StoredInduction | None:
    run = connection.execute
    row = run("SELECT last_sentence, base_rates FROM induction").fetchone()
    if row is None:
        return None
    rows = run("SELECT formula, role, counts FROM induced_formulas ORDER BY number")
    formulas = [
        StoredFormula(text, Role(role), counts and json.loads(counts))
        for text, role, counts in rows
    ]
    chains: dict[int, list[list[int]]] = {}
    for chain, sample in run(
        "SELECT chain, formulas FROM induced_samples ORDER BY chain, position"
    ):
        chains.setdefault(chain, []).append(json.loads(sample))
    return StoredInduction(row[0], json.loads(row[1]), formulas, list(chains.values()))


def statements(connection: Connection, after: int = 0) -> Iterator[tuple[int, str, Standing, bool]]:
    """The accepted and the hedged ones: number, formula, standing, and whether it is background."""
    query = """SELECT sentences.id, formula, status, kind FROM sentences
        JOIN sources ON sources.id = source
        WHERE sentences.id > ? AND status IN (?, ?, ?) AND formula IS NOT NULL
        ORDER BY sentences.id"""
    wanted = Standing.ACCEPTED, Standing.UNCHECKED, Standing.LIKELY
    for number, formula, status, kind in connection.execute(query, (after, *wanted)):
        yield number, formula, Standing(status), kind == SourceKind.BACKGROUND


def count_sentences(connection: Connection, last: int) -> int:
    query = "SELECT count(*) FROM sentences WHERE id <= ? AND formula IS NOT NULL"
    return int(connection.execute(query, (last,)).fetchone()[0])
