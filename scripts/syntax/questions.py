"""Turns a labelled statement into a question with the tree that follows from it.

The treebank has few questions, and an inverted clause is easy to misread: "Did the price fall?"
"""

import lzma
import random
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from treebanks import Example

_DO = {"VBD": "did", "VBZ": "does", "VBP": "do"}
_AUXILIARIES = ("aux", "aux:pass", "cop")
_JOINED = ("conj", "parataxis", "ccomp", "cc", "expl", "nsubj:outer")
_PLACE_PREPOSITIONS = ("in", "at", "on", "near")
_LONGEST = 24
_NEW = -1  # the number of a word that the statement does not have


class Word(NamedTuple):
    number: int
    text: str
    tag: str
    head: int
    relation: str
    mark: str = "O"


def base_forms(treebank: Path) -> dict[str, str]:
    """Of the verbs in a compressed treebank, by their finite forms."""
    text = lzma.decompress(treebank.read_bytes()).decode()
    rows = (line.split("\t") for line in text.split("\n"))
    return {row[1]: row[2] for row in rows if len(row) > 4 and row[4] in _DO and row[2] != "be"}


def question_from(example: Example, bases: Mapping[str, str], rng: random.Random) -> Example | None:
    """None unless it is one short clause that opens with its subject."""
    if len(example.words) > _LONGEST or example.words[-1] != ".":
        return None
    words = [Word(n, *columns) for n, columns in enumerate(zip(*example, strict=True), 1)]
    root = next(word for word in words if not word.head)
    children = [word for word in words if word.head == root.number]
    subject = children[0] if children else root
    if not subject.relation.startswith("nsubj") or any(c.relation in _JOINED for c in children):
        return None
    if "-" not in words[0].mark and not words[0].tag.startswith("NNP") and words[0].text != "I":
        words[0] = words[0]._replace(text=words[0].text.lower())
    words[-1] = words[-1]._replace(text="?")
    asked = [child for child in children if child.relation in ("obj", "obl", "obl:agent")]
    # In "What is the capital?" the treebank has the wh-word as the root, not as the subject.
    asked += [subject] if root.tag.startswith(("VB", "JJ")) else []
    target = rng.choice(asked) if asked and rng.random() < 0.6 else None
    opening, rest = _fronted(target, words, rng) if target else ([], words)
    inverted = rest if target == subject else _inverted(rest, root, bases)
    return _example([*opening, *inverted]) if inverted else None


def _subtree(top: Word, words: list[Word]) -> list[Word]:
    inside = {top.number}
    while more := {word.number for word in words if word.head in inside} - inside:
        inside |= more
    return [word for word in words if word.number in inside]


def _fronted(target: Word, words: list[Word], rng: random.Random) -> tuple[list[Word], list[Word]]:
    """The wh-phrase that asks for the target, and the other words."""
    phrase = _subtree(target, words)
    cases = [word for word in phrase if word.head == target.number and word.relation == "case"]
    rest = [word for word in words if word not in phrase]
    is_placed = bool(cases) and cases[0].text in _PLACE_PREPOSITIONS
    is_dated = any(len(word.text) == 4 and word.text.isdigit() for word in phrase)
    if is_placed and (is_dated or target.mark.endswith("LOC")):
        return [Word(_NEW, "when" if is_dated else "where", "WRB", target.head, "advmod")], rest
    if target.tag in ("NN", "NNS") and rng.random() < 0.6:
        own = [w for w in phrase if w.head == target.number and w.relation == "compound"]
        opening = [*_determiner(target, rng), *own, words[target.number - 1]]
    else:
        text = "who" if target.mark.endswith("PER") or target.tag == "PRP" else "what"
        opening = [Word(target.number, text, "WP", target.head, target.relation)]
    if rng.random() < 0.3:
        return [*cases, *opening], rest
    return opening, sorted([*rest, *cases])


def _determiner(noun: Word, rng: random.Random) -> list[Word]:
    if noun.tag == "NNS" and rng.random() < 0.5:
        many = Word(_NEW, "many", "JJ", noun.number, "amod")
        return [Word(_NEW - 1, "how", "WRB", _NEW, "advmod"), many]
    return [Word(_NEW, rng.choice(("which", "what")), "WDT", noun.number, "det")]


def _inverted(words: list[Word], root: Word, bases: Mapping[str, str]) -> list[Word]:
    """With an auxiliary first. Empty if the verb's base form is not known."""
    own = (word for word in words if word.head == root.number and word.relation in _AUXILIARIES)
    if auxiliary := next(own, None):
        is_spelled_out = auxiliary.text.isalpha() and all(word.text != "n't" for word in words)
        return [auxiliary, *(word for word in words if word != auxiliary)] if is_spelled_out else []
    if root.tag not in _DO or root.text not in bases:
        return []
    base = root._replace(text=bases[root.text], tag="VB")
    do = Word(_NEW - 2, _DO[root.tag], root.tag, root.number, "aux")
    return [do, *(base if word == root else word for word in words)]


def _example(words: list[Word]) -> Example | None:
    places = {0: 0} | {word.number: place for place, word in enumerate(words, 1)}
    if any(word.head not in places for word in words):
        return None
    _, texts, tags, heads, relations, marks = zip(*words, strict=True)
    first = texts[0][0].upper() + texts[0][1:]
    return Example([first, *texts[1:]], tags, [places[head] for head in heads], relations, marks)
