"""The commands that go from a sentence to its meaning, and back."""

from io import StringIO
from pathlib import Path
from typing import Annotated

import typer

import nelsp
from nelsp.cli.options import Json, Model, input_text
from nelsp.cli.output import say, say_json, warn
from nelsp.errors import NotUnderstood


def parse(
    sentence: Annotated[str | None, typer.Argument(help="A sentence or question.")] = None,
    file: Annotated[Path | None, typer.Option(help="Parse each line of this file.")] = None,
    model: Model = None,
    to: Annotated[
        str | None,
        typer.Option(help="A notation of 'translate', or datalog or funql. Default: the model's."),
    ] = None,
    k: Annotated[int, typer.Option("-k", min=1, help="How many readings to give.")] = 1,
    json: Json = False,
) -> None:
    """Give the meaning of a sentence. With --file: one line for each line."""
    if (sentence is None) == (file is None):
        raise typer.BadParameter("give either a sentence or --file")
    lines = [line.rstrip("\n") for line in StringIO(input_text(file))] if file else [sentence or ""]
    for number, line in enumerate(lines, start=1):
        try:
            found = nelsp.parse(line, k=k, model=model)
            texts = [reading.written(to) for reading in found]
        except NotUnderstood as error:
            if not file:
                raise
            found, texts = (), []
            if line.strip():
                warn(f"{file}:{number}: {error}")
        if json:
            pairs = zip(found, texts, strict=True)
            say_json([{**vars(one), "form": str(one.form), "text": text} for one, text in pairs])
        elif file:
            say("\t".join(" ".join(text.splitlines()) for text in texts))
        else:
            say("\n".join(texts))
            if found[0].unknown_words and not found[0].unknowns:
                warn(f"Training did not see: {', '.join(found[0].unknown_words)}")


def generate(
    form: Annotated[str, typer.Argument(help="A logical form, or a first-order fact or rule.")],
    model: Model = None,
    json: Json = False,
) -> None:
    """Say a logical form in English."""
    sentence = nelsp.generate(form, model=model)
    if json:
        say_json({"sentence": sentence})
    else:
        say(sentence)
