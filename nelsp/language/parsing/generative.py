"""A grammar with the probabilities of its rules, for any formalism of meanings."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from copy import copy
from math import inf, log
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nelsp.language.meanings import Meaning, Word, merge
from nelsp.language.parsing.chart import Bounds, Forest, Rules
from nelsp.language.parsing.grammar import Grammar, Rule
from nelsp.language.parsing.hdp import Count, Draw, Hdp
from nelsp.language.parsing.search import Scorer, Search
from nelsp.language.words.tokens import Token

MAX_SEARCH_STEPS = 1_000_000
_MAX_REMEMBERED_SCORES = 500_000

Spans: TypeAlias = "NDArray[np.float64] | None"
"""A log probability that is added for each phrase, by its start and end."""
Step = tuple[Hashable, list[Draw]]
"""The signature of what a rule builds, and the draws that building it takes."""


class Derivation(NamedTuple):
    """A rule, by its number in the grammar, applied to words and smaller derivations."""

    rule: int
    meaning: Meaning
    children: tuple["Derivation | Word", ...]

    def steps(self) -> Iterator["Derivation"]:
        """This one and all within it, parents first."""
        todo: list[Derivation | Word] = [self]
        while todo:
            if isinstance(part := todo.pop(), Derivation):
                yield part
                todo += part.children[::-1]

    def span(self) -> tuple[int, int]:
        """Where its first word starts, and its last word ends."""
        first, last = self.children[0], self.children[-1]
        while isinstance(first, Derivation):
            first = first.children[0]
        while isinstance(last, Derivation):
            last = last.children[-1]
        return first.start, last.end

    def words(self) -> Iterator[Word]:
        todo: list[Derivation | Word] = [self]
        while todo:
            if isinstance(part := todo.pop(), Derivation):
                todo += part.children[::-1]
            else:
                yield part


class Model(ABC):
    """One HDP for each nonterminal, with the weights of the grammar as its base distribution.

    A model never changes: learning gives another.
    """

    _scorer: Scorer

    def __init__(self, grammar: Grammar, counts: Iterable[Count] = ()) -> None:
        self.grammar = grammar
        self.numbers = numbers = {symbol: n for n, symbol in enumerate(grammar.symbols)}
        self._rules = Rules(
            len(numbers),
            ((numbers[r.parent], [numbers[c] for c in r.children]) for r in grammar.rules),
            [n for symbol, n in numbers.items() if symbol.partition("[")[0] in grammar.subtrees],
        )
        self._take(Hdp(grammar.concentrations, counts))
        self._bound(range(len(grammar.rules)), [0.0] * len(grammar.rules))

    def with_hdp(self, hdp: Hdp) -> Self:
        other = copy(self)
        other._take(hdp)
        other._bound(range(len(self.grammar.rules)), self._greatest)
        return other

    def taught(self, draws: Sequence[Draw]) -> Self:
        """A rule that is not drawn only gets less likely, so its old bound still holds."""
        other, drawn = copy(self), {(draw.path[0], draw.dish) for draw in draws}
        other._take(self.hdp.after(draws))
        rules = enumerate(self.grammar.rules)
        other._bound((n for n, rule in rules if (rule.parent, rule.text) in drawn), self._greatest)
        return other

    @abstractmethod
    def words(
        self, sentence: str, tokens: Sequence[Token], is_name: Callable[[str], bool]
    ) -> Iterable[Word]:
        """The leaves, each with its log probability."""

    @abstractmethod
    def signature(self, meaning: Meaning) -> Hashable:
        """All of a meaning that the score of a larger derivation can depend on."""

    @abstractmethod
    def step(self, rule: Rule, signatures: Sequence[Any]) -> Step | None:
        """None if the rule cannot join children with these signatures."""

    def word_signature(self, meaning: Meaning) -> Hashable:
        """A signature that may also leave out what this model's counts do not tell apart."""
        return self.signature(meaning)

    def promise(self, signature: Any) -> float:
        """A bound on the log probability of draws that a constituent is sure to cause later.

        It is paid early and given back, which changes no total but makes the search shorter.
        """
        return 0.0

    def forest(self, words: Sequence[Word], length: int, spans: Spans = None) -> Forest:
        leaves = [(self.numbers[w.category], w.start, w.end, w.score) for w in words]
        start = self.numbers[self.grammar.start]
        return Forest(self._rules, self._bounds, length, leaves, start, spans)

    def search(
        self, words: Iterable[Word], length: int, steps: int = MAX_SEARCH_STEPS, spans: Spans = None
    ) -> tuple[Forest, "Search[Derivation]"]:
        words = [word for word in words if word.category in self.numbers]
        forest = self.forest(self._promised(words), length, spans)
        if self._scorer.size > _MAX_REMEMBERED_SCORES:
            self._scorer = Scorer(self._combine)
        return forest, Search(forest, self._scorer, words, self._leaf_signature, self._build, steps)

    def _promised(self, words: list[Word]) -> list[Word]:
        """With the promise of each in its score, where a model makes promises."""
        return words

    def _leaf_signature(self, word: Word) -> Hashable:
        return self.word_signature(word.meaning)

    def _take(self, hdp: Hdp) -> None:
        self.hdp = hdp
        self._scorer = Scorer(self._combine)

    def _bound(self, numbers: Iterable[int], others: Sequence[float]) -> None:
        """Works out the bounds of these rules, and takes the rest as given."""
        self._greatest = list(others)
        for number in numbers:
            self._greatest[number] = log(self._greatest_probability(self.grammar.rules[number]))
        self._bounds = Bounds(self._greatest)

    def _greatest_probability(self, rule: Rule) -> float:
        if not self.hdp.dishes((rule.parent,)):
            return rule.probability
        return self.hdp.upper_bound((rule.parent,), rule.text, rule.probability)

    def _combine(self, rule: int, signatures: tuple[Any, ...]) -> tuple[Hashable, float]:
        if (step := self.step(self.grammar.rules[rule], signatures)) is None:
            return None, -inf
        signature, draws = step
        score = self.promise(signature) - sum(map(self.promise, signatures))
        for draw in draws:
            score += log(self.hdp.probability(*draw))
        return signature, score

    def _build(self, number: int, children: tuple[Derivation | Word, ...]) -> Derivation:
        rule = self.grammar.rules[number]
        meaning = merge(rule.functions, rule.marks, [child.meaning for child in children])
        return Derivation(number, meaning, children)
