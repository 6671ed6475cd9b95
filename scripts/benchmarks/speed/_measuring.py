"""What the speed benchmarks share. Times are CPU times, so that other work disturbs them less."""

import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from statistics import median
from typing import TypeVar

import nelsp

_Item = TypeVar("_Item")
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aeiou"]


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def median_seconds(work: Callable[[_Item], object], items: Iterable[_Item]) -> float:
    return median(seconds(lambda item=item: work(item)) for item in items)  # type: ignore[misc]


def cold_seconds(file: Path, question: str) -> float:
    """Of `nelsp ask` in a new process."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "nelsp.cli", "ask", question, "--kb", str(file)]
    assert subprocess.run(command, capture_output=True).stdout
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def ten_sentences(folder: Path, towns: int = 10_000) -> Path:
    """A knowledge base with the start of the gazetteer."""
    with nelsp.KnowledgeBase(file := folder / "ten.nelsp") as kb:
        kb.read("\n".join(islice(gazetteer(towns), 10)))
    return file


def peak_megabytes(who: int = resource.RUSAGE_SELF) -> float:
    peak = resource.getrusage(who).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def report(work: str, ours: float, peer: str, theirs: float, note: str = "") -> None:
    """Print one line: our seconds beside those of the peer."""
    ratio = (
        f"{ours / theirs:.1f} times as long"
        if ours >= theirs
        else f"{theirs / ours:.1f} times faster"
    )
    print(f"{work}: {duration(ours)}; {peer}: {duration(theirs)}; {ratio}{note}", flush=True)


def duration(time_taken: float) -> str:
    return f"{time_taken:.3g} s" if time_taken >= 1 else f"{1000 * time_taken:.3g} ms"


def name(number: int) -> str:
    """A different made-up name for each number."""
    digits = (number // len(_SYLLABLES) ** place % len(_SYLLABLES) for place in range(4))
    return "".join(_SYLLABLES[digit] for digit in digits).capitalize()


def gazetteer(towns: int) -> Iterator[str]:
    """Four sentences for each town. A fifth of the towns lie in one country."""
    countries, regions = 20, max(1, towns // 50)
    for n in range(towns):
        town, region = name(countries + regions + n), n % regions
        if n < regions:
            country = name(region % countries if region % 5 else 0)
            yield f"{name(countries + region)} is a province in {country}."
            yield f"The capital of {name(countries + region)} is {town}."
        yield f"{town} is a town in {name(countries + region)}."
        yield f"The population of {town} is {1000 + n}."
        yield f"{town} borders {name(countries + regions + n // 2 + towns)}."
        yield f"{town} is not a port."
