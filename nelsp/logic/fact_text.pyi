"""Prints plain facts as `show_formula` would, without building a formula for each."""

import numpy as np
from numpy.typing import NDArray

from nelsp.logic.entries import Statements

class FactPrinter:
    def __init__(self, facts: Statements, entities: NDArray[np.int64]) -> None:
        """`entities` has the id for each term of the facts, or 0 where it is no constant."""

    def show(self, positions: NDArray[np.int64], *, resolved: bool) -> list[str]:
        """The facts there. If `resolved`, with entities in place of their constants."""
