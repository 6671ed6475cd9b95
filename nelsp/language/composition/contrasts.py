"""Spells out contrasts. "Ann, not Bo, won" and "not a cook but a baker" each have a denial."""

from dataclasses import replace

from nelsp.language.composition.ellipsis import in_place_of
from nelsp.language.composition.tree import Node
from nelsp.language.words.morphology import tagged

_ROLES = ("nsubj", "nsubj:pass", "obj", "obl", "obl:agent")
_NOT_UPWARD = ("no", "few", "only")


def parallel_while(verb: Node) -> None:
    """In "Cows eat grass while owls eat mice", the second clause gives no time for the first."""
    other = verb.children[-1] if verb.is_verb else verb
    mark = other.first("mark") if other.relation == "advcl" else None
    if not (mark and mark.word == "while" and other.is_verb and other.subject and verb.subject):
        return
    is_same = len({tagged(node.word, node.tag).concept for node in (verb, other)}) == 1
    has_own = other.subject.tag != "PRP" and other.subject.word != verb.subject.word
    if is_same and has_own and all(node.first("obj", "obl") for node in (verb, other)):
        other.relation, other.doubt, mark.relation, mark.word = "conj", 0.0, "cc", "whereas"


def contrasted(root: Node) -> list[Node]:
    """A tree for each side of the contrast. Without one, the tree itself."""
    subject = root.subject
    if subject is None or root.all("advcl", "ccomp", "parataxis") or _is_counted(subject):
        return [root]
    if root.phrase("aux") not in ("", "can", "does", "do", "did", "has", "have", "will"):
        return [root]
    for first in (root, *root.all(*_ROLES)):
        for second in first.all("conj", "appos"):
            counterpart = _counterpart(root, second) if first is root and root.is_verb else first
            if (
                counterpart
                and not second.is_clause
                and (found := _sides(root, counterpart, second))
            ):
                return found
    return [root]


def _sides(root: Node, first: Node, second: Node) -> list[Node]:
    earlier, later = _denial(first) or _denial(root), _denial(second)
    is_corrected = earlier is not None and second.phrase("cc") == "but"
    denial = earlier if is_corrected else later
    if denial is None or (earlier and later) or any(c.is_clause for c in root.all("conj")):
        return []
    other = _without(second, [denial, *second.all("cc")])
    one = _without(root, [denial, second])
    other = in_place_of(_without(first, [denial, second]), other)
    roles = [other if child.start == first.start else child for child in one.children]
    two = other if first is root else replace(one, children=roles)
    denied = one if is_corrected else two
    denied.children.append(replace(denial, relation="advmod", start=denied.start))
    return [one, two]


def _denial(phrase: Node) -> Node | None:
    """Not so the "not" of "not only"."""
    words = phrase.all("advmod", "cc", "cc:preconj")
    is_adding = any(part.word in ("only", "just", "also") for w in words for part in w.below())
    return None if is_adding else next((w for w in words if w.word in ("not", "n't")), None)


def _counterpart(verb: Node, phrase: Node) -> Node | None:
    like = [c for c in verb.all(*_ROLES[2:]) if c.phrase("case") == phrase.phrase("case")]
    return like[0] if len(like) == 1 else None


def _without(node: Node, parts: list[Node]) -> Node:
    starts = {part.start for part in parts}
    kept = (child for child in node.children if child.start not in starts)
    return replace(node, children=[_without(child, parts) for child in kept])


def _is_counted(subject: Node) -> bool:
    return any(c.relation == "nummod" or c.word in _NOT_UPWARD for c in subject.children)
