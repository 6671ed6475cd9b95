"""Fits the probability that a fact does not follow from its sentence, and writes its weights.

python scripts/syntax/fact_doubt.py
python scripts/syntax/fact_doubt.py --draw TEXT_FILE [--title TITLE]

fact_labels.jsonl has the features of facts from SQuAD's paragraphs and the Simple English
Wikipedia, and whether each follows (model-labelled). `text` numbers its article or paragraph.
With --draw, the facts of a text are printed in that format, with their sentences, to be labelled.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
from numpy.typing import NDArray

import nelsp
from nelsp.executive.reading import fact_doubt
from nelsp.executive.reading.fact_doubt import MAX_DOUBT_IN_PART, MAX_FACT_DOUBT, WEIGHTS, Weighed
from nelsp.executive.results.presenting import Presenter
from nelsp.language.reference.discourse import Resolved
from nelsp.logic import formulas as f
from nelsp.logic.syntax import parse_formula

LABELS = Path(__file__).with_name("fact_labels.jsonl")
NEWTON_STEPS, FOLDS = 12, 10
PRECISION = 3.0
"""Of the normal prior on each weight."""
Table = NDArray[np.float64]


def drawn(
    kb: nelsp.KnowledgeBase, text: str, title: str | None
) -> Iterator[tuple[str, str, dict[str, float]]]:
    """Each sentence with one of its facts and the features of that. Nothing is withheld."""
    weighed_facts, drafts = fact_doubt.weighed_facts, dict[str, list[Weighed]]()

    def noted(formula: f.Formula, resolved: Resolved, *rest: Any, **more: Any) -> list[Weighed]:
        drafts[resolved.text] = weighed_facts(formula, resolved, *rest, **more)
        return []

    with patch.object(fact_doubt, "weighed_facts", noted), kb._sessions.open(write=True) as corpus:
        source = corpus.tables.source(corpus.read(text, None, title=title).source)
        show = Presenter(corpus.memory, {})
        for _, record in corpus.tables.sentences_of(source.id):
            # A stored fact has entities for the terms of its draft, but the same predicates.
            facts = defaultdict[tuple[str, ...], list[Weighed]](list)
            for weighed in drafts.get(record.text, ()):
                facts[_predicates(weighed.fact)].append(weighed)
            for part in f.conjuncts(parse_formula(record.formula or "true")):
                if fact_doubt.is_fact(part) and (alike := facts[_predicates(part)]):
                    yield record.text, show.text(part), alike.pop(0).features


def _predicates(fact: f.Formula) -> tuple[str, ...]:
    return tuple(dict.fromkeys(atom.predicate for atom in f.parts_of(fact, f.Atom)))


def fitted(x: Table, wrong: Table) -> Table:
    """The first column is the bias, which has no prior."""
    weights, prior = np.zeros(x.shape[1]), np.diag([0.0] + [PRECISION] * (x.shape[1] - 1))
    for _ in range(NEWTON_STEPS):
        doubt = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * doubt * (1 - doubt)) @ x + prior
        weights -= np.linalg.solve(curvature, x.T @ (doubt - wrong) + prior @ weights)
    return weights


def fit() -> None:
    rows = [json.loads(line) for line in LABELS.read_text("utf-8").splitlines()]
    names = ["bias", *sorted({name for row in rows for name in row["features"]} - {"bias"})]
    x = np.array([[row["features"].get(name, 0) for name in names] for row in rows], float)
    wrong = np.array([not row["follows"] for row in rows], float)
    folds, doubt = np.array([row["text"] % FOLDS for row in rows]), np.zeros(len(rows))
    for fold in range(FOLDS):
        weights = fitted(x[folds != fold], wrong[folds != fold])
        doubt[folds == fold] = 1 / (1 + np.exp(-x[folds == fold] @ weights))
    print(f"{len(rows)} facts, {wrong.mean():.1%} wrong. Cross-validated over texts:")
    for low, high in pairwise((0, 0.05, MAX_DOUBT_IN_PART, MAX_FACT_DOUBT, 1)):
        band = (low <= doubt) & (doubt < high)
        print(f"doubt {low} to {high}: {band.mean():.1%} of them, {wrong[band].mean():.1%} wrong")
    weights = dict(zip(names, fitted(x, wrong).round(3), strict=True))
    WEIGHTS.write_text(json.dumps(weights, indent=0) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draw", type=Path)
    parser.add_argument("--title", help="read the text as the article with this title")
    options = parser.parse_args()
    if not options.draw:
        fit()
        return
    with nelsp.KnowledgeBase() as kb:
        for sentence, fact, features in drawn(kb, options.draw.read_text("utf-8"), options.title):
            print(json.dumps({"sentence": sentence, "fact": fact, "features": features}))


if __name__ == "__main__":
    main()
