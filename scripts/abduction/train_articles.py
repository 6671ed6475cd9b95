"""Fits the model that chooses likely answers in articles, and prints its cross-validated figures.

    nelsp study --source DATA/simplewiki --questions QUESTIONS.jsonl --kb studied.nelsp
    python scripts/abduction/train_articles.py QUESTIONS.jsonl studied.nelsp [QUESTIONS KB ...]

Each line of a question file has a `question`, `tags`, and an `answer` of the shape
{"any": [wordings]}. Train it again after train.py, whose costs are among its features.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from ranker import RIGHT

import nelsp
from examples import fit_of
from nelsp.executive.abduction.articles import topics_of
from nelsp.executive.abduction.choosing import (
    SHIPPED_WEIGHTS,
    Features,
    chosen,
    no_answer,
    options_for,
)
from nelsp.executive.abduction.costs import overlaps
from nelsp.executive.abduction.graphs import graph_of
from nelsp.executive.abduction.questions import question_of
from nelsp.executive.abduction.retrieval import rules_to, stored_hits
from nelsp.language.syntax.network import Table

FOLDS, STEPS, RATE, PENALTY = 5, 150, 0.1, 0.5
HEADER = "# The weights of choosing.py, written by scripts/abduction/train_articles.py.\n"


class Example(NamedTuple):
    file: str
    rows: list[Features]
    """For each option, and then for no answer."""
    is_right: list[bool]
    shared: Table


def examples_of(questions: Path, studied: Path, *, with_rules: bool) -> Iterator[Example]:
    """A question with no options gives an example that only has the choice of no answer."""
    with nelsp.KnowledgeBase(studied) as kb, kb._sessions.open(write=False) as corpus:
        memory = corpus.memory
        for task in map(json.loads, questions.read_text("utf-8").splitlines()):
            graph = graph_of(task["question"])
            assert graph
            question, options = question_of(graph), []
            if question.slot is not None and (topics := topics_of(memory, question)):
                rules = rules_to(memory, question) if with_rules else {}
                hits = stored_hits(memory, question)
                options = options_for(memory, question, topics, rules, hits)
            right = [fit_of(o.phrase.text, task["answer"]["any"]) >= RIGHT for o in options]
            rows = [*(option.features for option in options), no_answer(question)]
            shared = overlaps([option.phrase for option in options])
            yield Example(questions.name, rows, [*right, not any(right)], shared)


def table_of(example: Example, names: Sequence[str]) -> Table:
    return np.array([[row.get(name, 0) for name in names] for row in example.rows], np.float32)


def fit(examples: Sequence[Example], tables: Sequence[Table]) -> Table:
    """Adam, on the likelihood of the right options together."""
    inputs, sizes = np.vstack(tables), [len(table) for table in tables]
    is_right = np.concatenate([example.is_right for example in examples])
    starts = np.cumsum([0, *sizes[:-1]])
    weights, means, squares = np.zeros((3, inputs.shape[1]), np.float32)

    def shares(masses: Table) -> Table:
        return np.asarray(masses / np.repeat(np.add.reduceat(masses, starts), sizes))

    for step in range(1, STEPS + 1):
        masses = np.exp(inputs @ weights)
        slope = (shares(masses) - shares(masses * is_right)) @ inputs + PENALTY * weights
        means += 0.1 * (slope - means)
        squares += 0.01 * (slope**2 - squares)
        rate = RATE * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        weights -= rate * means / (np.sqrt(squares) + 1e-6)
    return np.asarray(weights)


def report(examples: Sequence[Example], tables: Sequence[Table]) -> None:
    """The folds are stretches of each file, so that they mostly have relations of their own."""
    files = [example.file for example in examples]
    folds = [files[:n].count(file) * FOLDS // files.count(file) for n, file in enumerate(files)]
    guesses: dict[str, list[tuple[float, bool]]] = {file: [] for file in files}
    for fold in range(FOLDS):
        rest = [n for n, other in enumerate(folds) if other != fold]
        weights = fit([examples[n] for n in rest], [tables[n] for n in rest])
        for n in (n for n, other in enumerate(folds) if other == fold):
            best, chance = next(chosen(tables[n] @ weights, examples[n].shared), (0, 0.0))
            guesses[files[n]].append((chance, chance > 0 and examples[n].is_right[best]))
    for file, pairs in guesses.items():
        for least in (0, 0.5):
            given = [is_right for chance, is_right in pairs if chance >= least]
            print(
                f"{file} from {least}: {sum(given) / len(pairs):.1%} right of {len(pairs)},"
                f" precision {sum(given) / max(len(given), 1):.1%}"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", nargs="+", type=Path, metavar="QUESTIONS KB")
    parser.add_argument("--no-rules", action="store_true", help="the control: write no weights")
    parser.add_argument("-o", "--output", type=Path, default=SHIPPED_WEIGHTS)
    args = parser.parse_args()
    pairs = zip(args.pairs[::2], args.pairs[1::2], strict=True)
    examples = [e for pair in pairs for e in examples_of(*pair, with_rules=not args.no_rules)]
    names = sorted({k for e in examples for row in e.rows for k, value in row.items() if value})
    tables = [table_of(example, names) for example in examples]
    report(examples, tables)
    if not args.no_rules:
        weights = zip(names, fit(examples, tables), strict=True)
        args.output.write_text(HEADER + "".join(f"{k}\t{w:.2f}\n" for k, w in weights), "utf-8")


if __name__ == "__main__":
    main()
