"""Commands that consult a knowledge base."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import nelsp
from nelsp.cli.answers import answer_lines
from nelsp.cli.options import Json, Logic, Model, OptionalKb, require
from nelsp.cli.output import FAILURE, progress_bar, say, say_json
from nelsp.cli.reading import read_file, warn_of_problems

if TYPE_CHECKING:
    from nelsp.executive.results.types import Answer
    from nelsp.knowledge_base import KnowledgeBase

Texts = Annotated[
    list[Path] | None, typer.Option("--text", help="Read this file first; - is standard input.")
]
Theories = Annotated[list[Path] | None, typer.Option("--theory", help="Load this theory first.")]
Why = Annotated[bool, typer.Option("--why", help="Show the reading and the proofs.")]


def ask(
    question: Annotated[str, typer.Argument(help="A question, or a statement to judge.")],
    kb: OptionalKb = None,
    text: Texts = None,
    theory: Theories = None,
    why: Why = False,
    logic: Logic = None,
    model: Model = None,
    json: Json = False,
) -> None:
    """Answer a question in English."""
    with prepared(kb, logic, text, theory, model) as base:
        _show(base.ask(question), why, json)


def query(
    form: Annotated[str, typer.Argument(help="A logical form or a first-order formula.")],
    kb: OptionalKb = None,
    text: Texts = None,
    theory: Theories = None,
    why: Why = False,
    logic: Logic = None,
    json: Json = False,
) -> None:
    """Answer a logical form or a first-order formula."""
    with prepared(kb, logic, text, theory) as base:
        _show(base.query(form), why, json)


def check(
    kb: OptionalKb = None, text: Texts = None, theory: Theories = None, json: Json = False
) -> None:
    """Say whether a knowledge base is consistent. The exit status is 1 if it is inconsistent."""
    with prepared(kb, None, text, theory) as base:
        result = base.check()
    if json:
        say_json(result)
    else:
        lines = [f"  {sentence}" for sentence in result.conflict]
        say("\n".join((result.status, *lines, *(f"disputed: {c}" for c in result.disputed))))
    if result.status == "inconsistent":
        raise typer.Exit(FAILURE)


def eval_(
    tasks: Annotated[
        Path, typer.Argument(help="JSON Lines: question and answer, or sentence and meaning.")
    ],
    theory: Annotated[Path | None, typer.Option(help="Load this theory before each text.")] = None,
    logic: Logic = None,
    model: Model = None,
    json: Json = False,
) -> None:
    """Score a file of questions, or of sentences with their meanings."""
    with progress_bar(f"Scoring {tasks}") as progress:
        score = nelsp.evaluate(tasks, model=model, theory=theory, logic=logic, progress=progress)
    (say_json if json else say)(score)


@contextmanager
def prepared(
    kb: Path | None,
    logic: str | None,
    texts: list[Path] | None,
    theories: list[Path] | None,
    model: Path | None = None,
) -> "Iterator[KnowledgeBase]":
    if not (texts or theories):
        require(kb)
    with nelsp.KnowledgeBase(kb, logic=logic, model=model) as base:
        for file in theories or ():
            warn_of_problems(base.load(file))
        for file in texts or ():
            warn_of_problems(read_file(base, file))
        yield base


def _show(answer: "Answer", why: bool, json: bool) -> None:
    if json:
        say_json(answer)
    else:
        say("\n".join(answer_lines(answer, why=why)))
