"""Raises the doubt of arcs where a wrong fact is likelier, or costs more, than elsewhere."""

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.tree import Node, heads_in
from nelsp.language.composition.walk import MAX_DOUBT

WARINESS = 7 / 3
"""Multiplies the odds against an arc, so that a doubt of 0.3 counts as 0.5, and 0.5 as 0.7."""
_OPTIONAL = ("nmod", "obl", "acl", "advcl", "appos", "conj", "parataxis")


def is_shaky(root: Node) -> bool:
    """Whether the place of some phrase is in doubt. A tree is seldom wrong in one arc alone."""
    parts = (n for n, head in heads_in(root).items() if head.relation not in ("amod", "compound"))
    return any(part.doubt > MAX_DOUBT and part.relation.startswith(_OPTIONAL) for part in parts)


def be_wary(root: Node) -> None:
    for node, head in heads_in(root).items():
        if not _is_harmless(node, head):
            odds = WARINESS * node.doubt
            node.doubt = odds / (odds + 1 - node.doubt)


def _is_harmless(node: Node, head: Node) -> bool:
    """A date or a place is true of a clause, also where it was meant for a thing in the clause."""
    is_place = node.mark == "LOC" and node.phrase("case") == "in"
    is_date = node.kind is Kind.TIME and head.relation == "root"
    is_adjacent_owner = node.phrase("case") == "of" and node.extent()[0] == head.end
    return is_place or is_date or is_adjacent_owner
