"""Measures how much of random Wikipedia articles is read, and samples the facts for labelling.

It draws from the quarter of the articles whose title's CRC-32 leaves 3 when divided by 4. Training
and development use the others.
"""

import argparse
import random
import time
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import nelsp
from nelsp.executive.reading.interpreting import is_substantial, unread_marks
from nelsp.executive.results.presenting import Presenter
from nelsp.executive.sources import open_source
from nelsp.language.words.unread import is_unplaced, stretch_of
from nelsp.logic import formulas as f
from nelsp.logic.syntax import parse_formula
from nelsp.translators.normal.times import NOT_AFTER, NOT_BEFORE
from nelsp.translators.plain import UNREAD

ARTICLES_PER_BASE = 20


class Read(NamedTuple):
    text: str
    is_accepted: bool
    reason: str | None
    passed: list[str]
    """The stretches that were passed over."""
    unplaced: list[str]
    """Those that were read by themselves."""
    facts: list[str]
    """The conjuncts that relate two things, or classify a named one."""


def is_informative(fact: f.Formula) -> bool:
    """Not so "there is some force", nor a context, an amount or the bounds of a date.

    A rule about a kind classifies its members.
    """
    atoms = [atom for atom in f.parts_of(fact, f.Atom) if UNREAD not in atom.predicate]
    if isinstance(fact, f.Atom):
        is_date = fact.predicate in (NOT_BEFORE, NOT_AFTER)
        if is_date or "amount" in fact.predicate or f.Symbol in map(type, fact.args[:1]):
            return False
    if isinstance(fact, f.Compare) and isinstance(fact.left, f.Entity) and not fact.left.named:
        return False
    is_rule = isinstance(fact, f.ForAll) or any(f.parts_of(fact, f.Compare))
    relates = any(len(atom.args) > 1 for atom in atoms)
    classifies = any(
        isinstance(term, f.Entity) and term.named for atom in atoms for term in atom.args
    )
    return is_substantial(fact) and (is_rule or relates or classifies)


def facts_of(title: str | None, text: str, kb: nelsp.KnowledgeBase) -> Iterator[Read]:
    with kb._sessions.open(write=True) as corpus:
        source = corpus.tables.source(corpus.read(text, None, title=title).source)
        show = Presenter(corpus.memory, {})
        for _, record in corpus.tables.sentences_of(source.id):
            believed = record.status in ("accepted", "unchecked")
            parts = f.conjuncts(parse_formula(record.formula)) if believed else ()
            marks = unread_marks(f.conjoin(parts))
            passed = [stretch_of(mark) for mark in marks if not is_unplaced(mark)]
            unplaced = [stretch_of(mark) for mark in marks if is_unplaced(mark)]
            said = [show.text(part) for part in parts if is_informative(part)]
            yield Read(record.text, believed, record.reason, passed, unplaced, said)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("--articles", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--facts", type=Path, help="write 150 random facts here")
    parser.add_argument("--log", type=Path, help="write what became of each sentence here")
    parser.add_argument("--development", action="store_true", help="draw from the other articles")
    options = parser.parse_args()
    chance = random.Random(options.seed)
    drawn = open_source(options.source).articles()
    unseen = [a for a in drawn if (zlib.crc32(a.title.encode()) % 4 == 3) != options.development]
    articles = chance.sample([article for article in unseen if article.text], options.articles)
    counts, facts, log, started = Counter[str](), [], [], time.process_time()
    for start in range(0, len(articles), ARTICLES_PER_BASE):
        with nelsp.KnowledgeBase() as kb:
            for article in articles[start : start + ARTICLES_PER_BASE]:
                sentences = list(facts_of(article.title, article.text, kb))
                counts["first"] += any(read.facts for read in sentences[:1])
                for read in sentences:
                    whole = read.is_accepted and not (read.passed or read.unplaced)
                    counts.update(sentences=1, fruitful=bool(read.facts), whole=whole)
                    facts += [f"{article.title}\t{read.text}\t{fact}\n" for fact in read.facts]
                    log.append(f"{bool(read.facts)}\t{read.reason}\t{read.text}\n")
    print(f"a fact from {100 * counts['first'] / len(articles):.1f}% of first sentences")
    for key, label in (("fruitful", "a fact from"), ("whole", "read whole:")):
        print(
            f"{label} {100 * counts[key] / counts['sentences']:.1f}% of all {counts['sentences']}"
        )
    print(f"{len(facts)} facts; {time.process_time() - started:.0f} s of CPU")
    if options.facts:
        options.facts.write_text("".join(chance.sample(facts, 150)), "utf-8")
    if options.log:
        options.log.write_text("".join(log), "utf-8")


if __name__ == "__main__":
    main()
