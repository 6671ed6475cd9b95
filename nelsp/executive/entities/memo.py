"""A cache from which single entries can be dropped."""

from collections.abc import Callable
from typing import TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")
_LIMIT = 20_000


class Memo(dict[_Key, _Value]):
    """Finds what it lacks. When it is full, it starts afresh."""

    def __init__(self, find: Callable[[_Key], _Value]) -> None:
        self._find = find

    def __missing__(self, key: _Key) -> _Value:
        if len(self) >= _LIMIT:
            self.clear()
        value = self[key] = self._find(key)
        return value
