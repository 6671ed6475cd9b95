"""Pairs the words of a question with those of a stored sentence."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from nelsp.executive.abduction.graphs import Graph, Link, Role, Word
from nelsp.executive.abduction.questions import Question
from nelsp.executive.abduction.vocabulary import are_antonyms, entry, is_contrary, stem
from nelsp.language.syntax.network import Table

SAME, DERIVED, RELATED, PRONOUN = 1.0, 0.875, 0.75, 0.625
"""The likeness of one word, two forms of a stem, relatives in WordNet, and a pronoun and a name."""
COSINES, NAME_COSINE = (0.2, 0.7), 0.6
"""Other words rise from unlike to related between these cosines. Two names need the last."""
LEAST_LIKENESS = 0.25
"""Words that are less alike are not paired."""
_HEDGES = (
    "if",
    "unless",
    "whether",
    "either",
    "or",
    "perhaps",
    "possibly",
    "probably",
    "allegedly",
)
_PRONOUNS = {
    "PER": "he she they him her them his their",
    "LOC": "it they them its their",
    "": "he she it they him her them his its their",
}
"""Those that can stand for a name with this mark."""


class Passage(NamedTuple):
    """A stored sentence, with those that it may refer back to."""

    number: int
    graph: Graph
    context: frozenset[str]
    """The stems in the two sentences before it, and in the first of its source."""
    relevance: float
    """The share of the question's words that it has, with the rare ones counting most."""
    referents: frozenset[str] = frozenset()
    """The words in the names of all the things that it was read to be about."""


@dataclass(frozen=True, eq=False)
class Alignment:
    question: Question
    passage: Passage

    @cached_property
    def cosines(self) -> Table:
        """Like the other tables, it has a row for each word of the question."""
        return self.question.graph.vectors @ self.passage.graph.vectors.T

    @cached_property
    def likeness(self) -> Table:
        asked, stated = self.question.graph, self.passage.graph
        table = np.interp(self.cosines, COSINES, (0, RELATED)) * (stated.weights > 0)
        is_name = np.array([[word.is_name] for word in asked.words])
        table[is_name & (self.cosines < NAME_COSINE)] = 0
        table[[word.is_figure for word in asked.words]] = 0  # 1985 is not nearly 1986
        places = _places(stated)
        for number, word in enumerate(asked.words):
            row = table[number]
            is_meant = word.text in self.passage.referents and word.text not in stated.text
            if word.tag.startswith("NN") and (is_meant or self.in_context[number]):
                allowed = _PRONOUNS.get(word.mark, _PRONOUNS[""]).split()
                pronouns = [n for n, other in enumerate(stated.words) if other.lemma in allowed]
                pronouns = pronouns or (_definite_subjects(stated) if word.is_name else [])
                row[pronouns] = (SAME if is_meant else PRONOUN) if word.is_name else PRONOUN / 2
            for key, likeness in _keys(word):
                for place, other in places.get(key, ()):
                    if max(likeness, other) > RELATED:  # two kinds of one thing are not alike
                        row[place] = max(row[place], min(likeness, other))
        return np.asarray(table * (asked.weights > 0)[:, None], np.float32)

    @cached_property
    def support(self) -> Table:
        """The likeness, lessened where the neighbours of the two words are not alike too."""
        near = np.exp(-self.question.graph.distances) * self.question.weights
        np.fill_diagonal(near, 0)
        reach = np.exp(-(self.passage.graph.distances - 1).clip(0) / 2)
        np.fill_diagonal(reach, 0)
        found = (self.likeness[:, None, :] * reach).max(2)
        agreement = near @ found / near.sum(1, keepdims=True).clip(1e-6)
        return np.asarray(self.likeness * (1 + 2 * agreement) / 3, np.float32)

    @cached_property
    def in_context(self) -> list[bool]:
        return [stem(w.text.lower()) in self.passage.context for w in self.question.graph.words]

    @cached_property
    def pairs(self) -> dict[int, int]:
        """For a word of the question, the word of the sentence that is taken to say the same."""
        chosen = np.where(self.likeness >= LEAST_LIKENESS, self.support, 0)
        best = chosen.argmax(1).tolist()
        found = {n: m for n, m in enumerate(best) if chosen[n, m] and self.question.weights[n]}
        taken = {m for n, m in found.items() if self.likeness[n, m] >= DERIVED}
        return {n: m for n, m in found.items() if m not in taken or self.is_same(n, m)}

    @cached_property
    def unpaired(self) -> list[int]:
        """The words of the question that say something, and that the sentence lacks."""
        return [n for n in np.flatnonzero(self.question.weights).tolist() if n not in self.pairs]

    @property
    def coverage(self) -> float:
        """The share of the question that the sentence has, in like words and like places."""
        return float(self.question.weights @ self.support.max(1))

    def is_same(self, asked: int, stated: int) -> bool:
        return bool(self.likeness[asked, stated] >= DERIVED)

    def paired_links(self) -> Iterator[tuple[Link, int, int]]:
        """Each link of the question whose two words are paired, with their partners."""
        for head, role, word in self.question.graph.links:
            if head in self.pairs and word in self.pairs:
                yield (head, role, word), self.pairs[head], self.pairs[word]

    @cached_property
    def is_denied(self) -> bool:
        """Whether just one of the two denies what both speak of."""
        asked, stated = self.question.graph, self.passage.graph
        if asked.is_negative:
            near = {m for n in self.pairs.values() for m in (n, stated.words[n].head) if m >= 0}
            return not any(map(stated.is_denied, near))
        shared = (m for n, m in self.pairs.items() if self.likeness[n, m] >= RELATED)
        return any(map(stated.is_denied, shared))

    @property
    def denies_verb(self) -> bool:
        """Whether both have the question's main verb, and just one of them denies it."""
        verb = self.question.verb
        if verb is None or verb not in self.pairs or not self.is_same(verb, self.pairs[verb]):
            return False
        stated = self.passage.graph.is_denied(self.pairs[verb])
        return self.is_denied and self.question.graph.is_denied(verb) != stated

    @cached_property
    def frame(self) -> int | None:
        """A word of the sentence, such as "if", "may" or "plans", that keeps it from being a fact.

        One that the question has too does not count.
        """
        stated, said = self.passage.graph, {word.lemma for word in self.question.graph.words}
        verb, paired = self.question.verb, set(self.pairs.values())
        starts = [self.pairs[verb]] if verb is not None and verb in self.pairs else sorted(paired)
        frames = (frame for start in starts for frame in _frames(stated, start))
        return next(
            (n for n in frames if n not in paired and stated.words[n].lemma not in said), None
        )

    @cached_property
    def opposites(self) -> list[tuple[int, int]]:
        """The words of the question for which the sentence has only an antonym."""
        asked, stated = self.question.graph.words, self.passage.graph.words
        said = {word.lemma for word in asked}
        return [
            (n, m)
            for n in np.flatnonzero(self.question.weights).tolist()
            if self.likeness[n].max() < SAME
            for m, other in enumerate(stated)
            if other.is_content and other.lemma not in said and are_opposite(asked[n], other)
        ]

    @cached_property
    def contraries(self) -> bool:
        """Whether the question has a word such as "before", and the sentence only "after"."""
        asked, stated = (
            {w.lemma for w in g.words} for g in (self.question.graph, self.passage.graph)
        )
        return any(is_contrary(a, b) for a in asked - stated for b in stated - asked)

    @cached_property
    def rivals(self) -> list[tuple[int, int]]:
        """Words of the question that the sentence lacks, each with another in just its place."""
        asked, stated = self.question.graph, self.passage.graph
        taken = {m for n, m in self.pairs.items() if self.likeness[n, m] >= RELATED}
        found = {}
        for head, role, word in asked.links:
            if head in self.pairs and self.question.weights[word] and self._is_missing(word):
                for other in np.flatnonzero(stated.roles[self.pairs[head]] == role).tolist():
                    if other not in taken and _are_of_a_sort(
                        asked.words[word], stated.words[other]
                    ):
                        found[word] = other
        return list(found.items())

    @cached_property
    def replaced(self) -> list[int]:
        """For each inexact word: on how many sides a neighbour has another."""
        asked, stated = self.question.graph.words, self.passage.graph.words
        is_equal = np.array([[a.lemma == b.lemma for b in stated] for a in asked])
        is_equal = np.pad(is_equal | (self.likeness >= DERIVED), 1)
        sides = is_equal[:-2, :-2].astype(int) + is_equal[2:, 2:]
        is_other = (self.passage.graph.weights > 0) & (self.likeness.max(0) < DERIVED)
        tags = np.array([word.tag[0] for word in stated])
        return [
            int((sides[n] * (is_other & (tags == asked[n].tag[0]))).max()) for n in self.inexact
        ]

    @cached_property
    def inexact(self) -> list[int]:
        """The words for which the sentence has at best a like one. Opposites are often alike."""
        best, content = self.likeness.max(1), np.flatnonzero(self.question.weights).tolist()
        return [n for n in content if best[n] < DERIVED and best[n] != PRONOUN]

    @cached_property
    def swapped(self) -> int:
        """How many agents of the question are patients in the sentence, or the reverse."""
        roles = self.passage.graph.roles
        return sum(
            {role, int(roles[head, word])} == {Role.AGENT, Role.PATIENT}
            for (_, role, _), head, word in self.paired_links()
        )

    def _is_missing(self, word: int) -> bool:
        is_pronoun = self.likeness[word].max() == PRONOUN
        return self.likeness[word].max() < RELATED and not is_pronoun


def _definite_subjects(graph: Graph) -> list[int]:
    """Such as "the firm", which may stand for a name as a pronoun does."""
    return [
        n
        for n, word in enumerate(graph.words)
        if word.tag == "NN" and word.relation.startswith("nsubj") and not graph.under(n, "nmod")
        if any(graph.words[m].lemma in ("the", "this") for m in graph.under(n, "det"))
    ]


def _frames(graph: Graph, start: int) -> Iterator[int]:
    words = graph.words
    for n in (start, *graph.above(start)):
        marks = [m for clause in graph.under(n, "advcl") for m in graph.under(clause, "mark")]
        yield from (m for m in (*graph.children[n], *marks) if words[m].lemma in _HEDGES)
        yield from (m for m in graph.children[n] if words[m].tag == "MD")
        is_aim = words[n].relation in ("advcl", "acl") and graph.preposition(n) == "to"
        if is_aim or words[n].relation in ("ccomp", "xcomp"):
            yield graph.under(n, "mark")[0] if is_aim and graph.under(n, "mark") else words[n].head
        if words[n].relation == "acl:relcl":
            return


def _keys(word: Word) -> Iterator[tuple[str, float]]:
    """Words that share a key are as alike as the weaker of the two says."""
    if word.is_content or word.lemma == "percent":
        lower, relatives = word.text.lower(), entry(word.lemma, word.tag)
        yield from ((key, SAME) for key in (word.lemma, lower))
        stems = (stem(lower), stem(word.lemma), *relatives.verbs)
        yield from ((key, DERIVED) for key in (*stems, *lower.replace("–", "-").split("-")))
        yield from ((key, RELATED) for key in relatives.implied if not word.is_name)


@lru_cache(maxsize=512)
def _places(graph: Graph) -> dict[str, list[tuple[int, float]]]:
    found: dict[str, list[tuple[int, float]]] = {}
    for number, word in enumerate(graph.words):
        for key, likeness in _keys(word):
            found.setdefault(key, []).append((number, likeness))
    return found


def are_opposite(one: Word, other: Word) -> bool:
    short, long = sorted((one.text.lower(), other.text.lower()), key=len)
    is_prefixed = long.removesuffix(short) in ("un", "non", "non-", "dis", "in", "im", "il", "ir")
    is_prefixed &= len(short) > 4 and long.endswith(short)
    return is_prefixed or are_antonyms(one.lemma, one.tag, other.lemma, other.tag)


def _are_of_a_sort(one: Word, other: Word) -> bool:
    if one.is_figure or other.is_figure:
        return one.mark == other.mark
    return other.is_content and (one.is_name, one.tag[0]) == (other.is_name, other.tag[0])
