"""Parses a sentence with a knowledge base's own model, names and semantic prior."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from nelsp.executive.models.pair_files import parse_form
from nelsp.executive.reading.lessons import TaughtModel
from nelsp.executive.reading.prior import SemanticPrior
from nelsp.executive.reading.usages import Usages
from nelsp.executive.workspace.likelihood import argument_kinds
from nelsp.executive.workspace.memory import Memory
from nelsp.language.parsing.form_model import FormModel
from nelsp.language.parsing.parser import Parse, parses
from nelsp.language.parsing.unknowns import Unknown, partial_parse
from nelsp.logic.forms import Form

RIVALS = 3
MARGIN = 3.0
"""A parse that is worse than the best by this much, in log probability, is no rival."""


@dataclass(frozen=True)
class Parser:
    """A model, with the names that it is to recognise and the prior that reranks its parses."""

    model: FormModel
    is_name: Callable[[str], bool]
    prior: SemanticPrior | None = None
    corrections: Mapping[str, str] = field(default_factory=dict)
    """The form that a user has given to each of these sentences."""

    def parses(
        self,
        sentence: str,
        *,
        k: int = RIVALS,
        margin: float = MARGIN,
        fallbacks: bool = False,
        wary: bool = False,
    ) -> Iterator[Parse]:
        """The best parse of a sentence, and then those that are nearly as likely."""
        text, knowledge = " ".join(sentence.split()), _Knowledge(self)
        if text in self.corrections:
            return iter([Parse(parse_form(self.corrections[text]), 0.0, 0.0, (), (), None)])
        return parses(text, self.model, k, knowledge, margin=margin, fallbacks=fallbacks, wary=wary)

    def reads_tree(self, sentence: str) -> bool:
        """Whether the sentence gets its form from its dependency tree, or with the help of that."""
        is_given = " ".join(sentence.split()) in self.corrections
        return bool(self.model.grammar.subtrees) and not is_given

    def with_names(self, is_name: Callable[[str], bool]) -> Self:
        """A parser that recognises these names too."""
        return replace(self, is_name=lambda text: self.is_name(text) or is_name(text))

    def unknowns(self, sentence: str, parse: Parse) -> tuple[Unknown, ...]:
        """The unknown words of a parse, with the types that the sentence and the theory suggest."""

        def kinds(name: str) -> list[str]:
            return self.prior.likely_kinds(parse.form, name) if self.prior else []

        return partial_parse(" ".join(sentence.split()), parse, kinds)[0]


def parser_of(memory: Memory) -> Parser:
    """The parser of a knowledge base, with all that it has been taught by now."""
    taught, prior = taught_model(memory), memory.part(_prior)
    return Parser(taught.current(), memory.resolver.is_name, prior, taught.corrections)


def taught_model(memory: Memory) -> TaughtModel:
    return memory.part(_taught_model)


def _taught_model(memory: Memory) -> TaughtModel:
    return TaughtModel(memory.tables.connection)


def _prior(memory: Memory) -> SemanticPrior:
    usages = Usages(memory.theory, memory.index)
    return SemanticPrior(memory.theory, memory.names, usages, lambda: argument_kinds(memory))


class _Knowledge:
    """What steers the search for one sentence. It looks each name up once for all rival parses."""

    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self._things: dict[str, Any] = {}

    def is_name(self, text: str) -> bool:
        return self._parser.is_name(text)

    def log_prior(self, form: Form) -> float:
        prior = self._parser.prior
        return prior.log_factor(form, self._things) if prior else 0.0
