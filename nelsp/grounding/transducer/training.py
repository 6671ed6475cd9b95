"""Trains the semantic parser."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from nelsp.errors import InputError
from nelsp.grounding._chart import Forest
from nelsp.grounding.grammar import RuleTable
from nelsp.grounding.inference import Fit, Parameters, fit
from nelsp.grounding.parser import Parser
from nelsp.grounding.transducer.examples import Example, Name
from nelsp.grounding.transducer.model import CANDIDATES, Transducer
from nelsp.grounding.transducer.names import name_phrases
from nelsp.grounding.transducer.reranker import Reranker, Sentence, Triggers, learn_weights
from nelsp.grounding.transducer.rules import Inventory, PairGrammar
from nelsp.grounding.transducer.signatures import Meaning, fitted_meanings, untyped_meaning

Method = Literal["em", "hand-set", "empirical"]

# The values for meanings, orders and words are those that the thesis tuned on German (6.4.1).
_HAND_SET = {
    "meaning": 0.3,
    "name": 1.0,
    "order": 0.8,
    "spelling": 1.0,
    "source": 1.0,
    "word": 0.25,
    "length": 0.8,
}
_TRANSLATING = {**_HAND_SET, "word": 0.01}
"""Translating uses posterior means, which need a smaller prior to be as sparse as training is."""
_NEGLIGIBLE = 0.01
"""Smaller expected counts are not kept."""


@dataclass(frozen=True)
class Training:
    """The model, and the examples that it could not use: their numbers from 1, with the reasons."""

    model: Transducer
    skipped: tuple[tuple[int, str], ...]


@dataclass(frozen=True)
class _Pair:
    words: tuple[str, ...]
    meaning: Meaning
    forest: Forest


def train_transducer(
    examples: Sequence[Example],
    *,
    names: Sequence[Name] = (),
    method: Method = "hand-set",
    rerank: bool = True,
) -> Training:
    """Trains by EM, or by variational Bayes with hand-set or empirical priors."""
    if method not in ("em", "hand-set", "empirical"):
        raise InputError(f"the method must be em, hand-set or empirical, not {method!r}")
    meanings = _meanings(examples)
    inventory = _inventory(examples, [meaning for meaning in meanings if meaning], names)
    table = RuleTable()
    pairs, skipped = [], []
    for number, (example, meaning) in enumerate(zip(examples, meanings, strict=True), 1):
        grammar = PairGrammar(inventory, example.words)
        if meaning is None:
            skipped.append((number, "no productions, its own or others', derive its meaning"))
        elif forest := Parser(grammar, grammar.start, meaning.tree(), table).parse(example.words):
            pairs.append(_Pair(example.words, meaning, forest))
        else:
            skipped.append((number, "its meaning has more leaves than its sentence has words"))
    if not pairs:
        reason = f": example 1 is skipped because {skipped[0][1]}" if skipped else ""
        raise InputError(f"there is no example to train on{reason}")

    parameters = Parameters(table)
    found = fit(
        [pair.forest for pair in pairs],
        parameters,
        priors=None if method == "em" else _HAND_SET,
        learn_priors=method == "empirical",
    )
    counts: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    for (multinomial, outcome), count in zip(table.factors, found.counts.tolist(), strict=True):
        if count >= _NEGLIGIBLE:
            counts[multinomial.kind, multinomial.context][outcome] = round(count, 4)
    priors = _TRANSLATING if method == "hand-set" else found.priors
    model = Transducer(inventory, dict(counts), priors)
    if rerank:
        model = replace(model, reranker=_reranker(model, pairs, table, parameters, found))
    return Training(model, tuple(skipped))


def _meanings(examples: Sequence[Example]) -> list[Meaning | None]:
    """Where only some examples have productions, those give the others their types."""
    typed = [example.typed for example in examples if example.typed]
    if not typed:
        return [untyped_meaning(example.term) for example in examples]
    uses = Counter(part.signature for meaning in typed for part in meaning.parts())
    signatures = [signature for signature, _ in uses.most_common()]
    root_types = list(dict.fromkeys(meaning.signature.type for meaning in typed))

    def fitted(example: Example) -> Meaning | None:
        found = fitted_meanings(example.term, signatures)
        return next((found[kind] for kind in root_types if kind in found), None)

    return [example.typed or fitted(example) for example in examples]


def _inventory(
    examples: Sequence[Example], meanings: Sequence[Meaning], names: Sequence[Name]
) -> Inventory:
    phrases = name_phrases(names, meanings)
    sentences = [example.words for example in examples]
    sentences += [phrase for known in phrases.values() for phrase in known]
    return Inventory(
        {part.signature for meaning in meanings for part in meaning.parts()} | phrases.keys(),
        {meaning.signature.type for meaning in meanings},
        {signature.label: known for signature, known in phrases.items()},
        (word for words in sentences for word in words),
    )


def _reranker(
    model: Transducer, pairs: Sequence[_Pair], table: RuleTable, parameters: Parameters, found: Fit
) -> Reranker | None:
    """Learns from the model's mistakes on each example once that example's counts are removed."""
    decoder = model.decoder
    absent = len(table.factors)
    places = np.array([table.factors.get(factor, absent) for factor in decoder.table.factors])
    rule_weights = parameters.rule_weights(found.log_weights)
    triggers = Triggers.of((pair.words, pair.meaning) for pair in pairs)
    lists = []
    for pair in pairs:
        own, _ = parameters.expect([pair.forest], rule_weights)
        others = np.maximum(decoder.counts - np.append(own, 0.0)[places], 0.0)
        candidates = decoder.meanings(pair.words, CANDIDATES, others)
        term = pair.meaning.term()
        right = [meaning.term() == term for meaning, _ in candidates]
        if any(right):
            phrases = model.inventory.phrases
            lists.append((Sentence(pair.words, candidates, phrases, triggers, pair.meaning), right))
    return Reranker(learn_weights(lists), triggers) if lists else None
