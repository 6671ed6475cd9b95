from collections.abc import Iterable, Sequence

class TooAmbiguous(Exception): ...

class Rules:
    def __init__(self, symbols: int, rules: Iterable[tuple[int, Sequence[int]]]) -> None: ...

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
    ) -> None: ...
    def __bool__(self) -> bool: ...
    def used_rules(self) -> set[int]: ...
