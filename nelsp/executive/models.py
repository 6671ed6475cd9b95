"""Parses with a model, outside any knowledge base."""

from dataclasses import dataclass
from math import exp
from os import PathLike

from nelsp.errors import InputError
from nelsp.files import checked_text
from nelsp.language.model import english_model
from nelsp.language.parser import parses
from nelsp.logic.forms import Form

_RIVALS = 5


@dataclass(frozen=True)
class Reading:
    form: Form
    probability: float
    """The posterior among the rival readings."""
    unknown_words: tuple[str, ...]


def parse(
    sentence: str, *, k: int = 1, model: str | PathLike[str] | None = None
) -> tuple[Reading, ...]:
    """The k best readings of a sentence. Raises `NotUnderstood` if it has none."""
    if k < 1:
        raise InputError("the number of readings must be at least 1")
    if model is not None:
        raise InputError("only the shipped English model can be used")
    text = " ".join(checked_text(sentence).split())
    found = list(parses(text, english_model(), max(k, _RIVALS)))
    weights = [exp(parse.log_probability - found[0].log_probability) for parse in found]
    return tuple(
        Reading(parse.form, weight / sum(weights), parse.unknown_words)
        for parse, weight in zip(found[:k], weights, strict=False)
    )
