from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

def best_tree(heads: NDArray[np.float32]) -> list[int]:
    """The head of the root (0) and of each word, from the probability `heads[word, head]`.

    It is the likeliest head of each word if those form a tree with one word under the root, and
    otherwise the likeliest such tree in which no arcs cross.
    """

def subtree_scores(
    heads: NDArray[np.float32], ignored: Sequence[bool], floor: float
) -> NDArray[np.float64]:
    """For each span `[start, end]` of words from 0, the log probability that it is one phrase.

    That is so if all its arcs to other words belong to one word, its head. Arcs from `ignored`
    words do not count, and no arc counts as less likely than `floor`.
    """
