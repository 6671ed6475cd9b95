"""The leaves of a parse: what each stretch of a sentence can be."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import log
from typing import NamedTuple

from nelsp.language import numbers
from nelsp.language.grammar import Grammar
from nelsp.language.meanings import Meaning
from nelsp.language.morphology import analyses
from nelsp.language.tokens import Token
from nelsp.logic.formulas import Constant
from nelsp.logic.quantities import Quantity
from nelsp.logic.vocabulary import concept_name

# Log probabilities. Choosing one open word or name among all is the same cost for each.
_OPEN = -6.0
_UNLIKELY = -5.0
_MAX_NAME_TOKENS = 12
_MAX_LOWER_CASE_NAME_TOKENS = 5
_NATIONALITY = re.compile(r"[A-Z]\w+((?P<sure>ian|ean|ican|ese|ish)|an|ic|i|ch|ek|ss)")


class Word(NamedTuple):
    category: str
    start: int
    end: int
    score: float
    meaning: Meaning
    guessed: bool = False
    """Whether neither the dictionary nor the reader knows it."""


class Lexicon:
    def __init__(self, grammar: Grammar) -> None:
        self._fixed: dict[str, list[tuple[str, tuple[str, ...], float, Meaning]]] = defaultdict(
            list
        )
        for symbol in grammar.symbols:
            for word in symbol[1:-1].split("|") if symbol.startswith('"') else ():
                self._fixed[word].append((symbol, (word,), 0.0, ()))
        for category, phrases in grammar.word_lists.items():
            for phrase in phrases if category in grammar.symbols else ():
                words, score = tuple(phrase.split()), -log(len(phrases))
                self._fixed[words[0]].append((category, words, score, concept_name(phrase)))
        self._reserved = frozenset(grammar.word_lists.get("reserved", ()))
        self._units = frozenset(grammar.word_lists.get("units", ()))
        self._name_links = frozenset(grammar.word_lists.get("name_links", ()))
        self._open_readings = lru_cache(maxsize=100_000)(self._find_open_readings)

    def words(
        self, sentence: str, tokens: Sequence[Token], is_name: Callable[[str], bool]
    ) -> Iterator[Word]:
        lower = tuple(token.text.lower() for token in tokens)
        typed_in_lower_case = sentence.islower() or (sentence[1:].islower() and "?" in sentence)
        for n, token in enumerate(tokens):
            capital = n > 0 and token.text != lower[n]
            odd = _UNLIKELY if capital else 0.0
            for category, words, score, meaning in self._fixed.get(lower[n], ()):
                if lower[n : n + len(words)] == words:
                    yield Word(category, n, n + len(words), score + 2 * odd, meaning)
            for category, score, concept, guessed in self._open_readings(lower[n]):
                yield Word(category, n, n + 1, score + odd, concept, guessed)
            if lower[n] == "a" or lower[n] not in self._reserved:
                yield from self._numbers(sentence, tokens, lower, n)
            if len(token.text) == 1 and token.text.isupper() and (n > 0 or token.text != "A"):
                yield Word("Letter", n, n + 1, -1.0, token.text)
            for end, score in self._names(tokens, lower, n):
                name = sentence[token.start : tokens[end - 1].end]
                known = is_name(name)
                yield Word(
                    "Name", n, end, score + (0.0 if known else -1.0), Constant(name), not known
                )
            if (ending := _NATIONALITY.fullmatch(token.text)) and not is_name(token.text):
                yield Word(
                    "Nationality", n, n + 1, _OPEN + (3.0 if ending["sure"] else 0.0), lower[n]
                )
            if typed_in_lower_case and (lower[n] not in self._reserved or lower[n] == "us"):
                yield from self._lower_case_names(sentence, tokens, n, is_name)

    def _find_open_readings(self, word: str) -> list[tuple[str, float, str, bool]]:
        if word in self._reserved or numbers.is_number_word(word):
            return []
        return [
            (a.category, _OPEN + log(a.plausibility), a.concept, not a.in_dictionary)
            for a in analyses(word)
        ]

    def _numbers(
        self, sentence: str, tokens: Sequence[Token], lower: Sequence[str], start: int
    ) -> Iterator[Word]:
        for end in numbers.date_ends(lower, start):
            date = Constant(sentence[tokens[start].start : tokens[end - 1].end])
            yield Word("Date", start, end, -2.0, date)
        for end, value in numbers.numbers_from(lower, start):
            yield Word("Number", start, end, -3.0, Quantity(value))
            if end == start + 1 and lower[start].isdecimal() and 1000 <= value <= 2100:
                yield Word("Year", start, end, -2.0, Quantity(value))
            ends = list(numbers.units_from(lower, end, self._units))
            if (
                not ends
                and end < len(tokens)
                and len(lower[end]) > 1
                and tokens[end].text.isupper()
            ):
                ends = [end + 1]
            for last in ends:
                unit = " ".join(token.text for token in tokens[end:last])
                yield Word("Quantity", start, last, -3.0, Quantity(value, unit))

    def _names(
        self, tokens: Sequence[Token], lower: Sequence[str], start: int
    ) -> Iterator[tuple[int, float]]:
        """The ends of the names that start here. A part of a run of capitals is unlikely."""

        def capital(n: int) -> bool:
            if not 0 <= n < len(tokens) or (n == 0 and lower[0] in self._reserved):
                return 0 <= n < len(tokens) and len(lower[0]) > 1 and tokens[0].text.isupper()
            return tokens[n].text[0].isupper() or (tokens[n].text != lower[n] and len(lower[n]) > 2)

        quotation = tokens[start].quoted
        if quotation and (start == 0 or tokens[start - 1].quoted != quotation):
            last = max(n for n, token in enumerate(tokens) if token.quoted == quotation)
            last -= last > start and lower[last] == ","
            yield last + 1, _OPEN + (1.0 if capital(start) else _UNLIKELY)
        if not capital(start):
            return
        score = _OPEN + (_UNLIKELY if start > 1 and capital(start - 1) else 0.0)
        for end in range(start + 1, min(start + _MAX_NAME_TOKENS, len(tokens)) + 1):
            word = lower[end - 1]
            if capital(end - 1):
                lone_letter = end == start + 1 and len(word) == 1
                yield end, score + (_UNLIKELY if capital(end) or lone_letter else 0.0)
            elif word == "'s" or word.isdecimal():
                yield end, score + _UNLIKELY
                score += _UNLIKELY / 2
            elif word in self._name_links:
                score += _UNLIKELY * (3 if word == "and" else 0.2)
            else:
                return

    def _lower_case_names(
        self, sentence: str, tokens: Sequence[Token], start: int, is_name: Callable[[str], bool]
    ) -> Iterator[Word]:
        for end in range(start + 1, min(start + _MAX_LOWER_CASE_NAME_TOKENS, len(tokens)) + 1):
            name = sentence[tokens[start].start : tokens[end - 1].end]
            if name.islower() and is_name(name):
                common = end == start + 1 and any(a.in_dictionary for a in analyses(name))
                yield Word("Name", start, end, _OPEN + (-2.0 if common else 1.0), Constant(name))
