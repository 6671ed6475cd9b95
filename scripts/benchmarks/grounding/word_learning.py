"""Measures the word learner: on Rollins, on synthetic stories, and against scene size."""

import argparse
import random
import time
from pathlib import Path
from statistics import mean

import stories

from nelsp.files import read_text
from nelsp.grounding.grammar import RuleTable
from nelsp.grounding.inference import Parameters
from nelsp.grounding.words import Utterance, learn_words
from nelsp.grounding.words.learner import parse_utterances

STOP_WORDS = (*stories.FUNCTION_WORDS, "it")


def rollins(folder: Path) -> None:
    said, shown, listed = (
        read_text(folder / f"{name}.txt").splitlines() for name in ("words", "objects", "gold")
    )
    utterances = [
        Utterance.of(text, [thing for thing in things.split() if thing != "NA"])  # NA: no object
        for text, things in zip(said, shown, strict=True)
    ]
    started = time.process_time()
    learned = {(meaning.word, meaning.concept) for meaning in learn_words(utterances).meanings}
    gold = {tuple(line.split()) for line in listed}
    right = len(learned & gold)
    print(
        f"precision {right / len(learned):.2f}, recall {right / len(gold):.2f}, "
        f"F1 {2 * right / (len(learned) + len(gold)):.2f}, {time.process_time() - started:.1f} s"
    )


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
        print(size, *(accuracy(size, corpora, role_labels=r) for r in (False, True)), flush=True)


def scaling() -> None:
    """One sentence against a scene: matching, parsing and one pass of inside-outside."""
    print("events, edges in the packed forest, seconds, microseconds an event")
    rng = random.Random(0)
    for size in (50, 100, 200, 400, 800, 1600):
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
    commands.add_parser("synthetic").add_argument("--corpora", type=int, default=3)
    commands.add_parser("scaling")
    options = vars(parser.parse_args())
    {"rollins": rollins, "synthetic": synthetic, "scaling": scaling}[options.pop("command")](
        **options
    )
