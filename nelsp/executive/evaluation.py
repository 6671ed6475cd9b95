"""Scores a file of questions, or of sentences with their meanings."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nelsp.executive.scoring import Score


def evaluate(
    tasks: str | PathLike[str],
    *,
    model: str | PathLike[str] | None = None,
    theory: str | PathLike[str] | None = None,
    logic: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> "Score":
    """Each line of `tasks` has a `question` and an `answer`, or a `sentence` and a `meaning`."""
    path = Path(tasks)
    from nelsp.executive.scoring import score_questions  # late: pairs need no reasoner

    return score_questions(path, model=model, theory=theory, logic=logic, progress=progress)
