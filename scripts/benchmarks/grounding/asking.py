"""Asks held-out GeoQuery questions through a transducer, and counts right, wrong and no answers."""

import argparse
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from geobase import Geobase, plain_values, proved_values

from nelsp import KnowledgeBase
from nelsp.grounding.transducer import read_examples, read_names, save_transducer, train_transducer

HELD_OUT = 5
"""One question in this many."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds geobase.pl and the funql-*.jsonl files")
    parser.add_argument("--languages", nargs="+", default=["en", "de", "el", "th"])
    options = parser.parse_args()
    geobase = Geobase(options.folder / "geobase.pl")
    for language in options.languages:
        examples = read_examples(options.folder / f"funql-{language}-train.jsonl")
        names = read_names(options.folder / f"funql-{language}-names.jsonl")
        shown = [example for n, example in enumerate(examples) if n % HELD_OUT]
        outcomes: Counter[str] = Counter()
        with TemporaryDirectory() as folder:
            model = Path(folder, "model.json")
            save_transducer(train_transducer(shown, names=names).model, model)
            with KnowledgeBase(logic="rules", model=model) as kb:
                kb.load(options.folder / "geobase.pl")
                for example in examples[::HELD_OUT]:
                    proved = proved_values(kb.ask(" ".join(example.words)))
                    gold = plain_values(geobase.answer(example.term))
                    if proved:
                        outcomes["right" if proved == gold else "wrong"] += 1
                    else:
                        outcomes["no answer" if gold else "no answer, and there is none"] += 1
        print(language, dict(outcomes), flush=True)


if __name__ == "__main__":
    main()
