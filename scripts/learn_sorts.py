"""Derives the tables that tell which pronouns suit a name, a noun, or the argument of a verb.

    python scripts/learn_sorts.py names ENCYCLOPEDIA > nelsp/language/reference/name_sorts.txt
    python scripts/learn_sorts.py nouns /usr/share/wordnet > nelsp/language/reference/noun_sorts.txt
    python scripts/learn_sorts.py verbs ENCYCLOPEDIA > nelsp/language/reference/verb_sorts.txt

The second takes the folder that Debian's wordnet-base installs. The third reads the first.
"""

import re
import sys
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from nelsp.executive.sources import Article, open_source
from nelsp.language.reference.sorts import PERSON, name_sort
from nelsp.language.words import dictionary

OPENING = 1500
"""How many characters of each article are looked at."""
CLEAR_SHARE = 0.95
LEAST_BEARERS, LEAST_HEADS, LEAST_PLACE_USES = 2, 5, 4
LEAST_LOCATIVE_SHARE = 0.1
MANY_PLACE_USES = 25
DOMINANT_SHARE = 0.7
LEAST_VERB_USES = 15
RARE_SHARE = 0.1

NAMES_HEADER = """\
# Words of names, derived from Simple English Wikipedia (2018; by its contributors, CC BY-SA).
# man, woman, person: given names. last, first: words that end or start only names of things.
# place: names that often follow "in". Written by scripts/learn_sorts.py."""
NOUNS_HEADER = """# Nouns by their commonest sense. either: some other sense is a person.
# Written by scripts/learn_sorts.py from WordNet 3.0, under this licence:
#"""
VERBS_HEADER = """# Verbs by their arguments, derived from Simple English Wikipedia (2018; by its
# contributors, CC BY-SA). Subjects count by their pronouns, and objects by their names. A patient
# is the subject of a passive. Written by scripts/learn_sorts.py."""

_PLAIN_TITLE = re.compile(r"[^\W\d][\w'.-]*( [\w'.-]+){1,3}")
_NAME = re.compile(r"(?<=[a-z,] )(?<!\bthe )[A-Z][a-z]+(?: [A-Z][a-z]+){0,2}\b(?! [A-Z]|'s)")
_BEFORE_PLACES = (" in ", " state of ", " city of ", " province of ")
_SUBJECT = re.compile(r"\b(He|She|It) (is |was )?(?:also |then |later )?([a-z]+)\b")
_OBJECT = re.compile(r"\b([a-z]+) ([A-Z][a-z]+(?: [A-Z][a-z]+)*)\b(?!'s)")
_LIFE = re.compile(r"\bborn\b|\d{4} ?[–—-]")


def sort_of(article: Article) -> str | None:
    """man, woman or thing, by the pronouns that open its sentences. None if they do not tell."""
    text = article.text[:OPENING]
    he, she, it = (len(re.findall(rf"\b{word}\b", text)) for word in ("He", "She", "It"))
    if not _LIFE.search(text[:200]):
        return "thing" if it > he + she else None
    if he + she <= it or (he and she):
        return None
    return "man" if he else "woman"


def name_sorts(articles: Iterable[Article]) -> dict[str, list[str]]:
    firsts, lasts = (defaultdict[str, Counter[str]](Counter) for _ in range(2))
    uses, locative = Counter[str](), Counter[str]()
    for article in articles:
        title, text = re.split(r" \(|, ", article.title)[0], article.text[:OPENING]
        if _PLAIN_TITLE.fullmatch(title) and (sort := sort_of(article)):
            firsts[title.split()[0]][sort] += 1
            lasts[title.split()[-1]][sort] += 1
        for name in _NAME.finditer(text):
            uses[name[0]] += 1
            locative[name[0]] += text.endswith(_BEFORE_PLACES, 0, name.start())
    table = defaultdict[str, list[str]](list)
    for word, counts in firsts.items():
        people = counts.total() - counts["thing"]
        if people >= max(LEAST_BEARERS, counts["thing"]) and word.istitle() and word.isalpha():
            clear = (sex for sex in ("man", "woman") if counts[sex] >= CLEAR_SHARE * people)
            table[next(clear, "person")].append(word)
    for label, ends in (("first", firsts), ("last", lasts)):
        for word, counts in ends.items():
            if counts["thing"] >= max(LEAST_HEADS, CLEAR_SHARE * counts.total()) and word.istitle():
                table[label].append(word)
    for name, count in locative.items():
        if count >= max(LEAST_PLACE_USES, min(MANY_PLACE_USES, LEAST_LOCATIVE_SHARE * uses[name])):
            table["place"].append(name.replace(" ", "_"))
    return table


def verb_sorts(articles: Iterable[Article]) -> dict[str, list[str]]:
    uses, people = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for article in articles:
        text = article.text[:OPENING]
        found = [
            ("patient" if passive else "subject", word, pronoun != "It")
            for pronoun, passive, word in _SUBJECT.findall(text)
        ]
        found += (
            ("object", word, name_sort(name) in PERSON) for word, name in _OBJECT.findall(text)
        )
        for role, word, is_person in found:
            if verb := _verb(word, role):
                uses[role, verb] += 1
                people[role, verb] += is_person
    table = defaultdict[str, list[str]](list)
    for (role, verb), count in uses.items():
        share = people[role, verb] / count
        if count >= LEAST_VERB_USES:
            if share <= RARE_SHARE:
                table[f"{role}_thing"].append(verb)
            elif role == "subject" and share > 1 / 2:
                # Even a clear share settles nothing: firms and teams do what people do.
                table["subject_agent"].append(verb)
            elif share >= CLEAR_SHARE:
                table[f"{role}_person"].append(verb)
    return table


@cache
def _verb(word: str, role: str) -> str | None:
    """The verb of which the word is an inflected form. A bare form is too often a noun."""
    if word == "born":
        return word
    verbs = dictionary.lemmas(word).get("VERB", ())
    if word == "found" or (role == "patient" and word.endswith("ing")):
        return None
    return next((verb for verb in verbs if verb not in (word, "be", "have")), None)


def noun_sorts(wordnet: Path) -> dict[str, list[str]]:
    sorts = dict(_synset_sorts(wordnet))
    tagged = Counter[tuple[str, int]]()
    for line in entries(wordnet / "cntlist.rev"):
        key, sense, count = line.split()
        if "%1" in key:
            tagged[key.partition("%")[0], int(sense)] = int(count)
    table = defaultdict[str, list[str]](list)
    for line in entries(wordnet / "index.noun"):
        noun, _, size, *rest = line.split()
        weights = Counter[str]()
        for sense, synset in enumerate(rest[-int(size) :], start=1):
            if sort := sorts[synset]:
                weights[sort] += tagged[noun, sense] + 1 / sense**2
        if not (weights and re.fullmatch("[a-z]{2,}", noun)):
            continue
        [(sort, weight)] = weights.most_common(1)
        is_dominant = sort != "thing" and weight >= DOMINANT_SHARE * sum(weights.values())
        if is_dominant or sort in ("group", "place"):
            table[sort].append(noun)
        elif weights.keys() & {"person", "animal"}:
            table["either"].append(noun)
    return table


def _synset_sorts(wordnet: Path) -> Iterator[tuple[str, str | None]]:
    """The sort of each sense. One that is a name, such as Job, has none."""
    files, parents, names = {}, {}, set()
    for line in entries(wordnet / "data.noun"):
        synset, file, _, _, word = line.split()[:5]
        files[synset], parents[synset] = file, re.findall(r" @ (\d{8}) n", line)
        if " @i " in line or word[0].isupper():
            names.add(synset)

    def is_social(synset: str) -> bool:
        return synset == "07950920" or any(map(is_social, parents[synset]))  # social group

    by_file = {"05": "animal", "15": "place", "17": "place", "18": "person"}
    for synset, file in files.items():
        is_person = synset == "00007846"  # which is filed with the topmost senses
        sort = "group" if is_social(synset) else by_file.get("18" if is_person else file, "thing")
        yield synset, None if synset in names else sort


def entries(path: Path) -> list[str]:
    return [line for line in path.read_text().splitlines() if not line.startswith(" ")]


def licence(wordnet: Path) -> str:
    """WordNet asks that it appear on all copies."""
    lines = (wordnet / "index.noun").read_text().splitlines()
    text = " ".join(line.strip().partition(" ")[2] for line in lines if line.startswith(" "))
    return textwrap.fill(" ".join(text.split()), 100, initial_indent="# ", subsequent_indent="# ")


def main() -> None:
    which, source = sys.argv[1:]
    if which == "names":
        print(NAMES_HEADER)
        table = name_sorts(open_source(source).articles())
    elif which == "verbs":
        print(VERBS_HEADER)
        table = verb_sorts(open_source(source).articles())
    else:
        print(NOUNS_HEADER, licence(Path(source)), sep="\n")
        table = noun_sorts(Path(source))
    for label, words in sorted(table.items()):
        for line in textwrap.wrap(" ".join(sorted(words)), 90, break_on_hyphens=False):
            print(label, line)


if __name__ == "__main__":
    main()
