"""Sentences to logical forms, best first."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import islice
from math import inf
from typing import Protocol

from nelsp.errors import NotUnderstood
from nelsp.language.parsing.chart import TooAmbiguous
from nelsp.language.parsing.form_model import FormModel
from nelsp.language.parsing.generative import MAX_SEARCH_STEPS, Derivation, Model
from nelsp.language.parsing.lexicon import Word
from nelsp.language.parsing.meanings import Meaning
from nelsp.language.parsing.scoping import to_form
from nelsp.language.words.tokens import Token, tokenize
from nelsp.language.words.unread import STRETCHES
from nelsp.logic.forms import Form

MAX_TOKENS = 150
MAX_CHARACTERS = 3000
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
    """Of the sentence with this derivation."""
    log_prior: float
    """At most 0. Parses are in the order of the sum of these two."""
    unknown_words: tuple[str, ...]
    derivation: Derivation = field(repr=False)


def parses(
    sentence: str,
    model: FormModel,
    k: int,
    knowledge: Knowledge | None = None,
    *,
    margin: float = inf,
    prefer_skips: bool = False,
) -> Iterator[Parse]:
    """Up to k different forms in exact order, each with its best derivation. With none, says why.

    A form that is worse than the first by more than `margin`, in log probability, is left out.
    With `prefer_skips`, the order favours forms that pass over as much as they soundly can.
    """
    knowledge = knowledge or NoKnowledge()
    tokens = checked_tokens(sentence)
    words = model.words(sentence, tokens, knowledge.is_name)
    found = Derivations(model, map(_at_half_price, words) if prefer_skips else words, tokens)
    for score, prior, form, derivation in islice(_best_forms(found, knowledge, k), k):
        found.stop_below(score + prior - margin)
        guesses = (word for word in derivation.words() if word.guessed)
        unknown = tuple(sentence[tokens[w.start].start : tokens[w.end - 1].end] for w in guesses)
        if prefer_skips:
            score += sum(word.score for word in derivation.words() if word.category in STRETCHES)
        yield Parse(form, score, prior, unknown, derivation)


def _at_half_price(word: Word) -> Word:
    return word._replace(score=word.score / 2) if word.category in STRETCHES else word


def _best_forms(found: "Derivations", knowledge: Knowledge, k: int) -> Iterator[_Scored]:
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
            form = to_form(derivation.meaning)
        except NotUnderstood as error:
            fault = fault or error
            continue
        if form not in forms:
            forms.append(form)
            prior = min(0.0, knowledge.log_prior(form))
            heappush(waiting, (-score - prior, len(forms), (score, prior, form, derivation)))
            yield from due(score)
    yield from due(-inf)
    if fault and not forms:
        raise fault


def checked_tokens(sentence: str) -> list[Token]:
    if len(sentence) > MAX_CHARACTERS:
        raise NotUnderstood(f"it has more than {MAX_CHARACTERS} characters")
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
    ) -> None:
        try:
            forest, self._search = model.search(words, len(tokens), steps)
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
