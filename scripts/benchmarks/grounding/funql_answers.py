"""Compares the reasoner's answers to GeoQuery's FunQL with those of the direct evaluator."""

import argparse
import time
from pathlib import Path
from statistics import median

from geobase import Geobase, plain_values, proved_values

from nelsp.grounding.transducer import read_examples
from nelsp.knowledge_base import KnowledgeBase
from nelsp.translators.queries.funql import funql_question


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds geobase.pl and funql-en-train.jsonl")
    parser.add_argument("--every", type=int, default=1, help="take only every nth term")
    options = parser.parse_args()
    geobase = Geobase(options.folder / "geobase.pl")
    examples = read_examples(options.folder / "funql-en-train.jsonl")
    terms = list(dict.fromkeys(example.term for example in examples))[:: options.every]
    same, times = 0, []
    with KnowledgeBase(logic="rules", theories=["geobase"]) as kb:
        started = time.process_time()
        kb.load(options.folder / "geobase.pl")
        print(f"loaded in {time.process_time() - started:.1f} s", flush=True)
        for term in terms:
            started = time.process_time()
            answer = kb.query(str(funql_question(term)))
            times.append(time.process_time() - started)
            proved, direct = proved_values(answer), plain_values(geobase.answer(term))
            if proved == direct:
                same += 1
            else:
                print(
                    term, answer.status, "differs in", sorted(map(str, proved ^ direct)), flush=True
                )
    print(f"{same} of {len(terms)} agree; median {median(times):.2f} s, slowest {max(times):.1f} s")


if __name__ == "__main__":
    main()
