"""Trains a model of either formalism."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Generic, NamedTuple, TypeVar

from nelsp.errors import NotUnderstood
from nelsp.language.learning import trainer
from nelsp.language.learning.forests import Pair
from nelsp.language.learning.form_pairs import derive
from nelsp.language.learning.query_pairs import Aligner, Example, cues_of, inventory_of
from nelsp.language.parsing.form_model import FormModel
from nelsp.language.parsing.generative import Model
from nelsp.language.parsing.grammar import Grammar
from nelsp.language.parsing.hdp import Draw, Hdp
from nelsp.language.parsing.parser import checked_tokens
from nelsp.language.queries.lexicon_files import Entry
from nelsp.language.queries.model import QueryModel
from nelsp.language.queries.phrases import stems
from nelsp.language.queries.types import Types
from nelsp.logic.forms import Form
from nelsp.translators.queries.datalog import to_tree
from nelsp.translators.queries.datalog_terms import Term

Progress = Callable[[int, int], object]
_Model = TypeVar("_Model", bound=Model)


class Trained(NamedTuple, Generic[_Model]):
    model: _Model
    underivable: dict[int, str]
    """The reason for each pair that was left out, by its place in the list."""


def train_forms(
    grammar: Grammar, pairs: Sequence[tuple[str, Form]], seed: int, progress: Progress
) -> Trained[FormModel]:
    model, underivable = FormModel(grammar), dict[int, str]()
    lengths = {number: len(sentence) for number, (sentence, _) in enumerate(pairs)}
    hdp = _estimate(
        model, lengths, lambda n: derive(model, *pairs[n])[1], (), seed, progress, underivable
    )
    return Trained(model.with_hdp(hdp), underivable)


def train_queries(
    grammar: Grammar,
    pairs: Sequence[tuple[str, Term]],
    lexicon: Sequence[Entry],
    types: Types,
    seed: int,
    progress: Progress,
) -> Trained[QueryModel]:
    examples: dict[int, Example] = {}
    underivable: dict[int, str] = {}
    for number, (sentence, query) in enumerate(pairs):
        try:
            examples[number] = stems(checked_tokens(sentence)), to_tree(query)
        except NotUnderstood as error:
            underivable[number] = str(error)
    inventory = inventory_of(list(examples.values()), lexicon, types)
    model = QueryModel(grammar, inventory, types, checked=False)
    aligner = Aligner(model, list(examples.values()), lexicon)
    lengths = {number: len(words) for number, (words, _) in examples.items()}
    given = aligner.given()
    hdp = _estimate(
        model, lengths, lambda n: aligner.pair(examples[n]), given, seed, progress, underivable
    )
    cues = cues_of(list(examples.values()), seed)
    return Trained(QueryModel(grammar, inventory, types, hdp.counts(), cues), underivable)


def _estimate(
    model: Model,
    lengths: Mapping[int, int],
    pair: Callable[[int], Pair],
    given: Sequence[Draw],
    seed: int,
    progress: Progress,
    underivable: dict[int, str],
) -> Hdp:
    """Short sentences go first, because a chain's first sweep learns from them in order."""
    sampler, examples = trainer.Trainer(model), []
    sweeps, done = trainer.CHAINS * trainer.SWEEPS, count(1)
    for number in sorted(lengths, key=lengths.__getitem__):
        try:
            examples.append(sampler.example(pair(number)))
        except NotUnderstood as error:
            underivable[number] = str(error)
        progress(next(done), len(lengths) + sweeps)
    return sampler.estimate(
        examples, given, seed, lambda: progress(next(done), len(lengths) + sweeps)
    )
