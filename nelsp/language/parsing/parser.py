"""Sentences to logical forms, best first."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import chain, islice
from math import inf
from typing import Protocol, cast

from nelsp.errors import NotUnderstood
from nelsp.language.composition.connectives import meaning_of
from nelsp.language.meanings import Edges, Meaning, Word
from nelsp.language.parsing.chart import TooAmbiguous
from nelsp.language.parsing.form_model import FormModel
from nelsp.language.parsing.generative import MAX_SEARCH_STEPS, Derivation, Model, Spans
from nelsp.language.parsing.guidance import guided, span_scores
from nelsp.language.parsing.prose import Prose, Reading
from nelsp.language.parsing.scoping import to_form
from nelsp.language.words.tokens import Token, left_out, tokenize
from nelsp.logic.forms import Form

MAX_TOKENS = 150
MAX_CHARACTERS = 3000
MAX_STRAIN = 25.0
"""No derivation of a statement is less likely than ordinary English by more, as a log."""
DERIVATIONS_PER_FORM = 40
"""How many derivations are looked at for each form that is asked for."""
_TOO_AMBIGUOUS = "it has too many readings to search"

_Scored = tuple[float, float, Form, Derivation]


class Knowledge(Protocol):
    """What the reader knows, as far as the parser is steered by it."""

    def is_name(self, text: str) -> bool: ...

    def log_prior(self, form: Form) -> float:
        """The log of a factor of at most 1, for how well the form fits what is known."""


class NoKnowledge:
    def is_name(self, text: str) -> bool:
        return False

    def log_prior(self, form: Form) -> float:
        return 0.0


@dataclass(frozen=True)
class Parse:
    form: Form
    log_probability: float
    """Of the sentence with this reading."""
    log_prior: float
    """At most 0. Parses are in the order of the sum of these two."""
    unknown_words: tuple[str, ...]
    words: tuple[Word, ...] = field(repr=False)
    derivation: Derivation | None = field(repr=False)
    """None for a form that was composed from the dependency tree."""
    strain: float = 0.0
    """How much less likely a derivation is than ordinary English, as a log."""
    is_full: bool = True
    """Not so for a composed form that says less than the sentence does."""
    meaning: Meaning = field(default=(), repr=False)


def parses(
    sentence: str,
    model: FormModel,
    k: int,
    knowledge: Knowledge | None = None,
    *,
    margin: float = inf,
    fallbacks: bool = False,
    wary: bool = False,
) -> Iterator[Parse]:
    """Up to k different forms in exact order, each with its best score. With none, says why.

    A form that is worse than the first by more than `margin`, in log probability, is left out.
    With `fallbacks`, the composed forms that were left out follow, each saying less than the last.
    With `wary`, less doubt is enough for a part of a statement to be passed over.
    """
    search = _Search(sentence, model, knowledge or NoKnowledge(), wary=wary)
    if joined := search.joined():
        yield joined
        return
    forms: list[Form] = []
    for parse in search.best(k, margin):
        forms.append(parse.form)
        yield parse
    for parse in search.remaining() if fallbacks else ():
        if parse.form not in forms:
            forms.append(parse.form)
            yield parse
    if not forms:
        raise search.fault()


class _Search:
    """Merges the grammar's derivations with the form that the dependency tree gives."""

    def __init__(
        self, sentence: str, model: FormModel, knowledge: Knowledge, *, wary: bool = False
    ) -> None:
        self._sentence, self._model, self._knowledge = sentence, model, knowledge
        self._tokens = checked_tokens(sentence)
        self._prose = None
        if model.grammar.subtrees:
            self._prose = Prose(sentence, self._tokens, model, knowledge.is_name, wary=wary)
        self._readings = self._prose.readings() if self._prose else iter(())
        self._composed: list[Parse] = []
        self._derived: list[Parse] = []
        self._found: Derivations | None = None
        self._floor = -inf
        self._fault: str | None = None

    def joined(self) -> Parse | None:
        """The reading of a sentence that nests predicates, from the best parse of each."""
        if not (self._prose and (structure := self._prose.nested())):
            return None
        found: list[Parse] = []

        def read(text: str) -> Edges:
            search = _Search(text, self._model, self._knowledge)
            if not (parse := next(search.best(1, inf), None)):
                raise search.fault()
            found.append(parse)
            return cast(Edges, parse.meaning)

        try:
            form = to_form(meaning_of(structure, read))
        except NotUnderstood:
            return None
        if any(node.has("aside") for node in form.nodes()):
            return None  # A part may now stand under a negation.
        unknown = dict.fromkeys(word for parse in found for word in parse.unknown_words)
        return Parse(form, self._prose.ordinary, 0.0, tuple(unknown), (), None)

    def best(self, k: int, margin: float) -> Iterator[Parse]:
        forms: list[Form] = []
        for parse in self._merged(k):
            total = parse.log_probability + parse.log_prior
            if total < self._floor:
                return
            if parse.form not in forms:
                forms.append(parse.form)
                self._floor = max(self._floor, total - margin)
                if self._found:
                    self._found.stop_below(self._floor)
                yield parse
                if len(forms) == k:
                    return

    def remaining(self) -> Iterator[Parse]:
        yield from self._composed
        yield from map(self._from_reading, self._readings)
        # A question is asked in both ways, as the text may have been read in either.
        yield from self._derived[:1] if self._prose and self._prose.asks else ()

    def fault(self) -> NotUnderstood:
        reason = self._prose and (self._prose.fault or self._prose.veto)
        return NotUnderstood(reason or self._fault or _TOO_AMBIGUOUS)

    def _merged(self, k: int) -> Iterator[Parse]:
        """A plain tree comes first. Another is read once no derivation could beat all it gives.

        A tree that is read whole also comes before a derivation that passes words over.
        """
        waiting: list[Parse] | None = None
        if self._prose and self._prose.is_plain():
            self._composed = list(map(self._from_reading, islice(self._readings, 1)))
            waiting = list(self._composed)
            if waiting and waiting[0].is_full:
                yield waiting.pop()
        for total, parse in chain(self._derivations(k), [(-inf, None)]):
            is_partial = parse is not None and _passes_over(parse.form)
            ceiling = self._prose.ceiling if self._prose else -inf
            if waiting is None and (is_partial or ceiling > max(total, self._floor)):
                self._composed = list(map(self._from_reading, islice(self._readings, 1)))
                waiting = list(self._composed)
            if waiting and (
                waiting[0].log_probability + waiting[0].log_prior > total
                or (is_partial and waiting[0].is_full)
            ):
                yield waiting.pop()
            if parse:
                yield parse

    def _derivations(self, k: int) -> Iterator[tuple[float, Parse | None]]:
        """Each with its total score. One that the tree vetoes still bounds those that follow."""
        prose, spans = self._prose, None
        if prose and not prose.suits_grammar():
            return
        words = self._model.words(self._sentence, self._tokens, self._knowledge.is_name)
        if prose and prose.guides:
            words = guided(words, prose.sentence, prose.root, self._knowledge.is_name)
            spans = span_scores(prose.sentence)
        try:
            self._found = found = Derivations(self._model, words, self._tokens, spans=spans)
            if prose and not prose.asks:
                found.stop_below(prose.ordinary - MAX_STRAIN)
            for score, prior, form, derivation in _best_forms(found, self._knowledge, k, prose):
                leaves = tuple(derivation.words())
                if prose is None or prose.allows(derivation, leaves):
                    strain = prose.ordinary - score if prose else 0.0
                    unknown = self._unknown(leaves)
                    fields = form, score, prior, unknown, leaves, derivation, strain
                    self._derived.append(Parse(*fields, meaning=derivation.meaning))
                    yield score + prior, self._derived[-1]
                elif not prose.asks:  # A question needs its best derivation in any case.
                    yield score + prior, None
        except NotUnderstood as error:
            self._fault = str(error)

    def _from_reading(self, reading: Reading) -> Parse:
        prior = min(0.0, self._knowledge.log_prior(reading.form))
        unknown = self._unknown(reading.words)
        form, score, words, is_full, meaning = reading
        return Parse(form, score, prior, unknown, words, None, is_full=is_full, meaning=meaning)

    def _unknown(self, words: Sequence[Word]) -> tuple[str, ...]:
        spans = (
            (self._tokens[w.start].start, self._tokens[w.end - 1].end) for w in words if w.guessed
        )
        return tuple(self._sentence[start:end] for start, end in spans)


def _passes_over(form: Form) -> bool:
    return any(node.has("aside", "unread") for node in form.nodes())


def _best_forms(
    found: "Derivations", knowledge: Knowledge, k: int, prose: Prose | None
) -> Iterator[_Scored]:
    """The prior only lowers a score, so a form is next once no derivation left scores above it."""
    waiting: list[tuple[float, int, _Scored]] = []
    # Not sets: most sentences have one meaning, and to hash it would take a tenth of their time.
    meanings: list[Meaning] = []
    forms: list[Form] = []
    fault = None

    def due(score: float) -> Iterator[_Scored]:
        while waiting and -waiting[0][0] >= max(score, found.floor):
            yield heappop(waiting)[2]

    for score, derivation in islice(found, k * DERIVATIONS_PER_FORM):
        yield from due(score)
        if derivation.meaning in meanings or score < found.floor:
            continue
        meanings.append(derivation.meaning)
        try:
            form = to_form(prose.completed(derivation.meaning) if prose else derivation.meaning)
        except NotUnderstood as error:
            fault = fault or str(error)
            continue
        if form not in forms:
            forms.append(form)
            prior = min(0.0, knowledge.log_prior(form))
            heappush(waiting, (-score - prior, len(forms), (score, prior, form, derivation)))
            yield from due(score)
    yield from due(-inf)
    if fault and not forms:
        raise NotUnderstood(fault)


def checked_tokens(sentence: str) -> list[Token]:
    if len(sentence) > MAX_CHARACTERS:
        raise NotUnderstood(f"it has more than {MAX_CHARACTERS} characters")
    for tag in re.finditer(r"</?[a-z]+\b[^<>]{0,200}>", sentence, re.IGNORECASE):
        if not any(start < tag.start() < end for start, end in left_out(sentence)):
            raise NotUnderstood(f"it has the tag {tag[0][:40]}")
    tokens = tokenize(sentence)
    if not tokens:
        raise NotUnderstood("it has no words")
    if len(tokens) > MAX_TOKENS:
        raise NotUnderstood(f"it has more than {MAX_TOKENS} words")
    return tokens


class Derivations:
    """The derivations with their log probabilities, in exact order. With none, says why."""

    def __init__(
        self,
        model: Model,
        words: Iterable[Word],
        tokens: Sequence[Token],
        steps: int = MAX_SEARCH_STEPS,
        spans: Spans = None,
    ) -> None:
        try:
            forest, self._search = model.search(words, len(tokens), steps, spans)
        except TooAmbiguous:
            raise NotUnderstood(_TOO_AMBIGUOUS) from None
        if forest:
            return
        if forest.reached == len(tokens):
            raise NotUnderstood("it is not a whole sentence")
        stuck = tokens[forest.reached]
        raise NotUnderstood(
            f"the grammar cannot go on at '{stuck.text}' (column {stuck.start + 1})"
        )

    @property
    def floor(self) -> float:
        return self._search.floor

    def stop_below(self, score: float) -> None:
        self._search.floor = max(self._search.floor, score)

    def __iter__(self) -> Iterator[tuple[float, Derivation]]:
        reason = "its words have no meaning that fits together"
        try:
            for found in self._search:
                reason = ""
                yield found
        except TooAmbiguous:
            reason = reason and _TOO_AMBIGUOUS
        if reason:
            raise NotUnderstood(reason)
