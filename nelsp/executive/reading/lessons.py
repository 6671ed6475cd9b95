"""A knowledge base's parsing model: the one that it was made with, updated by its lessons.

A lesson is one training example, stored as the rules and word senses that its derivation draws.
A correction is a lesson with no draws: its form stands for just its sentence.
"""

import json
import sqlite3
from typing import NamedTuple, Self

from nelsp.language.model import english_model, form_model
from nelsp.language.parsing.form_model import FormModel
from nelsp.language.parsing.hdp import Draw
from nelsp.logic.forms import Form
from nelsp.store import lessons


class ModelSnapshot(NamedTuple):
    """The model as the file holds it, in a shape that is cheap to send to another process."""

    base: str | None
    """In JSON. None stands for the shipped English model."""
    lessons: tuple[tuple[int, str], ...]
    """The weight of each, and its draws in JSON."""

    @classmethod
    def of(cls, connection: sqlite3.Connection) -> Self:
        return cls(lessons.stored_model(connection), lessons.lessons(connection))

    def build(self) -> FormModel:
        model = form_model(json.loads(self.base)) if self.base else english_model()
        draws = [
            Draw(tuple(path), dish, base)
            for weight, text in self.lessons
            for path, dish, base in json.loads(text) * weight
        ]
        return model.taught(draws) if draws else model


class TaughtModel:
    """Keeps the model up to date as lessons are added."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._model = ModelSnapshot.of(connection).build()
        self._pending: list[Draw] = []
        self.corrections = lessons.corrections(connection)

    def current(self) -> FormModel:
        if self._pending:
            self._model, self._pending = self._model.taught(self._pending), []
        return self._model

    def add_correction(self, sentence: str, form: Form) -> None:
        self.add_lesson(None, sentence, form, 0, [])
        self.corrections[sentence] = str(form)

    def add_lesson(
        self, source: int | None, sentence: str, form: Form, weight: int, draws: list[Draw]
    ) -> None:
        """Store a lesson. It is removed when `source`, the id of one, is forgotten."""
        lessons.add_lesson(self._connection, source, sentence, str(form), weight, draws)
        self._pending += draws * weight
