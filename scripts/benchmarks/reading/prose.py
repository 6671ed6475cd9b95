"""Measures how much of SQuAD's paragraphs is read, and how many of its questions are parsed.

The last articles of the file are set aside. With --development, the first ones are read instead.
"""

import argparse
import json
import random
import re
from collections import Counter
from pathlib import Path

from wikipedia import facts_of

import nelsp
from nelsp.language.model import english_model
from nelsp.language.words.tokens import plain_characters

DEVELOPMENT, SET_ASIDE = slice(0, 1450), slice(1680, None)  # lines; no article is in both


def content_words(text: str) -> int:
    reserved = english_model().lexicon.reserved
    words = re.findall(r"\w[\w'-]*", plain_characters(text).lower())
    return sum(word not in reserved for word in words)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("squad", type=Path)
    parser.add_argument("--development", action="store_true")
    parser.add_argument("--every", type=int, default=1, help="read only each n-th paragraph")
    parser.add_argument("--facts", type=Path, help="write 150 random facts here")
    parser.add_argument("--seed", type=int, default=0, help="of the sample of facts")
    parser.add_argument("--log", type=Path, help="write what became of each sentence here")
    options = parser.parse_args()
    lines = options.squad.read_text("utf-8").splitlines()
    paragraphs: dict[str, list[str]] = {}
    for task in map(json.loads, lines[DEVELOPMENT if options.development else SET_ASIDE]):
        paragraphs.setdefault(task["text"], []).append(task["question"])
    counts, facts, log = Counter[str](), [], []
    for text, questions in list(paragraphs.items())[:: options.every]:
        with nelsp.KnowledgeBase() as kb:
            for read in facts_of(None, text, kb):
                words = content_words(read.text)
                unread = sum(map(content_words, read.passed)) if read.is_accepted else words
                counts.update(sentences=1, accepted=read.is_accepted, words=words)
                counts["whole"] += read.is_accepted and not (read.passed or read.unplaced)
                counts["read"] += max(0, words - unread)
                counts["unplaced"] += min(words, sum(map(content_words, read.unplaced)))
                paragraph = " ".join(text.split())
                facts += [f"{paragraph}\t{read.text}\t{fact}\n" for fact in read.facts]
                log.append(f"{read.is_accepted}\t{read.reason}\t{read.text}\n")
            for question in questions:
                answer = kb.ask(question)
                counts.update(questions=1, unparsed=answer.status == "unparsed")
                counts["opaque"] += "unread(" in (answer.reading or "")
                log += (
                    [f"Q\t{answer.missing[0].text}\t{question}\n"]
                    if answer.status == "unparsed"
                    else []
                )
    for part, whole, label in (
        ("accepted", "sentences", "accepted"),
        ("whole", "sentences", "read whole"),
        ("read", "words", "inside a predicate or name"),
        ("unplaced", "words", "in a part that was read by itself"),
        ("unparsed", "questions", "unparsed"),
        ("opaque", "questions", "parsed with an opaque part"),
    ):
        print(f"{100 * counts[part] / counts[whole]:.1f}% of {counts[whole]} {whole}: {label}")
    if options.facts:
        sample = random.Random(options.seed).sample(facts, 150)
        options.facts.write_text("".join(sample), "utf-8")
    if options.log:
        options.log.write_text("".join(log), "utf-8")


if __name__ == "__main__":
    main()
