"""The command that judges a text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING, Annotated

import typer

from nelsp.cli.answers import answer_lines
from nelsp.cli.asking import Texts, Theories, Why, prepared
from nelsp.cli.options import STDIN, Html, Json, Logic, OptionalKb, check_report_path, input_text
from nelsp.cli.output import FAILURE, say, say_json, write_report

if TYPE_CHECKING:
    from nelsp.executive.results.types import Claim


def verify(
    file: Annotated[Path, typer.Argument(help="The text or document; - is standard input.")],
    kb: OptionalKb = None,
    text: Texts = None,
    theory: Theories = None,
    html: Html = None,
    why: Why = False,
    logic: Logic = None,
    json: Json = False,
) -> None:
    """Judge each sentence of a text. The exit status is 1 if any is contradicted."""
    if not (kb or text or theory):
        raise typer.BadParameter("give the sources to check it against: --kb, --text or --theory")
    if file == STDIN and STDIN in (text or ()):
        raise typer.BadParameter("standard input cannot be both the claims and a source")
    check_report_path(html, file, kb, *text or (), *theory or ())
    with prepared(kb, logic, text, theory) as base:
        claims = base.verify(input_text(file) if file == STDIN else file)
    if json:
        say_json(claims)
    else:
        say("\n".join(_lines(claims, why=why)))
    if html:
        from nelsp.executive.results.display import page  # late: Jinja2 is slow to import

        write_report(html, page("claims", claims, f"Verdicts on {file.name}"))
    if any(claim.verdict == "contradicted" for claim in claims):
        raise typer.Exit(FAILURE)


def _lines(claims: "Sequence[Claim]", *, why: bool) -> Iterator[str]:
    for claim in claims:
        yield str(claim)
        lead = "against" if claim.verdict == "contradicted" else "from"
        yield from (f"  {lead} {sentence}" for sentence in claim.answer.evidence)
        _, *details = answer_lines(claim.answer, why=why)
        yield from (indent(line, "  ") for line in details)
    counts = Counter(claim.verdict for claim in claims)
    yield (
        ", ".join(f"{count} {verdict}" for verdict, count in sorted(counts.items())) or "no claims"
    )
