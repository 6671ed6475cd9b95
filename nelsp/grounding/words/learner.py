"""Trains the word learner and reads off its lexicon (8.2)."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from nelsp.errors import InputError
from nelsp.grounding._chart import Forest
from nelsp.grounding.grammar import RuleTable
from nelsp.grounding.inference import Parameters, fit
from nelsp.grounding.parser import Parser
from nelsp.grounding.text import split_words
from nelsp.grounding.words.lexicon import WordMeaning, guess_meanings, unrelated_words
from nelsp.grounding.words.rules import KINDS, START, SceneGrammar, Sizes
from nelsp.grounding.words.scenes import Scene
from nelsp.grounding.words.utterances import Utterance, read_utterances

_EM_ROUNDS = 40


@dataclass(frozen=True)
class Lexicon:
    guesses: tuple[WordMeaning, ...]
    """The likeliest concept of each word that is no seed and may have one, best first."""

    @property
    def meanings(self) -> tuple[WordMeaning, ...]:
        """The guesses that are more likely than not."""
        return tuple(guess for guess in self.guesses if guess.probability > 0.5)

    def __iter__(self) -> Iterator[WordMeaning]:
        return iter(self.meanings)


def learn_words(
    utterances: str | PathLike[str] | Iterable[Mapping[str, Any] | Utterance],
    *,
    seeds: Mapping[str, str] | None = None,
    stop_words: Iterable[str] = (),
) -> Lexicon:
    """Learns from mappings with `utterance` and `scene`, or from a JSON Lines file of them.

    `seeds` gives the concepts of words that are known already. `stop_words` name nothing.
    """
    if isinstance(utterances, str | PathLike):
        utterances = read_utterances(Path(utterances))
    known = {_one_word(word): concept for word, concept in (seeds or {}).items()}
    entries = stop_words.split() if isinstance(stop_words, str) else stop_words
    stopped = {word for entry in entries for word in split_words(entry, keep_accents=True)}
    given = (u if isinstance(u, Utterance) else Utterance.of_record(u) for u in utterances)
    spoken = [utterance for utterance in given if utterance.words]
    stopped |= _function_words(spoken, known, stopped)
    table = RuleTable()
    parsed = parse_utterances(spoken, table, known, stopped)
    forests = [forest for _, forest in parsed]
    parameters = Parameters(table)
    # From uniform weights, variational Bayes at once gives every word to the background.
    start = fit(forests, parameters, priors=None, rounds=_EM_ROUNDS, tolerance=0).log_weights
    priors = dict.fromkeys(KINDS, 1.0)
    found = fit(forests, parameters, priors=priors, learn_priors=True, start=start, tolerance=1e-6)
    weights = parameters.rule_weights(parameters.mean(found.counts, found.priors))
    guesses = guess_meanings(parsed, table, weights, known)
    return Lexicon(tuple(sorted(guesses, key=lambda guess: (-guess.probability, guess.word))))


def parse_utterances(
    utterances: Sequence[Utterance],
    table: RuleTable,
    seeds: Mapping[str, str],
    stop_words: Collection[str],
) -> list[tuple[Utterance, Forest]]:
    """Each utterance, with its meanings and alignments packed in a forest."""
    by_scene: dict[Scene, list[Utterance]] = defaultdict(list)
    for utterance in utterances:
        by_scene[utterance.scene].append(utterance)
    sizes = Sizes.of(by_scene, {word for utterance in utterances for word in utterance.words})
    parsed: list[tuple[Utterance, Forest]] = []
    for scene, said in by_scene.items():
        words = sorted({word for utterance in said for word in utterance.words})
        parser = Parser(SceneGrammar(sizes, words, seeds, stop_words), START, scene.forest, table)
        parsed += [(u, forest) for u in said if (forest := parser.parse(u.words))]
    return parsed


def _function_words(
    utterances: Sequence[Utterance], seeds: Mapping[str, str], stop_words: Collection[str]
) -> set[str]:
    """A stop list found before any training, which would soon take every last word for a name."""
    table = RuleTable()
    parsed = parse_utterances(utterances, table, seeds, stop_words)
    parameters = Parameters(table)
    return unrelated_words(parsed, table, parameters.rule_weights(parameters.uniform()), seeds)


def _one_word(entry: str) -> str:
    words = split_words(entry, keep_accents=True)
    if len(words) != 1:
        raise InputError(f"a seed must be one word, not {entry!r}")
    return words[0]
