"""The cost model, which scripts/abduction/train.py fits.

Small networks give each phrase a cost as the answer. Logistic regressions then turn that, and
what has to be assumed, into a probability.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from nelsp.executive.abduction.alignment import Alignment
from nelsp.executive.abduction.features import (
    gap_features,
    phrase_features,
    placing_features,
    question_features,
)
from nelsp.executive.abduction.mismatches import mismatch_features
from nelsp.executive.abduction.spans import spans_of
from nelsp.language.syntax.network import Table

SHIPPED_COSTS = Path(__file__).with_name("costs.npz")
MAX_LIKELY = 3
"""The most likely answers that a question gets."""
_COMPARED = 25
"""So many of the cheapest phrases share their probability with those that overlap them."""


_thread_pools = cache(ThreadpoolController)


class CostModel(NamedTuple):
    hidden: Table
    """From the features of a phrase and of the question to the hidden units."""
    output: Table
    direct: Table
    """A weight for each feature of a phrase, for each feature of the question."""
    right: Table
    """Like the next two, the weights of a regression, with the bias last. This one says whether a
    phrase is right, if the text holds the answer."""
    answerable: Table
    """Whether the text holds the answer at all."""
    claims: Table

    def probability(self, measures: Table) -> float:
        """A question is taken to have its answer in the text, unless it seems not to."""
        answerable = probability(measures, self.answerable)
        return probability(measures, self.right) * (1 if answerable >= 0.5 else answerable)

    def scores(self, phrases: Table, question: Table) -> Table:
        """The negative of each phrase's cost."""
        size = phrases.shape[1]
        # The job is too small to share, and idle threads of BLAS would spin long after it.
        with _thread_pools().limit(limits=1, user_api="blas"):
            units = phrases @ self.hidden[:size] + question @ self.hidden[size:]
            return np.asarray(units.clip(0) @ self.output + phrases @ (self.direct @ question))


class Phrase(NamedTuple):
    alignment: Alignment
    start: int
    end: int
    head: int

    @property
    def text(self) -> str:
        return self.alignment.passage.graph.source(self.start, self.end)


class Candidates(NamedTuple):
    phrases: list[Phrase]
    features: Table
    question: Table


@cache
def shipped_costs() -> CostModel:
    with np.load(SHIPPED_COSTS) as arrays:
        return CostModel(**{name: arrays[name].astype(np.float32) for name in CostModel._fields})


def candidates(alignments: Sequence[Alignment]) -> Candidates:
    spans = [spans_of(alignment.passage.graph) for alignment in alignments]
    phrases = [
        Phrase(alignment, *row)
        for alignment, some in zip(alignments, spans, strict=True)
        for row in zip(some.starts.tolist(), some.ends.tolist(), some.heads.tolist(), strict=True)
    ]
    own = np.vstack([some.features for some in spans])
    features = np.hstack((phrase_features(alignments), own))
    return Candidates(phrases, features, question_features(alignments[0].question))


def cheapest(found: Candidates, model: CostModel) -> Iterator[tuple[Phrase, Table]]:
    """The best phrases that share no word, each with the measures that give its probability."""
    scores = model.scores(found.features, found.question)
    shares = np.exp(scores - scores.max())
    best = np.argsort(-scores, kind="stable")[:_COMPARED].tolist()
    shared = overlaps([found.phrases[n] for n in best])
    shares = shares[best] / shares.sum()
    masses = ((shared >= 0.5) @ shares).clip(1e-3, 1 - 1e-3)
    alignments = list(dict.fromkeys(phrase.alignment for phrase in found.phrases))
    taken: list[int] = []
    for n in np.argsort(-(shared @ shares + masses), kind="stable").tolist():
        if len(taken) < MAX_LIKELY and not shared[n, taken].any():
            phrase, odds = found.phrases[best[n]], np.log(masses[n] / (1 - masses[n]))
            own = (odds / 3, masses[n], scores[best[n]] / 10, bool(taken))
            placing = placing_features(phrase.alignment, phrase.head)
            others = [other for other in alignments if other is not phrase.alignment]
            mismatch = mismatch_features(phrase.alignment, range(phrase.start, phrase.end), others)
            yield phrase, np.hstack((own, placing, gap_features(phrase.alignment), mismatch))
            taken.append(n)


def overlaps(phrases: Sequence[Phrase]) -> Table:
    """For each two phrases, the F1 of their words."""
    words = [_lemmas(phrase) for phrase in phrases]
    columns = {lemma: n for n, lemma in enumerate(set[str]().union(*words))}
    has = np.zeros((len(words), len(columns)), np.float32)
    for row, lemmas in zip(has, words, strict=True):
        row[[columns[lemma] for lemma in lemmas]] = 1
    sizes = has.sum(1)
    return np.asarray(2 * has @ has.T / (sizes + sizes[:, None]))


def probability(measures: Table, weights: Table) -> float:
    return float(1 / (1 + np.exp(-(measures @ weights[:-1] + weights[-1]))))


def _lemmas(phrase: Phrase) -> set[str]:
    words = phrase.alignment.passage.graph.words[phrase.start : phrase.end]
    return {w.lemma for w in words if w.text[0].isalnum() and w.tag not in ("DT", "CC")} or {""}
