"""Measures the word learner: on Rollins, on synthetic stories, and against scene size."""

import argparse
import random
import time
from functools import cache
from pathlib import Path
from statistics import mean
from unittest.mock import patch

import stories

from nelsp.files import read_text
from nelsp.grounding.grammar import RuleTable
from nelsp.grounding.inference import Parameters
from nelsp.grounding.words import Utterance, learn_words
from nelsp.grounding.words.learner import parse_utterances

STOP_WORDS = (*stories.FUNCTION_WORDS, "it")
OTHER_SETTINGS = {
    "lexicon._STRAY": (0.02, 0.05, 0.2, 0.4),
    "lexicon._SAME_MEANING": (0.0, 0.25, 0.75),
    "lexicon._SHORTEST_STEM": (2, 5, 100),
    "learner._EM_ROUNDS": (10, 100),
}


def rollins(folder: Path) -> None:
    said, shown, listed = (
        read_text(folder / f"{name}.txt").splitlines() for name in ("words", "objects", "gold")
    )
    utterances = [
        Utterance.of(text, [thing for thing in things.split() if thing != "NA"])  # NA: no object
        for text, things in zip(said, shown, strict=True)
    ]
    gold = {tuple(line.split()) for line in listed}

    def scores() -> tuple[float, float, float]:
        learned = {(meaning.word, meaning.concept) for meaning in learn_words(utterances).meanings}
        right = len(learned & gold)
        return right / len(learned), right / len(gold), 2 * right / (len(learned) + len(gold))

    started = time.process_time()
    print("precision {:.2f}, recall {:.2f}, F1 {:.2f}".format(*scores()), end=", ")
    print(f"{time.process_time() - started:.1f} s")
    print("F1 with one setting changed, to show how little hangs on each")
    for setting, values in OTHER_SETTINGS.items():
        for value in values:
            with patch(f"nelsp.grounding.words.{setting}", value):
                print(setting, value, f"{scores()[2]:.2f}")


@cache
def accuracy(seed_words: int, corpora: int, **options: bool) -> str:
    """The thesis's test (8.2.2.2): the share of unseeded nouns whose best guess is right."""
    seeds = {stories.noun(thing): thing for thing in stories.THINGS[:seed_words]}
    shares = []
    for number in range(1, corpora + 1):
        utterances = stories.corpus(number, **options)
        lexicon = learn_words(utterances, seeds=seeds, stop_words=STOP_WORDS)
        guesses = {guess.word: guess.concept for guess in lexicon.guesses}
        shares.append(mean(guesses.get(stories.noun(t)) == t for t in stories.THINGS[seed_words:]))
    return f"{mean(shares):.2f}"


def synthetic(corpora: int) -> None:
    for labels in (False, True):
        scenes = {utterance.scene for utterance in stories.corpus(1, role_labels=labels)}
        counts = [stories.candidates(scene) for scene in scenes]
        print(f"role labels {labels}: {min(counts)} to {max(counts)} meanings for an utterance")
    print("\nTable 8.6, three seed words: word order, anonymous roles, role labels")
    for fixed in (True, False):
        row = (accuracy(3, corpora, role_labels=r, fixed_order=fixed) for r in (False, True))
        print("fixed" if fixed else "free", *row, flush=True)
    print("\nFigure 8.4, fixed order: seed words, anonymous roles, role labels")
    for size in (0, 1, 2, 3, 6):
        row = (accuracy(size, corpora, role_labels=r, fixed_order=True) for r in (False, True))
        print(size, *row, flush=True)


def scaling() -> None:
    """One sentence against a scene: matching, parsing and one pass of inside-outside."""
    print("events, edges in the packed forest, seconds, microseconds an event")
    rng = random.Random(0)
    for size in (50, 100, 200, 400, 800):
        events = stories.picture(rng, size, len(stories.THINGS))
        scene = stories.scene(events, role_labels=True, event_labels=True)
        utterance = Utterance.of("the noun01 verb01 a noun02 to the noun03", ())
        started = time.process_time()
        table = RuleTable()
        [(_, forest)] = parse_utterances([Utterance(utterance.words, scene)], table, {}, ())
        parameters = Parameters(table)
        parameters.expect([forest], parameters.rule_weights(parameters.uniform()))
        seconds = time.process_time() - started
        print(size, len(forest), f"{seconds:.2f}", f"{1e6 * seconds / size:.0f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("rollins").add_argument("folder", type=Path)
    commands.add_parser("synthetic").add_argument("--corpora", type=int, default=2)
    commands.add_parser("scaling")
    options = vars(parser.parse_args())
    {"rollins": rollins, "synthetic": synthetic, "scaling": scaling}[options.pop("command")](
        **options
    )
