"""Parsing real Wikipedia sentences, beside NLTK's Viterbi parser, and with ten times the names.

python scripts/benchmarks/speed/parsing.py [SENTENCES [SENTENCES_FOR_NLTK [NAMES]]]
"""

import bz2
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from math import exp
from pathlib import Path
from random import Random

from _measuring import name, report, seconds
from nltk import PCFG, Nonterminal, ProbabilisticProduction, ViterbiParser

import nelsp
from nelsp.errors import NotUnderstood
from nelsp.executive.reading.parsing import MARGIN, RIVALS, parser_of
from nelsp.language.model import english_model
from nelsp.language.parsing.parser import parses
from nelsp.language.words.sentences import split_sentences
from nelsp.language.words.tokens import tokenize

DATA = Path(__file__).resolve().parents[4] / "shared" / "data"


def wikipedia_sentences(count: int) -> list[str]:
    """A seeded sample from the opening paragraphs of every fortieth file of articles."""
    sentences = []
    for path in sorted((DATA / "simplewiki").rglob("*.bz2"))[4::40]:
        text = bz2.decompress(path.read_bytes()).decode()
        for opening in re.findall(r"<doc[^>]*>\n[^\n]*\n\n([^\n]+)", text):
            sentences += [" ".join(sentence.text.split()) for sentence in split_sentences(opening)]
    return Random(0).sample(sentences, count)


def parsing(sentences: Iterable[str], parse: Callable[[str], Iterable[object]]) -> float:
    def work() -> None:
        for sentence in sentences:
            with suppress(NotUnderstood):
                next(iter(parse(sentence)))

    return seconds(work)


def viterbi_seconds(sentence: str) -> float:
    """NLTK gets the same rules without their meanings, and this sentence's words as rules."""
    model, tokens = english_model(), tokenize(sentence)
    words = [f"{n}" for n in range(len(tokens))]
    best: dict[tuple[str, tuple[object, ...]], float] = {}
    for rule in model.grammar.rules:
        key = rule.parent, tuple(map(Nonterminal, rule.children))
        best[key] = max(rule.probability, best.get(key, 0.0))
    for word in model.words(sentence, tokens, lambda _: False):
        key = word.category, tuple(words[word.start : word.end])
        best[key] = max(min(exp(word.score), 1.0), best.get(key, 0.0))
    rules = [ProbabilisticProduction(Nonterminal(p), c, prob=w) for (p, c), w in best.items()]
    PCFG.EPSILON = float("inf")  # the words of one sentence do not sum to 1
    parser = ViterbiParser(PCFG(Nonterminal(model.grammar.start), rules), max_time=None)

    def work() -> None:
        with suppress(ValueError):  # a word that nothing covers
            list(parser.parse(words))

    return seconds(work)


def with_names(count: int, sentences: list[str]) -> float:
    with nelsp.KnowledgeBase() as kb:
        for start in range(0, count, 500):
            towns = range(start, min(start + 500, count))
            kb.tell(" & ".join(f"town('{name(n)}')" for n in towns))
        with kb._sessions.open(write=False) as corpus:
            times = [parsing(sentences, lambda s: parser_of(corpus.memory).parses(s)) for _ in "12"]
    return min(times)


def main(count: int = 5000, sample: int = 20, names: int = 1000) -> None:
    if not DATA.is_dir():
        sys.exit(f"this needs the public data in {DATA}")
    model, (first, *sentences) = english_model(), wikipedia_sentences(count + 1)

    def alone(sentence: str) -> Iterable[object]:
        return parses(sentence, model, 1)

    parsing([first, "Wumpuses aren't 3 km long."], alone)
    geobase = (DATA / "geoquery" / "geobase.txt").read_text("utf-8").splitlines()
    for label, texts in (("geobase.txt", geobase), ("Wikipedia", sentences)):
        new, seen = (len(texts) / parsing(texts, alone) for _ in "12")
        print(f"Parsing {label}: {new:.0f} sentences a second; {seen:.0f} once its words are known")
    rivals = parsing(sentences, lambda s: list(parses(s, model, RIVALS, margin=MARGIN)))
    print(f"With close rivals, as reading takes them: {len(sentences) / rivals:.0f} a second")
    few = sentences[:sample]
    theirs = sum(map(viterbi_seconds, few))
    report(f"Parsing {len(few)} of them", parsing(few, alone), "NLTK's Viterbi", theirs)
    mixed = sentences[:200] + [f"{name(n)} is a town near {name(n + 1)}." for n in range(200)]
    small, large = with_names(names, mixed), with_names(10 * names, mixed)
    report(f"Parsing 400 with {10 * names} known names", large, f"with {names}", small)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
