"""The command that induces rules."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nelsp.cli.options import Json, Kb, existing
from nelsp.cli.output import progress_bar, say, say_json, warn
from nelsp.errors import InputError

if TYPE_CHECKING:
    from nelsp.executive.learning.inducing import Induction


def induce(
    kb: Kb,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write the rules as a theory file.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 0,
    chains: Annotated[int, typer.Option(help="How many chains to run.")] = 4,
    sweeps: Annotated[int, typer.Option(help="How often each chain visits all facts.")] = 60,
    theory_prior: Annotated[str, typer.Option(help="structured or simple.")] = "structured",
    proof_prior: Annotated[str, typer.Option(help="fragments or steps.")] = "fragments",
    check_every: Annotated[int, typer.Option(help="Moves between checks for consistency.")] = 1,
    jobs: Annotated[int | None, typer.Option(help="Processes to use. Default: all cores.")] = None,
    scheduler: Annotated[str | None, typer.Option(help="The address of a Dask scheduler.")] = None,
    why: Annotated[
        bool, typer.Option("--why", help="Show sentences that support each rule.")
    ] = False,
    json: Json = False,
) -> None:
    """Find rules that explain what was read. Answers then carry probabilities."""
    if output and output.resolve() == kb.resolve():
        raise InputError("the theory file would overwrite the knowledge base", source=str(output))
    with existing(kb) as base, progress_bar("Inducing") as progress:
        found = base.induce(
            seed=seed,
            chains=chains,
            sweeps=sweeps,
            theory_prior=theory_prior,
            proof_prior=proof_prior,
            check_every=check_every,
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
        )
    if json:
        say_json(found)
    else:
        say("\n".join(_lines(found, why)))
    if found.warning:
        warn(found.warning)
    if output:
        try:
            output.write_text(found.theory(), "utf-8")
        except OSError as error:
            raise InputError(error.strerror or str(error), source=str(output)) from None


def _lines(found: "Induction", why: bool) -> Iterator[str]:
    for rule in found.rules:
        yield f"{rule.probability:.2f}  {rule}"
        yield f"      {rule.formula}"
        counts = f"{rule.confirmed} confirmed, {rule.exceptions} against, {rule.unconfirmed} open"
        weight = "" if rule.weight is None else f", weight {rule.weight:.1f}"
        yield f"      reliability {rule.reliability:.2f} ({counts}){weight}"
        yield from (f"      {sentence}" for sentence in rule.support if why)
    if not found.rules:
        yield "No rule was found."
    yield f"\n{found.samples} samples over {found.observations} statements; R-hat {found.r_hat:.2f}"
    if found.acceptance:
        yield "accepted: " + ", ".join(
            f"{move} {rate:.1%}" for move, rate in found.acceptance.items()
        )
