"""A grammar with the probabilities of its rules."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cache
from math import log
from random import Random
from typing import NamedTuple

from nelsp.language import chart
from nelsp.language.grammar import Grammar, english
from nelsp.language.hdp import Hdp, Path
from nelsp.language.lexicon import Lexicon, Word
from nelsp.language.meanings import Meaning, feature

CONCENTRATION = 20.0


class Derivation(NamedTuple):
    """A rule, by its number in the grammar, applied to words and smaller derivations."""

    rule: int
    meaning: Meaning
    children: tuple["Derivation | Word", ...]

    def steps(self) -> Iterator["Derivation"]:
        yield self
        for child in self.children:
            if isinstance(child, Derivation):
                yield from child.steps()

    def words(self) -> Iterator[Word]:
        for child in self.children:
            yield from child.words() if isinstance(child, Derivation) else (child,)


class Model:
    """One HDP for each nonterminal, with the weights of the grammar as its base distribution."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.lexicon = Lexicon(grammar)
        self.numbers = {symbol: n for n, symbol in enumerate(grammar.symbols)}
        self.bounds = [log(rule.probability) for rule in grammar.rules]
        """For each rule, its greatest log probability over all meanings."""
        self.compiled = chart.Rules(
            len(grammar.symbols),
            (
                (self.numbers[rule.parent], [self.numbers[c] for c in rule.children], bound)
                for rule, bound in zip(grammar.rules, self.bounds, strict=True)
            ),
        )
        self._hdps: dict[str, Hdp] = {}
        self._rules_of: dict[str, list[int]] = defaultdict(list)
        for number, rule in enumerate(grammar.rules):
            self._rules_of[rule.parent].append(number)
        paths = {path for context in grammar.contexts.values() for path in context}
        self._features = sorted({path[n:] for path in paths for n in range(len(path) + 1)})

    def score(self, rule: int, meaning: Meaning) -> float:
        """The log of the rule's predictive probability, given the meaning that it builds."""
        parent = self.grammar.rules[rule].parent
        if parent not in self._hdps:
            return self.bounds[rule]
        base = self.grammar.rules[rule].probability
        return log(self._hdps[parent].probability(self._path(parent, meaning), rule, base))

    def signature(self, meaning: Meaning) -> Hashable:
        """All of a meaning that the score of a larger derivation can depend on."""
        return tuple([feature(meaning, path) for path in self._features]) if self._hdps else None

    def observe(self, derivation: Derivation, random: Random) -> None:
        rules = self.grammar.rules
        for step in derivation.steps():
            parent = rules[step.rule].parent
            hdp = self._hdps.setdefault(parent, Hdp(CONCENTRATION))
            hdp.add(
                self._path(parent, step.meaning), step.rule, rules[step.rule].probability, random
            )
        for parent in {rules[step.rule].parent for step in derivation.steps()}:
            for rule in self._rules_of[parent]:
                self.bounds[rule] = log(
                    self._hdps[parent].upper_bound(rule, rules[rule].probability)
                )
                self.compiled.set_bound(rule, self.bounds[rule])

    def _path(self, parent: str, meaning: Meaning) -> Path:
        return tuple(feature(meaning, path) for path in self.grammar.contexts[parent])


@cache
def english_model() -> Model:
    return Model(english())
