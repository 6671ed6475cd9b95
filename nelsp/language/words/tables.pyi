"""Looks words up in a table as its file has it, with no time spent on an index."""

def rows(table: bytes, *key: str) -> list[list[str]]:
    """The other columns of each line whose first columns are `key`.

    The table is in UTF-8, with its lines in order and tabs between its columns.
    """
