"""The grammar's classes of words, for looking words up."""

from collections.abc import Mapping, Sequence

from nelsp.logic.vocabulary import concept_name


class WordClasses(dict[str, Mapping[str, str]]):
    """For each class, its phrases with the concepts that they mean."""

    def __init__(self, word_lists: Mapping[str, Sequence[str]]) -> None:
        for name, entries in word_lists.items():
            self[name] = {
                phrase: concept_name(concept or phrase)
                for phrase, _, concept in (entry.partition("=") for entry in entries)
            }
        self._openers: dict[str, frozenset[str]] = {}

    def openers(self, name: str) -> frozenset[str]:
        """The first words of the phrases of a class."""
        if name not in self._openers:
            self._openers[name] = frozenset(phrase.split()[0] for phrase in self[name])
        return self._openers[name]

    def __missing__(self, name: str) -> Mapping[str, str]:
        return {}
