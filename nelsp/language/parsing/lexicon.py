"""The leaves of a parse: what each stretch of a sentence can be."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import log

from nelsp.language.meanings import Meaning, Word
from nelsp.language.parsing.grammar import Grammar
from nelsp.language.words import numbers, unread
from nelsp.language.words.morphology import CACHED_WORDS, analyses
from nelsp.language.words.name_spans import NameFinder, NameWords
from nelsp.language.words.tokens import Token, is_restriction
from nelsp.logic.formulas import Constant
from nelsp.logic.quantities import Quantity
from nelsp.logic.vocabulary import concept_name

# Log probabilities. Choosing one open word or name among all is the same cost for each.
OPEN_WORD = -6.0
_MISPLACED_CAPITAL = -9.0
_OFTEN_CAPITAL = ("Direction", "Kinds", "Nationalities", "Offices")
_NATIONALITY = re.compile(r"[A-Z]\w+((?P<sure>ian|ean|ican|ese|ish)|an|ic)")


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
                written, _, concept = phrase.partition("=")
                words, score = tuple(written.split()), -log(len(phrases))
                entry = category, words, score, concept_name(concept or written)
                self._fixed[words[0]].append(entry)
        self._quantifiers = frozenset(grammar.word_lists.get("quantifiers", ()))
        self._links = frozenset(grammar.word_lists.get("links", ()))
        self._conditions = frozenset(grammar.word_lists.get("conditions", ()))
        self._suppositions = frozenset(grammar.word_lists.get("suppositions", ()))
        self.reserved = frozenset(grammar.word_lists.get("reserved", ()))
        self._units = frozenset(grammar.word_lists.get("units", ()))
        lists = ("reserved", "name_links", "name_suffixes", "Compass", "bodies")
        self._name_words = NameWords(*(frozenset(grammar.word_lists.get(n, ())) for n in lists))
        self._open_readings = lru_cache(maxsize=CACHED_WORDS)(self._find_open_readings)

    def words(
        self, sentence: str, tokens: Sequence[Token], is_name: Callable[[str], bool]
    ) -> Iterator[Word]:
        lower = tuple(token.text.lower() for token in tokens)
        names = NameFinder(sentence, tokens, self._name_words, is_name)
        # Outside a rule, a letter is a name: "B is a letter" is not about everything.
        is_rule = not self._suppositions.isdisjoint(lower)
        for n, token in enumerate(tokens):
            capital = token.text != lower[n]
            odd = _MISPLACED_CAPITAL if capital and n > 0 else 0.0
            for category, words, score, meaning in self._fixed.get(lower[n], ()):
                if lower[n : n + len(words)] == words:
                    misplaced = 0.0 if category in _OFTEN_CAPITAL else odd
                    yield Word(category, n, n + len(words), score + misplaced, meaning)
            for category, score, concept, guessed in self._open_readings(lower[n]):
                # A strange word with a capital is a name, unless it looks like a plural.
                penalty = odd - 4 * (capital and guessed and category != "N[pl]")
                if guessed and not capital and names.in_lower_case and is_name(token.text):
                    penalty = -6.0
                if capital and category.startswith("N") and self._is_counted(tokens, lower, n):
                    penalty = -1.5
                yield Word(category, n, n + 1, score + penalty, concept, guessed)
            if lower[n] in ("a", "may") or lower[n] not in self.reserved:
                yield from self._numbers(sentence, tokens, lower, n)
            if is_rule and capital and len(token.text) == 1 and (n > 0 or token.text != "A"):
                yield Word("Letter", n, n + 1, -1.0, token.text)
            for end, score, name, known in names.starting_at(n):
                if not known and self._ends_in_quantity(lower[n:end]):
                    score += _MISPLACED_CAPITAL
                yield Word("Name", n, end, OPEN_WORD + score, Constant(name), not known)
            if capital and (ending := _NATIONALITY.fullmatch(token.text)):
                score = (3.0 if ending["sure"] else 0.0) - 5 * is_name(token.text)
                yield Word("Nationality", n, n + 1, OPEN_WORD + score, lower[n])
            if lower[n] == "(" and ")" in lower[n:] and not is_restriction(lower[n + 1]):
                yield Word("Aside", n, (end := lower.index(")", n) + 1), 6.0 * (n + 2 - end), ())
                if end == n + 3 and tokens[n + 1].text.isupper():
                    yield Word("Initials", n + 1, n + 2, 0.0, Constant(tokens[n + 1].text))
            if lower[n] == ",":
                yield Word("Within", n, n + 1, names.qualifying(n), ())
            if lower[n] in self._links:
                yield Word("Link", n, n + 1, -1.0, unread.marked(lower, n, n + 1))
        if "?" not in sentence and not sentence.islower():
            for category, start, end, score in unread.stretches(
                tokens, self.reserved, self._conditions
            ):
                yield Word(category, start, end, score, unread.marked(lower, start, end))

    def _ends_in_quantity(self, words: Sequence[str]) -> bool:
        """As "Dun 50 KM" does, which only looks like a name."""
        return any(
            len(words) in numbers.units_from(words, n + 1, self._units)
            for n, word in enumerate(words[:-1])
            if word[0].isdecimal()
        )

    def _is_counted(self, tokens: Sequence[Token], lower: Sequence[str], n: int) -> bool:
        """Whether it ends a run of capitals that follows a quantifier: "every Swede"."""
        if any(token.text[0].isupper() for token in tokens[n + 1 : n + 2]):
            return False
        while n > 0 and tokens[n].text[0].isupper():
            n -= 1
        return lower[n] in self._quantifiers or (
            lower[n].isalpha() and numbers.is_number_word(lower[n])
        )

    def _find_open_readings(self, word: str) -> list[tuple[str, float, str, bool]]:
        if word in self.reserved or numbers.is_number_word(word):
            return []
        return [
            (a.category, OPEN_WORD + log(a.plausibility), a.concept, not a.in_dictionary)
            for a in analyses(word)
        ]

    def _numbers(
        self, sentence: str, tokens: Sequence[Token], lower: Sequence[str], start: int
    ) -> Iterator[Word]:
        for end in numbers.date_ends(lower, start):
            date = Constant(sentence[tokens[start].start : tokens[end - 1].end])
            yield Word("Date", start, end, -2.0, date)
        for end in numbers.units_from(lower, start, self._units):
            yield Word(
                "Unit", start, end, -3.0, Constant(" ".join(t.text for t in tokens[start:end]))
            )
        if lower[start] == "twice":
            yield Word("Factor", start, start + 1, 0.0, Quantity(Fraction(2)))
        for end, value in numbers.numbers_from(lower, start):
            is_year = end == start + 1 and lower[start].isdecimal() and 300 <= value <= 2100
            yield Word(
                "Number", start, end, -7.0 if is_year and value > 1500 else -3.0, Quantity(value)
            )
            if is_year:
                yield Word("Year", start, end, -2.0 if value >= 1000 else -5.0, Quantity(value))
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
