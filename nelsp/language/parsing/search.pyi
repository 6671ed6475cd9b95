from collections.abc import Callable, Hashable, Sequence
from typing import Any, Generic, TypeVar

from nelsp.language.parsing.chart import Forest

_Value = TypeVar("_Value")

class Scorer:
    size: int
    def __init__(
        self, combine: Callable[[int, tuple[Any, ...]], tuple[Hashable, float]]
    ) -> None: ...

class Search(Generic[_Value]):
    floor: float
    def __init__(
        self,
        forest: Forest,
        scorer: Scorer,
        values: Sequence[object],
        signature_of: Callable[[Any], Hashable],
        build: Callable[[int, tuple[Any, ...]], _Value],
        budget: int,
    ) -> None: ...
    def __iter__(self) -> Search[_Value]: ...
    def __next__(self) -> tuple[float, _Value]: ...
