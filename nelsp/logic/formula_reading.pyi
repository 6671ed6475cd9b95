from nelsp.logic.formulas import Formula

def read_formula(text: str) -> Formula:
    """The text must be as `show_formula` gave it. Raises ValueError if it is no formula."""
