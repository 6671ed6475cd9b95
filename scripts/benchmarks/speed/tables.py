"""Loading a table of 1,000,000 cells, beside the same cells as Prolog facts."""

import csv
import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from _measuring import name, peak_megabytes, report, seconds
from openpyxl import Workbook

import nelsp

CELLS = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
HEADER = ["Employee", "Role", "Team", "Office", "Manager", "Email", "Start date"]
HEADER += ["Salary (EUR)", "Age", "Floor"]
Row = list[str | int | date]


def employees(count: int) -> list[Row]:
    pick, roles = Random(0).randrange, ("Engineer", "Intern", "Clerk", "Driver")
    return [
        [
            *(name(n), roles[pick(4)], f"Team {pick(200)}", f"Office {pick(30)}", name(n // 10)),
            *(f"{name(n).lower()}@example.org", date(2000, 1, 1) + timedelta(pick(9_000))),
            *(20_000 + pick(80_000), 18 + pick(50), 1 + pick(9)),
        ]
        for n in range(count)
    ]


def write_all(rows: list[Row], folder: Path) -> None:
    with (folder / "t.csv").open("w", newline="") as file:
        csv.writer(file).writerows([HEADER, *rows])
    sheet = (book := Workbook(write_only=True)).create_sheet()
    for row in (HEADER, *rows):
        sheet.append(row)
    book.save(folder / "t.xlsx")
    with (folder / "t.pl").open("w") as file:
        for thing, *cells in rows:
            file.write(f"employee('{thing}').\n")
            for label, cell in zip(HEADER[1:], cells, strict=True):
                value = cell if isinstance(cell, int) else f"'{cell}'"
                file.write(f"{label.split()[0].lower()}('{thing}', {value}).\n")


def load(path: Path) -> tuple[float, float]:
    """Seconds, with those of the process that parses a workbook, and megabytes."""
    with nelsp.KnowledgeBase(path.with_suffix(f"{path.suffix}.nelsp")) as kb:
        taken = seconds(lambda: kb.load(path))
        assert kb.query(f"employee('{name(5)}')").status == "yes"
    return taken + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), peak_megabytes()


def in_new_process(path: Path) -> tuple[float, float]:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(load, path).result()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        write_all(employees(CELLS // len(HEADER)), Path(folder))
        peer, _ = in_new_process(Path(folder) / "t.pl")
        for suffix in ("csv", "xlsx"):
            taken, peak = in_new_process(Path(folder) / f"t.{suffix}")
            work = f"Load {CELLS:,} cells of {suffix.upper()}"
            report(work, taken, "as Prolog facts", peer, f"; peak {peak:.0f} MB")
