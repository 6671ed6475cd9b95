"""Hierarchical Dirichlet processes (Saparov 3.2.1), as a point estimate.

Each count is the expected number of customers that a dish has in a restaurant. One who opens a new
table also visits the restaurant above. The sampler, which keeps the tables, is in sampler.pyx.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from typing import NamedTuple

Path = tuple[str | None, ...]
"""The name of a hierarchy, then the values of its features down to one restaurant."""
Count = tuple[Path, str, float]

# The weights in a grammar count as 1,000 examples, and a context needs a few to matter.
_CONCENTRATIONS = {"": (1000.0, 10.0), "sense": (0.5,)}


class Draw(NamedTuple):
    path: Path
    dish: str
    base: float
    """The probability of the dish under the base distribution."""


class Hdp:
    def __init__(
        self, concentrations: Mapping[str, tuple[float, ...]], counts: Iterable[Count] = ()
    ) -> None:
        self._levels = _CONCENTRATIONS | dict(concentrations)
        self._dishes: dict[Path, dict[str, float]] = {}
        self._sizes: dict[Path, tuple[float, float]] = {}
        """The concentration, and that plus the customers."""
        self._places: dict[tuple[str | None, str], list[Path]] = defaultdict(list)
        for count in counts:
            self._raise(*count)

    def counts(self) -> Iterator[Count]:
        for path, dishes in self._dishes.items():
            yield from ((path, dish, count) for dish, count in dishes.items())

    def paths(self) -> Iterable[Path]:
        return self._dishes.keys()

    def dishes(self, path: Path) -> Mapping[str, float]:
        return self._dishes.get(path, {})

    def concentration(self, path: Path) -> float:
        levels = self._levels.get(str(path[0]).partition("[")[0]) or self._levels[""]
        return levels[min(len(path), len(levels)) - 1]

    def probability(self, path: Path, dish: str, base: float) -> float:
        """The predictive probability of the dish in the restaurant at the end of the path."""
        for depth in range(1, len(path) + 1):
            place = path[:depth]
            if place not in self._sizes:
                break
            concentration, total = self._sizes[place]
            base = (self._dishes[place].get(dish, 0.0) + concentration * base) / total
        return base

    def upper_bound(self, path: Path, dish: str, base: float) -> float:
        """The greatest probability at or below the path. Where it is not served, it only falls."""
        served = (p for p in self._places.get((path[0], dish), ()) if p[: len(path)] == path)
        return max(self.probability(place, dish, base) for place in (path, *served))

    def after(self, draws: Sequence[Draw]) -> "Hdp":
        """With these customers too. It shares the restaurants that they do not visit."""
        other = copy(self)
        other._dishes, other._sizes = self._dishes.copy(), self._sizes.copy()
        other._places = defaultdict(list, self._places)
        for path, dish, _ in set(draws):
            other._places[path[0], dish] = list(self._places.get((path[0], dish), ()))
            for place in self._dishes.keys() & {path[: n + 1] for n in range(len(path))}:
                other._dishes[place] = self._dishes[place].copy()
        for draw in draws:
            other._add(*draw)
        return other

    def _add(self, path: Path, dish: str, base: float) -> None:
        """Seat one more customer, and above it the chance that it opens a table."""
        share = 1.0
        while path:
            fresh = self.concentration(path) * self.probability(path[:-1], dish, base)
            opens = fresh / (fresh + self.dishes(path).get(dish, 0.0))
            self._raise(path, dish, share)
            path, share = path[:-1], share * opens

    def _raise(self, path: Path, dish: str, count: float) -> None:
        if path not in self._sizes:
            self._dishes[path] = {}
            self._sizes[path] = (self.concentration(path),) * 2
        dishes, (concentration, total) = self._dishes[path], self._sizes[path]
        if dish not in dishes:
            self._places[path[0], dish].append(path)
        dishes[dish] = dishes.get(dish, 0.0) + count
        self._sizes[path] = concentration, total + count
