"""Parses with what a knowledge base knows."""

from collections.abc import Iterator

from nelsp.executive.memory import Memory
from nelsp.language.model import english_model
from nelsp.language.parser import Parse, parses

RIVALS = 3
MARGIN = 3.0
"""A parse that is worse than the best by this much, in log probability, is no rival."""


def close_parses(sentence: str, memory: Memory) -> Iterator[Parse]:
    """The best parse of a sentence, and then those that are nearly as likely."""
    return parses(" ".join(sentence.split()), english_model(), RIVALS, memory.names, margin=MARGIN)
