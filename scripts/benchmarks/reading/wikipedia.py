"""Measures how much of random Wikipedia articles is read, and samples the facts for labelling.

Only articles whose title has an odd CRC-32 are drawn. The grammar is developed on the others.
"""

import argparse
import random
import time
import zlib
from collections import Counter
from pathlib import Path

import nelsp
from nelsp.executive.reading.interpreting import is_substantial
from nelsp.executive.results.presenting import Presenter
from nelsp.executive.sources import open_source
from nelsp.logic import formulas as f
from nelsp.logic.syntax import parse_formula

ARTICLES_PER_BASE = 20


def facts_of(title: str, text: str, kb: nelsp.KnowledgeBase) -> list[tuple[str, bool, list[str]]]:
    """Each sentence, whether it was read whole, and the conjuncts that it added to the theory."""
    with kb._sessions.open(write=True) as corpus:
        source = corpus.tables.source(corpus.read(text, None, title=title).source)
        show, found = Presenter(corpus.memory, {}), []
        for _, record in corpus.tables.sentences_of(source.id):
            believed = record.status in ("accepted", "unchecked")
            parts = f.conjuncts(parse_formula(record.formula)) if believed else ()
            said = [show.text(p) for p in parts if is_substantial(p)]
            found.append((record.text, believed and not record.reason, said))
        return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("--articles", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--facts", type=Path, help="write 200 random facts here")
    options = parser.parse_args()
    chance = random.Random(options.seed)
    unseen = [a for a in open_source(options.source).articles() if zlib.crc32(a.title.encode()) % 2]
    articles = chance.sample([article for article in unseen if article.text], options.articles)
    counts, facts, started = Counter[str](), [], time.process_time()
    for start in range(0, len(articles), ARTICLES_PER_BASE):
        with nelsp.KnowledgeBase() as kb:
            for article in articles[start : start + ARTICLES_PER_BASE]:
                sentences = facts_of(article.title, article.text, kb)
                counts["first"] += any(said for _, _, said in sentences[:1])
                for text, whole, said in sentences:
                    counts.update(sentences=1, fruitful=bool(said), whole=whole)
                    facts += [f"{article.title}\t{text}\t{fact}\n" for fact in said]
    print(f"a fact from {100 * counts['first'] / len(articles):.1f}% of first sentences")
    for key, label in (("fruitful", "a fact from"), ("whole", "read whole:")):
        print(
            f"{label} {100 * counts[key] / counts['sentences']:.1f}% of all {counts['sentences']}"
        )
    print(f"{len(facts)} facts; {time.process_time() - started:.0f} s of CPU")
    if options.facts:
        options.facts.write_text("".join(chance.sample(facts, 200)), "utf-8")


if __name__ == "__main__":
    main()
