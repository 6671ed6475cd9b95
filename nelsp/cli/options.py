"""The options and inputs that commands share."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import nelsp
from nelsp.errors import InputError
from nelsp.files import MAX_TEXT_BYTES, decoded, read_stream, read_text

if TYPE_CHECKING:
    from nelsp.knowledge_base import KnowledgeBase

Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Kb = Annotated[Path, typer.Option("--kb", help="The knowledge base file.")]
OptionalKb = Annotated[Path | None, typer.Option("--kb", help="The knowledge base file.")]
Logic = Annotated[
    str | None, typer.Option("--logic", help="For a new knowledge base: classical or rules.")
]
Model = Annotated[Path | None, typer.Option("--model", help="A parser that 'train' made.")]
Html = Annotated[Path | None, typer.Option("--html", help="Write a report to this file.")]
STDIN = Path("-")


def require(path: Path | None) -> None:
    """A mistyped name must not make a new knowledge base."""
    if path is not None and not path.exists():
        raise InputError("no such knowledge base; make it with 'nelsp read'", source=str(path))


def existing(path: Path | None) -> "KnowledgeBase":
    """Open a knowledge base that a command only consults."""
    require(path)
    return nelsp.KnowledgeBase(path)


def check_report_path(report: Path | None, *inputs: str | Path | None) -> None:
    """Before the work, so that none is lost."""
    if report and (report.is_dir() or not report.parent.is_dir()):
        reason = "it is a folder" if report.is_dir() else "its folder does not exist"
        raise InputError(f"cannot write the report: {reason}", source=str(report))
    if report and report.resolve() in {Path(path).resolve() for path in inputs if path}:
        raise InputError("the report would overwrite an input", source=str(report))


def input_text(path: Path) -> str:
    if path != STDIN:
        return read_text(path)
    return decoded(read_stream(sys.stdin.buffer, MAX_TEXT_BYTES, "stdin"), "stdin")
