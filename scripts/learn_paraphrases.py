"""Induces the shipped paraphrase and entailment rules from an encyclopedia.

    python scripts/learn_paraphrases.py ../shared/data/simplewiki

It takes about five minutes for the Simple English Wikipedia.
"""

import argparse
import gc
import re
from functools import lru_cache, partial
from itertools import islice, takewhile
from pathlib import Path

from nelsp.executive.abduction.paraphrases import SHIPPED_RULES, Evidence, Rule, is_sound
from nelsp.executive.entities.titles import Title
from nelsp.executive.sources import Source, open_source
from nelsp.executive.study.passages import Passages

FEWEST_THINGS, MAX_RULES, LEAST_HELD = 20, 12, 3
"""A pattern that so many things have gets so many rules, each of which has held so often."""
HEADER = """\
# Paraphrase and entailment rules, induced by scripts/learn_paraphrases.py from the Simple English
# Wikipedia (Wikipedia's contributors, CC BY-SA). The columns are the second pattern, the first, how
# often the rule held and was tried, and a supporting sentence for each pattern, as article:number.
"""
# The reader's own splitter would double the time.
_SENTENCE = re.compile(r"\S.*?(?:(?<=[a-z0-9)\"]{2})[.!?]\"?(?= [A-Z\"])|$)", re.MULTILINE)

Place = tuple[str, int]
"""A title, and the offset of a sentence in its article."""


def gather(source: Source, every: int) -> Evidence[Place]:
    evidence = Evidence[Place]()
    for article in islice(source.articles(), None, None, every):
        topic = Title.of(article.title).name
        for sentence in _SENTENCE.finditer(article.text):
            evidence.add(sentence[0], topic, (article.title, sentence.start()))
    return evidence


def best(rules: dict[str, Rule]) -> list[tuple[str, Rule]]:
    sound = [(p, rule) for p, rule in rules.items() if is_sound(rule) and rule.held >= LEAST_HELD]
    return sorted(sound, key=lambda pair: (-pair[1].reliability, pair[0]))[:MAX_RULES]


def cited(source: Source, place: Place) -> str:
    title, offset = place
    article = source.article(title)
    assert article
    passages, before = Passages(article), article.text[:offset]
    here = before.count("\n") + 1, offset - before.rfind("\n")
    starts = ((passages[spot].line, passages[spot].column) for spot in passages.spots())
    return f"{title}:{max(sum(1 for _ in takewhile(here.__ge__, starts)), 1)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth article")
    parser.add_argument("-o", "--output", type=Path, default=SHIPPED_RULES)
    args = parser.parse_args()
    gc.disable()  # millions of small objects, and no cycles
    with open_source(args.source) as source:
        evidence, cite = gather(source, args.every), lru_cache(None)(partial(cited, source))
        lines = [
            "\t".join((goal, pattern, str(rule.held), str(rule.tried), *map(cite, rule.support)))
            for goal, things in sorted(evidence.patterns().items())
            if things >= FEWEST_THINGS
            for pattern, rule in best(evidence.rules_for(goal))
        ]
    args.output.write_text(HEADER + "".join(f"{line}\n" for line in lines), "utf-8")
    print(f"{len(lines):,} rules")


if __name__ == "__main__":
    main()
