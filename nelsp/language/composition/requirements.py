"""Requirements: "To qualify you must be a member" is about whoever qualifies."""

from dataclasses import replace

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.tree import Node
from nelsp.language.composition.walk import Place, Walk
from nelsp.language.meanings import Edges

_ANYONE = ("you", "one")


def purpose_of(clause: Node) -> Node | None:
    """The opening infinitive of a clause with "must" about anyone, or about any of a kind."""
    subject, first = clause.subject, clause.first("advcl")
    if not (subject and first and clause.phrase("aux").startswith("must")) or first.subject:
        return None
    is_kind = subject.kind is Kind.WORD and subject.tag[0] == "N"
    is_general = subject.word in _ANYONE or (is_kind and subject.phrase("det") in ("", "a", "an"))
    is_purpose = first.start < subject.start and first.phrase("mark").endswith("to")
    return first if is_general and is_purpose else None


def requirement(walk: Walk, clause: Node, purpose: Node, place: Place) -> Edges:
    """It is a necessary condition: who lacks it does not qualify, and who has it still may not."""
    subject, inside = clause.subject, place.restricting()
    assert subject
    kind = walk.nominal(subject, inside) if subject.word not in _ANYONE else ()
    whoever = (*kind, ("arg1_of", walk.clause(purpose, inside, given=True)), ("det", "every"))
    rest = [c for c in clause.children if c.word != "must" and c not in (subject, purpose)]
    said = walk.clause(replace(clause, children=rest), place._replace(asserted=False), given=True)
    return ("arg1", whoever), ("and", said)
