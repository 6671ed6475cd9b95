"""A log-linear choice among the generative model's best meanings.

The generative model draws each word from one function alone. The reranker weighs each part of a
meaning against the whole sentence.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import log

import numpy as np

from nelsp.grounding.optimise import minimise
from nelsp.grounding.special import Floats
from nelsp.grounding.transducer.signatures import Meaning

Candidates = Sequence[tuple[Meaning, float]]
Phrases = Mapping[str, Sequence[tuple[str, ...]]]
Part = tuple[str, ...]
"""A kind of piece of a meaning, and which one: `("head", "largest")`."""

GENERATIVE = "generative"
"""The feature that is the log posterior under the generative model."""

_PENALTY = 0.7
_PREFIX = 4
"""The start of a word is a cue too, which the forms of an inflected word share."""
_NAME = "<name>"


class Triggers:
    """How often each word, and each word with each function, occurs in the examples."""

    def __init__(self, counts: Mapping[str, Mapping[str, float]]) -> None:
        self.counts = counts

    @classmethod
    def of(cls, examples: Iterable[tuple[Sequence[str], Meaning]]) -> "Triggers":
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for words, meaning in examples:
            for word in sorted(set(words)):
                counts[word].update(["", *sorted(_heads(meaning))])
        return cls(counts)

    def strength(self, words: Sequence[str], head: str, without: Meaning | None) -> float:
        """The highest P(function | word), leaving out the sentence's own example if given."""
        own = without is not None
        own_head = without is not None and head in _heads(without)
        known = (self.counts[word] for word in words if word in self.counts)
        return max(((n.get(head, 0) - own_head) / (n[""] - own + 0.5) for n in known), default=0)


class Sentence:
    """The features that a sentence gives to the parts of its meanings."""

    def __init__(
        self,
        words: Sequence[str],
        candidates: Candidates,
        phrases: Phrases,
        triggers: Triggers,
        own_meaning: Meaning | None = None,
    ) -> None:
        self._words, self._triggers, self._own_meaning = words, triggers, own_meaning
        self.parts = [list(_parts(meaning)) for meaning, _ in candidates]
        self.log_posteriors = [log(probability) for _, probability in candidates]
        self._neighbours: dict[str, list[str]] = defaultdict(list)
        padded = ["<start>", *words, "<end>"]
        masked = list(padded)
        names = {part[1] for parts in self.parts for part in parts if part[0] == "name"}
        for label in names:
            for phrase in phrases.get(label, ()):
                for start in range(1, len(padded) - len(phrase)):
                    end = start + len(phrase)
                    if tuple(padded[start:end]) == phrase:
                        masked[start:end] = [_NAME] * len(phrase)
                        self._neighbours[label] += [f"{padded[start - 1]} _", f"_ {padded[end]}"]
        self._cues = sorted(set(masked[:-1]))
        plain = (word for word in masked[1:-1] if word != _NAME and len(word) > _PREFIX)
        self._prefixes = sorted({f"{word[:_PREFIX]}-" for word in plain})
        self._repeated = [word for word, count in Counter(words).items() if count > 1]

    def features(self, part: Part) -> list[tuple[str, float]]:
        """Names with values. A larger value lets a feature move further under the penalty."""
        kind, key = part[0], " ".join(part)
        if kind == "name":
            name_type = part[1].partition(" ")[0]
            return [(key, 1), *((f"{name_type}|{cue}", 1) for cue in self._neighbours[part[1]])]
        if kind == "again":
            return [(key, 1), (kind, 1), *((f"{key}|{word}", 1) for word in self._repeated)]
        if kind == "head":
            strength = self._triggers.strength(self._words, part[1], self._own_meaning)
            features = [(kind, 1), ("trigger", 3 * strength), ("sure trigger", 3 * strength**4)]
            features += [(f"{key}|{prefix}", 0.5) for prefix in self._prefixes]
            return features + [(f"{key}|{cue}", 1) for cue in self._cues]
        if kind == "answer":
            return [(f"{key}|{cue}", 1) for cue in self._cues]
        return [(key, 1)]


@dataclass(frozen=True)
class Reranker:
    weights: Mapping[str, float]
    triggers: Triggers

    def rerank(
        self, words: Sequence[str], candidates: Candidates, phrases: Phrases
    ) -> list[tuple[Meaning, float]]:
        """The same meanings with new probabilities, best first."""
        if not candidates:
            return []
        sentence = Sentence(words, candidates, phrases, self.triggers)
        part_scores = {
            part: sum(self.weights.get(name, 0) * value for name, value in sentence.features(part))
            for part in {part for parts in sentence.parts for part in parts}
        }
        scores = np.array([sum(part_scores[part] for part in parts) for parts in sentence.parts])
        scores += self.weights[GENERATIVE] * np.array(sentence.log_posteriors)
        probabilities = np.exp(scores - np.logaddexp.reduce(scores)).tolist()
        ranked = zip((meaning for meaning, _ in candidates), probabilities, strict=True)
        return sorted(ranked, key=lambda item: -item[1])


def learn_weights(lists: Sequence[tuple[Sentence, Sequence[bool]]]) -> dict[str, float]:
    """Maximises the penalised likelihood of the right candidates. Each list must have one.

    A *cell* is one part in one sentence, scored once for all the candidates that have it.
    """
    numbers = {GENERATIVE: 0}
    cell_features: list[tuple[int, int, float]] = []
    candidate_cells: list[tuple[int, int]] = []
    cells: dict[tuple[int, Part], int] = {}
    owners: list[int] = []
    for owner, (sentence, _) in enumerate(lists):
        for parts in sentence.parts:
            for part in parts:
                if (owner, part) not in cells:
                    cell = cells[owner, part] = len(cells)
                    for name, value in sentence.features(part):
                        cell_features.append((cell, numbers.setdefault(name, len(numbers)), value))
                candidate_cells.append((len(owners), cells[owner, part]))
            owners.append(owner)
    columns = np.array(cell_features).T
    feature_cell, feature, values = (
        columns[0].astype(int),
        columns[1].astype(int),
        columns[2].copy(),
    )
    candidate, candidate_cell = np.array(candidate_cells).T.copy()
    owner_of = np.array(owners)
    starts = np.searchsorted(owner_of, np.arange(len(lists)))
    generative = np.array([p for sentence, _ in lists for p in sentence.log_posteriors])
    wrong = np.array([0.0 if right else -np.inf for _, rights in lists for right in rights])
    start = np.zeros(len(numbers))
    start[0] = 1.0  # with no evidence, the generative order stands

    def loss(weights: Floats) -> tuple[float, Floats]:
        cell_scores = np.bincount(feature_cell, weights[feature] * values, len(cells))
        scores = np.bincount(candidate, cell_scores[candidate_cell]) + weights[0] * generative
        everything = np.logaddexp.reduceat(scores, starts)
        right = np.logaddexp.reduceat(scores + wrong, starts)
        errors = np.exp(scores - everything[owner_of]) - np.exp(scores + wrong - right[owner_of])
        cell_errors = np.bincount(candidate_cell, errors[candidate], len(cells))
        gradient = np.bincount(feature, cell_errors[feature_cell] * values, len(numbers))
        gradient[0] = (errors * generative).sum()
        moved = weights - start
        penalty = _PENALTY * (moved * moved).sum() / 2
        return float((everything - right).sum() + penalty), gradient + _PENALTY * moved

    weights = minimise(loss, start).round(4).tolist()
    return {name: weights[n] for name, n in numbers.items() if n == 0 or abs(weights[n]) >= 1e-3}


def _heads(meaning: Meaning) -> set[str]:
    functions = (part.signature for part in meaning.parts() if not part.signature.body.is_constant)
    return {head for signature in functions for head in signature.heads}


def _parts(meaning: Meaning) -> Iterator[Part]:
    seen: set[str] = set()
    pending = [(meaning, "", "")]
    for top in meaning.arguments:
        yield "answer", top.signature.type
    while pending:
        node, parent, grandparent = pending.pop()
        signature = node.signature
        if signature.body.is_constant:
            yield "name", signature.label
            continue
        for head in signature.heads:
            yield "again" if head in seen else "head", head
            seen.add(head)
        yield "signature", signature.label
        yield "edge", parent, signature.function
        yield "path", grandparent, parent, signature.function
        pending += [(argument, signature.function, parent) for argument in node.arguments]
