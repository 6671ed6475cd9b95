"""The stretches of a sentence that can be names."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from nelsp.language.words import numbers
from nelsp.language.words.morphology import analyses
from nelsp.language.words.tokens import Token

# Log probabilities, relative to an ordinary name.
_UNLIKELY = -5.0
_UNKNOWN = -1.0
_END_OF_LIST = re.compile(r"(, (the )?(N (of )?)+)+(, )?(and|or) (the )?N(?!( N)* , N)")
_LONG_LIST = re.compile(r"(, (the )?(N (of )?)+){4}, ")
"""Both are over tokens, with N for each that has a capital."""
_MAX_TOKENS = 12
_MAX_LOWER_CASE_TOKENS = _MAX_AFTER_AND = 5


class NameWords(NamedTuple):
    """The grammar's lists of words that bear on where a name ends."""

    reserved: Collection[str]
    links: Collection[str]
    suffixes: Collection[str]
    compass: Collection[str]
    bodies: Collection[str]


class NameFinder:
    def __init__(
        self,
        sentence: str,
        tokens: Sequence[Token],
        words: NameWords,
        is_name: Callable[[str], bool],
    ) -> None:
        self._sentence, self._tokens, self._is_name = sentence, tokens, is_name
        self._reserved, self._links, self._suffixes, self._compass, self._bodies = words
        self._lower = [token.text.lower() for token in tokens]
        self._capitals = [*map(self._is_capital, range(len(tokens))), False]
        self.in_lower_case = sentence.islower() or (sentence[1:].islower() and "?" in sentence)

    def starting_at(self, start: int) -> Iterator[tuple[int, float, str, bool]]:
        """The end, score and text of each name, and whether it is known."""
        token = self._tokens[start]
        is_plain = token.text.isalpha() and token.text.islower() and not token.quoted
        if is_plain and not self.in_lower_case:
            return
        best: dict[int, float] = {}
        for end, score in (*self._quoted(start), *self._capitalised(start)):
            best[end] = max(score, best.get(end, score))
        for end in self._loose_ends(start):
            best.setdefault(end, -float("inf"))
        if self._shares_its_noun(start):
            best.pop(start + 1, None)
        for end, score in best.items():
            if self._is_name(name := self._text(start, end)):
                # A known name needs no excuse for the small words in it.
                whole = end - start > 2 and not (self._capitals[end] or self._capitals[start - 1])
                yield end, max(score, 0.0) if whole else max(score, _UNLIKELY), name, True
            elif score > -float("inf"):
                yield end, score + _UNKNOWN, name, False
        if self.in_lower_case:
            yield from self._typed_in_lower_case(start)

    def qualifying(self, comma: int) -> float:
        """The score of a comma as the one in "Dayton, Ohio". A list or a title is not that."""
        marks = (
            "N" if capital else word
            for word, capital in zip(self._lower, self._capitals, strict=False)
        )
        rest = " ".join(list(marks)[comma:])
        # Nor in "Ellis County, Dallas County", though a town may be named as its state is.
        size = match[0].count("N") if (match := re.match(r", N( N)+", rest)) else 0
        before, after = self._lower[:comma][-size:], self._lower[comma + 1 : comma + 1 + size]
        are_alike = size and before[-1:] == after[-1:] and before != after
        is_list = are_alike or _END_OF_LIST.match(rest) or _LONG_LIST.match(rest)
        is_title = any(token.quoted for token in self._tokens[comma + 1 : comma + 2])
        return 2 * _UNLIKELY if is_list or is_title else 0.0

    def _shares_its_noun(self, n: int) -> bool:
        """As "North" does in "North and South America", where it names nothing alone."""
        first, link, second, *_ = *self._lower[n : n + 3], "", ""
        return link in ("and", "or", ",") and first in self._compass and second in self._compass

    def _names_one_body(self, start: int, link: int) -> bool:
        """As "Salt and Coal Company" does, unlike "Salt Company and Coal Company"."""
        lower, capitals = self._lower, self._capitals
        second = lower[link + 1 : (end := capitals.index(False, link + 1))]
        if not (1 < len(second) <= _MAX_AFTER_AND and second[-1] in self._bodies):
            return False
        follows_name = start > 1 and lower[start - 1] in ("of", ",") and capitals[start - 2]
        stands_alone = second[0] == "the" or any(w in self._bodies for w in lower[start:link])
        if follows_name or stands_alone or not all(capitals[start:link]):
            return False
        # Before a verb, the second part may open a clause, or be one of two subjects.
        after = "".join(lower[end : end + 1])
        fits = after in ("is", "was", "has") if start == 0 else after == "in" or not after.isalpha()
        return fits or (start > 0 and lower[start - 1] == "the")

    def _is_singular(self, start: int, link: int) -> bool:
        """Whether an article before the two names, or a verb after them, suggests just one thing.

        So it is in "Trinidad and Tobago is ...", and not in "Ann Lee and Bo Lund founded ...".
        """
        end = self._capitals.index(False, link + 1)
        before, after = self._lower[:start][-1:], "".join(self._lower[end : end + 1])
        return before in (["the"], ["a"], ["an"]) or after.endswith("s")

    def _text(self, start: int, end: int) -> str:
        return self._sentence[self._tokens[start].start : self._tokens[end - 1].end]

    def _is_capital(self, n: int) -> bool:
        text = self._tokens[n].text
        if n == 0 and self._lower[0] in self._reserved:
            return len(text) > 1 and text.isupper()
        return text[0].isupper() or (text != self._lower[n] and len(text) > 2 and text[0].isalpha())

    def _quoted(self, start: int) -> Iterator[tuple[int, float]]:
        tokens, quotation = self._tokens, self._tokens[start].quoted
        if quotation and (start == 0 or tokens[start - 1].quoted != quotation):
            last = max(n for n, token in enumerate(tokens) if token.quoted == quotation)
            last -= last > start and self._lower[last] == ","
            yield last + 1, 1.0 if tokens[start].text[0].isupper() else _UNLIKELY

    def _capitalised(self, start: int) -> Iterator[tuple[int, float]]:
        """A part of a run of capitals is unlikely."""
        lower, capitals = self._lower, self._capitals
        dated = start > 0 and lower[start - 1] == "the" and numbers.is_edition(lower[start])
        if not capitals[start + dated] or any(numbers.date_ends(lower, start)):
            return
        is_part = lower[start] in self._suffixes or (start > 1 and capitals[start - 1])
        score = _UNLIKELY if is_part else 0.0
        if start == 0 and not capitals[1] and _is_no_noun(lower[0]):
            if lower[0].endswith("ly") and lower[1:2] == [","]:
                return
            score = _UNLIKELY / 2
        # "East of Ohio" and "Half of Ohio" have their capitals only from their place.
        opens_phrase = start == 0 and lower[1:2] == ["of"] and _is_common(lower[0])
        score += _UNLIKELY * opens_phrase
        for end in range(start + dated + 1, min(start + _MAX_TOKENS, len(lower)) + 1):
            word = lower[end - 1]
            if capitals[end - 1]:
                lone_letter = end == start + 1 and len(word) == 1
                yield end, score + (_UNLIKELY if capitals[end] or lone_letter else 0.0)
            elif word == "'s" or (word[0].isdecimal() and not numbers.score_end(lower, end - 1)):
                yield end, score + (_UNLIKELY if word == "'s" or capitals[end] else _UNLIKELY / 2)
                score += _UNLIKELY / 2
            elif word == "and" and self._names_one_body(start, end - 1):
                continue
            elif word == "and" and not self._is_singular(start, end - 1):
                score += _UNLIKELY * 4
            elif word in self._links:
                score += _UNLIKELY * {"and": 3, ":": 1.5, "for": 1, "the": 0.5}.get(word, 0.2)
            elif word != "," or set(lower[end : end + 1]).isdisjoint(self._suffixes):
                return

    def _loose_ends(self, start: int) -> Iterator[int]:
        """Where a known name could end that has other small words in it: "Singin' in the Rain"."""
        tokens, small = self._tokens, 0
        for n in range(start + 1, min(start + _MAX_TOKENS, len(tokens))):
            if not tokens[start].text[0].isupper() or small > 3:
                return
            if self._capitals[n] and not self._capitals[n + 1]:
                yield n + 1
            elif not self._capitals[n]:
                small += 1 if self._lower[n] in self._reserved else 3

    def _typed_in_lower_case(self, start: int) -> Iterator[tuple[int, float, str, bool]]:
        word = self._lower[start]
        if word in self._reserved and word != "us":
            return
        common = _is_common(word)
        for end in range(start + 1, min(start + _MAX_LOWER_CASE_TOKENS, len(self._tokens)) + 1):
            if not (name := self._text(start, end)).islower():
                return
            if self._is_name(name):
                yield end, -2.0 if common and end == start + 1 else 1.0, name, True
            elif end == start + 1 and not common and word.isalpha():
                yield end, -3.0, name, False


def _is_common(word: str) -> bool:
    return any(analysis.in_dictionary for analysis in analyses(word))


def _is_no_noun(word: str) -> bool:
    known = [analysis.category for analysis in analyses(word) if analysis.in_dictionary]
    return bool(known) and not any(category.startswith("N") for category in known)
