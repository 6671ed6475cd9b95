"""The command that shows what a sentence means."""

from pathlib import Path
from typing import Annotated

import typer

import nelsp
from nelsp.cli.options import Json, input_text
from nelsp.cli.output import say, say_json, warn
from nelsp.errors import NotUnderstood


def parse(
    sentence: Annotated[str | None, typer.Argument(help="An English sentence.")] = None,
    file: Annotated[Path | None, typer.Option(help="Parse each line of this file.")] = None,
    to: Annotated[str, typer.Option(help="The notation, as in 'translate'.")] = "form",
    k: Annotated[int, typer.Option("-k", min=1, help="How many readings to give.")] = 1,
    json: Json = False,
) -> None:
    """Give the logical form of a sentence. With --file: one line for each line."""
    if (sentence is None) == (file is None):
        raise typer.BadParameter("give either a sentence or --file")
    lines = input_text(file).removesuffix("\n").split("\n") if file else [sentence or ""]
    for number, line in enumerate(lines, start=1):
        try:
            found = nelsp.parse(line, k=k)
            texts = [nelsp.translate(reading.form, to=to) for reading in found]
        except NotUnderstood as error:
            if not file:
                raise
            found, texts = [], []
            if line.strip():
                warn(f"{file}:{number}: {error}")
        if json:
            say_json(
                [
                    {**vars(reading), "text": text}
                    for reading, text in zip(found, texts, strict=True)
                ]
            )
        elif file:
            say("\t".join(" ".join(text.splitlines()) for text in texts))
        else:
            say("\n".join(texts))
