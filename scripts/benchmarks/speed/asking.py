"""A cold `nelsp ask` on a made-up gazetteer of 40,000 sentences, beside the same on ten."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from _measuring import cold_seconds, gazetteer, name, report, ten_sentences

import nelsp

TOWNS = 10_000
TOWN = name(20 + TOWNS // 50)
QUESTIONS = f"What is the capital of {name(20)}?", f"Is {TOWN} in {name(0)}?", f"Is {TOWN} a river?"

with TemporaryDirectory() as folder:
    with nelsp.KnowledgeBase(large := Path(folder) / "large") as kb:
        kb.read("\n".join(gazetteer(TOWNS)))
    files = large, ten_sentences(Path(folder), TOWNS)
    for question in QUESTIONS:
        ours, theirs = (median(cold_seconds(file, question) for _ in range(3)) for file in files)
        report(f"Cold '{question}'", ours, "ten sentences", theirs)
