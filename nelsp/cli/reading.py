"""Commands that add and remove sources."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import nelsp
from nelsp.cli.options import STDIN, Json, Kb, Logic, Model, existing, input_text
from nelsp.cli.output import FAILURE, progress_bar, say, say_json, warn
from nelsp.executive.results.plain_data import plain_data

if TYPE_CHECKING:
    from nelsp.executive.results.types import Layout, Report, Sentence
    from nelsp.knowledge_base import KnowledgeBase


def read(
    files: Annotated[
        list[Path],
        typer.Argument(help="Text, Markdown, HTML, DOCX or PDF files; - is standard input."),
    ],
    kb: Kb,
    show: Annotated[
        bool, typer.Option("--show", help="Say what each sentence was taken to mean.")
    ] = False,
    logic: Logic = None,
    model: Model = None,
    json: Json = False,
) -> None:
    """Read English text into a knowledge base."""
    with nelsp.KnowledgeBase(kb, logic=logic, model=model) as base:
        reports = [read_file(base, file) for file in files]
        for report in reports:
            readings = base.readings(report.source) if show else None
            if readings is not None and json:
                say_json(plain_data(report) | {"readings": readings})
                continue
            for reading in readings or ():
                say(reading)
            _show([report], json)


def correct(
    sentence: Annotated[str, typer.Argument(help="A stored sentence, as it was written.")],
    meaning: Annotated[str, typer.Argument(help="What it means, in plainer English or as a form.")],
    kb: Kb,
    json: Json = False,
) -> None:
    """Replace the reading of a sentence, and learn from that."""
    with existing(kb) as base:
        readings = base.correct(sentence, meaning)
    if json:
        say_json(readings)
    else:
        say("\n".join(map(str, readings)))


def load(
    files: Annotated[
        list[Path],
        typer.Argument(help="CSV, TSV, XLSX, Turtle, N-Triples, Prolog (.pl) or theory files."),
    ],
    kb: Kb,
    complete: Annotated[
        bool, typer.Option("--complete", help="Each table lists all things of its kind.")
    ] = False,
    logic: Logic = None,
    json: Json = False,
) -> None:
    """Load tables, RDF, Prolog facts or theory files, and run the queries in them."""
    with nelsp.KnowledgeBase(kb, logic=logic) as base:
        reports = [base.load(file, complete=complete) for file in files]
    _show(reports, json)
    if any(report.failed for report in reports):
        raise typer.Exit(FAILURE)


def forget(
    source: Annotated[str, typer.Argument(help="A file that was read, or a source's name.")],
    kb: Kb,
    json: Json = False,
) -> None:
    """Remove a source, and all that followed from it."""
    with existing(kb) as base:
        base.forget(source)
    if json:
        say_json({"forgotten": source})
    else:
        say(f"Forgot {source}")


def read_file(base: "KnowledgeBase", file: Path) -> "Report":
    with progress_bar(f"Reading {file}") as progress:
        return base.read(input_text(file) if file == STDIN else file, progress=progress)


def problems(report: "Report", *, from_line: int = 0) -> list[str]:
    kinds: dict[str, Sequence[Sentence | Layout]] = {
        "skipped": report.skipped,
        "read in part": report.partial,
        "disputed": report.conflicts,
        "unchecked": report.unchecked,
        "failed": report.failed,
        "left out": [part for part in report.layout if part.kind in ("table", "scan")],
    }
    return [
        f"{kind}: {item}"
        for kind, items in kinds.items()
        for item in items
        if item.line >= from_line
    ]


def warn_of_problems(report: "Report") -> None:
    for line in problems(report):
        warn(line)


def _show(reports: "list[Report]", json: bool) -> None:
    for report in reports:
        if json:
            say_json(report)
            continue
        counts = f"{len(report.conflicts)} disputed, {len(report.skipped)} skipped"
        say(
            "\n".join((*problems(report), f"{report.source}: {report.accepted} accepted, {counts}"))
        )
