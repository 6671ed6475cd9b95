"""Reads lines that each hold one plain Prolog fact. Most of a large file is like this."""

from nelsp.logic.entries import Statements

class FactLines:
    def __init__(self, text: str, file: str, facts: Statements) -> None: ...
    def read(self, offset: int, line: int) -> int:
        """Adds the facts on the lines that follow, up to a line with anything else on it.

        `line` is the number of the line that has the offset. Returns the offset after them.
        """
