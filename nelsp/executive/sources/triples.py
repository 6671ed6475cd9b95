"""Reads the triples of a Turtle or N-Triples file, each with its line."""

from io import BytesIO
from typing import NamedTuple

from nelsp.errors import InputError

MAX_TRIPLES = 2_000_000
BLANK = "_:"
"""What a blank node starts with. No IRI does."""
_BASE = "urn:nelsp:document/"


class Literal(NamedTuple):
    text: str
    datatype: str
    language: str


class Triple(NamedTuple):
    subject: str
    predicate: str
    object: str | Literal | None
    """None for a quoted triple."""
    line: int


class _Lines(BytesIO):
    """Gives a line at a time. The parser tells no places, but reads no further than it must."""

    line = 0
    _is_at_start = True

    def read(self, size: int | None = -1, /) -> bytes:
        piece = self.readline(size)
        self.line += bool(piece) and self._is_at_start
        self._is_at_start = piece.endswith(b"\n")
        return piece


def read_triples(data: bytes) -> list[Triple]:
    """N-Triples is a part of Turtle, so one parser takes both. Nothing is fetched."""
    import pyoxigraph as ox  # late: it is an extra

    lines, triples, nodes = _Lines(data), list[Triple](), dict[object, str]()

    def node(term: object) -> str:
        if term not in nodes:  # The parser numbers blank nodes at random.
            nodes[term] = term.value if isinstance(term, ox.NamedNode) else f"{BLANK}{len(nodes)}"
        return nodes[term]

    try:
        for quad in ox.parse(lines, ox.RdfFormat.TURTLE, base_iri=_BASE):
            subject, term = node(quad.subject), quad.object
            value: str | Literal | None = None
            if isinstance(term, ox.Literal):
                value = Literal(term.value, node(term.datatype), term.language or "")
            elif not isinstance(term, ox.Triple):
                value = node(term)
            triples.append(Triple(subject, node(quad.predicate), value, lines.line))
            if len(triples) > MAX_TRIPLES:
                raise InputError(f"it has more than {MAX_TRIPLES:,} triples; split it")
    except SyntaxError as error:
        reason = error.msg.partition(": ")[2] or error.msg
        raise InputError(
            f"not Turtle: {reason[:200]}", line=error.lineno, column=error.offset
        ) from None
    return triples
