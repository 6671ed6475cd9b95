"""Finds the most probable meanings of a sentence under the generative model."""

from collections.abc import Iterator, Sequence

import numpy as np

from nelsp.grounding.grammar import RuleTable
from nelsp.grounding.inference import Parameters, Priors
from nelsp.grounding.parser import Parser
from nelsp.grounding.special import Floats
from nelsp.grounding.transducer.rules import Counts, Inventory, SentenceGrammar
from nelsp.grounding.transducer.signatures import Meaning

_FLOOR = 1e-7
"""Parts of a meaning with a smaller posterior are not followed."""


class Decoder:
    """The translating grammar, ready to parse. `counts` follows the order of `table.factors`."""

    def __init__(self, inventory: Inventory, counts: Counts, priors: Priors | None) -> None:
        grammar = SentenceGrammar(inventory, counts)
        self.table = RuleTable()
        self._parser = Parser(grammar, grammar.start, None, self.table)
        self._parameters = Parameters(self.table)
        self._signatures = inventory.signatures
        self._priors = priors
        self._vertices = list(dict.fromkeys(vertex for vertex in self.table.vertices if vertex))
        numbers = {vertex: number for number, vertex in enumerate(self._vertices)}
        writes = [numbers[vertex] if vertex else -1 for vertex in self.table.vertices]
        self._writes = np.array(writes, dtype=np.intc)
        self.counts = np.array(
            [counts.get(owner[:2], {}).get(outcome, 0.0) for owner, outcome in self.table.factors]
        )
        self._weights = self._rule_weights(self.counts)

    def meanings(
        self, words: Sequence[str], k: int, counts: Floats | None = None
    ) -> list[tuple[Meaning, float]]:
        """Up to k meanings with their posteriors, best first, optionally under other counts."""
        forest = self._parser.parse(words)
        if forest is None:
            return []
        weights = self._weights if counts is None else self._rule_weights(counts)
        found: dict[Meaning, float] = {}
        for written, probability in forest.translations(weights, self._writes, k, _FLOOR):
            meaning = self._meaning(iter(written))
            found[meaning] = found.get(meaning, 0.0) + probability
        return sorted(found.items(), key=lambda item: -item[1])

    def _rule_weights(self, counts: Floats) -> Floats:
        return self._parameters.rule_weights(self._parameters.mean(counts, self._priors))

    def _meaning(self, written: Iterator[int]) -> Meaning:
        label, order = self._vertices[next(written)]
        arguments = {position: self._meaning(written) for position in order}
        return Meaning(self._signatures[label], tuple(arguments[n] for n in range(len(order))))
