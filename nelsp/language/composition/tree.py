"""The dependency tree of a sentence, with each name, date and amount as one node."""

from functools import partial

from nelsp.language.composition.capitals import is_first_plural
from nelsp.language.composition.chunking import chunks
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.nodes import Node as Node
from nelsp.language.composition.nodes import heads_in as heads_in
from nelsp.language.syntax.analysis import Arc
from nelsp.language.syntax.doubt import doubt
from nelsp.language.syntax.network import Table
from nelsp.language.syntax.sentence import Analysed

SURE = 0.3
"""An arc with less doubt is taken for certain."""
BE = ("is", "are", "was", "were")
EVERY = ("all", "each", "every")
"""The determiners that speak of a whole kind or set."""
BEFORE_A_NOUN = frozenset(("det", "case", "cc", "amod", "compound", "nummod", "nmod:poss"))
"""The relations of the words that stand before a noun in its phrase."""


def tree_of(sentence: Analysed, classes: WordClasses) -> Node:
    """A chunk takes the place of its highest token, and the dependents of all its tokens.

    Marks of punctuation are left out.
    """
    analysis, lower = sentence.analysis, sentence.lower
    heads = [arc.head for arc in analysis.arcs]
    depth = partial(_depth, heads)
    tops: dict[Node, int] = {}
    owners: list[Node] = []
    for chunk in chunks(sentence, classes):
        start, end, top, word = chunk.start, chunk.end, chunk.start, lower[chunk.start]
        if end - start > 1:
            top, word = min(range(end - 1, start - 1, -1), key=depth), " ".join(lower[start:end])
        tag = analysis.tags[top]
        if tag[0] == "N" and chunk.kind is Kind.WORD:
            is_plural = word.endswith("s") and lower[end : end + 1] == ("are",)
            tag = "NNS" if is_plural or is_first_plural(sentence, top) else tag
        tag = _fitting_tag(tag, word)
        relation = analysis.arcs[top].relation
        if chunk.kind is Kind.NAME and end - start == 1 and tag == "JJ":
            tag, relation = "NNP", "compound" if relation == "amod" else relation
        tops[node := Node(*chunk, word, tag, relation, 0.0)] = top
        owners += [node] * (end - start)
    highest = next((node for node, top in tops.items() if heads[top] < 0), None)
    root = highest or min(tops, key=lambda node: depth(tops[node]))
    above = {}
    for node, top in tops.items():
        # The last stop is no token, and is no word's head in a sound tree.
        above[node] = owners[heads[top]] if 0 <= heads[top] < len(owners) else root
        is_mark = node.relation == "punct" and top not in heads and not node.word[0].isalnum()
        if node is not root and not is_mark:
            above[node].children.append(node)
    for node, top in tops.items():
        arc, alike = analysis.arcs[top], _alike_heads(node, above)
        if len(alike) > 1 or node.end - node.start > 1 or alike[0].end - alike[0].start > 1:
            arc = _pooled(analysis.scores.heads[top + 1], arc, node, alike)
        if node.relation in ("acl", "advcl") and node.tag == "VBN" and above[node].first("cop"):
            arc = arc._replace(relation_probability=1.0)  # Either way it is said of the subject.
        if node is root and (subject := _rival_root(root, analysis.labelled[top])):
            arc = _pooled(analysis.scores.heads[top + 1], arc, root, [root, subject])
            arc = arc._replace(relation_probability=1.0)
        node.doubt = doubt(top, arc)
    return root


def _fitting_tag(tag: str, word: str) -> str:
    """Its ending rules out some tags."""
    if tag == "VBN" and word.endswith(("able", "ible")):
        return "JJ"
    return "JJR" if tag == "JJS" and word.endswith("er") else tag


def _depth(heads: list[int], token: int) -> int:
    return 0 if token < 0 else 1 + _depth(heads, heads[token])


def _rival_root(root: Node, heads: tuple[int, int]) -> Node | None:
    """Its subject, if a past tense may hang on that instead. Such a tree is mended to this one."""
    subject = root.subject if root.tag == "VBD" else None
    return subject if subject and subject.start <= heads[0] < subject.end <= root.start else None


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
    chosen = 0.0
    for head in heads:
        chosen += row[0] if head is node else sum(row[head.start + 1 : head.end + 1])
    probability = min(1.0, max(arc.probability, chosen / max(1 - inside, chosen, 1e-6)))
    rival = min(arc.rival_probability, 1 - probability)
    return Arc(arc.head, arc.relation, probability, rival, arc.relation_probability)
