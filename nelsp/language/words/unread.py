"""Stretches of a sentence that may be kept unread, where the grammar says that this is sound.

Such a stretch competes with every real reading of it, at about the cost of ordinary English. So it
wins only over a reading that is strained, and a strained reading is usually wrong.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from nelsp.language.words.tokens import Token

STRETCHES = ("Rest", "Inset")
# Log probabilities.
_OPENING = -5.0
_CONTENT_WORD, _FUNCTION_WORD, _MORE_OF_A_NAME = -9.2, -4.2, -1.0
_SHORTEST_REST = 3
_LONGEST_INSET = 14


def costs(tokens: Sequence[Token], reserved: Collection[str]) -> list[float]:
    """The log probability of the first n tokens as ordinary English, for each n."""
    totals, before = [0.0], ""
    for n, token in enumerate(tokens):
        initial = token.text[0]
        if n > 1 and (before + initial).isupper():
            cost = _MORE_OF_A_NAME if before.isalpha() else _CONTENT_WORD
        else:
            is_function = token.text.lower() in reserved or not initial.isalnum()
            cost = _FUNCTION_WORD if is_function else _CONTENT_WORD
        totals.append(totals[-1] + cost)
        before = initial
    return totals


def stretches(
    tokens: Sequence[Token], reserved: Collection[str], conditions: Collection[str]
) -> Iterator[tuple[str, int, int, float]]:
    """Each `Rest` of the sentence, and each `Inset` between two commas, with its span and score."""
    total, length = costs(tokens, reserved), len(tokens)
    blocked = [n for n, token in enumerate(tokens) if token.text.lower() in conditions]
    for start in range(max(blocked, default=2) + 1, length - _SHORTEST_REST + 1):
        yield "Rest", start, length, _OPENING + total[length] - total[start]
    for left, right in pairwise(n for n, token in enumerate(tokens) if token.text == ","):
        # One that starts with a name may be a member of a list.
        opens = tokens[left + 1].text.islower() and tokens[left + 1].text not in ("and", "or")
        if opens and right - left <= _LONGEST_INSET and not any(left < n < right for n in blocked):
            yield "Inset", left + 1, right, _OPENING + total[right] - total[left + 1]


def marked(words: Sequence[str], start: int, end: int) -> str:
    """What an unread stretch means: itself in its sentence, so that nothing else entails it."""
    return " ".join((*words[:start], f"[{' '.join(words[start:end])}]", *words[end:]))


def unplaced(words: Sequence[str], start: int, end: int) -> str:
    """The same for a stretch that was read by itself, as its place in the sentence is unclear."""
    return " ".join((*words[:start], f"[[{' '.join(words[start:end])}]]", *words[end:]))


def doubted(words: Sequence[str], start: int, end: int) -> str:
    """The same for the words of a fact that was read, but is withheld."""
    return " ".join((*words[:start], f"[[[{' '.join(words[start:end])}]]]", *words[end:]))


def is_mark(meaning: str) -> bool:
    return "[" in meaning and meaning == meaning.lower()


def is_unplaced(meaning: str) -> bool:
    """A doubted stretch is one too."""
    return "[[" in meaning


def is_doubted(meaning: str) -> bool:
    return "[[[" in meaning


def stretch_of(meaning: str) -> str:
    return match[1] if (match := re.search(r"\[+(.*?)\]+[^]]*$", meaning)) else meaning
