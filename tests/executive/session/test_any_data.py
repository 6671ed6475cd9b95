"""Whatever a table, a graph or a box holds, it is read or refused by cause."""

import csv
from contextlib import suppress
from fractions import Fraction
from io import StringIO

from hypothesis import given
from hypothesis import strategies as st

from nelsp.errors import InputError
from nelsp.executive.reading.graph_facts import graph_theory
from nelsp.executive.session.input_files import read_logic_file
from nelsp.executive.sources.tables.grids import read_delimited
from nelsp.executive.sources.tables.table import table_of
from nelsp.executive.sources.triples import read_triples
from nelsp.executive.sources.webpage import html_article
from nelsp.executive.sources.wikitext_boxes import wikitext_article
from nelsp.logic.syntax import parse_formula

LABELS = ["Name", "Dog", "Role", "Pay (€k)", "Born", "Skills", "Is old", "ID", "Part of", "", "%"]
LABELS += [
    "First name",
    "Last name",
    "Country",
    "x (km^9)",
    "a.b",
    "Ⅷ",
    "(",
    "has",
    "- m",
    "\u200b",
]
CELLS = [
    "",
    "Ann",
    "ann",
    "Bo; Cy",
    "1",
    "0",
    "1,5",
    "1.234",
    "(3)",
    "5 km",
    "1e99",
    "$",
    "-",
    "no",
]
CELLS += ["2020-02-30", "2020-01-02", "13/1/2020", "Total", '"', "a\nb", "\u200b", "٣", "²", "'=1"]
NODES = [":a", ":b", "_:x", "[]", "(:a 1)", "owl:Thing", "owl:Class", "xsd:int", "<>", "<#>"]
NODES += ["owl:TransitiveProperty", "<urn:nelsp:predicate:a.of>", "<urn:nelsp:predicate:>", ":_"]
VERBS = ["a", ":a", ":b", ":partOf", "rdfs:label", "rdfs:subClassOf", "rdfs:range", "owl:sameAs"]
VERBS += ["owl:inverseOf", "owl:disjointWith", "<urn:nelsp:predicate:a.of>"]
LITERALS = ['""', '"x"@de', '"Ann"', "1", "1e999", "true", '"1/0"^^<urn:nelsp:term:quantity>']
LITERALS += ['"2020-13-01"^^xsd:date', '"5"^^:km', '"\\u0000"', "<<( :a :b :c )>>", '"-"^^xsd:int']
PREFIXES = """@prefix : <urn:x:> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> ."""
MARKUP = ["{{Infobox x", "|capital=", "|born=", "Kell", "1900", "}}", "{{ubl|", "\n", "<br>", "[["]
MARKUP += [
    '\n{|class="wikitable"\n',
    "!Name!!Capital",
    "\n|-\n",
    "|Esk||Oss",
    "\n|}",
    "\n|+",
    "\n==",
]
MARKUP += [
    '<table class="infobox wikitable">',
    "<tr>",
    "<th>",
    "<td>",
    "</table>",
    "Capital",
    "<h2>",
]


def csv_text(rows, delimiter=","):
    csv.writer(text := StringIO(), delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


def assert_storable(theory):
    for entry in theory.statements:
        assert parse_formula(str(entry.logic)) == entry.logic and entry.line > 0


@given(
    st.lists(st.sampled_from(LABELS), min_size=1, max_size=4),
    st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=4),
    st.booleans(),
)
def test_any_table(tmp_path_factory, header, rows, complete):
    path = tmp_path_factory.getbasetemp() / "dogs.csv"
    path.write_text(csv_text([header, *(row[: len(header)] for row in rows)]), "utf-8")
    try:
        theory = read_logic_file(path, complete=complete)
    except InputError as error:
        assert error.source == str(path)
    else:
        assert_storable(theory)


@given(
    st.lists(st.integers(-(10**9), 10**9), min_size=1, max_size=5),
    st.sampled_from([",.", ".,", " ,", "'.", "\u202f,"]),
    st.sampled_from(",;\t"),
)
def test_amounts_keep_their_value_in_any_spelling(cents, marks, delimiter):
    spelled = [f"{n / 100:,.2f}".translate(str.maketrans(",.", marks)) for n in cents]
    rows = [["Name", "Pay"], *([f"P{n}", cell] for n, cell in enumerate(spelled))]
    [column] = table_of(read_delimited(csv_text(rows, delimiter), ",")).columns
    assert [column.values[cell].value for cell in column.cells] == [Fraction(n, 100) for n in cents]


@given(st.lists(st.tuples(*map(st.sampled_from, (NODES, VERBS, NODES + LITERALS))), max_size=6))
def test_any_graph(triples):
    text = PREFIXES + "".join(f"{' '.join(triple)} .\n" for triple in triples)
    found = []
    with suppress(InputError):
        found = read_triples(text.encode())
    assert_storable(graph_theory(found, "g.ttl"))


@given(st.lists(st.sampled_from(MARKUP)).map("".join))
def test_any_box_gives_whole_sentences(markup):
    wikitext, html = f"{markup}\n\nTolm is a town.", f"<p>Tolm is a town.</p>{markup}"
    for text in wikitext_article(wikitext, "Tolm"), html_article(html, "Tolm"):
        added = text.partition("\n\n# ")[2].split("\n\n")[1:]
        assert all(line == "# Tables" or (line.endswith(".") and "|" not in line) for line in added)
