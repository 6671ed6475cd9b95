"""Chooses what to read for one question in one pass."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest

from nelsp.executive.study.cues import Cues, spellings
from nelsp.executive.study.passages import Passages, Spot, any_of
from nelsp.executive.study.questions import Needs, acquaintances
from nelsp.executive.study.student import Errand, Student
from nelsp.executive.study.terms import Term, classes_in, titles_in
from nelsp.executive.study.trail import Purpose

# The limits of the first pass. Those of pass n are n times as high.
_CUED_SENTENCES = 4
_NAMING_SENTENCES, _SENTENCES_SKIMMED = 2, 30
_OTHER_ARTICLES, _HITS_SKIMMED = 2, 60


class Attempt:
    """`needs` is asked more than once: with its names known, a question may parse differently."""

    def __init__(
        self, student: Student, cues: Cues, question: str, needs: Callable[[], Needs], level: int
    ) -> None:
        self._student, self._cues, self._needs, self._level = student, cues, needs, level
        self._errand = Errand(Purpose.DEFINE, question=question)
        self._wanted = needs()
        self._met: dict[str, None] = {}
        """The titles of the articles on things that the promising sentences name."""

    def steps(self) -> Iterator[None]:
        """Yields whenever it is worth asking again. The cheapest reading comes first."""
        for errand, article in self._subjects():
            self._student.read_definition(article, errand, 0)
        yield
        self._wanted = self._needs()
        for _, article in self._subjects():
            self._consult(article, self._errand, min(self._level, self._wanted.relations) - 1)
        yield
        self._deepen()
        yield
        for _, article in self._subjects() if self._wanted.kinds else ():
            self._follow(article, self._naming(article), self._errand, self._wanted.kinds)
        for subject in self._wanted.subjects if self._wanted.cues else ():
            self._search(subject)
        yield

    def _subjects(self) -> Iterator[tuple[Errand, Passages]]:
        for subject in self._wanted.subjects:
            senses = self._student.senses(subject)
            # Where no article has the very name, it is anyone's guess which one is meant.
            doubtful = subject.is_name and bool(senses) and senses[0].title.endswith(")")
            errand = replace(self._errand, sought=subject.text)
            yield from ((errand, sense) for sense in senses[: self._level + doubtful])

    def _consult(self, article: Passages, errand: Errand, hops: int) -> None:
        """Read what an article says with the cues, and then the articles on what that names."""
        cues = any_of(self._cues.phrases(self._wanted.cues))
        found = list(islice(article.matching(cues), _CUED_SENTENCES * self._level))
        for other in self._follow(article, found, errand, self._wanted.cues):
            if hops > 0:
                self._consult(other, errand.into(article), hops - 1)

    def _deepen(self) -> None:
        student, level = self._student, self._level
        for errand, article in self._subjects():
            student.read_definition(article, errand, level)
            student.read(article, article.opening, errand)
        student.define(self._wanted.words, self._errand, level - 1)
        for subject in self._wanted.subjects:
            home = next(iter(student.senses(subject)), None)
            known = acquaintances(student, subject, _CUED_SENTENCES * level)
            student.define(known, self._errand.into(home) if home else self._errand, level - 1)

    def _naming(self, article: Passages) -> list[Spot]:
        """The sentences that name the most possible answers, whatever their other words."""
        student, counts = self._student, Counter[Spot]()
        for spot in islice(article.spots(), _SENTENCES_SKIMMED * self._level):
            names = set(titles_in(article[spot].text, student.is_title)) - {article.name}
            senses = (s for name in names for s in student.senses(Term(name, True), article)[:1])
            counts[spot] = sum(map(self._may_be_answer, senses))
        return [spot for spot, _ in (+counts).most_common(_NAMING_SENTENCES * self._level)]

    def _search(self, subject: Term) -> None:
        """Read what other articles say of the subject with the cues."""
        student, phrases = self._student, self._cues.phrases(self._wanted.cues)
        spelled = (subject.text,) if subject.is_name else spellings(subject.text)
        own = [sense.name for sense in student.senses(subject)[:1] if subject.is_name]
        patterns = any_of((*spelled, *own)), any_of(phrases)
        rankings = []
        for words in ((name, cue) for name in spelled for cue in phrases):
            student.check_time()
            rankings.append(student.source.search(words, limit=_HITS_SKIMMED * self._level))
        best_first = filter(None, chain.from_iterable(zip_longest(*rankings)))
        sought = _listed((subject.text, *self._wanted.cues))
        errand = replace(self._errand, purpose=Purpose.SEARCH, sought=sought)
        left = _OTHER_ARTICLES * self._level
        for title in self._met | dict.fromkeys(best_first):
            student.check_time()
            article = student.article(title)
            if article and (found := list(islice(article.matching(*patterns), self._level))):
                if title in self._met or self._may_be_answer(article):
                    self._read(article, found, errand)
                elif left:
                    left -= self._read(article, found, errand)

    def _follow(
        self, article: Passages, found: list[Spot], errand: Errand, sought: Sequence[str]
    ) -> list[Passages]:
        """Read promising sentences. Returns the articles on their terms, parsed or not."""
        student = self._student
        self._read(article, found, replace(errand, purpose=Purpose.CONSULT, sought=_listed(sought)))
        terms = self._terms(article, found)
        others = [sense for term in terms for sense in student.senses(term, article)[:1]]
        self._met |= dict.fromkeys(other.title for other in others)
        for other in others if self._wanted.kinds else ():
            self._classify(other, errand.into(article))
        return others

    def _classify(self, article: Passages, errand: Errand) -> None:
        """An article may call its subject what is asked for only after its first sentence."""
        student, kinds = self._student, self._wanted.kinds
        if not (self._may_be_answer(article) and student.parse(article, article.opening[0])):
            saying = article.matching(any_of([f"{article.name} is", "It is"]), any_of(kinds))
            errand = replace(errand, purpose=Purpose.CONSULT, sought=_listed(kinds))
            if found := [s for s in islice(saying, self._level) if student.parse(article, s)]:
                student.read(article, found, errand)

    def _may_be_answer(self, article: Passages) -> bool:
        """Whether its first sentence seems to define a thing of the kind that is asked for."""
        first, kinds = article.opening[0], self._wanted.kinds
        if not any_of(p for kind in kinds for p in spellings(kind)).search(article[first].text):
            return False
        parse = self._student.parse(article, first)
        return parse is None or any(term.text in kinds for term in classes_in(parse.form))

    def _read(self, article: Passages, found: list[Spot], errand: Errand) -> bool:
        """Read those sentences that parse, after looking up their terms. Says whether any did."""
        student = self._student
        if found := [spot for spot in found if student.parse(article, spot)]:
            levels = min(1, self._level - 1)
            student.define(self._terms(article, found), errand.into(article), levels)
            student.read(article, found, errand)
        return bool(found)

    def _terms(self, article: Passages, spots: list[Spot]) -> Iterable[Term]:
        return dict.fromkeys(t for spot in spots for t in self._student.terms(article, spot))


def _listed(concepts: Sequence[str]) -> str:
    return ", ".join(concept.replace("_", " ") for concept in concepts)
