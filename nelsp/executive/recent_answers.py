"""Keeps the latest answers, so that a question which comes again is not proved again."""

from collections import OrderedDict
from collections.abc import Hashable

from nelsp.executive.results import Answer
from nelsp.reasoning.verdicts import Status

MAX_STEPS = 20_000
"""In the proofs of all that are kept."""
_STEPS_FOR_THE_REST = 10


class RecentAnswers:
    """They hold only as long as the knowledge base does not change."""

    def __init__(self) -> None:
        self._answers = OrderedDict[Hashable, Answer]()
        self._steps = 0
        self.get = self._answers.get

    def add(self, question: Hashable, answer: Answer) -> None:
        # A search that ran out of budget may get further the next time.
        if answer.status is not Status.UNDECIDED:
            self._answers[question] = answer
            self._steps += _steps(answer)
        while self._steps > MAX_STEPS:
            self._steps -= _steps(self._answers.popitem(last=False)[1])


def _steps(answer: Answer) -> int:
    own = _STEPS_FOR_THE_REST + sum([len(proof.steps) for proof in answer.proofs])
    return own + sum(map(_steps, answer.alternatives))
