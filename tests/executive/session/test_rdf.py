"""RDF in, and RDF and CSV out. rdflib writes what is loaded, and reads what is exported."""

import csv
from io import StringIO

import pytest
import rdflib
from rdflib import RDF, RDFS, Literal, URIRef

import nelsp
from nelsp.logic.formulas import Constant

PREFIXES = """\
@prefix : <http://example.org/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""
GRAPH = f"""{PREFIXES}\
:C1 a owl:Class; rdfs:label "violin maker"@en, "Geigenbauer"@de; rdfs:subClassOf :Artisan .
:Artisan rdfs:subClassOf :Person; owl:disjointWith :Company .
:worksFor rdfs:range :Company . :hasChild owl:inverseOf :parent .
:q1 a :C1; rdfs:label "Otto"@de, "Otto Kern"@en;
    :birthDate "1980-03-14"^^xsd:date;
    :salary 52000;
    :worksFor :Acme_Works; :knows :q2; :hasChild :Bo; :retired false .
:q2 rdfs:label "Ida Voss" .
"""
ODD = ["=1+1", "@x;-2+3", 'a "b" \\ c', "<x> . <y>", "A_B", "A B", "Łódź", "x\x1b[0m"]


def loaded(tmp_path, text, name="graph.ttl"):
    (tmp_path / name).write_text(text, "utf-8")
    kb = nelsp.KnowledgeBase()
    return kb, kb.load(tmp_path / name)


@pytest.mark.parametrize("name", ["graph.ttl", "graph.nt"])
def test_labels_are_names_and_the_schema_gives_rules(tmp_path, name):
    triples = rdflib.Graph().parse(data=GRAPH).serialize(format="nt")
    kb, report = loaded(tmp_path, "\ufeff" + GRAPH if name.endswith("ttl") else triples, name)
    expected = {
        "Which people are violin makers?": "Otto Kern",
        "Is Otto Kern a company?": "no",
        "Is Acme Works a company?": "yes",
        "Who works for Acme Works?": "Otto Kern",
        "Who knows Ida Voss?": "Otto Kern",
        "Who is the parent of Bo?": "Otto Kern",
        "What is the birth date of Otto Kern?": "14 March 1980",
        "Is Otto Kern retired?": "no",
    }
    with kb:
        assert not (report.skipped or report.conflicts)
        assert {question: str(kb.ask(question)) for question in expected} == expected
        [triple] = kb.ask("What is the salary of Otto Kern?").evidence
        lines = (tmp_path / name).read_text("utf-8").split("\n")
        assert triple.text == "Otto Kern, salary: 52000" and "52000" in lines[triple.line - 1]


def test_namesakes_stay_apart_and_what_is_not_read_is_reported(tmp_path):
    kb, report = loaded(
        tmp_path,
        f"""{PREFIXES}:a a :Dog; rdfs:label "Rex" . :b a :Cat; rdfs:label "rex" .
        :Dog rdfs:subClassOf [ owl:onProperty :owner ] .
        :a :age "old"^^xsd:integer; :motto "Wuff"@de .""",
    )
    with kb:
        assert kb.query("exists x. dog(x) & cat(x)").status == "unknown"
        assert [part.line for part in report.skipped] == [5, 5, 6, 6]


def test_a_faulty_graph_is_refused_at_its_place(tmp_path):
    with pytest.raises(nelsp.NelspError, match=r"graph\.ttl:5:\d+: not Turtle"):
        loaded(tmp_path, f"{PREFIXES}:a :b :c .\n:a nowhere:b :c .")


@pytest.fixture(scope="module")
def exports():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Kell is a town. The area of Kell is 5 km². Every town sleeps.", source="notes")
        kb.tell("~fly.arg1('Kell') & give.to('Ann', 'Kell', 'Bo') & depth.of(-3, 'Kell')")
        for name in ODD:
            kb.tell(f"dog({Constant(name)})")
        return {to: kb.export(to=to) for to in ("turtle", "csv")}


def test_turtle_has_each_fact_with_its_sentence(exports):
    graph = rdflib.Graph().parse(data=exports["turtle"], format="turtle")
    kell, town = graph.value(None, RDFS.label, Literal("Kell")), URIRef("urn:nelsp:predicate:town")
    assert (kell, RDF.type, town) in graph
    note = graph.value(None, RDF.object, town)
    assert str(graph.value(note, URIRef("urn:nelsp:term:sentence"))) == "Kell is a town."
    assert graph.value(kell, URIRef("urn:nelsp:predicate:depth.of")).toPython() == -3
    assert (kell, RDF.type, URIRef("urn:nelsp:predicate:fly.arg1")) not in graph
    dogs = graph.subjects(RDF.type, URIRef("urn:nelsp:predicate:dog"))
    assert {str(graph.value(dog, RDFS.label)) for dog in dogs} == {*ODD[:-1], "x\\x1b[0m"}
    assert "# Left out, as it is no plain fact: Every town sleeps." in exports["turtle"]


def test_exported_turtle_loads_again(exports, tmp_path):
    kb, report = loaded(tmp_path, exports["turtle"])
    with kb:
        assert str(kb.ask("What is the area of Kell?")) == "5 km²"
        assert kb.query("count{x: dog(x)} = X").values[0].number == len(ODD)
        assert not report.conflicts


def test_csv_keeps_text_as_text(exports):
    header, *rows = csv.reader(StringIO(exports["csv"]))
    assert header == ["subject", "predicate", "object", "sentence", "source", "line", "argument 3"]
    assert rows[0] == ["Kell", "town", "", "Kell is a town.", "notes", "1", ""]
    short = [(*row[:3], row[6]) for row in rows]
    assert {("Kell", "not fly.arg1", "", ""), ("Ann", "give.to", "Kell", "Bo")} <= set(short)
    assert {("Kell", "depth.of", "-3", ""), ("Kell", "area.of", "5 km²", "")} <= set(short)
    assert [row[0] for row in rows if row[1] == "dog"][:3] == ["'=1+1", "'@x;'-2+3", ODD[2]]
    assert "\x1b" not in exports["csv"]
