"""Checks on the names and texts that are printed."""


def is_letter(name: str) -> bool:
    """Whether an undeclared identifier is a free variable, as `X` and `Y2` are."""
    return "A" <= name[:1] <= "Z" and (len(name) == 1 or name[1:].isdecimal())


def printable(text: str) -> str:
    """On one line, and with a space for each control character."""
    return "".join(c if c.isprintable() else " " for c in text)
