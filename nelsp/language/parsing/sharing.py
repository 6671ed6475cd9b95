"""Puts each edge of a meaning where it belongs, if the words had it elsewhere or said it once."""

from fractions import Fraction
from typing import cast

from nelsp.language.meanings import Edges, Meaning
from nelsp.logic.formulas import Constant
from nelsp.logic.quantities import Quantity
from nelsp.logic.vocabulary import concept_name

_NAMING = frozenset(("name", "in", "member"))
_REWRITTEN = ("and", "member", "measured", "both", "arg1", "arg2", "only", "called")
_ASKED = (("det", "which"),)
_ONE = Quantity(Fraction(1))


def spelled_out(edges: Edges) -> Edges:
    labels = {label for label, _ in edges}
    if labels.isdisjoint(_REWRITTEN):
        return edges
    if "and" in labels and not labels.isdisjoint(("type", "voice")):
        # Bordered on the west by A and on the north by B.
        edges = _given_to(edges, ("and",), ("type", "voice"))
    if "bearing" in labels and "member" in labels:
        # A and B to the north.
        edges = _given_to(edges, ("member",), ("bearing",))
    if "type" in labels and "member" in labels and "det" in labels and _lists_names(edges):
        # The states of A and B.
        edges = _given_to(edges, ("member",), ("type", "quality"))
    if "measured" in labels:
        # The largest state by area.
        edges = tuple(("type" if label == "measured" else label, t) for label, t in edges)
        own = next(edge for edge in edges if edge[0] == "type")
        rest = tuple(edge for edge in edges if edge is not own)
        edges = (own, *_given_to(rest, ("top", "bottom"), ("type",)))
    if "both" in labels:
        # The capital and largest city of Peru.
        first, second = (target for _, target in _given_to(edges, ("both",), labels - {"both"}))
        assert isinstance(first, tuple)
        edges = (*first, ("same", second))
    for label, target in edges:
        if label in ("arg1", "arg2") and _joins_counts(target):
            # Two cats and no dogs sleep.
            rest = tuple(edge for edge in edges if edge[0] not in (label, "mood"))
            members = (member for name, member in cast(Edges, target) if name == "member")
            mood = (edge for edge in edges if edge[0] == "mood")
            return (*(("and", ((label, member), *rest)) for member in members), *mood)
    if "only" in labels:
        edges = tuple(("among", _ONE) if edge[0] == "only" else edge for edge in edges)
    if "called" in labels:
        edges = tuple((k, _called(t) if k == "called" else t) for k, t in edges)
    return edges


def _given_to(edges: Edges, parts: tuple[str, ...], shared: tuple[str, ...] | set[str]) -> Edges:
    given = tuple(edge for edge in edges if edge[0] in shared)
    return tuple(
        (label, target + given if label in parts and isinstance(target, tuple) else target)
        for label, target in edges
        if label not in shared
    )


def _joins_counts(meaning: Meaning) -> bool:
    if not isinstance(meaning, tuple) or ("det", "every") not in meaning:
        return False
    members = (m for label, m in meaning if label == "member" and isinstance(m, tuple))
    return any("set" in dict(member) or ("det", "no") in member for member in members)


def _lists_names(edges: Edges) -> bool:
    members = (target for label, target in edges if label == "member")
    return all(isinstance(m, tuple) and not _NAMING.isdisjoint(dict(m)) for m in members)


def _called(meaning: Meaning) -> Meaning:
    return meaning if isinstance(meaning, str) or meaning == _ASKED else _term(meaning)


def _term(meaning: Meaning) -> str:
    """The words of a noun phrase, as one concept."""
    if isinstance(meaning, tuple):
        return "_".join(_term(target) for _, target in meaning)
    return concept_name(meaning.name if isinstance(meaning, Constant) else str(meaning))
