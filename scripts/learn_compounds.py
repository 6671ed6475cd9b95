"""Derives the table of compounds that are no kind of their last noun, such as "sea horse".

    python scripts/learn_compounds.py /usr/share/wordnet > nelsp/language/reference/exocentric.txt

It takes the folder that Debian's wordnet-base installs.
"""

import re
import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from learn_relatives import senses, synsets
from learn_sorts import entries, licence

from nelsp.language.words.dictionary import lemmas

HEADER = """\
# Exocentric compounds: each line has a last noun, and the words that make it something else.
# Written by scripts/learn_compounds.py from WordNet 3.0, under this licence:
#"""
NATURAL_KINDS = (5, 13)
"""WordNet's files of animals and foods. It often files a made thing or an idea apart
from a last noun that is still true of it."""


def exocentric(wordnet: Path) -> Iterator[tuple[str, str]]:
    """Each last noun with a first one, where no sense of the compound is anywhere near it."""
    known = dict(synsets(wordnet))
    words = (entry for entry in senses(wordnet, known) if entry[1] == "n")
    commonest = {word: shares.most_common(1)[0][0] for word, _, shares in words}
    glosses = {f"n{line[:8]}": line.partition(" | ")[2] for line in entries(wordnet / "data.noun")}
    meanings = defaultdict[str, list[str]](list)
    for key in glosses:
        for word in known[key].words:
            meanings[word].append(key)

    def parents(key: str) -> list[str]:
        return [other for symbol, other, *_ in known[key].pointers if symbol == "@"]

    @cache
    def kinds(key: str) -> frozenset[str]:
        return frozenset([key]).union(*map(kinds, parents(key)))

    def may_be(key: str, noun: str) -> bool:
        """By its gloss, a wider kind or a close relative. Fruit flies are filed beside flies."""
        is_under = any(
            w.rpartition("_")[2] == noun for k in kinds(key) - {key} for w in known[k].words
        )
        is_beside = not kinds(key).isdisjoint(parents(commonest[noun]))
        is_said = re.search(rf"\b{noun}(e?s)?\b(?!-)", glosses[key]) is not None
        return is_under or is_beside or noun in known[key].words or is_said

    for word, keys in meanings.items():
        first, _, last = word.partition("_")
        if first in commonest and last in commonest and "ADJ" not in lemmas(first):
            is_natural = known[commonest[last]].file in NATURAL_KINDS
            if is_natural and not any(may_be(key, last) for key in keys):
                yield last, first


if __name__ == "__main__":
    folder, table = Path(sys.argv[1]), defaultdict[str, list[str]](list)
    for noun, word in sorted(exocentric(folder)):
        table[noun].append(word)
    print(HEADER, licence(folder), sep="\n")
    for noun, words in table.items():
        print(*(f"{noun} {line}" for line in textwrap.wrap(" ".join(words), 80)), sep="\n")
