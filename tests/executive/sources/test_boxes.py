"""Infoboxes and simple tables of Wikipedia become sentences, and so cited facts."""

from xml.sax.saxutils import escape

import pytest

import nelsp
from nelsp.executive.sources.webpage import html_article
from nelsp.executive.sources.wikitext_boxes import wikitext_article

PROSE = "Tolm is a country."
WIKITEXT = """{{Infobox country
| name = Republic of Tolm
| image_map = Tolm.svg
| capital = [[Kell (city)|Kell]]<ref>Atlas</ref>
| population_total = 52,400
| population_metro = 90,000
| area_km2 = 310.5
| founded = {{start date|1850|3|4}}
| founders = {{plainlist|
* [[Ann Lee]]
* Bo van Dam
}}
}}
Tolm is a country.
== Provinces ==
{| class="wikitable"
|+ The provinces
! Province !! Capital !! Area (km<sup>2</sup>) !! Notes
|-
| [[Esk]] || style="color: red" | [[Oss]] || 120 || Wet
|-
| Arlen
| ''none''
| about 190
|
|}"""
HTML = """<table class="infobox"><tr><th colspan="2">Republic of Tolm</th></tr>
<tr><th>Capital</th><td><a href="Kell">Kell</a><sup class="reference">[1]</sup></td></tr>
<tr><th colspan="2">Population (2011)</th></tr>
<tr><th>&nbsp;•&nbsp;Total</th><td>52,400</td></tr><tr><th>• Metro</th><td>90,000</td></tr>
<tr><th>Area</th><td>310.5&nbsp;km<sup>2</sup> (119.9 sq mi)</td></tr>
<tr><th>Founded</th><td>4 March 1850<span style="display:none"> (1850-03-04)</span></td></tr>
<tr><th>Founders</th><td><ul><li>Ann Lee</li><li>Bo van Dam</li></ul></td></tr></table>
<p>Tolm is a country.</p><h2>Provinces</h2>
<table class="wikitable"><tr><th>Province<th>Capital<th>Area (km<sup>2</sup>)<th>Notes
<tr><td>Esk<td>Oss<td>120<td>Wet<tr><td>Arlen<td><i>none</i><td>about 190<td></table>"""
SENTENCES = [
    "# Infobox",
    "Tolm was founded on 4 March 1850.",
    "Tolm was founded by Ann Lee.",
    "Tolm was founded by Bo van Dam.",
    "The capital of Tolm is Kell.",
    "Tolm has a population of 52,400.",
    "Tolm has an area of 310.5 km².",
    "# Tables",
    "The capital of Esk is Oss.",
    "Esk has an area of 120 km².",
]


def added(wikitext, prose=PROSE):
    return wikitext_article(f"{wikitext}\n{prose}", "Tolm").split("\n\n")[2:]


def test_wikitext_and_html_give_the_same_sentences():
    assert wikitext_article(WIKITEXT, "Tolm").split("\n\n") == [PROSE, *SENTENCES]
    assert html_article(HTML, "Tolm").split("\n\n") == [PROSE, *SENTENCES]


def test_one_cell_of_a_page_has_the_date_and_the_place_of_birth():
    cell = "Ann Marie Lee<br>May 3, 1950 (age 70)<br>Kell, Tolm"
    html = f'<table class="infobox"><tr><th>Born</th><td>{cell}</td></tr></table><p>Ann is a cook.'
    said = html_article(html, "Ann (cook)").split("\n\n")[2:]
    assert said == ["Ann was born on May 3, 1950.", "Ann was born in Kell, Tolm."]


def test_what_no_longer_exists_has_its_fields_in_the_past():
    box = "{{Infobox former country|capital=Kell}}"
    assert added(box, "Tolm was a country.") == ["The capital of Tolm was Kell."]


@pytest.mark.parametrize(
    "markup",
    [
        "{{Infobox country|capital=Kell (until 1900)}}",
        "{{Infobox country|capital=Kell<br>Oss}}",
        "{{Infobox country|capital={{disputed capital|x}} Kell}}",
        "{{Infobox country|capital=None}}",
        "{{Infobox country|population=about 500|area=12|elevation=3-9 m}}",
        "{{Infobox country|population=500|population_census=900}}",
        "{{Infobox person|birth_date={{circa|1900}}|birth_place=probably Kell}}",
        "{{Infobox film|country=Veska}}",
        "{{Infobox institute|director=Ann Lee}}",
        "{{Infobox castle|name=Oss Castle|founded=1200}}",
        "==Castle==\n{{Infobox castle|founded=1200}}",
        '==Former provinces==\n===North===\n{|class="wikitable"\n!Name!!Capital\n|-\n|Esk||Oss\n|}',
        '{|class="wikitable"\n|+In 1900\n!Name!!Capital\n|-\n|Esk||Oss\n|}',
        '{|class="wikitable"\n!Name!!Year!!Capital\n|-\n|Esk||1900||Oss\n|}',
        '{|class="wikitable"\n!Name!!Capital (1900)\n|-\n|Esk||Oss\n|}',
        '{|class="wikitable"\n!Country!!Population\n|-\n|Veska||50\n|}',
        '{|class="wikitable"\n!Country!!Founded!!Headquarters\n|-\n|Veska||1900||Oss\n|}',
        '{|class="wikitable"\n!Name!!Capital\n|-\n|rowspan=2|Esk||Oss\n|-\n|Kell\n|}',
        '{|class="wikitable"\n!Name!!Capital\n|-\n|Total||Oss\n|}',
    ],
)
def test_what_is_qualified_or_about_something_else_is_left_out(markup):
    assert wikitext_article(f"{markup}\n{PROSE}", "Tolm") == PROSE


def test_study_and_read_all_cite_them(tmp_path):
    page = f"<page><title>Tolm</title><ns>0</ns><text>{escape(WIKITEXT)}</text></page>"
    (dump := tmp_path / "dump.xml").write_text(f"<mediawiki>{page}</mediawiki>", "utf-8")
    expected = {
        "What is the capital of Tolm?": "Kell",
        "What is the population of Tolm?": "52400",
        "Who founded Tolm?": "Ann Lee, Bo van Dam",
        "When was Tolm founded?": "4 March 1850",
    }
    with nelsp.KnowledgeBase() as kb:
        kb.read_all(dump, jobs=1)
        assert {question: str(kb.ask(question)) for question in expected} == expected
        kb.study(["What is the capital of Esk?"], dump)
        answer = kb.ask("What is the capital of Esk?")
        assert (str(answer), answer.evidence[-1].source) == ("Oss", "Tolm")
