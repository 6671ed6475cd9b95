"""Writes facts as RDF in Turtle. Each is also reified, to carry the sentence that it came from."""

from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import quote

from nelsp.errors import NelspError
from nelsp.logic import formulas as f
from nelsp.logic.quantities import Quantity
from nelsp.translators.writers.cited_facts import CitedFact, subject_first, term_text, visible

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
XSD = "http://www.w3.org/2001/XMLSchema#"
TERMS, THING, PREDICATE = "urn:nelsp:term:", "urn:nelsp:thing:", "urn:nelsp:predicate:"
QUANTITY = f"{TERMS}quantity"
"""The datatype of a number with a unit, or of a fraction."""
_PREFIXES = {"rdf": RDF, "rdfs": RDFS, "xsd": XSD, "nelsp": TERMS, "": THING, "p": PREDICATE}


def write_turtle(facts: Iterable[CitedFact], remarks: Iterable[str]) -> str:
    """A denial, or a fact with more than two arguments, is only described and not asserted."""
    try:
        import pyoxigraph as ox
    except ImportError:
        raise NelspError("Turtle needs the extra named rdf: pip install 'nelsp[rdf]'") from None
    iri, labels = ox.NamedNode, dict[Any, str]()

    def node(term: f.Term) -> Any:
        text = term_text(term)
        if isinstance(term, Quantity):
            is_decimal = not term.unit and "/" not in text
            datatype = f"{XSD}{'decimal' if '.' in text else 'integer'}" if is_decimal else QUANTITY
            return ox.Literal(text, datatype=iri(datatype))
        if isinstance(term, f.Entity):
            return ox.BlankNode(f"thing{term.id}")
        # An underscore stands for a space, so a real one is escaped.
        path = quote(text, safe=" ").replace("_", "%5F").replace(" ", "_")
        labels[named := iri(THING + path)] = text
        return named

    def triples() -> Iterator[tuple[Any, str, Any]]:
        for number, (atom, holds, sentence, source, line) in enumerate(facts, start=1):
            note, arguments = ox.BlankNode(f"fact{number}"), list(map(node, subject_first(atom)))
            predicate = PREDICATE + quote(atom.predicate, safe="")
            if triple := _triple(predicate, arguments, ox) if holds else None:
                yield triple
                parts = {"subject": triple[0], "predicate": iri(triple[1]), "object": triple[2]}
                about = {f"{RDF}{name}": part for name, part in parts.items()}
            else:
                about = {f"{TERMS}{'asserts' if holds else 'denies'}": iri(predicate)}
                about |= {f"{TERMS}argument{n}": part for n, part in enumerate(arguments, start=1)}
            about[f"{TERMS}sentence"] = ox.Literal(visible(sentence))
            about[f"{TERMS}source"] = ox.Literal(visible(source))
            about[f"{TERMS}line"] = ox.Literal(line)
            yield note, f"{RDF}type", iri(f"{RDF}Statement")
            yield from ((note, name, value) for name, value in about.items())
        yield from ((thing, f"{RDFS}label", ox.Literal(text)) for thing, text in labels.items())

    graph = (ox.Triple(subject, iri(name), value) for subject, name, value in triples())
    body = ox.serialize(graph, format=ox.RdfFormat.TURTLE, prefixes=_PREFIXES) or b""
    return "".join(f"# {visible(remark)}\n" for remark in remarks) + body.decode()


def _triple(predicate: str, arguments: list[Any], ox: Any) -> tuple[Any, str, Any] | None:
    """None if RDF has no triple for it."""
    if not 1 <= len(arguments) <= 2 or isinstance(arguments[0], ox.Literal):
        return None
    if len(arguments) == 1:
        return arguments[0], f"{RDF}type", ox.NamedNode(predicate)
    return arguments[0], predicate, arguments[1]
