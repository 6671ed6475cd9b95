"""What every kind of parsing model offers. forms.py, datalog.py and funql.py implement it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Protocol

from nelsp.executive.models.notations import written
from nelsp.language.parsing.unknowns import Unknown
from nelsp.logic.forms import Form
from nelsp.logic.formulas import Formula, Which
from nelsp.translators.queries import datalog_terms, funql_terms

Meaning = Form | datalog_terms.Term | funql_terms.Term
Notation = Literal["form", "datalog", "funql"]

RIVAL = 0.05
"""A less probable reading of a question is not answered."""


@dataclass(frozen=True)
class Reading:
    form: Meaning
    """A logical form, or a term of Datalog or FunQL, as the model was trained."""
    probability: float
    """The posterior among the rival readings."""
    unknown_words: tuple[str, ...]
    unknowns: tuple[Unknown, ...] = ()
    """For a logical form: the unknown words as `?1`, `?2`, with their spans and likely types."""
    partial: str | None = None
    """The form with those marks in place of its guesses, if it has any."""

    def written(self, to: str | None = None) -> str:
        """In its own notation, or in any of `translate`. GeoQuery's Datalog can also be FunQL."""
        return written(self.form, to)


@dataclass(frozen=True)
class Question:
    """A question as a model reads it."""

    readings: Sequence[Reading]
    """At least one, best first, in the model's `question_notation`."""
    doubt: str | None = None
    """Why the best reading should not be answered, if there is a reason."""
    respelled: Mapping[str, str] = field(default_factory=dict)
    """Unknown words, each with the known words that it was read as."""


class Model(Protocol):
    @property
    def question_notation(self) -> Notation:
        """The notation in which its questions go to the reasoner."""

    def readings(self, sentence: str, k: int) -> list[Reading]:
        """Up to k readings, best first. Raises `NotUnderstood` if there are none."""

    def question(self, text: str, k: int) -> Question:
        """Like `readings`, but also looks for signs that the question is outside its domain."""

    def generate(self, logic: Form | Formula | Which) -> str:
        """A sentence with this meaning. Raises `InputError` if the model cannot generate."""

    def gold_pairs(self, path: Path) -> list[tuple[str, Meaning]]:
        """The sentences of a file of pairs, with meanings of the kind that the model gives."""

    def stored_text(self) -> str | None:
        """The model as a knowledge base stores it. None if it only parses questions."""
