"""The dependency tree of a sentence, with each name, date and amount as one node."""

import sys
from bisect import insort
from collections.abc import Iterator
from dataclasses import dataclass, field

from nelsp.language.composition.chunks import Chunk, Kind, chunks, is_first_plural
from nelsp.language.composition.classes import WordClasses
from nelsp.language.meanings import Leaf
from nelsp.language.syntax.analysis import Arc
from nelsp.language.syntax.doubt import doubt
from nelsp.language.syntax.network import Table
from nelsp.language.syntax.sentence import Analysed
from nelsp.logic.quantities import Quantity

SURE = 0.3
"""An arc with less doubt is taken for certain."""


@dataclass(eq=False, slots=True)
class Node:
    start: int
    end: int
    kind: Kind
    value: Leaf | None
    mark: str
    high: Quantity | None
    word: str
    """In lower case."""
    tag: str
    relation: str
    """With its subtype, as in nsubj:pass."""
    doubt: float
    """The probability that the arc to its head is wrong."""
    children: list["Node"] = field(default_factory=list)

    def all(self, *relations: str) -> list["Node"]:
        found = []  # The composer calls this most of all, and a loop is quicker here.
        for child in self.children:
            if child.relation in relations:
                found.append(child)
        return found

    def first(self, *relations: str) -> "Node | None":
        for child in self.children:
            if child.relation in relations:
                return child
        return None

    def copy(self) -> "Node":
        chunk = self.start, self.end, self.kind, self.value, self.mark, self.high
        children = list(map(Node.copy, self.children))
        return Node(*chunk, self.word, self.tag, self.relation, self.doubt, children)

    def take_words(self, other: "Node") -> None:
        """It keeps its own place in the tree."""
        self.start, self.end, self.word, self.tag = other.start, other.end, other.word, other.tag
        self.kind, self.value, self.mark, self.high = (
            other.kind,
            other.value,
            other.mark,
            other.high,
        )

    def move(self, old: "Node", new: "Node", relation: str, doubt: float = 0.0) -> None:
        """From under one head to under another."""
        old.children.remove(self)
        insort(new.children, self, key=lambda child: child.start)
        self.relation, self.doubt = relation, doubt

    def below(self) -> Iterator["Node"]:
        """This node and all under it."""
        todo = [self]
        while todo:
            yield (node := todo.pop())
            todo += node.children

    def extent(self) -> tuple[int, int]:
        if not self.children:
            return self.start, self.end
        nodes = [self]
        for node in nodes:
            nodes += node.children
        start, end = sys.maxsize, 0
        for node in nodes:
            if node.relation != "punct":
                start = node.start if node.start < start else start
                end = node.end if node.end > end else end
        return (start, end) if start <= end else (self.start, self.end)

    def phrase(self, *relations: str) -> str:
        """The words under these relations, such as "according to" under `case`."""
        words = []
        for child in self.children:
            if child.relation in relations:
                words.append(child.word)
                words += [n.word for n in child.all("fixed")] if child.children else ()
        return " ".join(words) if words else ""

    @property
    def subject(self) -> "Node | None":
        return self.first(
            "nsubj:outer", "nsubj", "nsubj:pass", "csubj", "csubj:pass", "csubj:outer"
        )

    @property
    def is_verb(self) -> bool:
        return self.kind is Kind.WORD and self.tag.startswith(("VB", "MD"))

    @property
    def is_clause(self) -> bool:
        return self.is_verb or self.first("cop") is not None

    @property
    def is_plural(self) -> bool:
        return self.tag in ("NNS", "NNPS")


def tree_of(sentence: Analysed, classes: WordClasses) -> Node:
    """A chunk takes the place of its highest token, and the dependents of all its tokens.

    Marks of punctuation are left out.
    """
    analysis, found = sentence.analysis, list(chunks(sentence, classes))
    heads = [arc.head for arc in analysis.arcs]

    def depth(token: int) -> int:
        return 0 if token < 0 else 1 + depth(heads[token])

    def top_of(chunk: Chunk) -> int:
        is_single = chunk.end - chunk.start == 1
        return (
            chunk.start if is_single else min(range(chunk.end - 1, chunk.start - 1, -1), key=depth)
        )

    tops, nodes = list(map(top_of, found)), []
    owner: dict[int, Node] = {}
    for chunk, top in zip(found, tops, strict=True):
        word = " ".join(sentence.lower[chunk.start : chunk.end])
        tag = analysis.tags[top]
        is_plural = word.endswith("s") and sentence.lower[chunk.end :][:1] == ("are",)
        if chunk.kind is Kind.WORD and (is_plural or is_first_plural(sentence, top)):
            tag = "NNS" if tag[0] == "N" else tag
        nodes.append(Node(*chunk, word, tag, analysis.arcs[top].relation, 0.0))
        for token in range(chunk.start, chunk.end):
            owner[token] = nodes[-1]
    highest = next((top for top in tops if heads[top] < 0), None)
    root = nodes[tops.index(min(tops, key=depth) if highest is None else highest)]
    # The last stop is no token, and is no word's head in a sound tree.
    above = {node: owner.get(heads[top], root) for node, top in zip(nodes, tops, strict=True)}
    for node, top in zip(nodes, tops, strict=True):
        is_mark = node.relation == "punct" and top not in heads and not node.word[0].isalnum()
        if node is not root and not is_mark:
            above[node].children.append(node)
    for node, top in zip(nodes, tops, strict=True):
        arc, alike = analysis.arcs[top], _alike_heads(node, above)
        if alike[1:] or node.end - node.start > 1 or alike[0].end - alike[0].start > 1:
            arc = _pooled(analysis.scores.heads[top + 1], arc, node, alike)
        if node.relation in ("acl", "advcl") and node.tag == "VBN" and above[node].first("cop"):
            arc = arc._replace(relation_probability=1.0)  # Either way it is said of the subject.
        node.doubt = doubt(top, arc)
    return root


def heads_in(root: Node) -> dict[Node, Node]:
    return {child: node for node in root.below() for child in node.children}


def _alike_heads(node: Node, above: dict[Node, Node]) -> list[Node]:
    """Its head, and the others that give the same meaning: of one list, or in apposition."""
    head = above[node]
    if node.relation == "conj":
        relation = "conj"
    elif node.relation in ("acl", "acl:relcl", "nmod") and not head.is_plural:
        relation = "appos"
    else:
        return [head]
    first = above[head] if head.relation == relation else head
    others = (n for n in (first, *first.all(relation)) if n is not head and n.start < node.start)
    if relation == "appos":
        # "Kell, Tolm" are two places.
        return [head, *(other for other in others if other.kind is not head.kind)]
    return [head, *others]


def _pooled(chances: Table, arc: Arc, node: Node, heads: list[Node]) -> Arc:
    """It makes no difference which word of a name an arc starts from, or which head it meets."""
    row: list[float] = chances.tolist()
    inside = sum(row[node.start + 1 : node.end + 1])
    chosen = sum(row[0] if h is node else sum(row[h.start + 1 : h.end + 1]) for h in heads)
    probability = min(1.0, max(arc.probability, chosen / max(1 - inside, chosen, 1e-6)))
    return arc._replace(
        probability=probability, rival_probability=min(arc.rival_probability, 1 - probability)
    )
