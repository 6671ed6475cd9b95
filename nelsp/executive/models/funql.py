"""A tree transducer, whose meanings are FunQL terms."""

from dataclasses import dataclass
from pathlib import Path

from nelsp.errors import InputError, NotUnderstood
from nelsp.executive.models.protocol import RIVAL, Meaning, Notation, Question, Reading
from nelsp.grounding.transducer import Parse, Transducer, read_examples
from nelsp.grounding.transducer.doubts import doubt


@dataclass(frozen=True)
class FunqlTransducer:
    model: Transducer
    question_notation: Notation = "funql"

    def readings(self, sentence: str, k: int) -> list[Reading]:
        return list(map(_reading, self._parses(sentence, k)))

    def question(self, text: str, k: int) -> Question:
        best, *others = parses = self._parses(text, k)
        reason = doubt(self.model, best, [parse for parse in others if parse.probability >= RIVAL])
        return Question(list(map(_reading, parses)), reason, best.respelled)

    def generate(self, logic: object) -> str:
        raise InputError("only a model of logical forms can generate")

    def gold_pairs(self, path: Path) -> list[tuple[str, Meaning]]:
        return [(" ".join(example.words), example.term) for example in read_examples(path)]

    def stored_text(self) -> None:
        return None

    def _parses(self, sentence: str, k: int) -> list[Parse]:
        try:
            found = self.model.parse(sentence, k=k)
        except InputError as error:
            raise NotUnderstood(error.reason) from None
        if not found:
            raise NotUnderstood("the model finds no meaning for it")
        return found


def _reading(parse: Parse) -> Reading:
    return Reading(parse.term, parse.probability, parse.unknown_words)
