"""Scores the semantic parser against given meanings."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from nelsp.errors import InputError
from nelsp.grounding.transducer.examples import Example
from nelsp.grounding.transducer.model import Transducer
from nelsp.translators.queries.funql_terms import Term

Guess = tuple[Term | None, Term]
"""The parser's best meaning, if it found one, and the given meaning."""
Agreement = Callable[[Term, Term], bool]


@dataclass(frozen=True)
class Score:
    """Precision, recall and F1 run from 0 to 100. Recall is also called accuracy."""

    total: int
    parsed: int
    right: int

    @classmethod
    def of(cls, guesses: Iterable[Guess], *, agree: Agreement | None = None) -> "Score":
        """A guess is right if it is the given meaning, or if `agree` says that it is as good."""
        judged = [
            None if guess is None else guess == gold or bool(agree and agree(guess, gold))
            for guess, gold in guesses
        ]
        return cls(len(judged), len(judged) - judged.count(None), judged.count(True))

    @property
    def precision(self) -> float:
        return 100 * self.right / max(self.parsed, 1)

    @property
    def recall(self) -> float:
        return 100 * self.right / max(self.total, 1)

    @property
    def f1(self) -> float:
        return 200 * self.right / max(self.parsed + self.total, 1)


def cross_validate(
    examples: Sequence[Example],
    train: Callable[[Sequence[Example]], Transducer],
    *,
    folds: int = 10,
) -> list[Guess]:
    """Each example's parse by a model trained without its fold. Example n is in fold n % folds."""
    if not 2 <= folds <= len(examples):
        raise InputError(f"the folds must number from 2 to {len(examples)}, the number of examples")
    guesses: dict[int, Guess] = {}
    for fold in range(folds):
        model = train([example for n, example in enumerate(examples) if n % folds != fold])
        guesses |= {n: _guess(model, examples[n]) for n in range(fold, len(examples), folds)}
    return [guesses[n] for n in range(len(examples))]


def _guess(model: Transducer, example: Example) -> Guess:
    parses = model.parse(" ".join(example.words))
    return parses[0].term if parses else None, example.term
