"""Text to logical form, beside spaCy's syntax alone, on the same sentences and one core.

python scripts/benchmarks/speed/prose.py [PYTHON]

PYTHON is an interpreter that has spaCy and en_core_web_sm. Without it, nelsp is measured alone.
"""

import json
import os
import subprocess
import sys

from _measuring import report
from parsing import DATA, parsing, wikipedia_sentences

from nelsp.language.model import english_model
from nelsp.language.parsing.parser import parses
from nelsp.language.words.sentences import split_sentences

SENTENCES, WARM_UP = 500, 200
SPACY = f"""
import json, sys, time, spacy
texts, nlp = json.load(sys.stdin), spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])
list(nlp.pipe(texts[:{WARM_UP}]))
for work in (lambda texts: map(nlp, texts), nlp.pipe):
    start = time.process_time()
    list(work(texts[{WARM_UP}:]))
    print(time.process_time() - start)
"""


def squad_sentences() -> list[str]:
    lines = (DATA / "questions" / "squad.jsonl").read_text("utf-8").splitlines()
    texts = dict.fromkeys(json.loads(line)["text"] for line in lines)
    return [" ".join(s.text.split()) for text in texts for s in split_sentences(text)]


def main(python: str | None = None) -> None:
    model, count = english_model(), SENTENCES + WARM_UP
    corpora = {"Simple Wikipedia": wikipedia_sentences(count), "SQuAD": squad_sentences()[:count]}
    for label, texts in corpora.items():
        parsing(texts[:WARM_UP], lambda text: parses(text, model, 1))
        ours = parsing(texts[WARM_UP:], lambda text: parses(text, model, 1))
        print(f"{label}: {len(texts[WARM_UP:]) / ours:.0f} sentences a second")
        if python:
            threads = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
            command, given = [python, "-c", SPACY], json.dumps(texts)
            times = subprocess.check_output(
                command, input=given, text=True, env=os.environ | threads
            )
            for way, theirs in zip(("one by one", "in batches"), times.split(), strict=True):
                report(label, ours, f"spaCy, {way}", float(theirs))


if __name__ == "__main__":
    main(*sys.argv[1:])
