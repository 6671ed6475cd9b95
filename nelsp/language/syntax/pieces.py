"""Turns words into the input of the network: WordPiece numbers, with each word's shape."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

SHAPES = 7
_LOWER, _CAPITALISED, _UPPER, _DIGITS, _OTHER, _CONTINUED, _ROOT = range(SHAPES)
_MOST_PIECES = 4
"""A longer word keeps its start and its ending."""
_LONGEST_PIECE = 18
_CACHED_WORDS = 16384


class Encoded(NamedTuple):
    pieces: list[int]
    shapes: list[int]
    firsts: list[int]
    """The place of the root, and then of each word's first piece."""


class WordPieces:
    """`vocabulary` is in lower case, and has "##" before a piece that goes on with a word."""

    def __init__(self, vocabulary: Sequence[str]) -> None:
        self._numbers = {piece: number for number, piece in enumerate(vocabulary)}
        self._split = lru_cache(maxsize=_CACHED_WORDS)(self._find_pieces)

    def encode(self, words: Sequence[str]) -> Encoded:
        pieces, shapes, firsts = [self._numbers["[CLS]"]], [_ROOT], [0]
        for word in words:
            own, shape = self._split(word)
            firsts.append(len(pieces))
            pieces += own
            shapes += shape
        return Encoded(pieces, shapes, firsts)

    def _find_pieces(self, word: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
        if not (text := word.lower()).isascii():
            letters = unicodedata.normalize("NFD", text)
            text = "".join(letter for letter in letters if not unicodedata.combining(letter))
        pieces, start = [], 0
        while start < len(text):
            prefix = "##" if start and text[start - 1 : start + 1].isalnum() else ""
            end = min(len(text), start + _LONGEST_PIECE)
            while (
                number := self._numbers.get(prefix + text[start:end])
            ) is None and end > start + 1:
                end -= 1
            pieces.append(self._numbers["[UNK]"] if number is None else number)
            start = end
        if len(pieces) > _MOST_PIECES:
            pieces = pieces[: _MOST_PIECES // 2] + pieces[-_MOST_PIECES // 2 :]
        pieces = pieces or [self._numbers["[UNK]"]]
        return tuple(pieces), (_shape(word), *[_CONTINUED] * (len(pieces) - 1))


def _shape(word: str) -> int:
    if word[:1].isdigit():
        return _DIGITS
    if len(word) > 1 and word.isupper():
        return _UPPER
    return _LOWER if word.islower() else _OTHER if word == word.lower() else _CAPITALISED
