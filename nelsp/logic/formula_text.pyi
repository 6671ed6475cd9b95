from collections.abc import Callable

from nelsp.logic.formulas import Entity, Expression

def show_formula(expression: Expression, name_of: Callable[[Entity], str] | None = None) -> str:
    """`name_of` gives the text for each entity, in place of its number."""

def show_word(name: str) -> str:
    """In backquotes, unless it is an identifier."""

def quoted(text: str, quote: str) -> str: ...
def unquoted(text: str) -> str:
    """A backslash that escapes nothing stands for itself."""
