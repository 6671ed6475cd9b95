"""The prior over queries: each edge given the head of its node, and types that must fit.

The prior is learned with the grammar, as more draws from HDPs. It is paid bit by bit as edges are
joined, from a short summary of each node.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from nelsp.language.parsing.hdp import Draw
from nelsp.language.queries.types import Sorts, Types, common
from nelsp.translators.queries.datalog import BARE, DISJUNCTION, NEGATION, template
from nelsp.translators.queries.datalog_terms import NUMBER, Term

RAISED = "^"
"""Marks the head of a child that ranks its parent."""
NAME_ROOTS = _FIRST_NAME, _SECOND_NAME = "name", "name[second]"
"""The hierarchies that names are drawn from."""


@dataclass(frozen=True)
class Inventory:
    """What training met. The properties are in the order in which they can head a node."""

    properties: tuple[str, ...]
    relations: tuple[str, ...]
    shapes: tuple[str, ...]
    names: int
    words: int
    groups: Mapping[str, str]
    """The category of each name in the lexicon."""

    @classmethod
    def checked(cls, record: Mapping[str, Any]) -> "Inventory":
        lists = [tuple(record[key]) for key in ("properties", "relations", "shapes")]
        terms = [template(text) for texts in lists for text in texts]
        if not all(term.args or term.name == BARE for term in terms):
            raise ValueError("a concept has no arguments")
        if not all(
            isinstance(record[key], int) and 0 <= record[key] < 1e9 for key in ("names", "words")
        ):
            raise ValueError("a size is wrong")
        groups = {name: str(group) for name, group in record["groups"].items()}
        return cls(lists[0], lists[1], lists[2], record["names"], max(record["words"], 1), groups)


class Summary(NamedTuple):
    head: str
    """The edge that comes first: a constant, else a property, else a relation."""
    rank: int
    below: str | None
    """If the head is a relation, the head of its child."""
    sorts: Sorts
    raised: bool
    """Whether it has a superlative that ranks the parent."""


class Unfit(Exception):
    pass


class Prior:
    def __init__(self, inventory: Inventory, types: Types, *, checked: bool) -> None:
        self._inventory, self._types, self._checked = inventory, types, checked
        ranks = [key for key in inventory.properties if template(key).args[-1].name in ("G", "U")]
        plain = [key for key in inventory.properties if key not in ranks]
        order = [*plain, *inventory.relations, *ranks]
        self._ranks = {key: rank for rank, key in enumerate(order, start=1)}
        self.base = 1 / (len(order) + len(inventory.shapes) + inventory.names)
        self.name_base = 1 / (inventory.names + 1)
        self._known_edge = lru_cache(maxsize=100_000)(self._edge_with_draws)

    def is_name(self, signature: object) -> bool:
        return isinstance(signature, str) and signature not in self._ranks

    def edge(self, label: str, target: Any, draws: list[Draw]) -> Summary:
        """For a node with one edge. The target is a property, a constant's parts, or a summary."""
        if (known := self._known_edge(label, target)) is None:
            raise Unfit
        draws += known[1]
        return known[0]

    def _edge_with_draws(self, label: str, target: Any) -> tuple[Summary, list[Draw]] | None:
        draws: list[Draw] = []
        try:
            return self._edge(label, target, draws), draws
        except Unfit:
            return None

    def _edge(self, label: str, target: Any, draws: list[Draw]) -> Summary:
        if label == "const" and type(target) is tuple and target:
            return self._constant(dict(target), draws)
        if label == "is" and target in self._inventory.properties:
            raised = template(target).args[-1].name == "U"
            return self._summary(target, None, self._types.fitting(target, {}), raised)
        if not (isinstance(child := target, Summary) and label in self._inventory.relations):
            raise Unfit
        inline = Term(BARE) in template(label).args
        if (inline and child.rank) or (child.raised and (inline or _is_logical(label))):
            raise Unfit
        draws += self._close(child, None)
        sorts = self._types.fitting(label, {"Y": child.sorts, BARE: child.sorts})
        below = child.head + (RAISED if child.raised else "")
        return self._summary(label, below, child.sorts if _is_logical(label) else sorts, False)

    def join(self, head: Summary, other: Summary, side: str, draws: list[Draw]) -> Summary:
        if other.rank < head.rank or (head.raised and other.raised) or not other.rank:
            raise Unfit
        draws.append(Draw(("prior", side, head.head), other.head, self.base))
        draws += self._close(other, head.head)
        sorts = self._fitting(common(head.sorts, other.sorts))
        return Summary(head.head, head.rank, head.below, sorts, head.raised or other.raised)

    def root(self, node: Summary) -> list[Draw]:
        if node.raised:
            raise Unfit
        return [Draw(("prior", "root"), node.head, self.base), *self._close(node, None)]

    def _close(self, node: Summary, head: str | None) -> Sequence[Draw]:
        """Draws the child of a relation, now that the head beside it is known."""
        if node.below is None:
            return ()
        return (Draw(("prior", node.head, head), node.below, self.base),)

    def _summary(self, key: str, below: str | None, sorts: Sorts, raised: bool) -> Summary:
        return Summary(key, self._ranks.get(key, 1), below, self._fitting(sorts), raised)

    def _constant(self, parts: dict[str, str], draws: list[Draw]) -> Summary:
        shape, name, second = parts["as"], parts["name"], parts.get("second")
        if shape not in self._inventory.shapes:
            raise Unfit
        term, types = template(shape), self._types
        if (Term("L") in term.args) != (second is not None):
            raise Unfit
        sorts = types.of_constant(name)
        if shape != BARE:
            given = {BARE: sorts, "L": types.of_constant(second) if second else None}
            head, sorts = f"{term.name}/", types.fitting(shape, given)
        elif NUMBER.fullmatch(name):
            head, name = "number/", ""
        else:
            head = f"{min(sorts)}/" if sorts else name
        if name and name != head:
            draws.append(Draw((_FIRST_NAME, head), name, self.name_base))
        for slot, filler in (("name", parts["name"]), ("second", second)):
            if filler and filler in self._inventory.groups:
                draws.append(Draw((f"group[{slot}]",), self._inventory.groups[filler], 0.5))
        if second:
            draws.append(Draw((_SECOND_NAME,), second, self.name_base))
        return Summary(head, 0, None, self._fitting(sorts), False)

    def _fitting(self, sorts: Sorts) -> Sorts:
        if not self._checked:
            return None
        if sorts is not None and not sorts:
            raise Unfit
        return sorts


def _is_logical(label: str) -> bool:
    return label in (NEGATION, DISJUNCTION)
