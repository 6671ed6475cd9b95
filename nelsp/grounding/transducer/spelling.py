"""Reads words that training never saw as known words, where their spelling suggests some."""

from collections.abc import Collection
from difflib import get_close_matches

_SIMILAR = 0.8
_SHORTEST_PIECE = 4
_LONGEST_WORD = 40


def known_words(word: str, vocabulary: Collection[str], names: Collection[str]) -> tuple[str, ...]:
    """The word's known pieces, or one word much like it, or nothing.

    A word of a name may only gain an ending: "Kaliforniens" is Kalifornien, but "India" is not
    Indiana.
    """
    if pieces := _pieces(word, vocabulary):
        return pieces
    if len(word) > _LONGEST_WORD:
        return ()
    allowed = sorted(known for known in vocabulary if known not in names or word[:-1] == known)
    return tuple(get_close_matches(word, allowed, 1, _SIMILAR))


def _pieces(word: str, vocabulary: Collection[str]) -> tuple[str, ...]:
    """The fewest known words that spell a compound, or a run of text in a script without spaces."""
    shortest = _SHORTEST_PIECE if word.upper() != word or word.isdigit() else 1
    best: dict[int, tuple[str, ...]] = {0: ()}
    for end in range(1, len(word) + 1):
        starts = range(max(0, end - _LONGEST_WORD), end - shortest + 1)
        ways = [(*best[s], word[s:end]) for s in starts if s in best and word[s:end] in vocabulary]
        if ways:
            best[end] = min(ways, key=len)
    return best.get(len(word), ())
