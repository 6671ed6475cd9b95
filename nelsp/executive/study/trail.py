"""The record of what a study read, and why."""

from dataclasses import dataclass
from enum import StrEnum


class Purpose(StrEnum):
    DEFINE = "define"
    """To learn what a word or name stands for."""
    CONSULT = "consult"
    """To find what a question needs in the article on one of its things."""
    SEARCH = "search"
    """The same, in an article that a search of the text found."""
    BROWSE = "browse"
    """To read the whole article, breadth first."""


@dataclass(frozen=True)
class Visit:
    """Something was read in an article."""

    title: str
    purpose: Purpose
    sought: str
    origin: str | None
    """The article in which the words sought were met, if they are not from the question."""
    question: str | None
    depth: int
    """How many look-ups away from the question, or from a given title."""
    sentences: int
    understood: int
    answered: int
    """How many questions had an answer by then."""
    new_words: int

    @property
    def reason(self) -> str:
        met = f", met in {self.origin}" if self.origin else ""
        return {
            Purpose.DEFINE: f"to define “{self.sought}”{met}",
            Purpose.CONSULT: f"for what it says of “{self.sought}”{met}",
            Purpose.SEARCH: f"found by searching for “{self.sought}”",
            Purpose.BROWSE: f"for “{self.sought}”{met}" if met else "as asked",
        }[self.purpose]

    def __str__(self) -> str:
        return f"{self.title}: {self.reason} ({self.understood} of {self.sentences} understood)"
