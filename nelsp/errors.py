"""The errors that nelsp raises. All derive from `NelspError`."""


class NelspError(Exception):
    """Something that the user can put right."""


class InputError(NelspError):
    """Faulty input, with its place where that is known. Lines and columns count from 1."""

    def __init__(
        self,
        reason: str,
        *,
        source: str | None = None,
        line: int | None = None,
        column: int | None = None,
        text: str | None = None,
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.source = source
        self.line = line
        self.column = column
        self.text = text

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.source, self.line, self.column) if part)
        message = f"{place}: {self.reason}" if place else self.reason
        if self.text is None or self.column is None:
            return message
        start = max(0, self.column - 60)
        excerpt = self.text[start : start + 100].expandtabs(1)
        return f"{message}\n  {excerpt}\n  {' ' * (self.column - 1 - start)}^"


class NotUnderstood(NelspError):
    """A sentence or form that has no meaning nelsp can use."""


class StoreError(NelspError):
    """A knowledge base file that cannot be opened or written."""


class BackendError(NelspError):
    """SWI-Prolog or Z3 is missing or has failed."""
