"""What every source offers, and what every reader of a format yields."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol, Self


@dataclass(frozen=True)
class Article:
    """Plain prose, with a blank line between paragraphs.

    "…" stands where the source had something that cannot be put into words, such as a formula.
    The text is empty if the page has no prose, as when it only lists the meanings of a name.
    """

    title: str
    text: str


@dataclass(frozen=True)
class Redirect:
    title: str
    target: str


Page = Article | Redirect
Progress = Callable[[str], None]


class Source(Protocol):
    """An encyclopedia. Use it in a `with` statement, or call `close`."""

    def article(self, title: str) -> Article | None:
        """Follows redirects. Tries the exact title first, then ignores case and accents."""

    def titles(self, name: str) -> list[str]:
        """The articles that a name may mean: its own first, then "Name (x)" and "Name, X"."""

    def search(self, phrases: Sequence[str], *, limit: int = 10) -> list[str]:
        """The titles of articles that hold all the phrases, best first. Phrases are plain text."""

    def articles(self) -> Iterator[Article]:
        """Every article that has prose, in a stable order."""

    def close(self) -> None:
        """Releases files and connections."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
