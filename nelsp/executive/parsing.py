"""Parses with what a knowledge base knows."""

from collections.abc import Callable, Iterator

from nelsp.executive.memory import Memory
from nelsp.language.model import english_model
from nelsp.language.parser import NoKnowledge, Parse, parses

RIVALS = 3
MARGIN = 3.0
"""A parse that is worse than the best by this much, in log probability, is no rival."""


def close_parses(
    sentence: str, memory: Memory, *, is_name: Callable[[str], bool] | None = None
) -> Iterator[Parse]:
    """The best parse of a sentence, and then those that are nearly as likely."""
    knowledge = _Known(memory, is_name)
    return parses(" ".join(sentence.split()), english_model(), RIVALS, knowledge, margin=MARGIN)


class _Known(NoKnowledge):
    def __init__(self, memory: Memory, is_name: Callable[[str], bool] | None) -> None:
        self._names, self._is_other_name = memory.names, is_name

    def is_name(self, text: str) -> bool:
        return self._names.is_name(text) or bool(self._is_other_name and self._is_other_name(text))
