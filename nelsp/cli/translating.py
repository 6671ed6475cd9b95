"""Commands that write logic in other notations."""

from typing import Annotated

import typer

import nelsp
from nelsp.cli.options import STDIN, Json, Kb, existing, input_text
from nelsp.cli.output import say_json

_COMMON = "fol, sets, tptp, smtlib, prolog, nltk"


def translate(
    form: Annotated[str, typer.Argument(help="A form or formula, or - for standard input.")],
    to: Annotated[str, typer.Option(help=f"form, {_COMMON}, dot or scopes.")] = "fol",
    json: Json = False,
) -> None:
    """Write one logical form in another notation, or as a picture in DOT."""
    text = input_text(STDIN) if form == str(STDIN) else form
    _show(nelsp.translate(text, to=to), to, json)


def export(
    kb: Kb,
    to: Annotated[str, typer.Option(help=f"{_COMMON}, turtle or csv.")] = "fol",
    json: Json = False,
) -> None:
    """Write the statements of a knowledge base in another notation."""
    with existing(kb) as base:
        _show(base.export(to=to), to, json)


def _show(text: str, notation: str, json: bool) -> None:
    if json:
        say_json({"to": notation, "text": text})
    else:
        # Not `say`, which shortens paths, in names too. The notations escape control characters.
        typer.echo(text.removesuffix("\n").encode())
