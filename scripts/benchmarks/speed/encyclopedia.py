"""Reads the opening paragraphs of an encyclopedia into one file, and times each stretch.

    python scripts/benchmarks/speed/encyclopedia.py [SOURCE] [--articles 500 1000] [--jobs 2]

Each number of articles is a point on the way, so the stretches show how the cost grows.
"""

import argparse
import resource
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from _measuring import peak_megabytes

import nelsp

SIMPLEWIKI = Path(__file__).resolve().parents[4] / "shared" / "data" / "simplewiki"


def cpu_seconds() -> tuple[float, float]:
    """Of this process, and of the workers that have ended."""
    workers = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time(), workers.ru_utime + workers.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, nargs="?", default=SIMPLEWIKI)
    parser.add_argument("--articles", type=int, nargs="+", default=[500])
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--kb", type=Path, help="keep the knowledge base in this new file")
    args = parser.parse_args()
    if not args.source.exists():
        print(f"{args.source} is absent, so no encyclopedia is read")
        return
    with TemporaryDirectory() as folder:
        path, done = args.kb or Path(folder) / "kb.nelsp", 0
        for limit in sorted(args.articles):
            before = cpu_seconds()
            with nelsp.KnowledgeBase(path) as kb:
                coverage = kb.read_all(args.source, limit=limit, jobs=args.jobs)
            total = coverage.accepted + coverage.disputed + coverage.skipped
            new, done = max(1, total - done), total
            here, workers = (now - then for now, then in zip(cpu_seconds(), before, strict=True))
            print(
                f"{coverage}\n  CPU for a sentence: {1000 * here / new:.1f} ms in the main process,"
                f" {1000 * workers / new:.1f} ms in the workers; {coverage.seconds:.0f} s of wall"
                f" time; peak {peak_megabytes():.0f} MB; file {path.stat().st_size / 2**20:.1f} MB",
                flush=True,
            )


if __name__ == "__main__":
    main()
