"""What a study gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import PurePath
from typing import TYPE_CHECKING

from nelsp.executive.results.types import Answer, Conflict
from nelsp.executive.study.curves import Curve, curves
from nelsp.executive.study.trail import Visit
from nelsp.reasoning.verdicts import Status

if TYPE_CHECKING:
    from nelsp.executive.learning.word_meanings import LearnedMeaning

SETTLED = (Status.YES, Status.NO, Status.FOUND)


class Ending(StrEnum):
    ANSWERED = "answered"
    """Every question has an answer that more reading did not add to."""
    EXHAUSTED = "exhausted"
    """Nothing is left to read within the depth limit."""
    TIME = "time"


@dataclass(frozen=True)
class StudyReport:
    source: str
    answers: Mapping[str, Answer]
    """By question, in the order in which they were given."""
    trail: tuple[Visit, ...] = field(repr=False)
    """All that the knowledge base has studied in this source."""
    resumed_at: int
    """How many of those visits were made before this call."""
    conflicts: tuple[Conflict, ...]
    meanings: "tuple[LearnedMeaning, ...]"
    """The meanings of undefined words that were learned from their uses."""
    ending: Ending
    seconds: float

    @property
    def name(self) -> str:
        return self.source if "://" in self.source else PurePath(self.source).name

    @property
    def answered(self) -> int:
        return sum(answer.status in SETTLED for answer in self.answers.values())

    @property
    def summary(self) -> str:
        articles = len({visit.title for visit in self.trail})
        understood = sum(visit.understood for visit in self.trail)
        sentences = sum(visit.sentences for visit in self.trail)
        parts = [
            f"Questions answered: {self.answered:,} of {len(self.answers):,}." * bool(self.answers),
            f"Articles opened: {articles:,}.",
            f"Sentences understood: {understood:,} of {sentences:,}.",
            "The time ran out; study again to go on." * (self.ending is Ending.TIME),
        ]
        return " ".join(filter(None, parts))

    def html(self) -> str:
        """A page that needs no other file."""
        from nelsp.executive.results.display import page  # late: Jinja2 is slow to import

        return page("study", self, f"A study of {self.name}", self._curves())

    def _repr_html_(self) -> str:
        from nelsp.executive.results.display import fragment

        return fragment("study", self, self._curves())

    def _curves(self) -> list[Curve]:
        return curves(self.trail, len(self.answers), self.answered)


@dataclass(frozen=True)
class Coverage:
    """How much of an encyclopedia a knowledge base holds."""

    source: str
    articles: int
    read_now: int
    """The articles in which this call read something."""
    accepted: int
    disputed: int
    skipped: int
    seconds: float

    def __str__(self) -> str:
        counts = f"{self.accepted:,} accepted, {self.disputed:,} disputed, {self.skipped:,} skipped"
        return f"{self.source}: {self.articles:,} articles ({self.read_now:,} read now), {counts}"
