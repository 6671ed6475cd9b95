"""Works through the questions in passes with rising limits (Saparov 4.3)."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from nelsp.executive.answering import questions as answering
from nelsp.executive.results.types import Answer
from nelsp.executive.study.attempts import Attempt
from nelsp.executive.study.crawler import Crawler
from nelsp.executive.study.cues import Cues
from nelsp.executive.study.questions import Needs, needs
from nelsp.executive.study.reports import SETTLED

if TYPE_CHECKING:
    from nelsp.executive.learning.word_meanings import LearnedMeaning


class Agenda:
    def __init__(self, crawler: Crawler, questions: Sequence[str], *, induce: bool) -> None:
        self._crawler, self._questions, self._induce = crawler, questions, induce
        self.meanings: tuple[LearnedMeaning, ...] = ()
        self._answers: dict[str, Answer] = {}
        self._asked_at: dict[str, int] = {}
        """For each question, the next sentence id when it was last asked."""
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
            stored.studies.clear_passes(self._questions)

    def answer(self, question: str) -> Answer:
        """The current answer. It is computed again only if sentences have been added."""
        with self._crawler.sessions.open(write=False) as corpus:
            state = corpus.tables.next_id("sentences")
            if question not in self._answers or self._asked_at.get(question) != state:
                self._answers[question] = answering.ask(corpus.memory, question)
                self._asked_at[question] = state
        self._crawler.answered = sum(a.status in SETTLED for a in self._answers.values())
        return self._answers[question]

    def _make_pass(self, number: int) -> bool:
        """Work on each question that more reading may help. Returns whether one is left."""
        is_open = False
        for question in self._questions:
            self._crawler.check_time()
            with self._crawler.stored(write=False) as stored:
                passes, gained = stored.studies.passes(question)
            if self._is_done(question, gained):
                continue
            if passes < number:
                gained = self._attempt(question, number)
                with self._crawler.stored(write=True) as stored:
                    stored.studies.set_passes(question, number, gained=gained)
            is_open |= not self._is_done(question, gained)
        self._infer_meanings()
        if self._induce and is_open:
            self._induce_rules()
        return is_open

    def _attempt(self, question: str, number: int) -> bool:
        """Reads for one question in pass `number`. Returns whether its answer has changed."""
        self._crawler.progress(f"Pass {number}: {question}")
        before, wanted = self.answer(question), partial(self._needs, question)
        for _ in Attempt(self._crawler, self._cues, question, wanted, number).steps():
            if self._suffices(question, self.answer(question)):
                break
        after = self.answer(question)
        return (before.status, set(before.values)) != (after.status, set(after.values))

    def _is_done(self, question: str, gained: bool) -> bool:
        """A list that may be incomplete is done when a whole pass has added nothing to it."""
        last = self._answers[question] if question in self._answers else self.answer(question)
        if (last.status in SETTLED and not gained) or self._suffices(question, last):
            return True
        return self._suffices(question, self.answer(question))

    def _suffices(self, question: str, answer: Answer) -> bool:
        if answer.status not in SETTLED:
            return False
        return answer.complete or not needs(self._crawler, question, answer).wants_all

    def _needs(self, question: str) -> Needs:
        return needs(self._crawler, question, self.answer(question))

    def _infer_meanings(self) -> None:
        """Learn words that nothing defines from their uses, while a question has no answer."""
        from nelsp.executive.learning.word_meanings import infer_meanings  # late: it loads NumPy

        self._crawler.check_time()
        if any(answer.status not in SETTLED for answer in self._answers.values()):
            with self._crawler.sessions.open(write=True) as corpus:
                known, self.meanings = self.meanings, infer_meanings(corpus)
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
