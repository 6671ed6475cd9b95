"""Scores a model on sentences with their gold meanings."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from nelsp.errors import InputError, NotUnderstood
from nelsp.executive.models.model_files import StrPath, load_model
from nelsp.executive.models.protocol import Meaning
from nelsp.language.learning.form_pairs import same_form
from nelsp.logic.forms import Form
from nelsp.translators.queries import datalog_terms


@dataclass(frozen=True)
class PairScore:
    """Precision, recall and F1 run from 0 to 100."""

    total: int
    parsed: int
    right: int
    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, total: int, parsed: int, right: int) -> "PairScore":
        rates = (100 * right / max(n, 1) for n in (parsed, total, (parsed + total) / 2))
        return cls(total, parsed, right, *rates)

    def __str__(self) -> str:
        return (
            f"{self.right} right of {self.total}, {self.parsed} parsed: "
            f"precision {self.precision:.1f}, recall {self.recall:.1f}, F1 {self.f1:.1f}"
        )


def evaluate_pairs(
    path: StrPath,
    *,
    model: StrPath | None = None,
    theory: StrPath | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> PairScore:
    """Scores the best parses by exact match or, given the facts of GeoQuery, by their answers."""
    loaded = load_model(model)
    pairs = loaded.gold_pairs(Path(path))
    guesses: list[tuple[Meaning, Meaning]] = []
    for done, (sentence, gold) in enumerate(pairs, start=1):
        with suppress(NotUnderstood):
            guesses.append((loaded.readings(sentence, 1)[0].form, gold))
        if progress:
            progress(done, len(pairs))
    wrong = [pair for pair in guesses if not _is_same(*pair)]
    right = len(guesses) - len(wrong)
    if theory is not None:
        from nelsp.executive.evaluation.denotations import count_agreeing  # late: it needs Prolog

        if loaded.question_notation == "form":
            raise InputError("logical forms are scored by exact match, so leave out the theory")
        right += count_agreeing(wrong, Path(theory))
    return PairScore.of(len(pairs), len(guesses), right)


def _is_same(guess: Meaning, gold: Meaning) -> bool:
    if isinstance(guess, Form) and isinstance(gold, Form):
        return same_form(guess, gold)
    if isinstance(guess, datalog_terms.Term) and isinstance(gold, datalog_terms.Term):
        return datalog_terms.same_query(guess, gold)
    return guess == gold
