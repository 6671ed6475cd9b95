"""Asks GeoQuery's English questions after reading geobase.txt, with the shipped model.

The gold answer is what the question's FunQL gives over the facts of geobase.txt, by an evaluator
that shares no code with the reader. A question whose gold answer is empty never counts as right.
"""

import argparse
import re
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1] / "grounding"))

from geobase import Geobase, Thing

import nelsp
from nelsp.files import read_records
from nelsp.translators.queries.funql_terms import Term, parse_funql


def plain_name(name: str) -> str:
    name = name.lower().removeprefix("the ")
    return "usa" if name == "united states" else name.removesuffix(" river")


def tables(text: str, abbreviations: dict[str, str]) -> str:
    """The facts of geobase.txt as rows like those of geobase.pl."""

    def found(pattern: str) -> list[tuple[str, ...]]:
        matches = re.findall(rf"^{pattern}\.$", text, re.MULTILINE)
        return [tuple(map(plain_name, match)) for match in matches]

    def lists(pattern: str) -> dict[str, list[str]]:
        grouped = defaultdict(list)
        for first, second in found(pattern):
            grouped[first].append(second)
        return grouped

    people = dict(found(r"The population of (.*) is (\d+)"))
    capital = dict(found(r"The capital of (.*) is (.*)"))
    height = dict(found(r"The height of (.*) is (-?\d+) feet"))
    high, low = (dict(found(rf"The {end} point in (.*) is (.*)")) for end in ("highest", "lowest"))
    flows, borders = lists(r"(.*) flows through (.*)"), lists(r"(.*) borders (.*)")
    rows = []
    for state, area in found(r"The area of (.*) is (\d+) square miles"):
        short, ends = abbreviations[state], (high[state], low[state])
        rows.append(f"state{state, short, capital[state], int(people[state]), int(area)}")
        rows.append(f"border{state, short, borders[state]}")
        rows.append(
            f"highlow{state, short, *(v for e in ends for v in (e, int(height.get(e, 0))))}"
        )
    for city, state, number in found(r"The population of the city of (.*), (.*) is (\d+)"):
        rows.append(f"city{state, '', city, int(number)}")
    for river, length in found(r"The length of (.*) is (\d+) miles"):
        rows.append(f"river{river, int(length), flows[river]}")
    return "".join(f"{row}.\n" for row in rows)


def capitalised(sentence: str, meaning: Term) -> str:
    """As people write it: with capitals on its names and its first word."""
    names = [term.head for term in meaning.subterms() if term.quoted]
    for name in (*names, "united states", "america"):
        sentence = re.sub(rf"\b{re.escape(name)}\b", name.title(), sentence)
    sentence = re.sub(r"\b(Usa|usa|us)\b", lambda match: match[0].upper(), sentence)
    return (sentence[0].upper() + sentence[1:]).replace(" ?", "?").replace(" .", ".")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds geobase.txt and funql-en-train.jsonl")
    parser.add_argument("--capitals", action="store_true", help="type names with capitals")
    parser.add_argument("--every", type=int, default=1, help="take only every nth question")
    parser.add_argument("--show", action="store_true", help="print what is not right")
    options = parser.parse_args()
    text = (options.folder / "geobase.txt").read_text("utf-8")
    states = Geobase(options.folder / "geobase.pl").states
    with TemporaryDirectory() as folder:
        rows = Path(folder, "rows.pl")
        rows.write_text(tables(text, {name: short for short, name in states.items()}))
        geobase = Geobase(rows)
    results: Counter[str] = Counter()
    with nelsp.KnowledgeBase() as kb:
        kb.read(text)
        started = time.process_time()
        for pair in read_records(options.folder / "funql-en-train.jsonl", dict)[:: options.every]:
            sentence, meaning = pair["sentence"], parse_funql(pair["meaning"])
            before = time.process_time()
            answer = kb.ask(capitalised(sentence, meaning) if options.capitals else sentence)
            given = {
                plain_name(v.text) if v.number is None else round(float(v.number), 4)
                for v in answer.values
            }
            values = geobase.answer(meaning)
            gold = {v.name if isinstance(v, Thing) else round(v, 4) for v in values} - {0}
            result = "right" if given == gold else "different" if given else "none"
            results[result := result if gold else "empty gold"] += 1
            seconds = time.process_time() - before
            if options.show and (result in ("different", "none") or seconds > 1):
                differing = sorted(map(str, given - gold))[:3], sorted(map(str, gold - given))[:3]
                print(
                    result,
                    f"{seconds:.1f}",
                    sentence,
                    answer.status,
                    *differing,
                    flush=True,
                )
    share = 100 * results["right"] / results.total()
    print(f"{share:.1f}% right; {dict(results)}; {time.process_time() - started:.0f} s of CPU")


if __name__ == "__main__":
    main()
