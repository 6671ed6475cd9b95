"""Commands that read in an encyclopedia."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING, Annotated

import typer

import nelsp
from nelsp.cli.answers import answer_lines
from nelsp.cli.options import Html, Json, Kb, OptionalKb, check_report_path, input_text
from nelsp.cli.output import say, say_json, warn, write_report

if TYPE_CHECKING:
    from nelsp.executive.study import StudyReport

Source = Annotated[
    str, typer.Option(help="The encyclopedia: a file, a folder, or a MediaWiki's api.php address.")
]
Quiet = Annotated[bool, typer.Option("--quiet", help="Show no progress.")]


def study(
    source: Source,
    questions: Annotated[
        Path | None, typer.Option(help="One question a line, or JSON Lines; - is standard input.")
    ] = None,
    title: Annotated[
        list[str] | None, typer.Option(help="Read outwards from this article, breadth first.")
    ] = None,
    kb: OptionalKb = None,
    minutes: Annotated[float, typer.Option(help="Stop reading after this time.")] = 10,
    depth: Annotated[int, typer.Option(help="How many look-ups deep to go at most.")] = 3,
    induce: Annotated[
        bool, typer.Option("--induce", help="Induce rules, to estimate what stays unknown.")
    ] = False,
    html: Html = None,
    why: Annotated[bool, typer.Option("--why", help="Show the readings and the proofs.")] = False,
    quiet: Quiet = False,
    json: Json = False,
) -> None:
    """Read what is needed in an encyclopedia to answer questions. With --kb it can resume."""
    from nelsp.executive.study.question_files import questions_in

    asked = questions_in(input_text(questions), str(questions)) if questions else []
    check_report_path(html, source, questions, kb)
    with nelsp.KnowledgeBase(kb) as base, _live(quiet, keep=True) as progress:
        report = base.study(
            asked,
            source,
            titles=title or (),
            minutes=minutes,
            depth=depth,
            induce=induce,
            progress=progress,
        )
    if json:
        say_json(report)
    else:
        say("\n".join(_report_lines(report, why)))
    if html:
        write_report(html, report.html())


def read_all(
    source: Source,
    kb: Kb,
    whole: Annotated[bool, typer.Option("--whole", help="Read every paragraph.")] = False,
    limit: Annotated[int | None, typer.Option(help="Stop after the first so many.")] = None,
    jobs: Annotated[int | None, typer.Option(help="Processes that parse [all cores].")] = None,
    scheduler: Annotated[str | None, typer.Option(help="Parse on this Dask cluster.")] = None,
    quiet: Quiet = False,
    json: Json = False,
) -> None:
    """Read the opening paragraph of every article. Run it again to resume."""
    with nelsp.KnowledgeBase(kb) as base, _live(quiet, keep=False) as progress:
        coverage = base.read_all(
            source, whole=whole, limit=limit, jobs=jobs, scheduler=scheduler, progress=progress
        )
    (say_json if json else say)(coverage)


def _report_lines(report: "StudyReport", why: bool) -> Iterator[str]:
    for question, answer in report.answers.items():
        yield question
        yield indent("\n".join(answer_lines(answer, why=why)), "  ")
        if not why:
            yield from (f"    {cited.text}  [{cited.source}]" for cited in answer.evidence)
        yield ""
    yield from (f"learned: {meaning}" for meaning in report.meanings)
    yield from (f"disputed: {conflict}" for conflict in report.conflicts)
    yield report.summary


@contextmanager
def _live(quiet: bool, *, keep: bool) -> Iterator[Callable[[str], None] | None]:
    """Progress goes to stderr. On a terminal a line replaces the last, unless all are kept."""
    if quiet or keep or not sys.stderr.isatty():
        yield None if quiet else warn
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("Opening the source") as status:
        yield lambda line: status.update(Text(line))
