"""Decides which words name which concepts, given the trained model.

Expected counts are too sure of rare words, because each such word is its own evidence. So each
word gets a posterior over "names this concept" and "names nothing" from evidence that leaves its
own weights out: the scenes, the neighbouring words, and other forms of the word.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nelsp.grounding._chart import Forest
from nelsp.grounding.grammar import RuleTable
from nelsp.grounding.special import Floats
from nelsp.grounding.words.rules import BACKGROUND, FOREGROUND
from nelsp.grounding.words.scenes import Scene
from nelsp.grounding.words.utterances import Utterance

_STRAY = 0.1
"""The share of a name's uses that have nothing to do with the scene."""
_SHORTEST_STEM = 3
_SAME_MEANING = 0.5
"""The prior that a word means what another form of it means: "cups" and "cup"."""
_ROUNDS = 30


@dataclass(frozen=True)
class WordMeaning:
    """`probability` is the posterior that the word names this concept, not another or none."""

    word: str
    concept: str
    probability: float


def guess_meanings(
    parsed: Sequence[tuple[Utterance, Forest]],
    table: RuleTable,
    rule_weights: Floats,
    known: Collection[str],
) -> list[WordMeaning]:
    """The likeliest concept of each word that is not yet known, if it can have one."""
    concepts, uses = _hidden_uses(parsed, table, rule_weights, known)
    if not uses:
        return []
    words = list(uses)
    scene_evidence, seen = _scene_evidence(uses)
    frames = _Frames(words, [utterance.words for utterance, _ in parsed])
    forms = _other_forms(words)
    # The last column is for naming nothing.
    evidence = np.pad(scene_evidence, ((0, 0), (0, 1)))
    alone = np.full_like(evidence, 1 / len(words) / evidence.shape[1])
    for _ in range(_ROUNDS):
        evidence[:, -1] = -frames.evidence(alone[:, :-1].sum(axis=1))
        priors = _priors(alone, forms)
        alone += (_normalised(evidence + np.log(priors)) - alone) / 2  # damped, so that it settles
    for row, others in forms.items():
        priors[row] += _SAME_MEANING * (alone[others].mean(axis=0) - priors[row])
    posteriors = np.where(seen, _normalised(evidence + np.log(priors))[:, :-1], -1)[:, :-1]
    return [
        WordMeaning(word, concepts[row.argmax()], round(float(row.max()), 6))
        for word, row in zip(words, posteriors, strict=True)
        if row.max() >= 0
    ]


def unrelated_words(
    parsed: Sequence[tuple[Utterance, Forest]],
    table: RuleTable,
    rule_weights: Floats,
    known: Collection[str],
) -> set[str]:
    """The words for which the scenes speak clearly against every concept."""
    _, uses = _hidden_uses(parsed, table, rule_weights, known)
    if not uses:
        return set()
    evidence, seen = _scene_evidence(uses)
    best = np.where(seen, evidence, -np.inf)[:, :-1].max(axis=1)
    return {word for word, ratio in zip(uses, best, strict=True) if ratio < np.log(_STRAY)}


_Uses = dict[str, dict[Scene, list[Floats]]]
"""For each use of a word in a scene, the chance that its place names each concept, and lastly
any concept. That last column takes words such as "it", which stand where names do."""


def _hidden_uses(
    parsed: Sequence[tuple[Utterance, Forest]],
    table: RuleTable,
    rule_weights: Floats,
    known: Collection[str],
) -> tuple[list[str], _Uses]:
    """Hides each word in turn, by giving it the same weight from every source."""
    concepts: dict[str, int] = {}
    foreground: dict[str, list[tuple[int, int]]] = defaultdict(list)
    background: dict[str, int] = {}
    for factor in table.factors:
        (kind, concept, _), word = factor
        if kind == FOREGROUND and word not in known:
            column = concepts.setdefault(concept, len(concepts))
            foreground[word].append((table.number((factor,)), column))
        elif kind == BACKGROUND:
            background[word] = table.number((factor,))
    rules_and_columns = {word: np.array(pairs).T for word, pairs in foreground.items()}
    weights, counts = rule_weights.copy(), np.zeros_like(rule_weights)
    uses: _Uses = defaultdict(lambda: defaultdict(list))
    for utterance, forest in parsed:
        for word in sorted(rules_and_columns.keys() & utterance.words):
            rules, columns = rules_and_columns[word]
            hidden = np.append(rules, background[word])
            weights[hidden] = counts[hidden] = 0.0
            forest.count_rules(weights, counts)
            weights[hidden] = rule_weights[hidden]
            chances = np.zeros(len(concepts) + 1)
            chances[columns] = counts[rules] / utterance.words.count(word)
            chances[-1] = chances.sum()
            uses[word][utterance.scene].append(chances)
    return list(concepts), uses


def _scene_evidence(uses: _Uses) -> tuple[Floats, NDArray[np.bool_]]:
    """Log likelihood ratios by word and concept, and whether the two ever met.

    A word that names a concept keeps to the places that would name it. Others fall anywhere.
    """
    by_word = [[np.array(rows) for rows in scenes.values()] for scenes in uses.values()]
    totals = np.array([sum(rows.sum(axis=0) for rows in scenes) for scenes in by_word])
    count = sum(len(rows) for scenes in by_word for rows in scenes)
    usual = np.maximum(totals.sum(axis=0) / count, np.finfo(float).tiny)
    ratios = [
        sum(
            np.log(_STRAY + (1 - _STRAY) * rows / usual).mean(axis=0) * _worth(len(rows))
            for rows in scenes
        )
        for scenes in by_word
    ]
    return np.array(ratios), totals > 0


class _Frames:
    """The neighbours of each word. Words that name things share frames, such as "a _"."""

    def __init__(self, words: Sequence[str], sentences: Sequence[Sequence[str]]) -> None:
        rows = {word: row for row, word in enumerate(words)}
        numbers: dict[tuple[int, str], int] = {}
        links = set()
        for sentence in sentences:
            for before, word, after in zip(("", *sentence), sentence, (*sentence[1:], "")):  # noqa: B905
                for side, neighbour in enumerate((before, after)) if word in rows else ():
                    frame = numbers.setdefault((side, neighbour), len(numbers))
                    links.add((2 * rows[word] + side, frame))
        self._sides, self._frames = np.array(sorted(links)).T
        self._rows = self._sides // 2
        self._others = np.bincount(self._frames)[self._frames] - 1
        self._weights = np.array([_worth(n) / n for n in np.bincount(self._sides)])[self._sides]

    def evidence(self, naming: Floats) -> Floats:
        """Each word's log likelihood ratio for naming, from the other words in its frames."""
        share = (naming.sum() + 1) / (len(naming) + 2)
        own = naming[self._rows]
        others = np.bincount(self._frames, own)[self._frames] - own
        rate = (others + 1) / (self._others + 1 / share)
        ratios = np.log(rate / (1 - rate) * (1 - share) / share)
        return np.bincount(self._rows, ratios * self._weights).astype(np.float64)


def _priors(posteriors: Floats, forms: dict[int, list[int]]) -> Floats:
    """A concept expects one name among all the words, and fewer once it has others."""
    rivals = posteriors.sum(axis=0) - posteriors
    for row, others in forms.items():
        rivals[row] -= posteriors[others].sum(axis=0)
    odds = 1 / len(posteriors) / (1 + np.maximum(rivals, 0))
    odds[:, -2:] = 1 / len(posteriors), 1  # any number of words can name no one concept
    return _normalised(np.log(odds))


def _other_forms(words: Sequence[str]) -> dict[int, list[int]]:
    """For each word, the words that begin it and those that it begins."""
    rows = {word: row for row, word in enumerate(words)}
    forms: dict[int, list[int]] = defaultdict(list)
    for word, row in rows.items():
        for end in range(max(_SHORTEST_STEM, len(word) // 2), len(word)):
            if (stem := rows.get(word[:end])) is not None:
                forms[row].append(stem)
                forms[stem].append(row)
    return forms


def _worth(count: int) -> float:
    """How many independent observations these related ones make: the nth counts 1/n."""
    return sum(1 / n for n in range(1, count + 1))


def _normalised(log_weights: Floats) -> Floats:
    result: Floats = np.exp(log_weights - np.logaddexp.reduce(log_weights, axis=1, keepdims=True))
    return result
