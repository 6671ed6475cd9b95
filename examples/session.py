"""A short reading session. Run it with `python examples/session.py`."""

from pathlib import Path

import nelsp

ENCYCLOPEDIA = Path(__file__).parent / "encyclopedia"
QUESTION = "Which animals live in Norrow?"

with nelsp.KnowledgeBase() as kb:
    kb.read("Pip is a tarnling. Pip lives in Norrow.", source="diary")
    print(QUESTION, kb.ask(QUESTION))

    # Nothing says yet what a tarnling is. The encyclopedia does, in three steps.
    report = kb.study(["Is Pip an animal?"], ENCYCLOPEDIA)
    for visit in report.trail:
        print("  read", visit)

    answer = kb.ask(QUESTION)
    print(QUESTION, answer)
    print(answer.proofs[0])

    # A sentence that contradicts the theory is kept apart, with what it contradicts.
    for conflict in kb.read("Pip is not a bird.", source="rumour").conflicts:
        print("disputed:", conflict)
