"""Mends a slip of the keyboard in a question, by the words of the last sentences."""

import re
import unicodedata
from collections.abc import Iterator

from nelsp.executive.answering.entailment.retrieval import latest_texts
from nelsp.executive.answering.spellings import SHORTEST_MISSPELLED
from nelsp.executive.workspace.memory import Memory
from nelsp.language.reference.sorts import PERSON, name_sort
from nelsp.language.words import senses
from nelsp.language.words.dictionary import lemmas

_WORD = re.compile(rf"[^\W\d_]{{{SHORTEST_MISSPELLED},}}")


def respelled(memory: Memory, question: str) -> tuple[str, list[str]] | None:
    """With an assumption for each word that has changed. None if there is no such word."""
    assumptions = []
    for word in dict.fromkeys(_WORD.findall(question)):
        if len(others := {*_meant(memory, word)}) == 1:
            other = others.pop().capitalize() if word[0].isupper() else others.pop()
            question = re.sub(rf"\b{word}\b", other, question)
            assumptions.append(f"'{word}' means '{other}'.")
    return (question, assumptions) if assumptions else None


def _meant(memory: Memory, word: str) -> Iterator[str]:
    """None for a word that the dictionary, WordNet or the knowledge base has."""
    lower = word.lower()
    if lemmas(lower) or senses.place(lower) or senses.place_of(lower) or memory.names.is_name(word):
        return
    texts = latest_texts(memory).values()
    if name_sort(word) in PERSON or any(lower in text for text in texts):
        return
    alike = re.compile(rf"\b{lower[0]}[^\W\d_]{{{len(lower) - 2},{len(lower)}}}\b")
    for other in {other for text in texts for other in alike.findall(text)}:
        if _is_slip(lower, other, is_common=word.islower() and bool(lemmas(other))):
            yield other


def _is_slip(word: str, other: str, *, is_common: bool) -> bool:
    """Another letter may make another thing, as in "nitrite" and "nitrate", and so is no slip.

    Nor is one more or less in a name or a rare word, as in "Johnston" and "Johnson".
    """
    plain = unicodedata.normalize("NFKD", other).encode("ascii", "ignore").decode()
    swapped = (word[:n] + word[n + 1] + word[n] + word[n + 2 :] for n in range(len(word) - 1))
    short, long = sorted((word, other), key=len)
    is_shorter = any(long[:n] + long[n + 1 :] == short for n in range(len(long) - 1))
    return word == plain or other in swapped or (is_common and is_shorter)
