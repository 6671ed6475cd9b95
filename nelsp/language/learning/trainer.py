"""Runs the sampler over pairs, and averages its samples into one estimate."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from random import Random

from nelsp.language.learning.forests import Expander, Pair
from nelsp.language.learning.sampler import Chain, Example
from nelsp.language.parsing.generative import Model
from nelsp.language.parsing.hdp import Count, Draw, Hdp, Path

CHAINS = 2
SWEEPS = 12
"""Of each chain. The second half is averaged."""
_LEAST_COUNT = 0.02
"""A dish that almost no sample had is left out of the model."""
_SCALE = 5.0
"""Added to the log probability of each token, alike in all derivations, against underflow."""


class Trainer:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._expander = Expander(model)
        self._restaurants: dict[Path, int] = {}
        self._numbers: dict[Draw, int] = {}
        self._cells: list[tuple[int, int, float]] = []

    def example(self, pair: Pair) -> Example:
        """Raises `NotUnderstood` if the grammar cannot derive the pair."""
        forest, expansions, words = self._expander.forest(pair)
        steps = [(self._cells_of(expansion.draws), 0.0) for expansion in expansions]
        steps += [(self._cells_of(d), w.score + _SCALE * (w.end - w.start)) for w, d in words]
        return Example(forest, steps)

    def chain(self, examples: Sequence[Example], given: Iterable[Draw], seed: int) -> Chain:
        """`given` are draws that are observed, such as those of a lexicon."""
        observed = self._cells_of(given)
        concentrations = [self._model.hdp.concentration(path) for path in self._restaurants]
        chain = Chain(concentrations, self._cells, examples, seed)
        for cell in observed:
            chain.observe(cell)
        return chain

    def estimate(
        self,
        examples: Sequence[Example],
        given: Sequence[Draw],
        seed: int,
        swept: Callable[[], object] = lambda: None,
    ) -> Hdp:
        random = Random(seed)
        means: dict[int, float] = defaultdict(float)
        for _ in range(CHAINS):
            chain = self.chain(examples, given, random.getrandbits(64))
            for sweep in range(SWEEPS):
                chain.sweep()
                if sweep >= SWEEPS // 2:
                    chain.record()
                swept()
            for cell, customers in chain.mean_customers().items():
                means[cell] += customers / CHAINS
        draws = list(self._numbers)
        counts: list[Count] = [
            (draws[cell].path, draws[cell].dish, round(count, 3))
            for cell, count in sorted(means.items())
            if count >= _LEAST_COUNT
        ]
        return Hdp(self._model.grammar.concentrations, counts)

    def _cells_of(self, draws: Iterable[Draw]) -> list[int]:
        numbers = self._numbers
        return [numbers[draw] if draw in numbers else self._new_cell(draw) for draw in draws]

    def _new_cell(self, draw: Draw) -> int:
        path, dish, base = draw
        (parent,) = self._cells_of([Draw(path[:-1], dish, base)]) if len(path) > 1 else (-1,)
        restaurant = self._restaurants.setdefault(path, len(self._restaurants))
        self._numbers[draw] = len(self._cells)
        self._cells.append((restaurant, parent, base))
        return self._numbers[draw]
