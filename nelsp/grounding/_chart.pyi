from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

class Forest:
    def __len__(self) -> int: ...
    def count_rules(
        self, log_weights: NDArray[np.float64], counts: NDArray[np.float64]
    ) -> float: ...
    def translations(
        self, log_weights: NDArray[np.float64], writes: NDArray[np.intc], k: int, floor: float
    ) -> list[tuple[list[int], float]]: ...

class ChartParser:
    def __init__(
        self, productions: Iterable[tuple[int, int, int, int]], silent: Sequence[bool], start: int
    ) -> None: ...
    def parse(self, words: Sequence[int]) -> Forest | None: ...
