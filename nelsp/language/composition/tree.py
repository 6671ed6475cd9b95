"""The dependency tree of a sentence, with each name, date and amount as one node."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from nelsp.language.composition.chunks import Chunk, Kind, chunks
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
        return [child for child in self.children if child.relation in relations]

    def first(self, *relations: str) -> "Node | None":
        for child in self.children:
            if child.relation in relations:
                return child
        return None

    def copy(self) -> "Node":
        return replace(self, children=[child.copy() for child in self.children])

    def take_words(self, other: "Node") -> None:
        """It keeps its own place in the tree."""
        self.start, self.end, self.word, self.tag = other.start, other.end, other.word, other.tag
        self.kind, self.value, self.mark, self.high = (
            other.kind,
            other.value,
            other.mark,
            other.high,
        )

    def below(self) -> Iterator["Node"]:
        """This node and all under it."""
        todo = [self]
        while todo:
            yield (node := todo.pop())
            todo += node.children

    def extent(self) -> tuple[int, int]:
        nodes = [node for node in self.below() if node.relation != "punct"] or [self]
        return min(node.start for node in nodes), max(node.end for node in nodes)

    def phrase(self, *relations: str) -> str:
        """The words under these relations, such as "according to" under `case`."""
        nodes = (node for child in self.all(*relations) for node in (child, *child.all("fixed")))
        return " ".join(node.word for node in nodes)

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
        if (
            chunk.kind is Kind.WORD
            and word.endswith("s")
            and sentence.lower[chunk.end :][:1] == ("are",)
        ):
            tag = "NNS" if tag[0] == "N" else tag
        nodes.append(Node(*chunk, word, tag, analysis.arcs[top].relation, 0.0))
        owner |= dict.fromkeys(range(chunk.start, chunk.end), nodes[-1])
    root = nodes[tops.index(min(tops, key=depth))]
    for node, top in zip(nodes, tops, strict=True):
        # The last stop is no token, and is no word's head in a sound tree.
        head, arc = owner.get(heads[top], root), analysis.arcs[top]
        is_mark = node.relation == "punct" and top not in heads and not node.word[0].isalnum()
        if node is not root and not is_mark:
            head.children.append(node)
        if node.end - node.start > 1 or head.end - head.start > 1:
            arc = _between_chunks(analysis.scores.heads[top + 1], arc, node, head)
        node.doubt = doubt(top, arc)
    return root


def _between_chunks(chances: Table, arc: Arc, node: Node, head: Node) -> Arc:
    """It makes no difference which word of a name an arc starts from, or leads to."""
    row: list[float] = chances.tolist()
    inside = sum(row[node.start + 1 : node.end + 1])
    chosen = row[0] if head is node else sum(row[head.start + 1 : head.end + 1])
    probability = min(1.0, max(arc.probability, chosen / max(1 - inside, chosen, 1e-6)))
    return arc._replace(
        probability=probability, rival_probability=min(arc.rival_probability, 1 - probability)
    )
