"""Names the nodes of an RDF graph, and gives its literals their values."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from urllib.parse import unquote

from nelsp.executive.entities.names import name_key
from nelsp.executive.sources.prose import printable
from nelsp.executive.sources.tables.columns import words_of
from nelsp.executive.sources.tables.dates import date_parts, spelled_dates
from nelsp.executive.sources.triples import BLANK, Literal, Triple
from nelsp.logic.quantities import Quantity
from nelsp.translators.writers.turtle import QUANTITY, RDFS, XSD

LABELS = (
    f"{RDFS}label",
    "http://www.w3.org/2004/02/skos/core#prefLabel",
    "http://xmlns.com/foaf/0.1/name",
    "http://schema.org/name",
    "https://schema.org/name",
)
_NUMERIC = re.compile(
    re.escape(XSD) + r"(?:decimal|double|float|gYear|\w*(?i:integer|int|long|short|byte))"
)
_NUMBER = re.compile(r"[-+]?(?:\d{1,100}\.?\d{0,100}|\.\d{1,100})(?:[eE][-+]?\d{1,3})?", re.ASCII)
_AMOUNT = re.compile(r"(-?\d{1,100}(?:\.\d{1,100}|/[1-9]\d{0,100})?) ?(.{0,100})", re.ASCII)


def is_english(literal: Literal) -> bool:
    return literal.language.partition("-")[0] in ("", "en", "mul")


def local_name(iri: str) -> str:
    last = re.split("[#/]" if "/" in iri or "#" in iri else ":", iri.rstrip("/#"))[-1]
    return printable(unquote(last).replace("_", " ")) or iri


class GraphNames:
    """`file` goes into the names of blank nodes, which mean nothing in any other file."""

    def __init__(self, triples: Sequence[Triple], file: str) -> None:
        ranked: dict[str, tuple[tuple[bool, int], str]] = {}
        for subject, predicate, value, _ in triples:
            if predicate in LABELS and isinstance(value, Literal):
                rank, text = (not is_english(value), LABELS.index(predicate)), printable(value.text)
                if text and (subject not in ranked or rank < ranked[subject][0]):
                    ranked[subject] = rank, text
        self._labels = {node: text for node, (_, text) in ranked.items()}
        self._file, self._names = file, dict[str, str]()
        self._taken = Counter[str]()

    def label(self, node: str) -> str:
        """Of a class or property."""
        return self._labels.get(node) or words_of(local_name(node))

    def name(self, node: str) -> str:
        """Of a thing. Later bearers of a name are numbered, as other IRIs are other things."""
        if node not in self._names:
            is_blank = node.startswith(BLANK)
            plain = f"node {node.removeprefix(BLANK)} of {self._file}" if is_blank else ""
            name = first = self._labels.get(node) or plain or local_name(node)
            while self._taken[name_key(name)]:
                self._taken[name_key(first)] += 1
                name = f"{first} ({self._taken[name_key(first)]})"
            self._taken[name_key(name)], self._names[node] = 1, name
        return self._names[node]


def value_of(literal: Literal) -> str | Quantity | bool | None:
    """A text stands for a name or a date. None if it is empty, or not of its datatype."""
    text, datatype = printable(literal.text), literal.datatype
    if datatype == QUANTITY:
        amount = _AMOUNT.fullmatch(text)
        return Quantity(Fraction(amount[1]), amount[2]) if amount else None
    if _NUMERIC.fullmatch(datatype):
        return Quantity(Fraction(text)) if _NUMBER.fullmatch(text) else None
    if datatype == f"{XSD}boolean":
        return {"true": True, "1": True, "false": False, "0": False}.get(text)
    if is_time(literal) and re.match(r"\d{4}-", text) and (parts := date_parts(text)):
        return spelled_dates({text: parts}, None).get(text)
    if not datatype.startswith("http://www.w3.org/") and _NUMBER.fullmatch(text):
        # DBpedia and others give the unit as the datatype.
        return Quantity(Fraction(text), words_of(local_name(datatype)).lower())
    return text or None


def is_time(literal: Literal) -> bool:
    return literal.datatype in (f"{XSD}date", f"{XSD}dateTime", f"{XSD}gYear")
