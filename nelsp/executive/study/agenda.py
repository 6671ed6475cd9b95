"""Works through the questions in passes with rising limits (Saparov 4.3)."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from nelsp.executive.abduction.asking import with_likely
from nelsp.executive.answering import questions as answering
from nelsp.executive.results.types import Answer, Value
from nelsp.executive.study.attempts import Attempt
from nelsp.executive.study.crawler import Crawler
from nelsp.executive.study.cues import Cues
from nelsp.executive.study.questions import Needs, needs
from nelsp.executive.study.reports import SETTLED
from nelsp.reasoning.verdicts import Status

if TYPE_CHECKING:
    from nelsp.executive.learning.word_meanings import LearnedMeaning

FAIR_SHARES = 3
"""In a pass, a question takes at most so many times its share of the time that is left."""
MOST_RESERVED = 0.25
"""The largest share of the time that is kept back for the last answers."""
STEPS_PER_SENTENCE = 200_000
"""Reading a sentence takes about as long as so many steps of a search."""
STEPS_IN_FIRST_PASS = 3_000_000
"""For each asking of a question. Pass n allows n² times as many, and the last answers have all."""
LEAST_SECONDS = 2.0
"""A search for an answer gets so long, even when the time is up."""

_ALL_STEPS = 2**62

Stage = Callable[[Attempt], Iterator[bool]]


class Agenda:
    def __init__(self, crawler: Crawler, questions: Sequence[str], *, induce: bool) -> None:
        self._crawler, self._questions, self._induce = crawler, questions, induce
        self.meanings: tuple[LearnedMeaning, ...] = ()
        self._answers: dict[str, Answer] = {}
        self._asked_at: dict[str, int] = {}
        """For each question, the next sentence id when it was last asked."""
        self._steps: dict[str, int] = {}
        """For each question, what its last answer took."""
        self._allowed = STEPS_IN_FIRST_PASS
        self._cut_at: dict[str, int] = {}
        """For each question whose last answer used much of its steps, how many it was allowed."""
        self._end = crawler.deadline
        self._most_reserved = MOST_RESERVED * (self._end - time.monotonic())
        self._costs: dict[str, float] = {}
        """For each question, the seconds to keep back for its last answer."""
        with crawler.sessions.open(write=False) as corpus:
            self._cues = Cues(corpus.memory)

    def run(self, passes: int) -> bool:
        """Makes up to `passes` passes. Returns whether a further one might improve an answer."""
        for question in self._questions:
            self._crawler.check_time()
            sources = (cited.source for cited in self.answer(question).evidence)
            if self._crawler.drop_outdated(sources):
                self._answers.clear()
        self._infer_meanings()
        return all(map(self._make_pass, range(1, passes + 1)))

    def finish(self) -> None:
        """Clears the record of passes. The encyclopedia may change before the next study."""
        with self._crawler.stored(write=True) as stored:
            stored.studies.clear_stages(self._questions)

    def answer(self, question: str) -> Answer:
        """The current answer. It is computed again only if sentences have been added."""
        with self._crawler.sessions.open(write=False) as corpus:
            state, start = corpus.tables.next_id("sentences"), time.monotonic()
            is_cut = self._cut_at.get(question, self._allowed) < self._allowed
            if question in self._answers and self._asked_at.get(question) == state and not is_cut:
                return self._answers[question]
            budget = corpus.memory.theory.budget
            spent = budget.spent
            with budget.timed(max(self._end - start, LEAST_SECONDS)), budget.limited(self._allowed):
                answer = answering.ask(corpus.memory, question)
            self._steps[question] = budget.spent - spent
        self._answers[question], self._asked_at[question] = answer, state
        is_cut = answer.status is Status.UNDECIDED or 2 * self._steps[question] > self._allowed
        self._cut_at[question] = self._allowed if is_cut else _ALL_STEPS
        # Likely answers take about as long again.
        self._costs[question] = (time.monotonic() - start) * (1 + (answer.status not in SETTLED))
        self._crawler.deadline = self._end - self._reserve()
        self._crawler.answered = sum(a.status in SETTLED for a in self._answers.values())
        return answer

    def last_answers(self) -> dict[str, Answer]:
        """With what is likely. Once the time is up, a question keeps the answer that it has."""
        found, self._allowed = dict(self._answers), _ALL_STEPS
        settled = {question for question in found if found[question].status in SETTLED}
        # Those that a search may dwell on come last.
        order = {
            q: (self._cut_at.get(q, _ALL_STEPS) < _ALL_STEPS, q in settled) for q in self._questions
        }
        for question in sorted(order, key=order.__getitem__):
            if question not in found or time.monotonic() < self._end:
                answer = self.answer(question)
                with self._crawler.sessions.open(write=False) as corpus:
                    found[question] = with_likely(corpus.memory, question, answer)
        return {question: found[question] for question in self._questions}

    def _reserve(self) -> float:
        """The time for the last answers."""
        return min(sum(self._costs.values()), self._most_reserved)

    def _make_pass(self, number: int) -> bool:
        """Work on each question that more reading may help. Returns whether one is left.

        The articles on their own subjects come first for all of them, and searches after that.
        """
        self._allowed = STEPS_IN_FIRST_PASS * number**2
        with self._crawler.stored(write=False) as stored:
            states = {question: stored.studies.stages(question) for question in self._questions}
        gained = {question: gained for question, (_, gained) in states.items()}
        first = 2 * number - 1
        due = [q for q, (n, _) in states.items() if n >= first or not self._is_done(q, gained[q])]
        for count, stage in enumerate((Attempt.consult, Attempt.search), start=first):
            waiting = [question for question in due if states[question][0] < count]
            for done, question in enumerate(waiting):
                before = self._last(question)
                if not self._suffices(question, before):
                    self._attempt(question, number, stage, len(waiting) - done)
                    is_new = _outcome(self._last(question)) != _outcome(before)
                    gained[question] = is_new or (count > first and gained[question])
                    with self._crawler.stored(write=True) as stored:
                        stored.studies.set_stages(question, count, gained=gained[question])
        for question in states:
            # What was read for the others may have taken away an answer that rested on a guess.
            if _is_assumed(self._last(question)):
                self._crawler.check_time()
                self.answer(question)
        is_open = not all(self._is_done(question, gained[question]) for question in states)
        self._infer_meanings()
        if self._induce and is_open:
            self._induce_rules()
        return is_open

    def _attempt(self, question: str, number: int, stage: Stage, left: int) -> None:
        """Reads for one question in pass `number`. So many are `left`, counting this one."""
        crawler, now = self._crawler, time.monotonic()
        crawler.check_time()
        crawler.progress(f"Pass {number}: {question}")
        until, read = now + FAIR_SHARES * (crawler.deadline - now) / left, crawler.sentences_read
        wanted = partial(self._needs, question)
        for is_early in stage(Attempt(crawler, self._cues, question, wanted, number)):
            # Asking again may take as long as the reading has since the last time, and no longer.
            if (crawler.sentences_read - read) * STEPS_PER_SENTENCE >= self._steps[question]:
                read = crawler.sentences_read
                answer = self.answer(question)
                # A definition only suggests what a later sentence may state.
                if self._suffices(question, answer) and not (is_early and _is_assumed(answer)):
                    return
            if time.monotonic() > until:
                break
        self.answer(question)

    def _is_done(self, question: str, gained: bool) -> bool:
        """A list that may be incomplete is done when a whole pass has added nothing to it."""
        last = self._last(question)
        return (last.status in SETTLED and not gained) or self._suffices(question, last)

    def _last(self, question: str) -> Answer:
        return self._answers[question] if question in self._answers else self.answer(question)

    def _suffices(self, question: str, answer: Answer) -> bool:
        if answer.status not in SETTLED:
            return False
        return answer.complete or not needs(self._crawler, question, answer).wants_all

    def _needs(self, question: str) -> Needs:
        return needs(self._crawler, question, self._last(question))

    def _infer_meanings(self) -> None:
        """Learn words that nothing defines from their uses, while a question has no answer."""
        from nelsp.executive.learning.word_meanings import infer_meanings  # late: it loads NumPy

        self._crawler.check_time()
        if any(answer.status not in SETTLED for answer in self._answers.values()):
            with self._crawler.sessions.open(write=True) as corpus:
                with corpus.memory.theory.budget.timed(self._crawler.deadline - time.monotonic()):
                    found = infer_meanings(corpus)
                self._crawler.check_time()  # a search that was cut off shows nothing
            known, self.meanings = self.meanings, found
            for meaning in self.meanings:
                if meaning.word not in {old.word for old in known}:
                    self._crawler.progress(f"Learned: {meaning}")

    def _induce_rules(self) -> None:
        """Resumes the stored induction chains, so that open questions get probabilities."""
        from nelsp.executive.learning.inducing import induce  # late: only this option needs it

        self._crawler.check_time()
        rules = induce(self._crawler.sessions, seed=0, chains=2, sweeps=10, jobs=1).rules
        self._crawler.progress(f"Rules induced: {len(rules)}")
        self._asked_at.clear()


def _is_assumed(answer: Answer) -> bool:
    return bool(answer.values and answer.assumptions) and not answer.complete


def _outcome(answer: Answer) -> tuple[Status, frozenset[Value]]:
    return answer.status, frozenset(answer.values)
