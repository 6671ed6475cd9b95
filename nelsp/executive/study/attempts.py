"""Chooses what to read for one question in one pass."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest

from nelsp.executive.abduction import skimming
from nelsp.executive.abduction.paraphrases import reliabilities
from nelsp.executive.abduction.patterns import asked_patterns
from nelsp.executive.abduction.retrieval import rules_to
from nelsp.executive.study.crawler import Crawler, Request
from nelsp.executive.study.cues import Cues, spellings
from nelsp.executive.study.passages import Passages, Spot, any_of
from nelsp.executive.study.questions import Needs, related_terms
from nelsp.executive.study.subjects import fit
from nelsp.executive.study.terms import Term, classes_in, titles_in
from nelsp.executive.study.trail import Purpose

# The limits of the first pass. Those of pass n are n times as high.
_CUED_SENTENCES = 4
_NAMING_SENTENCES, _SENTENCES_SKIMMED = 2, 30
_PROMISING_SENTENCES = 4
_OTHER_ARTICLES, _HITS_SKIMMED = 2, 60


class Attempt:
    """One pass at one question: define, consult, skim, deepen and search, as in docs/study.md.

    `needs` is a function because a question may parse differently once its names are known.
    """

    def __init__(
        self, crawler: Crawler, cues: Cues, question: str, needs: Callable[[], Needs], level: int
    ) -> None:
        self._crawler, self._cues, self._needs, self._level = crawler, cues, needs, level
        self._request = Request(Purpose.DEFINE, question=question)
        self._wanted = needs()
        self._met: dict[str, None] = {}
        """The titles of the articles on things that the promising sentences name."""

    def consult(self) -> Iterator[bool]:
        """Reads on its subjects, cheapest first. Yields after each step, for the caller to ask.

        It yields whether only definitions have been read so far.
        """
        for request, article in self._subjects():
            self._crawler.read_definition(article, request, 0)
        yield True
        self._wanted = self._needs()
        for _, article in self._subjects():
            self._consult(article, self._request, min(self._level, self._wanted.relations) - 1)
        yield False
        for _, article in self._subjects():
            self._skim(article, replace(self._request, purpose=Purpose.CONSULT), self._level)
        yield False
        self._deepen()
        yield False

    def search(self) -> Iterator[bool]:
        """Reads further afield, likewise."""
        for _, article in self._subjects():
            cued = self._cued(article)
            self._met |= dict.fromkeys(other.title for other in self._named_in(article, cued))
            if self._wanted.kinds:
                self._follow(article, self._naming(article), self._request, self._wanted.kinds)
        for subject in self._wanted.subjects if self._wanted.cues else ():
            self._search(subject)
        yield False
        if self._level > 1 or not any(subject.is_name for subject in self._wanted.subjects):
            self._search_widely()
            yield False

    def _subjects(self) -> Iterator[tuple[Request, Passages]]:
        for subject in self._wanted.subjects:
            senses = self._crawler.senses(subject)
            if senses[1:] and (asked := self._wanted.asked):
                senses.sort(key=lambda sense: _rank(sense, subject, asked.graph.text))
            # If even the best title is qualified, as in "Georgia (country)", read one more.
            doubtful = subject.is_name and bool(senses) and senses[0].title.endswith(")")
            request = replace(self._request, sought=subject.text)
            yield from ((request, sense) for sense in senses[: self._level + doubtful])

    def _consult(self, article: Passages, request: Request, hops: int) -> None:
        """Read an article's sentences that contain a cue, and follow their terms for `hops`."""
        for other in self._follow(article, self._cued(article), request, self._wanted.cues):
            if hops > 0:
                self._consult(other, request.into(article), hops - 1)

    def _cued(self, article: Passages) -> list[Spot]:
        cues = any_of(self._cues.phrases(self._wanted.cues))
        return list(islice(article.matching(cues), _CUED_SENTENCES * self._level))

    def _skim(self, article: Passages, request: Request, level: int) -> None:
        """Read the most promising sentences. One that does not parse may give a likely answer."""
        if not (asked := self._wanted.asked) or asked.slot is None:
            return
        with self._crawler.sessions.open(write=False) as corpus:
            patterns = reliabilities(asked_patterns(asked), rules_to(corpus.memory, asked))
        spots = list(article.spots())
        scores = skimming.scores(asked, article.name, [article[s].text for s in spots], patterns)
        ranked = sorted(zip(scores, spots, strict=True), key=lambda pair: -pair[0])
        best = ranked[: _PROMISING_SENTENCES * level]
        found = [spot for score, spot in best if score > skimming.BY_SORT]
        sought = request.sought or _listed(self._wanted.cues or self._keywords())
        self._crawler.read(article, found, replace(request, sought=sought))
        if self._wanted.kinds and request.purpose is Purpose.CONSULT:
            names = (term for term in self._terms(article, found[:level]) if term.is_name)
            self._crawler.define(names, request.into(article), 0)

    def _search_widely(self) -> None:
        """Skim the articles that have most of the question's words, the rarest at least."""
        words, limit = self._keywords(), _OTHER_ARTICLES * self._level
        while words[1:] and not self._crawler.search(words, limit):
            words = words[:-1]
        request = replace(self._request, purpose=Purpose.SEARCH, sought=_listed(words))
        for title in self._crawler.search(words, limit) if words[1:] else ():
            if article := self._crawler.article(title):
                self._skim(article, request, 1)

    def _keywords(self) -> tuple[str, ...]:
        """Whole names first, and then the rarest words."""
        if not (asked := self._wanted.asked) or asked.slot is None:
            return ()
        pairs = zip(asked.graph.words, asked.weights.tolist(), strict=True)
        ordered = sorted(pairs, key=lambda pair: (not pair[0].is_name, -pair[1]))
        names = [subject.text for subject in self._wanted.subjects if subject.is_name]
        named = " ".join(names).casefold().split()
        return *names, *(w.text for w, weight in ordered if weight and w.text.lower() not in named)

    def _deepen(self) -> None:
        """A value seldom follows from the definitions of other words, so those wait a pass."""
        crawler, wanted = self._crawler, self._wanted
        level = self._level - bool(wanted.asked and wanted.asked.slot is not None)
        level = self._level if wanted.wants_all or wanted.relations > 1 else level
        for request, article in self._subjects():
            crawler.read_definition(article, request, level)
            crawler.read(article, article.opening, request)
        if not level:
            return
        crawler.define(self._wanted.words, self._request, level - 1)
        for subject in self._wanted.subjects:
            home = next(iter(crawler.senses(subject)), None)
            known = related_terms(crawler, subject, _CUED_SENTENCES * level)
            crawler.define(known, self._request.into(home) if home else self._request, level - 1)

    def _naming(self, article: Passages) -> list[Spot]:
        """The sentences that name the most possible answers, whatever their other words."""
        crawler, counts = self._crawler, Counter[Spot]()
        for spot in islice(article.spots(), _SENTENCES_SKIMMED * self._level):
            names = set(titles_in(article[spot].text, crawler.is_title)) - {article.name}
            senses = (s for name in names for s in crawler.senses(Term(name, True), article)[:1])
            counts[spot] = sum(map(self._may_be_answer, senses))
        return [spot for spot, _ in (+counts).most_common(_NAMING_SENTENCES * self._level)]

    def _search(self, subject: Term) -> None:
        """Search other articles for sentences that contain both the subject and a cue."""
        crawler, phrases = self._crawler, self._cues.phrases(self._wanted.cues)
        spelled = (subject.text,) if subject.is_name else spellings(subject.text)
        own = [sense.name for sense in crawler.senses(subject)[:1] if subject.is_name]
        patterns = any_of((*spelled, *own)), any_of(phrases)
        rankings = []
        for words in ((name, cue) for name in spelled for cue in phrases):
            rankings.append(crawler.search(words, _HITS_SKIMMED * self._level))
        best_first = filter(None, chain.from_iterable(zip_longest(*rankings)))
        sought = _listed((subject.text, *self._wanted.cues))
        request = replace(self._request, purpose=Purpose.SEARCH, sought=sought)
        left = _OTHER_ARTICLES * self._level
        for title in self._met | dict.fromkeys(best_first):
            crawler.check_time()
            article = crawler.article(title)
            if article and (found := list(islice(article.matching(*patterns), self._level))):
                if title in self._met or self._may_be_answer(article):
                    self._read(article, found, request)
                elif left:
                    left -= self._read(article, found, request)

    def _follow(
        self, article: Passages, found: list[Spot], request: Request, sought: Sequence[str]
    ) -> list[Passages]:
        """Read the `found` sentences. Returns the articles on the terms in them."""
        self._read(
            article, found, replace(request, purpose=Purpose.CONSULT, sought=_listed(sought))
        )
        others = self._named_in(article, found)
        self._met |= dict.fromkeys(other.title for other in others)
        for other in others if self._wanted.kinds else ():
            self._classify(other, request.into(article))
        return others

    def _named_in(self, article: Passages, spots: list[Spot]) -> list[Passages]:
        terms = self._terms(article, spots)
        return [sense for term in terms for sense in self._crawler.senses(term, article)[:1]]

    def _classify(self, article: Passages, request: Request) -> None:
        """Read later sentences that say whether the subject is of the kind that is asked for."""
        crawler, kinds = self._crawler, self._wanted.kinds
        if not (self._may_be_answer(article) and crawler.parse(article, article.opening[0])):
            saying = article.matching(any_of([f"{article.name} is", "It is"]), any_of(kinds))
            request = replace(request, purpose=Purpose.CONSULT, sought=_listed(kinds))
            if found := [s for s in islice(saying, self._level) if crawler.parse(article, s)]:
                crawler.read(article, found, request)

    def _may_be_answer(self, article: Passages) -> bool:
        """Whether its first sentence seems to define a thing of the kind that is asked for."""
        first, kinds = article.opening[0], self._wanted.kinds
        if not any_of(p for kind in kinds for p in spellings(kind)).search(article[first].text):
            return False
        parse = self._crawler.parse(article, first)
        return parse is None or any(term.text in kinds for term in classes_in(parse.form))

    def _read(self, article: Passages, found: list[Spot], request: Request) -> bool:
        """Read those sentences that parse, after looking up their terms. Says whether any did."""
        crawler = self._crawler
        if found := [spot for spot in found if crawler.parse(article, spot)]:
            levels = min(1, self._level - 1)
            crawler.define(self._terms(article, found), request.into(article), levels)
            crawler.read(article, found, request)
        return bool(found)

    def _terms(self, article: Passages, spots: list[Spot]) -> Iterable[Term]:
        return dict.fromkeys(t for spot in spots for t in self._crawler.terms(article, spot))


def _rank(sense: Passages, subject: Term, question: str) -> tuple[bool, int]:
    """The album "Country Music" comes before "Country music", and a plain title before others."""
    return sense.name != subject.text, -fit(sense, question) - (sense.title == sense.name)


def _listed(concepts: Sequence[str]) -> str:
    return ", ".join(concept.replace("_", " ") for concept in concepts)
