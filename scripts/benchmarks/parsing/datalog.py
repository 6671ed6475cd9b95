"""Reproduces figure 3.3 of Saparov by 10-fold cross-validation. Pair n is in fold n % 10.

python scripts/benchmarks/parsing/datalog.py DATA [SETTING...]

DATA is a folder with datalog-train.jsonl, datalog-names.pl and types.txt. A setting is one of
both, lexicon, types and neither. If the folder has geobase.pl, --answers also scores by answers.
"""

import argparse
import json
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import nelsp
from nelsp.errors import NotUnderstood
from nelsp.executive.evaluation.pairs import PairScore
from nelsp.translators.queries.datalog_terms import Term, parse_datalog, same_query

FOLDS = 10
SETTINGS = {"both": ("names", "types"), "lexicon": ("names",), "types": ("types",), "neither": ()}
FILES = {"names": "datalog-names.pl", "types": "types.txt"}


def cross_validate(data: Path, setting: str, answers: bool) -> None:
    lines = (data / "datalog-train.jsonl").read_text("utf-8").splitlines()
    files = {option: data / FILES[option] for option in SETTINGS[setting]}
    guesses: list[tuple[Term, Term]] = []
    training = parsing = 0.0
    with TemporaryDirectory() as folder:
        for fold in range(FOLDS):
            pairs, model = Path(folder, "pairs.jsonl"), Path(folder, f"{fold}.json")
            pairs.write_text(
                "\n".join(x for n, x in enumerate(lines) if n % FOLDS != fold), "utf-8"
            )
            start = time.process_time()
            nelsp.train(pairs, model, **files)
            trained = time.process_time()
            for pair in map(json.loads, lines[fold::FOLDS]):
                with suppress(NotUnderstood):
                    guess = nelsp.parse(pair["sentence"], model=model)[0].form
                    guesses.append((guess, parse_datalog(pair["meaning"])))
            training, parsing = training + trained - start, parsing + time.process_time() - trained
    wrong = [pair for pair in guesses if not same_query(*pair)]
    right = len(guesses) - len(wrong)
    print(f"{data.name}, {setting}: {PairScore.of(len(lines), len(guesses), right)}")
    print(f"  {training / FOLDS:.1f} s to train, {1000 * parsing / len(lines):.1f} ms a question")
    if answers:
        from nelsp.executive.evaluation.denotations import count_agreeing

        right += count_agreeing(wrong, data / "geobase.pl")
        print(f"  by answers: {PairScore.of(len(lines), len(guesses), right)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("settings", nargs="*", default=list(SETTINGS))
    parser.add_argument("--answers", action="store_true")
    options = parser.parse_args()
    for name in options.settings:
        cross_validate(options.data, name, options.answers)
