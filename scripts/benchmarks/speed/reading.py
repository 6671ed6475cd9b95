"""Reading 10 times the text, beside the smaller run. Each run has a process of its own."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from _measuring import gazetteer, peak_megabytes, report, seconds

import nelsp

TOWNS = 500


def run(towns: int) -> tuple[int, float, float]:
    """The sentences, the seconds, and the growth in megabytes."""
    sentences = list(gazetteer(towns))
    with TemporaryDirectory() as folder, nelsp.KnowledgeBase(Path(folder) / "kb") as kb:
        kb.read("Rex is a dog. Rex weighs 9 kilograms.")
        before, reports = peak_megabytes(), []
        taken = seconds(lambda: reports.append(kb.read("\n".join(sentences))))
        assert reports[0].accepted == len(sentences)
    return len(sentences), taken, peak_megabytes() - before


if __name__ == "__main__":
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        small, large = pool.map(run, (TOWNS, 10 * TOWNS))
    note = f"; memory grew by {large[2]:.0f} MB beside {small[2]:.0f} MB"
    report(f"Read {large[0]:,} sentences", large[1], f"{small[0]:,} sentences", small[1], note)
