"""Sentences to logical forms, best first."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from math import inf
from typing import Protocol

from nelsp.errors import NotUnderstood
from nelsp.language.chart import Search, TooAmbiguous
from nelsp.language.lexicon import Word
from nelsp.language.meanings import merge
from nelsp.language.model import Derivation, Model
from nelsp.language.scoping import to_form
from nelsp.language.tokens import Token, tokenize
from nelsp.logic.forms import Form

MAX_TOKENS = 150
MAX_CHARACTERS = 3000
_SEARCH_STEPS = 100_000
_DERIVATIONS_PER_FORM = 12


class Knowledge(Protocol):
    """What the reader knows, as far as the parser is steered by it."""

    def is_name(self, text: str) -> bool: ...


class _NoKnowledge:
    def is_name(self, text: str) -> bool:
        return False


@dataclass(frozen=True)
class Parse:
    form: Form
    log_probability: float
    """Of the sentence with this derivation."""
    unknown_words: tuple[str, ...]
    derivation: Derivation = field(repr=False)


def derivations(
    sentence: str, model: Model, k: int, knowledge: Knowledge | None = None
) -> Iterator[tuple[float, Derivation]]:
    """The k best derivations with their log probabilities, in exact order."""
    return _derivations(sentence, _tokens(sentence), model, k, knowledge or _NoKnowledge())


def parses(
    sentence: str, model: Model, k: int, knowledge: Knowledge | None = None, *, margin: float = inf
) -> Iterator[Parse]:
    """Up to k different forms, each with its best derivation. With none, says why.

    A form that is worse than the first by more than `margin`, in log probability, is left out.
    """
    tokens = _tokens(sentence)
    width = k * _DERIVATIONS_PER_FORM
    forms: list[Form] = []
    fault, worst = None, -inf
    for score, found in _derivations(sentence, tokens, model, width, knowledge or _NoKnowledge()):
        if score < worst:
            return
        try:
            form = to_form(found.meaning)
        except NotUnderstood as error:
            fault = fault or error
            continue
        if form not in forms:
            forms.append(form)
            worst = max(worst, score - margin)
            spans = (
                (tokens[w.start].start, tokens[w.end - 1].end) for w in found.words() if w.guessed
            )
            yield Parse(form, score, tuple(sentence[start:end] for start, end in spans), found)
            if len(forms) == k:
                return
    if fault and not forms:
        raise fault


def _tokens(sentence: str) -> list[Token]:
    if len(sentence) > MAX_CHARACTERS:
        raise NotUnderstood(f"it has more than {MAX_CHARACTERS} characters")
    tokens = tokenize(sentence)
    if not tokens:
        raise NotUnderstood("it has no words")
    if len(tokens) > MAX_TOKENS:
        raise NotUnderstood(f"it has more than {MAX_TOKENS} words")
    return tokens


def _derivations(
    sentence: str, tokens: list[Token], model: Model, k: int, knowledge: Knowledge
) -> Iterator[tuple[float, Derivation]]:
    rules, numbers = model.grammar.rules, model.numbers

    def build(
        number: int, children: tuple[Derivation | Word, ...]
    ) -> tuple[Derivation | Word, Hashable, float]:
        rule = rules[number]
        meaning = merge(rule.functions, rule.marks, [child.meaning for child in children])
        shortfall = model.score(number, meaning) - model.bounds[number]
        return Derivation(number, meaning, children), model.signature(meaning), shortfall

    leaves: list[tuple[int, int, int, float, Derivation | Word, Hashable]] = [
        (
            numbers[word.category],
            word.start,
            word.end,
            word.score,
            word,
            model.signature(word.meaning),
        )
        for word in model.lexicon.words(sentence, tokens, knowledge.is_name)
        if word.category in numbers
    ]
    found = 0
    try:
        start = numbers[model.grammar.start]
        search = Search(model.compiled, len(tokens), leaves, start, build, k, _SEARCH_STEPS)
        for score, derivation in search:
            assert isinstance(derivation, Derivation)
            yield score, derivation
            if (found := found + 1) == k:
                return
    except TooAmbiguous:
        if not found:
            raise NotUnderstood("it has too many readings to search") from None
    if not found:
        if search.reached == len(tokens):
            raise NotUnderstood("it is not a whole sentence")
        stuck = tokens[search.reached]
        raise NotUnderstood(
            f"the grammar cannot go on at '{stuck.text}' (column {stuck.start + 1})"
        )
