from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

def tree_marginals(heads: NDArray[np.float32], as_root: Sequence[float]) -> NDArray[np.float32]:
    """The probability of each arc, given that the arcs form a tree with one word under the root.

    `as_root` multiplies each word's score for that place. This is the matrix-tree theorem, as Koo
    and others (2007) use it.
    """

def likeliest(table: NDArray[np.float32], names: list[str]) -> list[str]:
    """For each word, the name of its likeliest column. The first row is the root's."""

class Labelling:
    """The relation of each word to its two likeliest heads, from the tables of `network.Scores`.

    Its results count words from 0, with -1 for the root, and give relations by their numbers.
    """

    def __init__(
        self,
        heads: NDArray[np.float32],
        relations: NDArray[np.float32],
        other_relations: NDArray[np.float32],
    ) -> None: ...
    def labelled(self) -> list[tuple[int, int]]:
        """Those two heads of each word."""

    def expected(self, labels: Sequence[int]) -> list[float]:
        """For each word, the expected number of its dependents with one of these relations."""

    def arcs(
        self, marginals: NDArray[np.float32], kinds: Sequence[int]
    ) -> list[tuple[int, int, float, float, float]]:
        """The fields of each `analysis.Arc` in the best tree. `kinds` groups the relations."""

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
