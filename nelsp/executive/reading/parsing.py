"""Parses with what a knowledge base knows, and teaches its parser."""

from collections.abc import Callable, Iterator
from typing import Any

from nelsp.errors import NotUnderstood
from nelsp.executive.models.model_files import parse_form
from nelsp.executive.reading.prior import SemanticPrior
from nelsp.executive.workspace.memory import Memory
from nelsp.language.learning.form_pairs import derive, same_form
from nelsp.language.model import english_model, form_model
from nelsp.language.parsing.form_model import FormModel, sense_draw
from nelsp.language.parsing.hdp import Draw
from nelsp.language.parsing.parser import Parse, parses
from nelsp.language.parsing.unknowns import Unknown, partial_parse
from nelsp.logic.forms import Form
from nelsp.store import lessons

RIVALS = 3
MARGIN = 3.0
"""A parse that is worse than the best by this much, in log probability, is no rival."""
_WEIGHTS = (1, 2, 4, 16, 64)
_CLEAR_LEAD = 1.5


def close_parses(
    sentence: str,
    memory: Memory,
    *,
    is_name: Callable[[str], bool] | None = None,
    prefer_skips: bool = False,
) -> Iterator[Parse]:
    """The best parse of a sentence, and then those that are nearly as likely."""
    text, knowledge = " ".join(sentence.split()), _Knowledge(memory, is_name)
    return parses(
        text, model_of(memory), RIVALS, knowledge, margin=MARGIN, prefer_skips=prefer_skips
    )


def model_of(memory: Memory) -> FormModel:
    """This knowledge base's own model, with all that it has been taught."""
    return memory.part(_Learner).model()


def unknowns(sentence: str, parse: Parse, memory: Memory) -> tuple[Unknown, ...]:
    """The unknown words of a parse, with the types that the sentence and the theory suggest."""
    prior = memory.part(SemanticPrior)
    text = " ".join(sentence.split())
    return partial_parse(text, parse, lambda name: prior.likely_kinds(parse.form, name))[0]


def teach(memory: Memory, sentence: str, form_text: str) -> None:
    """The example counts as many times as it takes to give the form a clear lead."""
    sentence, form, model = " ".join(sentence.split()), parse_form(form_text), model_of(memory)
    derivation, _, senses = derive(model, sentence, form)
    draws = [*model.draws(derivation), *senses]
    for weight in _WEIGHTS:
        taught = model.taught(draws * weight)
        best, *rivals = parses(sentence, taught, 2, _Knowledge(memory, None), margin=_CLEAR_LEAD)
        if same_form(best.form, form) and (not rivals or weight == _WEIGHTS[-1]):
            return _keep(memory, None, sentence, form, weight, draws)
    raise NotUnderstood(f"no example can make the grammar prefer this form to {best.form}")


def learn_from(memory: Memory, sentence: str, parse: Parse, *, source: int | None = None) -> None:
    """Take a confident parse as an example. Its guessed words, but for names, become known.

    The example goes when its `source`, the id of one, is forgotten.
    """
    guesses = (w for w in parse.derivation.words() if w.guessed and isinstance(w.meaning, str))
    draws = [*model_of(memory).draws(parse.derivation)]
    draws += [sense_draw(word, str(word.meaning)) for word in guesses]
    _keep(memory, source, " ".join(sentence.split()), parse.form, 1, draws)


def _keep(
    memory: Memory, source: int | None, sentence: str, form: Form, weight: int, draws: list[Draw]
) -> None:
    learner = memory.part(_Learner)  # first, or it would also find this lesson in the file
    lessons.add_lesson(memory.tables.connection, source, sentence, str(form), weight, draws)
    learner.pending += draws * weight


class _Learner:
    def __init__(self, memory: Memory) -> None:
        connection = memory.tables.connection
        record = lessons.stored_model(connection)
        self._model = form_model(record) if record else english_model()
        self.pending = [
            Draw(tuple(path), dish, base)
            for weight, draws in lessons.lessons(connection)
            for path, dish, base in draws * weight
        ]

    def model(self) -> FormModel:
        if self.pending:
            self._model, self.pending = self._model.taught(self.pending), []
        return self._model


class _Knowledge:
    """For one sentence."""

    def __init__(self, memory: Memory, is_name: Callable[[str], bool] | None) -> None:
        self._names, self._is_other_name = memory.resolver, is_name
        self._prior = memory.part(SemanticPrior)
        self._things: dict[str, Any] = {}

    def is_name(self, text: str) -> bool:
        return self._names.is_name(text) or bool(self._is_other_name and self._is_other_name(text))

    def log_prior(self, form: Form) -> float:
        return self._prior.log_factor(form, self._things)
