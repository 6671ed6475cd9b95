"""A hierarchical Dirichlet process, as a Chinese restaurant franchise (Saparov 3.2.1)."""

from collections import defaultdict
from collections.abc import Hashable
from random import Random

Path = tuple[Hashable, ...]
"""The values of the features, from the root of the hierarchy down to one restaurant."""


class Hdp:
    """Each method takes `base`, the probability of the dish under the base distribution."""

    def __init__(self, concentration: float) -> None:
        self.concentration = concentration
        self._tables: dict[Hashable, dict[Path, list[int]]] = defaultdict(dict)
        self._customers: dict[Path, int] = defaultdict(int)

    def probability(self, path: Path, dish: Hashable, base: float) -> float:
        """The predictive probability of the dish in the restaurant at the end of the path."""
        served = self._tables.get(dish, {})
        for depth in range(len(path) + 1):
            place = path[:depth]
            if place not in self._customers:
                break
            weight = sum(served.get(place, ())) + self.concentration * base
            base = weight / (self._customers[place] + self.concentration)
        return base

    def upper_bound(self, dish: Hashable, base: float) -> float:
        """The greatest probability in any restaurant. Where it is not served, it only falls."""
        places = self._tables.get(dish) or [()]
        return max(self.probability(place, dish, base) for place in places)

    def add(self, path: Path, dish: Hashable, base: float, random: Random) -> None:
        """Seat a customer. One who opens a new table also visits the restaurant above."""
        above = self.probability(path[:-1], dish, base) if path else base
        tables = self._tables[dish].setdefault(path, [])
        (table,) = random.choices(range(len(tables) + 1), [*tables, self.concentration * above])
        self._customers[path] += 1
        if table < len(tables):
            tables[table] += 1
            return
        tables.append(1)
        if path:
            self.add(path[:-1], dish, base, random)
