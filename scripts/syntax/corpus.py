"""Picks the unlabelled sentences that the teacher labels, one to a line with spaces between tokens.

python scripts/syntax/corpus.py DATA WORK

Articles whose title has an odd CRC-32 and the later SQuAD articles are kept for testing.
"""

import bz2
import json
import random
import re
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path

import treebanks

from nelsp.language.words.sentences import split_sentences
from nelsp.language.words.tokens import tokenize

WIKIPEDIA_WORDS = 1_100_000
SQUAD_DEVELOPMENT_LINES = 1450
LONGEST = 60
_ARTICLE = re.compile(r'<doc [^>]*title="([^"]*)">\n.*?\n(.*?)</doc>', re.DOTALL)


def tokens_of(sentence: str) -> list[str]:
    return [*(token.text for token in tokenize(sentence)), "?" if "?" in sentence else "."]


def prose(text: str) -> Iterator[list[str]]:
    for sentence in split_sentences(text):
        if sentence.text.endswith(".") and 3 < len(words := tokens_of(sentence.text)) <= LONGEST:
            yield words


def wikipedia(folder: Path, rng: random.Random) -> Iterator[list[str]]:
    """Long sentences are preferred, as they have more to teach."""
    files = sorted(folder.rglob("*.bz2"))
    texts = (bz2.decompress(file.read_bytes()).decode() for file in files)
    articles = (article for text in texts for article in _ARTICLE.findall(text))
    paragraphs = [
        paragraph
        for title, text in articles
        if zlib.crc32(title.encode()) % 2 == 0
        for paragraph in text.split("\n")
        if len(paragraph) > 60
    ]
    rng.shuffle(paragraphs)
    total = 0
    for paragraph in paragraphs:
        for words in prose(paragraph):
            if rng.random() < len(words) / 30:
                total += len(words)
                yield words
        if total > WIKIPEDIA_WORDS:
            return


def questions(data: Path) -> Iterator[list[str]]:
    def tasks(name: str) -> list[dict[str, str]]:
        lines = (data / "questions" / f"{name}.jsonl").read_text("utf-8").splitlines()
        return [json.loads(line) for line in lines]

    answerable = tasks("squad")[:SQUAD_DEVELOPMENT_LINES]
    texts = {task["text"] for task in answerable}
    others = [task for task in tasks("squad-unanswerable") if task["text"] in texts]
    for task in (*answerable, *others):
        yield tokens_of(task["question"].rstrip("? .") + "?")
    for example in treebanks.read(data / "treebanks/atis-train.conllu.xz")[::4]:
        asks = re.match("wh|how|is|are|do|can", example.words[0])
        yield [example.words[0].capitalize(), *example.words[1:], "?" if asks else "."]


def main(data: Path, work: Path) -> None:
    rng = random.Random(0)
    articles = (file.read_text("utf-8") for file in sorted((data / "articles").glob("*.txt")))
    found = [*questions(data), *(words for text in articles for words in prose(text))]
    found += wikipedia(data / "simplewiki", rng)
    lines = list(dict.fromkeys(" ".join(words) + "\n" for words in found))
    (work / "corpus.txt").write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
