from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeVar

_Value = TypeVar("_Value")

class TooAmbiguous(Exception): ...

class Rules:
    def __init__(self, symbols: int, rules: Iterable[tuple[int, Sequence[int], float]]) -> None: ...
    def set_bound(self, rule: int, bound: float) -> None: ...

class Search(Generic[_Value]):
    reached: int
    """The end of the longest constituent, or start of one, that begins the sentence."""
    def __init__(
        self,
        rules: Rules,
        length: int,
        leaves: Sequence[tuple[int, int, int, float, _Value, Hashable]],
        start: int,
        build: Callable[[int, tuple[_Value, ...]], tuple[_Value, Hashable, float]],
        width: int,
        budget: int,
    ) -> None: ...
    def __iter__(self) -> Search[_Value]: ...
    def __next__(self) -> tuple[float, _Value]: ...
