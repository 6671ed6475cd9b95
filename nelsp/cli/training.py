"""The command that trains a parser."""

from pathlib import Path
from typing import Annotated

import typer

import nelsp
from nelsp.cli.options import Json
from nelsp.cli.output import progress_bar, say, say_json, warn


def train(
    pairs: Annotated[Path, typer.Argument(help="JSON lines with 'sentence' and 'meaning'.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The model file to write.")],
    kind: Annotated[
        str, typer.Option(help="grammar (for logical forms or Datalog) or transducer (FunQL).")
    ] = "grammar",
    names: Annotated[Path | None, typer.Option(help="A lexicon of names.")] = None,
    types: Annotated[Path | None, typer.Option(help="The types of names and predicates.")] = None,
    grammar: Annotated[Path | None, typer.Option(help="A grammar file of your own.")] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same model.")] = 0,
    json: Json = False,
) -> None:
    """Train a parser from sentences paired with their meanings."""
    with progress_bar(f"Training on {pairs}") as progress:
        result = nelsp.train(
            pairs,
            output,
            kind=kind,
            names=names,
            types=types,
            grammar=grammar,
            seed=seed,
            progress=progress,
        )
    for pair in result.left_out:
        warn(f"{pairs}:{pair.line}: left out: {pair.reason}")
    if json:
        say_json(result)
    else:
        used = result.pairs - len(result.left_out)
        say(f"Trained on {used} of {result.pairs} pairs. The model is in {result.model}.")
