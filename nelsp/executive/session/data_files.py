"""Reads a table or an RDF graph into statements."""

from pathlib import Path

from nelsp.errors import InputError
from nelsp.executive.reading.graph_facts import graph_theory
from nelsp.executive.reading.table_facts import TableFacts
from nelsp.executive.sources.confinement import MAX_BYTES, parse_confined, require_extra
from nelsp.executive.sources.tables.grids import Grid, read_delimited
from nelsp.executive.sources.tables.table import table_of
from nelsp.executive.sources.triples import read_triples
from nelsp.executive.workspace.garbage import seldom_collected
from nelsp.files import decoded, faults_of, file_name, read_bytes
from nelsp.logic.entries import LeftOut
from nelsp.logic.theory_files import TheoryFile


def read_table_file(path: Path, *, complete: bool) -> TheoryFile:
    """Each visible sheet of a workbook is a table. Where there are several, a citation names it."""
    data, suffix = read_bytes(path, MAX_BYTES), path.suffix.lower()
    with faults_of(path):
        if suffix == ".xlsx":
            grids = parse_confined(_workbook, data, path)
        else:
            grids = [read_delimited(decoded(data, str(path)), "\t" if suffix == ".tsv" else ",")]
    facts, shown = TableFacts(complete=complete), []
    for grid in grids:
        if grid.is_hidden or (len(grids) > 1 and _has_only_notes(grid)):
            reason = "the sheet is hidden" if grid.is_hidden else "the sheet has no table"
            facts.left_out.append(LeftOut(grid.sheet, 1, 1, reason))
        elif grid.rows:
            shown.append(grid)
    if not shown:
        raise InputError("it is empty", source=str(path))
    for grid in shown:
        place = Path(f"{path}#{grid.sheet}") if len(shown) > 1 else path
        with faults_of(place):
            table = table_of(grid)
            names = [grid.sheet] if len(shown) > 1 else [path.stem, grid.sheet]
            facts.add(table, file_name(place), names)
    theory = facts.theory()
    if not len(theory.statements):
        reason = "it has only names; add a column, or head them with what they are, say, Employee"
        raise InputError(reason, source=str(path))
    return theory


def read_graph_file(path: Path) -> TheoryFile:
    require_extra("rdf", "pyoxigraph", path)
    text = decoded(read_bytes(path, MAX_BYTES), str(path))
    if not (triples := parse_confined(read_triples, text.encode(), path)):
        raise InputError("it has no triples", source=str(path))
    return graph_theory(triples, file_name(path))


def _has_only_notes(grid: Grid) -> bool:
    """Whether it is one row, or one column under something longer than a header."""
    is_list = all(len(row.cells) == 1 for row in grid.rows)
    top = grid.rows[0].cells[0].lower().removesuffix(" name")
    return len(grid.rows) < 2 or (is_list and (" " in top or top in ("notes", "readme")))


@seldom_collected()
def _workbook(data: bytes) -> list[Grid]:
    from nelsp.executive.sources.tables.workbook import read_workbook  # late: few need it

    return read_workbook(data)
