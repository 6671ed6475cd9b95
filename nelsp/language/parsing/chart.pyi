from collections.abc import Collection, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

class TooAmbiguous(Exception): ...

class Rules:
    def __init__(
        self,
        symbols: int,
        rules: Iterable[tuple[int, Sequence[int]]],
        subtrees: Collection[int] = (),
    ) -> None: ...

class Bounds:
    def __init__(self, values: Iterable[float]) -> None: ...

class Forest:
    reached: int
    """The end of the longest constituent, or start of one, that begins the sentence."""
    def __init__(
        self,
        rules: Rules,
        bounds: Bounds,
        length: int,
        leaves: Iterable[tuple[int, int, int, float]],
        start: int,
        spans: NDArray[np.float64] | None = None,
    ) -> None: ...
    def __bool__(self) -> bool: ...
    def used_rules(self) -> set[int]: ...
