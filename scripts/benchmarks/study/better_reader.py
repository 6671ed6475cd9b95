"""Does studying make nelsp a better reader? Parses unseen sentences before and after.

    python scripts/benchmarks/study/better_reader.py SOURCE QUESTIONS.jsonl [--every N]

The unseen sentences are the opening sentences of articles that the study did not open: some drawn
from the whole encyclopedia, and some from those that mention a title that it did open.
"""

import argparse
import time
from contextlib import suppress
from pathlib import Path
from random import Random

import nelsp
from nelsp.errors import NotUnderstood
from nelsp.executive.reading.parsing import parser_of
from nelsp.executive.reading.pipeline import credible_parses
from nelsp.executive.sources import open_source
from nelsp.executive.study.passages import Passages
from nelsp.executive.study.question_files import questions_in
from nelsp.executive.study.terms import is_whole
from nelsp.files import read_text


def shares(kb: nelsp.KnowledgeBase, articles: list[Passages]) -> str:
    """Fully understood: nothing is passed over, and no word or name is unknown."""
    total = parsed = whole = understood = 0
    with kb._sessions.open(write=False) as corpus:
        for article in articles:
            for spot in article.opening:
                total, text = total + 1, article[spot].text
                with suppress(NotUnderstood, StopIteration):
                    parser = parser_of(corpus.memory).with_names(article.name.__eq__)
                    parse = next(credible_parses(text, parser, in_article=True))
                    parsed += 1
                    whole += is_whole(parse.form)
                    understood += is_whole(parse.form) and not parse.unknown_words
    counts = {"parsed": parsed, "with nothing passed over": whole, "fully understood": understood}
    return f"of {total}: " + ", ".join(f"{100 * n / total:.1f}% {k}" for k, n in counts.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("questions", type=Path)
    parser.add_argument("--every", type=int, default=1, help="study only every nth question")
    parser.add_argument("--articles", type=int, default=300, help="in each unseen sample")
    parser.add_argument("--minutes", type=float, default=10)
    args = parser.parse_args()
    questions = questions_in(read_text(args.questions), str(args.questions))[:: args.every]
    with nelsp.KnowledgeBase() as fresh, nelsp.KnowledgeBase() as studied:
        report = studied.study(questions, args.source, minutes=args.minutes)
        print(report.summary, f"{time.process_time():.0f} s of CPU", flush=True)
        opened, random = {visit.title for visit in report.trail}, Random(0)
        with open_source(args.source) as source:
            everything = [a.title for a in source.articles() if a.title not in opened]
            found = (title for name in sorted(opened) for title in source.search([name], limit=20))
            related = sorted(set(found).intersection(everything))
            for name, titles in (("any article", everything), ("related articles", related)):
                drawn = random.sample(titles, min(args.articles, len(titles)))
                articles = [Passages(a) for a in map(source.article, drawn) if a]
                print(f"{name}, before, {shares(fresh, articles)}")
                print(f"{name}, after, {shares(studied, articles)}", flush=True)


if __name__ == "__main__":
    main()
