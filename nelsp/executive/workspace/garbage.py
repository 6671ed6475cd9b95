"""Makes Python's garbage collector run less often, as each run scans the whole theory."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_ALLOCATIONS, _YOUNG_COLLECTIONS = 50_000, 1_000


@contextmanager
def seldom_collected() -> Iterator[None]:
    """For bulk work, where collecting otherwise takes a fifth of the time or more."""
    usual, *older = gc.get_threshold()
    # Whoever raised the threshold, perhaps on another thread, also lowers it.
    if not 0 < usual < _ALLOCATIONS:
        yield
        return
    gc.set_threshold(_ALLOCATIONS, _YOUNG_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(usual, *older)
