"""Picks the unlabelled sentences that the teacher labels, one to a line with spaces between tokens.

python scripts/syntax/corpus.py DATA WORK

Articles whose title has an odd CRC-32 and the later SQuAD articles are kept for testing.
"""

import bz2
import json
import re
import sys
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import treebanks

from nelsp.language.words.sentences import split_sentences
from nelsp.language.words.tokens import tokenize

SQUAD_DEVELOPMENT_LINES = 1450
LONGEST = 70
MOST_ALIKE = 20
_ARTICLE = re.compile(r'<doc [^>]*title="([^"]*)">\n.*?\n(.*?)</doc>', re.DOTALL)


def tokens_of(sentence: str) -> list[str]:
    return [*(token.text for token in tokenize(sentence)), "?" if "?" in sentence else "."]


def prose(text: str) -> Iterator[list[str]]:
    for sentence in (one for line in text.split("\n") for one in split_sentences(line)):
        if sentence.text.endswith(".") and 3 < len(words := tokens_of(sentence.text)) <= LONGEST:
            yield words


def wikipedia(folder: Path) -> Iterator[list[str]]:
    """Of the sentences that differ only in names and numbers, it gives the first few."""
    files = sorted(folder.rglob("*.bz2"))
    texts = (bz2.decompress(file.read_bytes()).decode() for file in files)
    articles = (article for text in texts for article in _ARTICLE.findall(text))
    seen = Counter[str]()
    for title, text in articles:
        for words in prose(text) if zlib.crc32(title.encode()) % 2 == 0 else ():
            wording = " ".join(word for word in words if word.islower())
            seen[wording] += 1
            if seen[wording] <= MOST_ALIKE:
                yield words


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
    articles = (file.read_text("utf-8") for file in sorted((data / "articles").glob("*.txt")))
    found = [*questions(data), *(words for text in articles for words in prose(text))]
    found += wikipedia(data / "simplewiki")
    lines = list(dict.fromkeys(" ".join(words) + "\n" for words in found))
    (work / "corpus.txt").write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
