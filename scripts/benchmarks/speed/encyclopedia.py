"""Reads the opening paragraphs of an encyclopedia into one file, and then asks questions of it.

    python scripts/benchmarks/speed/encyclopedia.py SOURCE [--questions FILE] [--kb FILE]

It prints the time, the memory and what was read; the score on the questions, with no further
study; how many places are put in the states that their titles give; and a cold `nelsp ask` beside
the same on ten sentences. With --kb, a second run resumes.
"""

import argparse
import resource
import sqlite3
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from _measuring import cold_seconds, duration, peak_megabytes, report, ten_sentences

import nelsp
from nelsp.executive.evaluation.judging import judge
from nelsp.executive.evaluation.questions import read_tasks

SECONDS_BETWEEN_LINES = 60
PLACES = 1_000


def occasionally(start: float) -> Callable[[str], None]:
    last = start

    def show(line: str) -> None:
        nonlocal last
        if (now := time.monotonic()) > last + SECONDS_BETWEEN_LINES:
            last = now
            used = f"{time.process_time():.0f} s of CPU and {peak_megabytes():.0f} MB in the writer"
            print(f"{(now - start) / 60:.0f} min: {line}; {used}", file=sys.stderr, flush=True)

    return show


def read(path: Path, source: Path, limit: int | None, jobs: int) -> None:
    start = time.monotonic()
    with nelsp.KnowledgeBase(path) as kb:
        coverage = kb.read_all(source, limit=limit, jobs=jobs, progress=occasionally(start))
    minutes, workers = (time.monotonic() - start) / 60, resource.getrusage(resource.RUSAGE_CHILDREN)
    writer, worker = peak_megabytes(), peak_megabytes(resource.RUSAGE_CHILDREN)
    with closing(sqlite3.connect(path)) as file:
        statuses = Counter(dict(file.execute(
            "SELECT status, count(*) FROM sentences JOIN study_articles USING (source) GROUP BY 1"
        )))  # fmt: skip
        (facts,) = file.execute("SELECT count(*) FROM occurrences WHERE place = 1").fetchone()
        (names,) = file.execute("SELECT count(DISTINCT entity) FROM names WHERE named").fetchone()
    print(
        f"{coverage}\n"
        f"Time: {minutes:.1f} min with {jobs} workers; {time.process_time():.0f} s of CPU in the"
        f" writer and {workers.ru_utime + workers.ru_stime:.0f} s in the workers\n"
        f"Memory: at most {writer + jobs * worker:.0f} MB in all; the writer peaked at"
        f" {writer:.0f} MB, and the larger worker at {worker:.0f} MB\n"
        f"Sentences: {statuses.total():,}; {', '.join(f'{n:,} {s}' for s, n in statuses.items())}\n"
        f"Theory: {facts:,} facts about {names:,} named things; {coverage.disputed:,} conflicts;"
        f" a file of {path.stat().st_size / 2**20:.0f} MB",
        flush=True,
    )


def score(path: Path, questions: Path, *, verbose: bool) -> None:
    results, times, undecided = Counter[str](), [], 0
    with nelsp.KnowledgeBase(path) as kb:
        for task in read_tasks(questions):
            start = time.process_time()
            answer = kb.ask(task.question)
            times.append(time.process_time() - start)
            undecided += answer.status == "undecided"
            results[result := judge(answer, task.gold, all_read=True)] += 1
            if result == "wrong" or verbose:
                line = f"{task.question} {answer}; gold: {task.gold}"
                print(f"{result} in {duration(times[-1])}: {line}", flush=True)
    shares = (f"{100 * results[r] / len(times):.1f}% {r}" for r in ("right", "wrong"))
    slow = quantiles(times, n=100, method="inclusive")[-1] if times[1:] else times[0]
    print(
        f"Questions: {' and '.join(shares)} of {len(times)}; median {duration(median(times))},"
        f" 99% within {duration(slow)}, slowest {duration(max(times))};"
        f" {undecided} undecided",
        flush=True,
    )


def place(path: Path) -> None:
    """A title such as "Dayton, Ohio" gives the only state that its subject is in."""
    with closing(sqlite3.connect(path)) as file:
        subjects = file.execute(
            """SELECT title, entity FROM mentions JOIN sentences ON sentences.id = sentence
            JOIN sources ON sources.id = source
            WHERE style = 'namesake' AND title LIKE '%, %' ORDER BY title"""
        ).fetchall()
    Random(0).shuffle(subjects)
    results = Counter[str]()
    with nelsp.KnowledgeBase(path) as kb:
        is_state = cache(lambda name: kb.ask(f"Is {name} a state?").status == "yes")
        golds = ((title.rpartition(", ")[2], entity) for title, entity in subjects)
        for state, entity in islice((pair for pair in golds if is_state(pair[0])), PLACES):
            found = set(map(str, kb.query(f"state(X) & in(#{entity}, X)").values))
            results["wrong" if found - {state} else "right" if found else "unanswered"] += 1
    print(f"Places in their states: {', '.join(f'{n} {r}' for r, n in results.most_common())}")


def ask_cold(path: Path, questions: Path, folder: Path) -> None:
    asked, small = [task.question for task in read_tasks(questions)], ten_sentences(folder)
    pairs = [(cold_seconds(path, question), cold_seconds(small, question)) for question in asked]
    ours, theirs = map(median, zip(*pairs, strict=True))
    ratios = [large / few for large, few in pairs]
    note = f"; {sum(ratio <= 3 for ratio in ratios)} within 3 times; at worst {max(ratios):.1f}"
    report(f"Cold ask, median of {len(asked)} questions", ours, "ten sentences", theirs, note)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, nargs="?")
    parser.add_argument("--questions", type=Path, help="with answers, as for `nelsp eval`")
    parser.add_argument("--limit", type=int, help="read only the first so many articles")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--kb", type=Path, help="keep the knowledge base in this file")
    parser.add_argument("--verbose", action="store_true", help="show every answer")
    args = parser.parse_args()
    if not (args.source or args.kb):
        print("No encyclopedia is named, so none is read")
        return
    with TemporaryDirectory() as folder:
        path = args.kb or Path(folder) / "kb.nelsp"
        if args.source:
            read(path, args.source, args.limit, args.jobs)
        if args.questions:
            score(path, args.questions, verbose=args.verbose)
            place(path)
            ask_cold(path, args.questions, Path(folder))


if __name__ == "__main__":
    main()
