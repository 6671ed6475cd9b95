"""A sentence as a graph of words and roles. Every sentence has one, however little of it was read.

>>> graph = graph_of("Fenlow was bought by Acme.")
>>> [(graph.words[a].lemma, role.name, graph.words[b].text) for a, role, b in graph.links]
[('buy', 'PATIENT', 'Fenlow'), ('buy', 'AGENT', 'Acme')]
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from nelsp.executive.abduction.vocabulary import (
    NEGATIONS,
    TOKEN,
    is_number,
    is_time,
    lemma_of,
    rarity,
)
from nelsp.language.syntax.network import Table, shipped_network
from nelsp.language.syntax.sentence import analysis_of
from nelsp.language.words.tokens import plain_characters

MAX_WORDS = 200
"""A longer sentence or question gets no graph."""
_CONTENT_TAGS = ("NN", "VB", "JJ", "RB", "CD", "FW")
_EMPTY_WORDS = frozenset(("be", "do", "have", "also", "many", "much", "there", *NEGATIONS))
_LENGTHS = {"flat": 0.0, "compound": 0.5, "appos": 0.3, "conj": 0.5, "nmod:desc": 0.3}
"""Of an arc, for distances in the tree. Any other has length 1."""
_FUNCTION_RELATIONS = ("punct", "case", "mark", "cc", "det", "aux", "aux:pass", "cop", "fixed")


class Role(IntEnum):
    AGENT = 1
    PATIENT = 2
    OBLIQUE = 3
    SAME = 4
    """Between the two sides of "is", or of an apposition."""
    MODIFIER = 5
    CLAUSE = 6


_ROLES = {
    **dict.fromkeys(("nsubj", "csubj", "obl:agent"), Role.AGENT),
    **dict.fromkeys(("obj", "iobj", "nsubj:pass", "csubj:pass"), Role.PATIENT),
    **dict.fromkeys(("obl", "nmod", "nmod:poss", "obl:unmarked", "nmod:unmarked"), Role.OBLIQUE),
    **dict.fromkeys(("appos", "nmod:desc", "flat", "nsubj:outer"), Role.SAME),
    **dict.fromkeys(("amod", "compound", "nummod", "advmod"), Role.MODIFIER),
}


class Word(NamedTuple):
    text: str
    start: int
    end: int
    lemma: str
    tag: str
    mark: str
    """PER, ORG, LOC or MISC in a name, TIME or NUMBER, or else empty."""
    head: int
    """The number of a word, or -1 for the root."""
    relation: str
    probability: float
    """That the head is right."""

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith("VB")

    @property
    def is_name(self) -> bool:
        return self.tag.startswith("NNP") and self.mark != "TIME"

    @property
    def is_figure(self) -> bool:
        return self.mark in ("TIME", "NUMBER")

    @property
    def is_content(self) -> bool:
        is_open = self.tag.startswith(_CONTENT_TAGS) and self.relation not in _FUNCTION_RELATIONS
        return is_open and self.lemma not in _EMPTY_WORDS and self.text[0].isalnum()


Link = tuple[int, Role, int]
"""A word, a role, and the word that fills it."""


@dataclass(frozen=True, eq=False)
class Graph:
    text: str
    words: tuple[Word, ...]

    def source(self, start: int, end: int) -> str:
        return self.text[self.words[start].start : self.words[end - 1].end]

    def under(self, head: int, *relations: str) -> list[int]:
        return [n for n in self.children[head] if self.words[n].relation in relations]

    def above(self, word: int) -> Iterator[int]:
        while (word := self.words[word].head) >= 0:
            yield word

    def verb_above(self, word: int) -> int:
        """The nearest verb or predicate, or else the word itself."""
        path = (n for n in self.above(word) if self.words[n].is_verb or self.under(n, "cop"))
        return next(path, word)

    def first_conjunct(self, word: int) -> int:
        while self.words[word].relation in ("conj", "appos", "flat"):
            word = self.words[word].head
        return word

    def preposition(self, word: int) -> str:
        found = self.under(word, "case", "mark") or self.under(self.first_conjunct(word), "case")
        return self.words[found[0]].lemma if found else ""

    def chunk(self, word: int) -> tuple[int, int]:
        """The start and end of the name or figure that a word is part of, or else of the word."""
        words, start, end = self.words, word, word + 1

        def belongs(n: int) -> bool:
            is_in_date = words[n].text == "," and 0 < n < len(words) - 1 and words[n - 1].is_figure
            is_in_date = is_in_date and words[n + 1].mark == "TIME" and len(words[n - 1].text) < 3
            if words[word].is_figure:
                return words[n].is_figure or is_in_date
            return words[word].is_name and words[n].is_name

        while start > 0 and belongs(start - 1):
            start -= 1
        while end < len(words) and belongs(end):
            end += 1
        return start, end

    def is_denied(self, word: int) -> bool:
        """Whether "not", "never", "no" or the like stands directly under it."""
        following = (*(w.lemma for w in self.words[1:]), "")
        return any(
            self.words[n].lemma in NEGATIONS and following[n] not in ("only", "just")
            for n in self.children[word]
        )

    @cached_property
    def is_negative(self) -> bool:
        return any(map(self.is_denied, range(len(self.words))))

    @cached_property
    def children(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in self.words]
        for number, word in enumerate(self.words):
            if word.head >= 0:
                found[word.head].append(number)
        return found

    @cached_property
    def extents(self) -> list[tuple[int, int]]:
        """The start and end of each word's subtree."""
        found = [(n, n + 1) for n in range(len(self.words))]
        for n in range(len(found)):
            for head in self.above(n):
                found[head] = min(found[head][0], n), max(found[head][1], n + 1)
        return found

    @cached_property
    def vectors(self) -> Table:
        return shipped_network().word_vectors([word.text for word in self.words])

    @cached_property
    def weights(self) -> Table:
        """How much each word says: nothing for a function word, and most for a rare one."""
        return np.array([rarity(w.text) * w.is_content for w in self.words], np.float32)

    @cached_property
    def distances(self) -> Table:
        """Between each two words, along the tree."""
        size = len(self.words)
        is_above = np.eye(size, dtype=np.float32)
        for n in range(size):
            is_above[n, list(self.above(n))] = 1
        lengths = np.array([_LENGTHS.get(word.relation, 1) for word in self.words], np.float32)
        shared = (is_above * lengths) @ is_above.T
        return np.asarray(shared.diagonal() + shared.diagonal()[:, None] - 2 * shared)

    @cached_property
    def links(self) -> list[Link]:
        """Active, passive and participle give the same roles, and joined words share theirs."""
        return list(dict.fromkeys(link for n in range(len(self.words)) for link in self._links(n)))

    @cached_property
    def roles(self) -> Table:
        """For each two words, the role that the second fills for the first, or 0."""
        table = np.zeros((len(self.words),) * 2, np.float32)
        for head, role, word in self.links:
            table[head, word] = role
            if role is Role.SAME:
                table[word, head] = role
        return table

    def _links(self, number: int) -> Iterator[Link]:
        word = self.words[number]
        if word.head < 0 or word.relation in _FUNCTION_RELATIONS:
            return
        if word.relation in ("appos", "flat"):
            yield word.head, Role.SAME, number
        first = self.first_conjunct(number)
        if (head := self.words[first].head) >= 0:
            yield head, self._role(first), number
        has_subject = self.under(number, "nsubj", "nsubj:pass")
        role = Role.PATIENT if word.tag == "VBN" else Role.AGENT
        role = Role.SAME if self.under(number, "cop") else role
        if word.relation.startswith("acl"):
            relative = [n for n in self.children[number] if self.words[n].tag in ("WDT", "WP")]
            role = self._role(relative[0]) if relative else Role.PATIENT if has_subject else role
            yield number, role, word.head
        elif word.relation in ("conj", "xcomp", "advcl") and not has_subject:
            is_predicate = word.is_verb or role is Role.SAME
            subjects = (self.under(n, "nsubj", "nsubj:pass") for n in self.above(number))
            for subject in next(filter(None, subjects), []) if is_predicate else ():
                yield number, role, subject

    def _role(self, number: int) -> Role:
        word = self.words[number]
        if word.relation == "nsubj" and self.under(word.head, "cop"):
            return Role.SAME
        if self.words[word.head].tag == "VBN" and self.preposition(number) == "by":
            return Role.AGENT
        return _ROLES.get(word.relation, Role.CLAUSE)


@lru_cache(maxsize=512)
def graph_of(text: str) -> Graph | None:
    """None for a text with no words, or with too many."""
    tokens = list(TOKEN.finditer(plain_characters(text)))
    if not 0 < len(tokens) <= MAX_WORDS:
        return None
    texts = [token[0] for token in tokens]
    analysis, words = analysis_of(tuple(texts)), []
    columns = zip(tokens, analysis.tags, analysis.marks, analysis.arcs, strict=True)
    for token, tag, name_mark, arc in columns:
        mark = re.sub("^O$|^[BI]-", "", name_mark)
        if is_time(token[0], tag, arc.relation):
            mark = "TIME"
        elif not mark and is_number(token[0], tag):
            mark = "NUMBER"
        lemma, place = lemma_of(token[0], tag), token.span()
        words.append(
            Word(token[0], *place, lemma, tag, mark, arc.head, arc.relation, arc.probability)
        )
    return Graph(text, tuple(words))
