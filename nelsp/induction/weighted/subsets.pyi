from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

class SubsetChain:
    """Samples which rules are held, with their weights integrated out.

    `system` is a precision matrix A with one more column b. A set S of rules has the log
    probability (b' A⁻¹ b - log det A) / 2 over its own rows and columns, plus its `log_odds`.
    """

    log_probability: float
    toggles: int
    """The proposals to add or remove one rule."""
    toggled: int
    swaps: int
    """The proposals to put one rule in the place of another."""
    swapped: int
    def __init__(
        self,
        system: NDArray[np.float64],
        log_odds: Sequence[float],
        start: Sequence[int],
        seed: int,
    ) -> None: ...
    @property
    def held(self) -> NDArray[np.bool_]: ...
    def run(self, moves: int) -> None: ...
