import numpy as np
from numpy.typing import NDArray

MAX_FAN: int
"""A step that leads from one thing to more things than this is only taken last."""

class Edges:
    """The edges of thing t are the sorted `keys[starts[t]:starts[t + 1]]`, each step << 32 | end.

    Step 2r follows relation r, and 2r + 1 follows it backwards. The last thing is the end of every
    edge of a type. `draws` are random numbers from 0 up. `hidden` is the step of a rule's
    conclusion: its edge between x and y is left out, so that no fact speaks for itself.
    """

    starts: NDArray[np.int64]
    keys: NDArray[np.int64]
    def __init__(self, starts: NDArray[np.int64], keys: NDArray[np.int64]) -> None: ...
    def has(
        self, things: NDArray[np.int64], step: int, others: NDArray[np.int64]
    ) -> NDArray[np.bool_]: ...
    def degrees(self, things: NDArray[np.int64], step: int) -> NDArray[np.int64]: ...
    def walk(
        self, things: NDArray[np.int64], path: tuple[int, ...], draws: NDArray[np.int64]
    ) -> NDArray[np.int64]:
        """Where a random walk from each thing ends, or -1. It takes a draw for each step."""

    def votes(
        self, path: tuple[int, ...], xs: NDArray[np.int64], ys: NDArray[np.int64], hidden: int
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """For each pair, its vote, and the chance that `walk` leads from x to y.

        The vote is the share of the walks from x that can end at y, of those that come as far as
        the last step. It is quickest if equal xs stand together.
        """

    def routes(
        self, xs: NDArray[np.int64], ys: NDArray[np.int64], hidden: int, draws: NDArray[np.int64]
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Routes from x to y: the number of each one's pair, and its three steps, -1 for none.

        It gives those of one and two steps, and tries a longer one for every four draws in the
        pair's row. Half of the time, a step of that keeps to the relation that came before it.
        """
