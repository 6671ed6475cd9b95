"""Keeps the latest answers, so that a question which comes again is not proved again."""

from collections import OrderedDict
from collections.abc import Callable
from contextlib import nullcontext

from nelsp.executive.results.types import Answer
from nelsp.executive.workspace.garbage import seldom_collected
from nelsp.executive.workspace.memory import Memory

Ask = Callable[[Memory, str], Answer]
MAX_STEPS = 20_000
"""The size of the cache, in proof steps."""
_STEPS_OF_OVERHEAD = 10


class RecentAnswers:
    """A cache of answers. It must be discarded when the knowledge base changes."""

    def __init__(self) -> None:
        self._answers = OrderedDict[tuple[Ask, str], Answer]()
        self._steps = 0

    def answer(self, ask: Ask, memory: Memory, question: str, seconds: float | None) -> Answer:
        if (answer := self._answers.get((ask, question))) is not None:
            return answer
        before = memory.theory.searches_cut_short
        with seldom_collected(), memory.theory.budget.timed(seconds) if seconds else nullcontext():
            answer = ask(memory, question)
        # A search that ran out of budget may get further the next time.
        if memory.theory.searches_cut_short == before:
            self._answers[ask, question] = answer
            self._steps += _steps(answer)
        while self._steps > MAX_STEPS:
            self._steps -= _steps(self._answers.popitem(last=False)[1])
        return answer


def _steps(answer: Answer) -> int:
    own = _STEPS_OF_OVERHEAD + sum([len(proof.steps) for proof in answer.proofs])
    return own + sum(map(_steps, answer.alternatives))
