"""Derives the table of capitals and countries from the folder that Debian's wordnet-base installs.

    python scripts/learn_place_ranks.py /usr/share/wordnet > nelsp/language/words/place_ranks.txt

A name is left out if it is also that of a region, or if its place is part of another of its rank.
"""

import re
import sys
import textwrap
from collections import defaultdict
from pathlib import Path

from learn_sorts import entries, licence

HEADER = "# Written by scripts/learn_place_ranks.py from WordNet 3.0, under this licence:\n#"
RANKS = {"08691669": "capital", "08544813": "country", "08654360": "region"}
"""The synsets of a national capital, a country and a state or province."""


def ranked_names(wordnet: Path) -> dict[str, set[str]]:
    names, kinds, wholes, instances = {}, {}, {}, []
    for line in entries(wordnet / "data.noun"):
        synset, _, _, count, *rest = line.split()
        names[synset] = [name.lower() for name in rest[: 2 * int(count, 16) : 2]]
        kinds[synset] = re.findall(r" @i? (\d{8}) n", line)
        wholes[synset] = re.findall(r" #p (\d{8}) n", line)
        instances += [synset] * (" @i " in line)

    def ranks(synset: str) -> set[str]:
        return {RANKS[synset]} if synset in RANKS else {r for k in kinds[synset] for r in ranks(k)}

    found = defaultdict[str, set[str]](set)
    for synset in instances:
        is_part = any(ranks(whole) & ranks(synset) for whole in wholes[synset])
        for name in names[synset]:
            found[name] |= {"region"} if is_part else ranks(synset)
    return found


def main() -> None:
    wordnet = Path(sys.argv[1])
    print(HEADER, licence(wordnet), sep="\n")
    found = ranked_names(wordnet)
    for rank in ("capital", "country"):
        names = (name for name in found if found[name] == {rank} and name.count("_") < 2)
        for line in textwrap.wrap(" ".join(sorted(names)), 90, break_on_hyphens=False):
            print(rank, line)


if __name__ == "__main__":
    main()
