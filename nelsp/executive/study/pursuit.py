"""Reads towards the answers to questions, in passes with rising limits (Saparov 4.3)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, zip_longest
from typing import TYPE_CHECKING

from nelsp.executive import answering
from nelsp.executive.results import Answer
from nelsp.executive.study.cues import Cues, spellings
from nelsp.executive.study.passages import Passages, Spot, any_of
from nelsp.executive.study.questions import Needs, acquaintances, needs
from nelsp.executive.study.reports import SETTLED, Purpose
from nelsp.executive.study.student import Errand, Student
from nelsp.executive.study.terms import Term, classes_in

if TYPE_CHECKING:
    from nelsp.executive.word_meanings import LearnedMeaning


@dataclass(frozen=True)
class Limits:
    """How far the pass with this number, from 1, may go."""

    depth: int

    @property
    def senses(self) -> int:
        """Articles read for one name of a question."""
        return self.depth

    @property
    def sentences(self) -> int:
        """Promising sentences taken from one article."""
        return 4 * self.depth

    @property
    def articles(self) -> int:
        """Articles read from a search, besides those on a thing of the kind that is asked for."""
        return 2 * self.depth

    @property
    def hits(self) -> int:
        """Results looked through for each search."""
        return 60 * self.depth


class Pursuit:
    def __init__(self, student: Student, questions: Sequence[str], *, induce: bool) -> None:
        self._student, self._questions, self._induce = student, questions, induce
        self.meanings: tuple[LearnedMeaning, ...] = ()
        self._answers: dict[str, Answer] = {}
        self._asked_at: dict[str, int] = {}
        with student.sessions.open(write=False) as library:
            self._cues = Cues(library.memory)

    def run(self, passes: int) -> bool:
        """Returns whether some question might still gain from a deeper study."""
        for question in self._questions:
            self._student.check_time()
            if self._student.drop_outdated(
                cited.source for cited in self.answer(question).evidence
            ):
                self._answers.clear()
        self._infer_meanings()
        return all(map(self._make_pass, range(1, passes + 1)))

    def finish(self) -> None:
        """The next study starts from the first pass, as the encyclopedia may have changed."""
        with self._student.shelf(write=True) as shelf:
            shelf.studies.clear_passes(self._questions)

    def _make_pass(self, number: int) -> bool:
        """Work on each question that more reading may help. Returns whether there was one."""
        student, is_open = self._student, False
        for question in self._questions:
            student.check_time()
            with student.shelf(write=False) as shelf:
                passes, gained = shelf.studies.passes(question)
            if self._is_done(question, gained):
                continue
            if passes < number:
                student.progress(f"Pass {number}: {question}")
                before = self.answer(question)
                for _ in self._steps(question, Limits(number)):
                    if self._is_final(question):
                        break
                after = self.answer(question)
                gained = (before.status, set(before.values)) != (after.status, set(after.values))
                with student.shelf(write=True) as shelf:
                    shelf.studies.set_passes(question, number, gained=gained)
            is_open |= not self._is_done(question, gained)
        self._infer_meanings()
        if self._induce and is_open:
            self._induce_rules()
        return is_open

    def _induce_rules(self) -> None:
        """The chains go on from where they were. Open questions then get probabilities."""
        from nelsp.executive.inducing import induce  # late: only this option needs it

        self._student.check_time()
        rules = induce(self._student.sessions, seed=0, chains=2, sweeps=10, jobs=1).rules
        self._student.progress(f"Rules induced: {len(rules)}")
        self._asked_at = dict.fromkeys(self._asked_at, 0)

    def _is_done(self, question: str, gained: bool) -> bool:
        """A list that may be incomplete is done when a whole pass has added nothing to it."""
        last = self._answers.get(question) or self.answer(question)
        if last.status in SETTLED and (not gained or self._suffices(question, last)):
            return True
        return self._is_final(question)

    def _infer_meanings(self) -> None:
        """Learn words that nothing defines from their uses, while a question has no answer."""
        from nelsp.executive.word_meanings import infer_meanings  # late: it loads NumPy

        self._student.check_time()
        if any(answer.status not in SETTLED for answer in self._answers.values()):
            with self._student.sessions.open(write=True) as library:
                known, self.meanings = self.meanings, infer_meanings(library)
            for meaning in self.meanings:
                if meaning.word not in {old.word for old in known}:
                    self._student.progress(f"Learned: {meaning}")

    def answer(self, question: str) -> Answer:
        """From all that has been read by now."""
        with self._student.sessions.open(write=False) as library:
            state = library.tables.next_id("sentences")
            if question not in self._answers or self._asked_at[question] != state:
                self._answers[question] = answering.ask(library.memory, question)
                self._asked_at[question] = state
        self._student.answered = sum(a.status in SETTLED for a in self._answers.values())
        return self._answers[question]

    def _is_final(self, question: str) -> bool:
        answer = self.answer(question)
        return answer.status in SETTLED and self._suffices(question, answer)

    def _suffices(self, question: str, answer: Answer) -> bool:
        return answer.complete or not needs(self._student, question, answer).wants_all

    def _steps(self, question: str, limits: Limits) -> Iterator[None]:
        """Yields whenever it is worth asking again. The cheapest reading comes first."""
        student = self._student
        errand = Errand(Purpose.DEFINE, question=question)
        wanted = needs(student, question, self.answer(question))
        for subject, article in self._subjects(wanted, limits):
            student.read_definition(article, replace(errand, sought=subject.text), 0)
        yield
        # With its names known, the question may parse differently.
        wanted = needs(student, question, self.answer(question))
        related: list[Passages] = []
        for _, article in self._subjects(wanted, limits):
            hops = min(limits.depth, wanted.relations) - 1
            related += self._consult(article, wanted, limits, errand, hops)
        yield
        for subject, article in self._subjects(wanted, limits):
            student.read_definition(article, replace(errand, sought=subject.text), limits.depth)
            student.read(article, article.opening, replace(errand, sought=subject.text))
        student.define(wanted.words, errand, limits.depth - 1)
        for subject in wanted.subjects:
            home = next(iter(student.senses(subject)), None)
            known = acquaintances(student, subject, limits.sentences)
            student.define(known, errand.into(home) if home else errand, limits.depth - 1)
        yield
        for subject in wanted.subjects if wanted.cues else ():
            self._search(subject, related, wanted, limits, errand)
        yield

    def _subjects(self, wanted: Needs, limits: Limits) -> Iterator[tuple[Term, Passages]]:
        for subject in wanted.subjects:
            senses = self._student.senses(subject)
            # Where no article has the very name, it is anyone's guess which one is meant.
            doubtful = subject.is_name and bool(senses) and senses[0].title.endswith(")")
            yield from ((subject, sense) for sense in senses[: limits.senses + doubtful])

    def _consult(
        self, article: Passages, wanted: Needs, limits: Limits, errand: Errand, hops: int
    ) -> list[Passages]:
        """Read what an article says with the cues. Returns the articles on what that names."""
        cues = any_of(self._cues.phrases(wanted.cues))
        found = list(islice(article.matching(cues), limits.sentences))
        errand = replace(errand, purpose=Purpose.CONSULT, sought=_listed(wanted.cues))
        self._read(article, found, limits, errand)
        terms = dict.fromkeys(term for spot in found for term in self._student.terms(article, spot))
        related = [sense for term in terms for sense in self._student.senses(term, article)[:1]]
        for other in related if hops > 0 else ():
            self._consult(other, wanted, limits, errand.into(article), hops - 1)
        return related

    def _search(
        self, subject: Term, related: list[Passages], wanted: Needs, limits: Limits, errand: Errand
    ) -> None:
        """Read what other articles say of the subject with the cues."""
        student, phrases = self._student, self._cues.phrases(wanted.cues)
        spelled = [subject.text] if subject.is_name else spellings(subject.text)
        own = [sense.name for sense in student.senses(subject)[:1] if subject.is_name]
        patterns = any_of(spelled + own), any_of(phrases)
        rankings = []
        for words in ((name, cue) for name in spelled for cue in phrases):
            student.check_time()
            rankings.append(student.source.search(words, limit=limits.hits))
        best_first = filter(None, chain.from_iterable(zip_longest(*rankings)))
        nearest = dict.fromkeys(article.title for article in related)
        sought = _listed((subject.text, *wanted.cues))
        errand = replace(errand, purpose=Purpose.SEARCH, sought=sought)
        left = limits.articles
        for title in nearest | dict.fromkeys(best_first):
            student.check_time()
            article = student.article(title)
            if article and (found := list(islice(article.matching(*patterns), limits.depth))):
                # An article on a possible answer is always worth reading.
                if title in nearest or self._is_one_of(wanted.kinds, article):
                    self._read(article, found, limits, errand)
                elif left:
                    left -= self._read(article, found, limits, errand)

    def _is_one_of(self, kinds: Sequence[str], article: Passages) -> bool:
        first = article.opening[0]
        if not any_of(kinds).search(article[first].text):
            return False
        parse = self._student.parse(article, first)
        return parse is None or any(term.text in kinds for term in classes_in(parse.form))

    def _read(self, article: Passages, found: list[Spot], limits: Limits, errand: Errand) -> bool:
        """Read those sentences that parse, after looking up their terms. Says whether any did."""
        student = self._student
        found = [spot for spot in found if student.parse(article, spot)]
        terms = dict.fromkeys(term for spot in found for term in student.terms(article, spot))
        student.define(terms, errand.into(article), min(1, limits.depth - 1))
        if found:
            student.read(article, found, errand)
        return bool(found)


def _listed(concepts: Sequence[str]) -> str:
    return ", ".join(concept.replace("_", " ") for concept in concepts)
