"""Estimates how often each word is a noun, verb, adjective or adverb, from untagged text.

Words that the dictionary gives one class show which neighbours each class has. EM then finds, for
every other word, the mixture of classes that best explains its neighbours. Only the readings that
turn out to be rare are written, by the whole number nearest to their log odds against the best.

    python scripts/learn_word_classes.py ENCYCLOPEDIA > nelsp/language/words/word_classes.txt
"""

import re
import sys
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import islice

import numpy as np

from nelsp.executive.sources import open_source
from nelsp.language.words.morphology import WORD_CLASSES, dictionary_analyses

FUNCTION_WORDS = 150
LEAST_USES, MOST_USES = 12, 600
ARTICLES = 60_000
RAREST = -6
HEADER = """# Readings of words that are rare in Simple English Wikipedia (2018), as the word class,
# the log of its odds against the word's commonest class, and the words.
# Written by scripts/learn_word_classes.py."""


def classes_of(word: str) -> set[str]:
    return {WORD_CLASSES[a.category] for a in dictionary_analyses(word) if a.plausibility > 0.02}


def neighbours(texts: Iterable[str]) -> dict[str, list[tuple[str, str]]]:
    """For each word in lower case, what stands to its left and right."""
    uses: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for text in texts:
        words = [".", *re.findall(r"[\w'-]+|[^\w\s]", text[:1500]), "."]
        for left, word, right in zip(words, words[1:], words[2:], strict=False):
            if word.islower() and len(uses[word]) < MOST_USES:
                uses[word].append((left.lower() if len(left) < 5 else left, right))
    return uses


def main() -> None:
    articles = islice(open_source(sys.argv[1]).articles(), ARTICLES)
    uses = neighbours(article.text for article in articles)
    seen = Counter(word for pairs in uses.values() for pair in pairs for word in pair)
    frequent = {word for word, _ in seen.most_common(FUNCTION_WORDS)}

    def kind(word: str) -> str:
        if word in frequent:
            return word
        return " ".join(sorted(classes_of(word))) if word.islower() else str(word[0].isupper())

    kinds = {word: kind(word) for word in seen}
    numbers = {name: n for n, name in enumerate(sorted(set(kinds.values())))}
    columns = sorted(set(WORD_CLASSES.values()))
    contexts = {
        word: np.array([[numbers[kinds[other]] for other in pair] for pair in pairs]).T
        for word, pairs in uses.items()
        if len(pairs) >= LEAST_USES and dictionary_analyses(word)
    }
    counts = np.full((2, len(numbers), len(columns)), 0.1)
    for word, sides in contexts.items():
        if len(classes := classes_of(word)) == 1:
            column = columns.index(classes.pop())
            for side in (0, 1):
                np.add.at(counts[side, :, column], sides[side, :100], 1)
    left, right = counts / counts.sum(axis=1, keepdims=True)

    rare: dict[tuple[str, int], list[str]] = defaultdict(list)
    for word, (before, after) in sorted(contexts.items()):
        classes = sorted({WORD_CLASSES[a.category] for a in dictionary_analyses(word)})
        fits = (left[before] * right[after])[:, [columns.index(name) for name in classes]]
        shares = np.full(len(classes), 1 / len(classes))
        for _ in range(30):
            weights = fits * shares
            shares = ((weights / weights.sum(axis=1, keepdims=True)).sum(axis=0) + 0.5) / len(fits)
        for name, odds in zip(classes, np.log(shares / shares.max()), strict=True):
            if round(odds):
                rare[name, max(round(odds), RAREST)].append(word)
    print(HEADER)
    for (name, odds), words in sorted(rare.items()):
        for line in textwrap.wrap(" ".join(words), 84, break_on_hyphens=False):
            print(name, odds, line)


if __name__ == "__main__":
    main()
