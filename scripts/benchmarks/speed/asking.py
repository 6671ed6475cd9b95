"""A cold `nelsp ask` on a large knowledge base, beside the same on ten sentences.

    asking.py [KB QUESTION...]

Without arguments it first reads a made-up gazetteer of 40,000 sentences.
"""

import resource
import subprocess
import sys
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from _measuring import gazetteer, name, report

import nelsp

TOWNS = 10_000


def cold(file: Path, question: str) -> float:
    def once() -> float:
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        command = [sys.executable, "-m", "nelsp.cli", "ask", question, "--kb", str(file)]
        assert subprocess.run(command, capture_output=True).stdout
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    return median(once() for _ in range(3))


def make(file: Path, sentences: int | None) -> Path:
    with nelsp.KnowledgeBase(file) as kb:
        kb.read("\n".join(islice(gazetteer(TOWNS), sentences)))
    return file


with TemporaryDirectory() as folder:
    small = make(Path(folder) / "small", 10)
    large = Path(sys.argv[1]) if sys.argv[1:] else make(Path(folder) / "large", None)
    town = name(20 + TOWNS // 50)
    own = [f"What is the capital of {name(20)}?", f"Is {town} in {name(0)}?", f"Is {town} a river?"]
    for question in sys.argv[2:] or own:
        report(f"Cold '{question}'", cold(large, question), "ten sentences", cold(small, question))
