"""Derives the table of word relatives from the folder that Debian's wordnet-base installs.

python scripts/learn_relatives.py /usr/share/wordnet > nelsp/language/words/relatives.txt
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from learn_sorts import entries, licence

from nelsp.language.words import dictionary

HEADER = """\
# Word, part of speech, class of its commonest sense, words that it implies, antonyms, and its verb.
# Then what a verb no longer implies if its object is a thing, and if that is a person.
# Written by scripts/learn_relatives.py from WordNet 3.0, under this licence:
#"""
DOMINANT_SHARE = 0.75
"""A word implies another if senses with this share of its uses do."""
LEAST_SHARE_WITH_OBJECT = 0.5
"""But not with an object with which they have less than this share: "employs Ann"."""
OBJECT_FRAMES = ({8, 11, 15, 16, 19, 21, 31}, {9, 10, 14, 17, 18, 20})
"""WordNet's sentence frames in which the object is "something", and "somebody"."""
LEAST_DEPTH = 3
"""Kinds nearer to the top, such as "entity", say nothing."""
PARTS = {"n": ("noun", "1"), "v": ("verb", "2"), "a": ("adj", "35")}
CLASSES = {4: "act", 5: "animal", 11: "event", 14: "group", 15: "place", 18: "person"}
CLASSES |= {36: "creation"}
PERTAINYMS = 1
"""The file of adjectives such as "nuclear", which mean "to do with" a noun."""
PARTICLES = ("up", "down", "out", "off", "away", "back", "over")


class Synset(NamedTuple):
    file: int
    words: list[str]
    pointers: list[tuple[str, str, int, int]]
    """The symbol, the other synset, and the places of the two words, or 0 for whole synsets."""
    frames: list[tuple[int, int]]
    """Of a verb: each frame, and the place of the word that has it, or 0 for all."""


def synsets(wordnet: Path) -> Iterator[tuple[str, Synset]]:
    for part, (name, _) in PARTS.items():
        for line in entries(wordnet / f"data.{name}"):
            offset, file, _, size, *rest = line.partition(" | ")[0].split()
            end = 2 * int(size, 16)
            fields = rest[end + 1 : end + 1 + 4 * int(rest[end])]
            pointers = [
                (symbol, pos.replace("s", "a") + other, int(ends[:2], 16), int(ends[2:], 16))
                for symbol, other, pos, ends in zip(*[iter(fields)] * 4, strict=True)
            ]
            words = [word.partition("(")[0] for word in rest[:end:2]]
            listed = rest[end + 2 + len(fields) :]
            frames = [(int(n), int(at, 16)) for _, n, at in zip(*[iter(listed)] * 3, strict=True)]
            yield part + offset, Synset(int(file), words, pointers, frames)


def senses(wordnet: Path, known: dict[str, Synset]) -> Iterator[tuple[str, str, Counter[str]]]:
    """Each word of the dictionary, with the share of its uses that each synset has."""
    tagged = Counter[tuple[str, str, int]]()
    for line in entries(wordnet / "cntlist.rev"):
        key, sense, count = line.split()
        word, _, code = key.partition("%")
        tagged[word, code[0], int(sense)] = int(count)
    for part, (name, codes) in PARTS.items():
        for line in entries(wordnet / f"index.{name}"):
            word, _, size, *rest = line.split()
            weights = {
                part + offset: sum(tagged[word, code, sense] for code in codes) + 1 / sense**2
                for sense, offset in enumerate(rest[-int(size) :], start=1)
                if word in known[part + offset].words  # and not as a name, with a capital
            }
            base, _, particle = word.partition("_")
            is_word = base.isalpha() and (not particle or (part == "v" and particle in PARTICLES))
            if weights and is_word and base in dictionary.lemmas(base).get(name.upper(), ()):
                total = sum(weights.values())
                yield word, part, Counter({key: n / total for key, n in weights.items()})


def is_first_time(word: str, part: str, synset: Synset) -> bool:
    """Whether the verb means doing this again. A mill rebuilt in 1884 was not built then."""
    return part == "v" and word.startswith("re") and word[2:] in synset.words


def with_frames(
    word: str, shares: Counter[str], frames: set[int], known: dict[str, Synset]
) -> dict[str, float]:
    """The shares of a verb's senses in those frames. A sense is spread evenly over its own."""
    weights = {}
    for key, share in shares.items():
        place = known[key].words.index(word) + 1
        own = {frame for frame, at in known[key].frames if at in (0, place)}
        if own & frames:
            weights[key] = share * len(own & frames) / len(own)
    return {key: weight / sum(weights.values()) for key, weight in weights.items()}


def rows(wordnet: Path) -> Iterator[str]:
    known = dict(synsets(wordnet))
    words = list(senses(wordnet, known))
    meaning_it = defaultdict[str, list[str]](list)
    for word, _, shares in words:
        meaning_it[shares.most_common(1)[0][0]].append(word)

    @cache
    def kinds(key: str) -> frozenset[str]:
        parents = [other for symbol, other, *_ in known[key].pointers if symbol == "@"]
        return frozenset([key]).union(*map(kinds, parents if key[0] == "n" else ()), parents)

    def linked(word: str, key: str, symbol: str, part: str) -> set[str]:
        own = known[key].words.index(word) + 1
        pointers = (p for p in known[key].pointers if p[0] == symbol and p[1][0] == part)
        return {known[other].words[end - 1] for _, other, start, end in pointers if start == own}

    def implied(word: str, part: str, shares: Mapping[str, float], least: float) -> set[str]:
        weights = Counter[str]()
        for key, weight in shares.items():
            weights.update(dict.fromkeys(kinds(key), weight))
        sure = (key for key, weight in weights.items() if weight >= least)
        sure = (key for key in sure if not is_first_time(word, part, known[key]))
        telling = (key for key in sure if part != "n" or len(kinds(key)) > LEAST_DEPTH)
        return {other for key in telling for other in meaning_it[key]} - {word}

    for word, part, shares in words:
        [(first, share)] = shares.most_common(1)
        others = implied(word, part, shares, DOMINANT_SHARE)
        lost = [
            others - implied(word, part, own, LEAST_SHARE_WITH_OBJECT) if own else set()
            for own in (with_frames(word, shares, frames, known) for frames in OBJECT_FRAMES)
        ]
        is_clear = part == "a" and share >= DOMINANT_SHARE
        antonyms = linked(word, first, "!", "a") if is_clear else set()
        verbs = linked(word, first, "+", "v") - {word} if part == "n" else set()
        kind = CLASSES.get(18 if first == "n00007846" else known[first].file, "")
        if (
            sum(n for key, n in shares.items() if known[key].file == PERTAINYMS)
            > 1 - DOMINANT_SHARE
        ):
            kind = "relational"
        # "Make" has too many senses to have a commonest one that tells.
        wider = [known[key] for key in kinds(first)]
        is_again = any(is_first_time(word, part, synset) for synset in wider)
        if kind == "creation" and not is_again and any("make" in s.words for s in wider):
            others |= {"make"} - {word}
        verbs = {verb for verb in verbs if len(verb) < len(word)}
        if kind == "person" and verbs:
            others &= set(meaning_it[first])  # An owner or a maker may be a firm.
        lists = others, antonyms, verbs, *lost
        if kind or any(lists) or part == "n" or "_" in word:
            yield "\t".join((word, part, kind, *(" ".join(sorted(found)) for found in lists)))


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    print(HEADER, licence(folder), *sorted(row.rstrip("\t") for row in rows(folder)), sep="\n")
