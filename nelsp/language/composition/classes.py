"""The grammar's classes of words, for looking words up."""

from collections.abc import Mapping, Sequence

from nelsp.logic.vocabulary import concept_name


class WordClasses:
    def __init__(self, word_lists: Mapping[str, Sequence[str]]) -> None:
        self._classes = {
            name: {
                phrase: concept_name(concept or phrase)
                for phrase, _, concept in (entry.partition("=") for entry in entries)
            }
            for name, entries in word_lists.items()
        }

    def __getitem__(self, name: str) -> Mapping[str, str]:
        """Each phrase of a class, with the concept that it means."""
        return self._classes.get(name, {})
