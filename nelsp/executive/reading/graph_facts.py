"""Turns an RDF graph into statements: its triples into facts, and its schema into rules."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

from nelsp.executive.reading.graph_names import LABELS, GraphNames, is_english, is_time, value_of
from nelsp.executive.reading.table_labels import are_counts, as_attribute, enclosing, is_measure
from nelsp.executive.reading.wording import (
    THING,
    VALUE,
    Relation,
    bridge,
    counted,
    kind_atoms,
    relation,
)
from nelsp.executive.sources.prose import printable
from nelsp.executive.sources.triples import BLANK, Literal, Triple
from nelsp.logic import formulas as f
from nelsp.logic.entries import Entry, LeftOut, Statements
from nelsp.logic.formulas import Formula
from nelsp.logic.quantities import Quantity
from nelsp.logic.theory_files import TheoryFile
from nelsp.logic.vocabulary import Vocabulary, concept_name
from nelsp.translators.writers.turtle import PREDICATE, RDF, RDFS, TERMS, XSD

MAX_WORDED = 2_000
"""With more classes and properties, parsing their labels takes too long. Each is then one word."""
OWL = "http://www.w3.org/2002/07/owl#"
_TYPE = f"{RDF}type"
_STANDARD = (RDF, RDFS, OWL, XSD)
_DECLARATIONS = frozenset(
    (
        *(f"{OWL}{kind}Property" for kind in ("Object", "Datatype", "Annotation")),
        *(f"{OWL}Class", f"{OWL}Ontology", f"{RDFS}Class", f"{RDFS}Datatype"),
        *(f"{RDF}Property", f"{RDF}Statement"),
    )
)
_ANYTHING = (f"{OWL}Thing", f"{OWL}NamedIndividual", f"{RDFS}Resource")
_REMARKS = frozenset(
    (*LABELS, f"{RDFS}comment", f"{RDFS}seeAlso", f"{RDFS}isDefinedBy", f"{OWL}versionInfo")
)
_OF_CLASSES = (f"{RDFS}subClassOf", f"{OWL}equivalentClass", f"{OWL}disjointWith")
_OF_PROPERTIES = (f"{RDFS}subPropertyOf", f"{OWL}equivalentProperty", f"{OWL}inverseOf")
_OTHER = f.Variable("other")
_UNREAD = "nelsp does not read this part of RDF or OWL"


def graph_theory(triples: Sequence[Triple], file: str) -> TheoryFile:
    return _Graph(triples, file).theory()


class _Graph:
    def __init__(self, triples: Sequence[Triple], file: str) -> None:
        self._triples, self._file = triples, file
        self._names = GraphNames(triples, Path(file).name)
        self._statements, self._attributes = Statements(), set[str]()
        self._relations: dict[str, Relation] = {}
        self._stated: dict[str, list[Triple]] = defaultdict(list)
        for triple in triples:
            self._stated[triple.predicate].append(triple)
        types = self._stated.get(_TYPE, [])
        self._described = {t.subject for t in types if t.object in _DECLARATIONS}
        """Nodes that are no things. What the file says of them is about the file."""
        self._lists = {t.subject for t in self._stated.get(f"{RDF}first", ())} | {f"{RDF}nil"}
        below = (t.subject for t in self._stated.get(_OF_CLASSES[0], ()))
        self._is_worded = len({*self._stated, *(t.object for t in types), *below}) <= MAX_WORDED

    def theory(self) -> TheoryFile:
        left_out = []
        for triple in self._triples:
            meaning = self._meaning(triple)
            if isinstance(meaning, str):
                left_out.append(LeftOut(self._text(triple), triple.line, 1, meaning))
            for formula in () if isinstance(meaning, str) else meaning:
                self._state(formula, self._text(triple), triple.line)
        vocabulary = Vocabulary(attributes=frozenset(self._attributes))
        return TheoryFile(self._statements, (), vocabulary, tuple(left_out))

    def _state(self, formula: Formula, text: str, line: int) -> None:
        self._statements.append(Entry(formula, text, self._file, line))

    def _meaning(self, triple: Triple) -> Sequence[Formula] | str:
        """What it states, or why it is left out."""
        subject, predicate, value, _ = triple
        if predicate in _REMARKS or (predicate == _TYPE and value in (*_DECLARATIONS, *_ANYTHING)):
            return ()
        if predicate in (f"{TERMS}asserts", f"{TERMS}denies"):
            return "it is only described, and is no triple"
        if value is None or value in self._lists or subject in self._lists:
            return _UNREAD
        if rules := list(self._rules(triple)):
            return rules
        is_datatype = isinstance(value, str) and value.startswith((XSD, f"{RDFS}Literal"))
        if is_datatype or value in _ANYTHING:
            return ()
        if subject in self._described:
            return (
                _UNREAD if predicate in (_TYPE, *_OF_CLASSES) or predicate.startswith(OWL) else ()
            )
        thing = f.Constant(self._names.name(subject))
        if predicate == _TYPE and _is_own(value):
            return [f.substitute(atom, {THING: thing}) for atom in self._kind(str(value))]
        if predicate == f"{OWL}sameAs" and isinstance(value, str):
            return [f.Compare("=", thing, f.Constant(self._names.name(value)))]
        if predicate.startswith(_STANDARD):
            return _UNREAD
        return self._fact(thing, triple, value)

    def _fact(self, thing: f.Constant, triple: Triple, value: str | Literal) -> list[Formula] | str:
        if isinstance(value, Literal) and not is_english(value):
            return "it is not in English"
        found = self._names.name(value) if isinstance(value, str) else value_of(value)
        if found is None:
            return "its value is empty, or not of its datatype"
        if isinstance(found, bool):
            claim = f.substitute(f.conjoin(self._kind(triple.predicate)), {THING: thing})
            return [claim if found else f.Not(claim)]
        term = found if isinstance(found, Quantity) else f.Constant(found)
        atom = self._relation(triple.predicate, triple.line).atom
        return [f.Atom(atom.predicate, tuple(thing if a == THING else term for a in atom.args))]

    def _rules(self, triple: Triple) -> Iterator[Formula]:
        """What a triple of the schema says. Classes that are not named have no rules."""
        subject, predicate, other, line = triple
        if not (predicate.startswith(_STANDARD) and _is_own(subject) and isinstance(other, str)):
            return

        def related(node: str, thing: f.Term = THING, value: f.Term = VALUE) -> f.Atom:
            return f.substitute(self._relation(node, line).atom, {THING: thing, VALUE: value})

        def member(node: str, thing: f.Term = THING) -> Formula:
            return f.substitute(f.conjoin(self._kind(node)), {THING: thing})

        pairs: list[tuple[Formula, Formula]] = []
        name = (other if predicate == _TYPE else predicate).rpartition("#")[2]
        if predicate == _TYPE and other.startswith(OWL):
            if name == "SymmetricProperty":
                pairs = [(related(subject), related(subject, VALUE, THING))]
            elif name == "TransitiveProperty":
                chain = f.And((related(subject), related(subject, VALUE, _OTHER)))
                pairs = [(chain, related(subject, THING, _OTHER))]
        elif not _is_own(other):
            return
        elif predicate in _OF_CLASSES:
            whole = member(other)
            pairs = [(member(subject), f.Not(whole) if name == "disjointWith" else whole)]
        elif predicate in _OF_PROPERTIES:
            ends = (VALUE, THING) if name == "inverseOf" else (THING, VALUE)
            pairs = [(related(subject), related(other, *ends))]
        elif predicate in (f"{RDFS}domain", f"{RDFS}range"):
            pairs = [(related(subject), member(other, THING if name == "domain" else VALUE))]
        if name.startswith(("equivalent", "inverse")):
            pairs += [(conclusion, condition) for condition, conclusion in pairs]
        for pair in pairs:
            yield f.for_all(f.free_variables(rule := f.Implies(*pair)), rule)

    def _kind(self, node: str) -> tuple[f.Atom, ...]:
        if node.startswith(PREDICATE):
            return (f.Atom(_exported(node), (THING,)),)
        label = self._names.label(node).removeprefix("is ")
        return kind_atoms(label) if self._is_worded else (f.Atom(concept_name(label), (THING,)),)

    def _relation(self, node: str, line: int) -> Relation:
        """At its first use, this also states the rule for what else its label says."""
        if node not in self._relations:
            self._relations[node] = meaning = self._worded(node)
            if meaning.implied:
                self._state(bridge(meaning), f"The property {self._names.label(node)}", line)
        return self._relations[node]

    def _worded(self, node: str) -> Relation:
        if node.startswith(PREDICATE):
            ends = (VALUE, THING) if node.endswith(".of") else (THING, VALUE)
            return Relation(f.Atom(_exported(node), ends))
        label, uses = self._names.label(node), self._stated.get(node, [])
        if not self._is_worded:
            return Relation(f.Atom(f"{concept_name(label)}.of", (VALUE, THING)))
        literals = [use.object for use in uses if isinstance(use.object, Literal)]
        of_times = bool(literals) and all(map(is_time, literals))
        meaning = enclosing(relation(label, of_times=of_times, as_verb=not literals))
        if of_times or not literals or not all(isinstance(value_of(x), Quantity) for x in literals):
            return meaning
        if are_counts(map(value_of, literals)) and (count := counted(label)):
            return count
        # Another property may end in the same noun, and give it another number.
        last = label.lower().split()[-1:]
        if sum(self._names.label(p).lower().split()[-1:] == last for p in self._stated) > 1:
            meaning = Relation(meaning.atom)
        is_single = max(Counter(use.subject for use in uses).values()) == 1
        if is_single and is_measure(label):
            meaning = as_attribute(meaning, self._statements, self._attributes)
        return meaning

    def _text(self, triple: Triple) -> str:
        subject, predicate, value, _ = triple
        names, is_schema = self._names, predicate.startswith(_STANDARD)
        if isinstance(value, str):
            said = names.label(value) if is_schema else names.name(value)
        else:
            said = printable(value.text) if value else "a quoted triple"
        start = names.label(subject) if is_schema and predicate != _TYPE else names.name(subject)
        return f"{start}, {names.label(predicate)}: {said}"


def _is_own(node: object) -> bool:
    """Whether it is an IRI, and not one of the standard vocabularies."""
    return isinstance(node, str) and not node.startswith((BLANK, *_STANDARD))


def _exported(node: str) -> str:
    return printable(unquote(node.removeprefix(PREDICATE))) or "_"
