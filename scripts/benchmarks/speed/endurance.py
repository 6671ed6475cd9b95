"""Memory over 1,000 opens and 100,000 questions."""

import sys

from _measuring import duration, name, peak_megabytes, seconds

import nelsp

OPENS, QUESTIONS = map(int, sys.argv[1:] or (1_000, 100_000))
TEXT = "Rex is a dog. Every dog is an animal. Birds fly. Ohio is a state. Its capital is Columbus."
ASKED = "Is Rex an animal?", "What is the capital of Ohio?", "Does Rex fly?", "Is {} a dog?"


def open_one(_: int) -> None:
    with nelsp.KnowledgeBase() as other:
        other.tell("dog('Rex')")


def ask_one(n: int) -> None:
    blanks = f"{n:b}".replace("0", " ").replace("1", "\t")  # so that no answer is at hand
    kb.ask(ASKED[n % len(ASKED)].format(name(n)) + blanks)


with nelsp.KnowledgeBase() as kb:
    kb.read(TEXT)
    for label, step, count in (("opens", open_one, OPENS), ("questions", ask_one, QUESTIONS)):
        peaks, taken = [], 0.0
        for tenth in range(10):
            numbers = range(tenth * count // 10, (tenth + 1) * count // 10)
            taken += seconds(lambda step=step, numbers=numbers: list(map(step, numbers)))
            peaks.append(peak_megabytes())
        growth = f"peak {peaks[0]:.0f} MB after a tenth, {peaks[-1]:.0f} MB at the end"
        print(f"{count:,} {label}: {duration(taken / count)} each; {growth}", flush=True)
