from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

INSTRUCTIONS: tuple[str, ...]
"""The sets of vector instructions that this processor has, quickest first. All give the same."""

class Transformer:
    """An encoder as in BERT, with a tagger and a biaffine scorer of arcs on top.

    Its matrices have whole numbers from -64 to 64, with a step size for each output. What they
    are multiplied with is first rounded to bytes, with one step size for the whole sentence.
    """

    def __init__(
        self,
        arrays: Mapping[str, NDArray[Any]],
        layers: int,
        heads: int,
        tags: int,
        marks: int,
        instructions: str | None = None,
    ) -> None:
        """`arrays` are named as in scripts/syntax/model_file.py. `heads` are those of attention."""

    def vectors(self, pieces: Sequence[int]) -> NDArray[np.float32]:
        """The pretrained vector of each WordPiece."""

    def scores(
        self, pieces: Sequence[int], shapes: Sequence[int], firsts: Sequence[int]
    ) -> list[NDArray[np.float32]]:
        """The tables of `network.Scores`, from the fields of `pieces.Encoded`."""
