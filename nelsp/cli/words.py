"""Commands that learn words from the situations in which they are used."""

from pathlib import Path
from typing import Annotated

import typer

from nelsp.cli.options import Json, Kb, existing
from nelsp.cli.output import say, say_json, warn
from nelsp.files import read_text


def learn_words(
    scenes: Annotated[Path, typer.Argument(help="JSON lines with 'utterance' and 'scene'.")],
    seed: Annotated[
        list[str] | None, typer.Option(metavar="WORD=CONCEPT", help="A word that is known already.")
    ] = None,
    stop_words: Annotated[
        Path | None, typer.Option(help="A file of words that name nothing.")
    ] = None,
    every_guess: Annotated[
        bool, typer.Option("--all", help="Also list guesses that are less likely than not.")
    ] = False,
    json: Json = False,
) -> None:
    """Learn which words name which concepts, from utterances and their scenes."""
    from nelsp.grounding import words  # late: it loads NumPy

    pairs = [entry.partition("=") for entry in seed or ()]
    if not all(word.strip() and concept.strip() for word, _, concept in pairs):
        raise typer.BadParameter("a seed is written WORD=CONCEPT", param_hint="--seed")
    lexicon = words.learn_words(
        scenes,
        seeds={word: concept.strip() for word, _, concept in pairs},
        stop_words=read_text(stop_words).split() if stop_words else (),
    )
    found = lexicon.guesses if every_guess else lexicon.meanings
    if json:
        say_json(found)
        return
    for meaning in found:
        say(f"{meaning.word}\t{meaning.concept}\t{meaning.probability:.2f}")
    if not found:
        warn("No word is likely to name a concept. More utterances may tell.")


def infer_meanings(
    kb: Kb,
    words: Annotated[
        list[str] | None, typer.Argument(help="Only these words; otherwise all.")
    ] = None,
    json: Json = False,
) -> None:
    """Learn what undefined words mean from the known facts around their uses."""
    with existing(kb) as base:
        meanings = base.infer_meanings(words or None)
    if json:
        say_json(meanings)
    elif meanings:
        say("\n".join(map(str, meanings)))
    else:
        warn("The facts settle the meaning of no undefined word. More sentences may tell.")
