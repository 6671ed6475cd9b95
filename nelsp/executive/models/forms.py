"""A grammar whose meanings are logical forms, such as the shipped English model."""

from dataclasses import dataclass
from math import exp
from pathlib import Path

from nelsp.errors import InputError, NotUnderstood
from nelsp.executive.models.pair_files import read_pairs
from nelsp.executive.models.protocol import Meaning, Notation, Question, Reading
from nelsp.language.model import model_text
from nelsp.language.parsing.form_model import FormModel
from nelsp.language.parsing.parser import parses
from nelsp.language.parsing.unknowns import partial_parse
from nelsp.logic.forms import Form
from nelsp.logic.formulas import Formula, Which

_RIVALS = 5
"""Probabilities are normalised over at least this many parses, however few are asked for."""


@dataclass(frozen=True)
class FormGrammar:
    model: FormModel
    question_notation: Notation = "form"

    def readings(self, sentence: str, k: int) -> list[Reading]:
        found = list(parses(sentence, self.model, max(k, _RIVALS)))
        weights = [exp(parse.log_probability - found[0].log_probability) for parse in found]
        return [
            Reading(p.form, weight / sum(weights), p.unknown_words, *partial_parse(sentence, p))
            for p, weight in zip(found[:k], weights, strict=False)
        ]

    def question(self, text: str, k: int) -> Question:
        return Question(self.readings(text, k))

    def generate(self, logic: Form | Formula | Which) -> str:
        # late: every command loads a model, and few generate
        from nelsp.language.generation.formulas import in_english
        from nelsp.language.generation.realising import sentence_for

        if isinstance(logic, Form):
            return sentence_for(logic, self.model)
        if (sentence := in_english(logic)) is None:
            raise NotUnderstood("the grammar has no sentence for this formula; give a logical form")
        return sentence

    def gold_pairs(self, path: Path) -> list[tuple[str, Meaning]]:
        pairs = read_pairs(path)
        if not isinstance(pairs[0].meaning, Form):
            reason = "the model gives logical forms, and these meanings are not"
            raise InputError(reason, source=str(path))
        return [(pair.sentence, pair.meaning) for pair in pairs]

    def stored_text(self) -> str:
        return model_text(self.model)
