"""Parses and generates with a model, outside any knowledge base."""

from dataclasses import dataclass
from math import exp

from nelsp.errors import InputError, NotUnderstood
from nelsp.executive.models.model_files import AnyModel, StrPath, load_model
from nelsp.executive.models.notations import written
from nelsp.files import checked_text
from nelsp.language.generation.formulas import in_english
from nelsp.language.generation.realising import sentence_for
from nelsp.language.parsing.form_model import FormModel
from nelsp.language.parsing.parser import parses
from nelsp.language.parsing.unknowns import Unknown, partial_parse
from nelsp.language.queries.model import QueryModel
from nelsp.logic.forms import Form
from nelsp.logic.syntax import parse_logic
from nelsp.translators.queries import datalog_terms, funql_terms

MAX_READINGS = 100
_RIVALS = 5
_SURE = 0.7
"""Below this posterior, a Datalog query is more often wrong than right."""

Meaning = Form | datalog_terms.Term | funql_terms.Term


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


def parse(sentence: str, *, k: int = 1, model: StrPath | None = None) -> tuple[Reading, ...]:
    """The k best readings of a sentence. Raises `NotUnderstood` if it has none."""
    if not isinstance(k, int) or not 1 <= k <= MAX_READINGS:
        raise InputError(f"the number of readings must be from 1 to {MAX_READINGS}")
    return tuple(readings(load_model(model), " ".join(checked_text(sentence).split()), k))


def readings(model: AnyModel, sentence: str, k: int) -> list[Reading]:
    if isinstance(model, FormModel):
        return _form_readings(model, sentence, k)
    if isinstance(model, QueryModel):
        queries = model.queries(sentence, k)
        if k == 1 and queries[0].probability < _SURE:
            raise NotUnderstood("no reading of it is sure enough; ask for several to see them")
        return [Reading(q.term, q.probability, q.unknown_words) for q in queries]
    try:
        found = model.parse(sentence, k=k)
    except InputError as error:
        raise NotUnderstood(error.reason) from None
    if not found:
        raise NotUnderstood("the model finds no meaning for it")
    return [Reading(p.term, p.probability, p.unknown_words) for p in found]


def _form_readings(model: FormModel, sentence: str, k: int) -> list[Reading]:
    found = list(parses(sentence, model, max(k, _RIVALS)))
    weights = [exp(parse.log_probability - found[0].log_probability) for parse in found]
    return [
        Reading(p.form, weight / sum(weights), p.unknown_words, *partial_parse(sentence, p))
        for p, weight in zip(found[:k], weights, strict=False)
    ]


def generate(form: str | Form, *, model: StrPath | None = None) -> str:
    """A sentence whose best reading is the form. Of first-order formulas, says facts and rules."""
    loaded = load_model(model)
    logic = form if isinstance(form, Form) else parse_logic(checked_text(form))
    if not isinstance(loaded, FormModel):
        raise InputError("only a model of logical forms can generate")
    if isinstance(logic, Form):
        return sentence_for(logic, loaded)
    if (sentence := in_english(logic)) is None:
        raise NotUnderstood("the grammar has no sentence for this formula; give a logical form")
    return sentence
