"""Cross-validates the semantic parser on GeoQuery, as in table 6.3 of Jones's thesis."""

import argparse
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

from geobase import Geobase

from nelsp.grounding.transducer import (
    Example,
    Name,
    Score,
    Transducer,
    cross_validate,
    read_examples,
    read_names,
    train_transducer,
)

SYSTEMS = {
    "em": {"method": "em", "rerank": False},
    "hand-set": {"method": "hand-set", "rerank": False},
    "empirical": {"method": "empirical", "rerank": False},
    "reranked": {},
}


def train(
    system: str, names: list[Name], times: list[float], examples: list[Example]
) -> Transducer:
    started = time.process_time()
    model = train_transducer(examples, names=names, **SYSTEMS[system]).model
    times.append(time.process_time() - started)
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds geobase.pl and the funql-*.jsonl files")
    parser.add_argument("--languages", nargs="+", default=["en", "de", "el", "th"])
    parser.add_argument("--systems", nargs="+", default=list(SYSTEMS), choices=list(SYSTEMS))
    parser.add_argument("--folds", type=int, default=10)
    parser.add_argument("--no-types", action="store_true", help="ignore the typed productions")
    parser.add_argument("--no-names", action="store_true", help="ignore the name lists")
    options = parser.parse_args()
    geobase = Geobase(options.folder / "geobase.pl")
    print("language, system, answer accuracy, answer F1, exact match, seconds to train a fold")
    for language in options.languages:
        examples = read_examples(options.folder / f"funql-{language}-train.jsonl")
        if options.no_types:
            examples = [replace(example, typed=None) for example in examples]
        names_file = options.folder / f"funql-{language}-names.jsonl"
        names = [] if options.no_names else read_names(names_file)
        for system in options.systems:
            times: list[float] = []
            training = partial(train, system, names, times)
            guesses = cross_validate(examples, training, folds=options.folds)
            answers, exact = Score.of(guesses, agree=geobase.agree), Score.of(guesses)
            figures = answers.recall, answers.f1, exact.recall, sum(times) / len(times)
            print(language, system, *(f"{figure:.1f}" for figure in figures), flush=True)


if __name__ == "__main__":
    main()
