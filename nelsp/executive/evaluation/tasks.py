"""Scores a file of questions, or of sentences with their meanings."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from nelsp.files import read_records

if TYPE_CHECKING:
    from nelsp.executive.evaluation.pairs import PairScore
    from nelsp.executive.evaluation.questions import Score


def evaluate(
    tasks: str | PathLike[str],
    *,
    model: str | PathLike[str] | None = None,
    theory: str | PathLike[str] | None = None,
    logic: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> "Score | PairScore":
    """Each line of `tasks` has a `question` and an `answer`, or a `sentence` and a `meaning`."""
    path = Path(tasks)
    if any(read_records(path, lambda record: "meaning" in record and "question" not in record)):
        from nelsp.executive.evaluation.pairs import evaluate_pairs

        return evaluate_pairs(path, model=model, theory=theory, progress=progress)
    from nelsp.executive.evaluation.questions import score_questions  # late: pairs need no reasoner

    return score_questions(path, model=model, theory=theory, logic=logic, progress=progress)
