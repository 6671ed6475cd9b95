"""Derives the table of lesser senses and of places from the folder that wordnet-base installs.

python scripts/learn_senses.py /usr/share/wordnet > nelsp/language/words/senses.txt
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from learn_relatives import LEAST_DEPTH, Synset, is_first_time, senses, synsets
from learn_sorts import entries, licence

from nelsp.language.words.relatives import relatives
from nelsp.logic.vocabulary import concept_name

HEADER = """\
# n, v, a: a word, the categories of its common senses, and what else it implies in those.
# p: the name of a place, its kinds, and the places that it is part of. d: an adjective, its place.
# o: the name of a place that has a namesake about as well known.
# r: a noun or an adjective, and the words that it is derived from.
# Written by scripts/learn_senses.py from WordNet 3.0, under this licence:
#"""
COMMON_SHARE = 0.1
"""A sense with this share of a word's uses is common."""
CATEGORIES = {
    4: "event",
    5: "animal",
    6: "artifact",
    8: "body",
    10: "work",
    11: "event",
    13: "food",
}
CATEGORIES |= {14: "group", 15: "place", 17: "place", 18: "person", 20: "plant", 27: "substance"}
"""By the number of WordNet's file. Any other is "other"."""
PLACE_FILES = (15, 17)
PERSON, HUMAN, NATIONAL_CAPITAL = "n00007846", "n02472293", "n08691669"
TOP_WORDS = frozenset(
    """artefact being cognition entity individual instrumentation knowledge mortal object organism
    somebody someone soul whole""".split()  # noqa: SIM905
)
"""They are true of too much to be worth their space."""


def linked(known: dict[str, Synset], key: str, *symbols: str) -> list[str]:
    return [other for symbol, other, *_ in known[key].pointers if symbol in symbols]


def closure(known: dict[str, Synset], key: str, *symbols: str) -> list[str]:
    found = [key]
    for near in found:
        found += (other for other in linked(known, near, *symbols) if other not in found)
    return found


def word_rows(wordnet: Path, known: dict[str, Synset]) -> Iterator[tuple[str, ...]]:
    words, above_human = list(senses(wordnet, known)), closure(known, HUMAN, "@")
    common = [
        (word, part, [key for key, share in shares.items() if share >= COMMON_SHARE])
        for word, part, shares in words
    ]
    personal = {word for word, _, keys in words if any(known[key].file == 18 for key in keys)}
    meaning_it = defaultdict[str, set[str]](set)
    for word, _, keys in common:
        for key in keys:
            meaning_it[key].add(word)
    for word, part, keys in common:
        if part == "n":
            wider = {other for key in keys for other in closure(known, key, "@")}
            wider = {key for key in wider if len(closure(known, key, "@")) > LEAST_DEPTH}
            files = (18 if key == PERSON else known[key].file for key in keys)
            categories = {CATEGORIES.get(file, "other") for file in files}
            # Ann may be a chair and a mammal. She is a dog only in a figure of speech.
            if word in personal and "animal" not in categories:
                categories.add("person")
            if not {*keys}.isdisjoint(above_human):
                categories |= {"person", "animal"}
        else:
            wider = {*keys, *(other for key in keys for other in linked(known, key, "@"))}
            wider = {key for key in wider if not is_first_time(word, part, known[key])}
            categories = set()
        sure = entry.implied if (entry := relatives(word, part)) else ()
        implied = {other for key in wider for other in meaning_it[key]} - {word, *sure, *TOP_WORDS}
        if categories or implied:
            yield word, part, " ".join(sorted(categories)), " ".join(sorted(implied))


def root_rows(wordnet: Path, known: dict[str, Synset]) -> Iterator[tuple[str, ...]]:
    """The verbs of nouns, and the verbs and nouns of adjectives."""
    roots = defaultdict[str, set[str]](set)
    for word, part, shares in senses(wordnet, known):
        for key in shares if part != "v" else ():
            own = known[key].words.index(word) + 1
            for symbol, other, start, end in known[key].pointers:
                is_root = other[0] == "v" or (part, other[0], symbol) == ("a", "n", "\\")
                if symbol in ("+", "\\") and start == own and is_root:
                    roots[word].add(known[other].words[end - 1].lower())
    for word, others in roots.items():
        plain = (other for other in others if len(other) <= len(word) or other == f"{word}en")
        if found := sorted(filter(str.isalpha, plain)):
            yield word, "r", "", " ".join(found)


def place_rows(wordnet: Path, known: dict[str, Synset]) -> Iterator[tuple[str, ...]]:
    """A name counts by its first sense. An adjective is that of the place it pertains to."""

    def is_place(key: str) -> bool:
        return known[key].file in PLACE_FILES and bool(linked(known, key, "@i"))

    def name(key: str) -> str:
        return concept_name(known[key].words[0].replace("_", " "))

    def kinds_of(key: str) -> set[str]:
        """A capital is a center, and so an "area, country". That is not what "country" means."""
        kinds = {*closure(known, key, "@i", "@")[1:]} - above_all
        words = (w for kind in kinds for w in known[kind].words if meant.get(w, [])[:1] == [kind])
        return {word for word in words if word.isalpha()} - TOP_WORDS

    meant, firsts = dict[str, list[str]](), dict[str, str]()
    for word, _, size, *rest in map(str.split, entries(wordnet / "index.noun")):
        keys = (f"n{offset}" for offset in rest[-int(size) :])
        meant[word] = [key for key in keys if known[key].file in PLACE_FILES]
        firsts[word] = f"n{rest[-int(size)]}"
    city, country = ({*closure(known, meant[word][0], "@")} for word in ("city", "country"))
    above_all = city & country
    for word, key in firsts.items():
        if is_place(key):
            concept, wholes = concept_name(word.replace("_", " ")), closure(known, key, "#p")
            yield concept, "p", " ".join(sorted(kinds_of(key))), " ".join(map(name, wholes))
            others = [kinds_of(other) for other in meant[word][1:] if is_place(other)]
            is_foremost = {*closure(known, key, "@i", "@")} & {
                NATIONAL_CAPITAL,
                meant["country"][0],
            }
            if others and not (is_foremost and all("state" not in kinds for kinds in others)):
                yield concept, "o", "", ""
    for line in entries(wordnet / "index.adj"):
        word, _, size, *rest = line.split()
        keys = (f"a{offset}" for offset in rest[-int(size) :])
        places = [other for key in keys for other in linked(known, key, "\\") if is_place(other)]
        if places:
            yield concept_name(word.replace("_", " ")), "d", "", name(places[0])


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    all_synsets = dict(synsets(folder))
    rows = {
        row[:2]: row
        for row in (
            *word_rows(folder, all_synsets),
            *root_rows(folder, all_synsets),
            *place_rows(folder, all_synsets),
        )
    }
    print(HEADER, licence(folder), *sorted("\t".join(row) for row in rows.values()), sep="\n")
