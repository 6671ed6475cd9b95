import pytest
from hypothesis import given
from hypothesis import strategies as st

from nelsp.executive.sources.prose import wiki_prose
from nelsp.executive.sources.protocol import Article, Redirect
from nelsp.executive.sources.webpage import html_prose
from nelsp.executive.sources.wikitext import wikitext_prose
from nelsp.executive.sources.wiktionary import read_entry


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ("{{convert|55|km|mi|abbr=on}}", "55 km"),
        ("{{Convert|1,200|sqmi|0}}", "1,200 square miles"),
        ("{{cvt|3|-|5|m|ft}}", "3 to 5 m"),
        ("{{convert|6|ft|2|in|m}}", "6 ft 2 inches"),
        ("{{convert|2.5|e6acre|km2}}", "2.5 million acres"),
        ("{{convert|{{#property:P2046}}|km2}}", "…"),
        ("{{val|1.5|e=3|u=kg}}", "1.5 × 10³ kg"),
        ("{{birth date|1950|2|3|df=y}}", "3 February 1950"),
        ("{{circa|1500}}", "about 1500"),
        ("{{frac|1|2}}", "1/2"),
        ("{{nowrap|[[Tarn (country)|Tarn]]}}", "Tarn"),
        ("{{PAGENAME}}'s", "Vell's"),
        ("10<sup>3</sup>&nbsp;km<sup>2</sup>", "10³ km²"),
        ("'''''bold''''' and ''Ann'''s", "bold and Ann's"),
        ("[https://example.org a link][https://example.org]", "a link"),
        ("{{citation needed span|text=not|date=May 2020}} old", "not old"),
        ("{{cn span|not}} {{clarify|text=very}} old{{clarify|May 2020}}", "not very old"),
        ("{{sic|un|tru}}{{sic}} {{audio|a.ogg|Vel}}{{audio|a.ogg|listen}}", "untru Vel"),
        ("{{citizen|not}} by {{harvtxt|Ann|1950}}", "… by …"),
        ("{{death date and age|2000|5||1950|3|4}}", "May 2000"),
        ("{{death date and age|2000|||1950|3|4}}", "2000"),
        ("{{birth date|3=4|2=5|1=2000}} or {{birth date||5|4}}", "4 May 2000 or …"),
        ("{{convert|60||mi}} or {{convert|60|km||0}}", "… or 60 km"),
        ("2{{frac|1|2}} or {{frac|2|1|2}} or {{frac||1|2}}", "2 1/2 or 2 1/2 or 1/2"),
        ("{{convert|60|km|mi|disp=number}} miles", "… miles"),
        ("{{convert|60|km|mi|disp=unit}} or {{convert|6|m|adj=mid|-long}}", "… or …"),
        ("{{val|1|to|2|u=m}} in {{circa|1500|1510}}", "… in about 1500 to about 1510"),
        (
            "[[Velm]]<sup>b</sup>, Tarn<sup>12</sup> or Oss<sup>[a]</sup>{{sup|†}}",
            "Velm, Tarn or Oss",
        ),
        ("2<sup>n</sup> or x<sup>n</sup> metres<sup>2</sup>", "2^n or x^n metres²"),
        ("{{unheard of}} long", "… long"),
        ("<math>x^{{2}</math> long", "… long"),
        ("old ({{lang-xx|Vel}}; born 1950)", "old (born 1950)"),
        ("old ({{unheard of}} 1950)", "old"),
        ("old{{citation needed}}<!-- new --><ref name=a/><REF>It is ''new.</ref>", "old"),
    ],
)
def test_words_inside_a_sentence(markup, words):
    assert wikitext_prose(f"It is {markup}.", "Vell") == f"It is {words}."


def test_only_the_body_of_a_page_is_prose():
    page = """{{Infobox state
| motto = Vell is best.
}}{{Some banner}}
[[File:Map.png|thumb|Vell is [[red]] here.]]Vell is a state.{{Some note}} It is flat. It has:
* Oss is a town.
{| class="wikitable"
| Vell is in a table.
{|
| Vell is deeper.
|}
Vell is still in a table.
|}
<gallery>
Map.png|Vell is a picture.
</gallery>
<blockquote>Vell is paradise.</blockquote>
== Notes and references ==
Vell is cited.
=== Books ===
Vell is in a book.
== Climate ==
Vell is wet.
[[Category:States]] [[de:Vell]]"""
    assert wikitext_prose(page, "Vell") == "Vell is a state. It is flat.\n\nVell is wet."


def test_unknown_template_may_hold_the_start_of_a_sentence():
    page = "{{about|a|b}}Vell is old. {{x|North}} Tarn is new. {{x|May}} It is flat."
    assert wikitext_prose(page, "Vell") == "Vell is old. … Tarn is new. It is flat."


@pytest.mark.parametrize("plus", ["", '<span class="sr-only">+</span>'])
def test_fraction_and_note_in_html(plus):
    page = (
        f'<p>Velm<sup>b</sup> is 2{plus}<span class="num">1</span>⁄<span class="den">2</span> km.'
    )
    assert html_prose(page) == "Velm is 2 1⁄2 km."


def test_unclosed_markup():
    assert wikitext_prose("A is b.<ref>C is d.\n\nE is f.<!-- G is h.", "A") == "A is b.\n\nE is f."
    assert wikitext_prose("A is b.\n\n" + "}}" * 999 + "{{a|" * 999, "A") == ""


MARKUP = [*"{}[]|=<>'*:#&;()\n ", "{{", "}}", "[[", "]]", "<ref>", "</ref>", "<p>", "</p>", "<!["]
MARKUP += ["{{convert|", "{{as of|", "{{w|", "<sup>", "</sup>", "1", "&#0;", "A is b.", "{|"]


@given(st.lists(st.sampled_from(MARKUP)).map("".join))
def test_any_markup_gives_clean_paragraphs(text):
    entry = read_entry("a", f"==English==\n===Noun===\n# {text}")
    texts = [page.text for page in entry if isinstance(page, Article)]
    for prose in filter(None, [wikitext_prose(text, "A"), html_prose(text), *texts]):
        assert all(part and part == " ".join(part.split()) for part in prose.split("\n\n"))


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("Vell is a flat state", "Vell is a flat state"),
        ("Vell is flat. Towns near St. Louis are:", "Vell is flat."),
        ("Vell is flat. The formula is", "Vell is flat."),
        ("Rivers of northern Vell", ""),
        ("Ann (; born 1950) is old.", "Ann (born 1950) is old."),
    ],
)
def test_debris_is_told_from_prose(line, kept):
    assert wiki_prose([line]) == kept


def test_html():
    page = """<h1>Vell</h1><table><tr><td><table></table><p>Vell is in a box.</p></table>
    <div class="thumb"><div></div><p>Vell is a picture.</p></div>
    <p><b>Vell</b> (<span class="IPA">/vel/</span>) is 5&nbsp;km<sup>2</sup>.<sup
    class="reference">[1]</sup><span style="display: none">It hides.</span><br>It is <math>x</math>.
    <ul><li><p>Oss is a town.</p></ul><p>Vell is wet.</p>
    <h2>References<span class="mw-editsection">[edit]</span></h2><p>Vell is cited.</p>"""
    assert html_prose(page) == "Vell is 5 km². It is ….\n\nVell is wet."


@pytest.mark.parametrize(
    ("word", "part", "head", "definition", "sentence"),
    [
        ("wombat", "Noun", "", "A burrowing [[marsupial]].", "A wombat is a burrowing marsupial."),
        ("hour", "Noun", "", "A [[unit]] (of time); a while.", "An hour is a unit."),
        ("unit", "Noun", "", "{{lb|en|science}} A measure", "A unit is a measure."),
        ("usher", "Noun", "", "A guide.<ref>B.</ref> More.", "An usher is a guide."),
        ("ice", "Noun", "{{en-noun|-}}", "[[frozen|Frozen]] water.", "Ice is frozen water."),
        ("tongs", "Noun", "{{en-noun|p}}", "A tool, especially:", "Tongs are a tool."),
        ("Vell", "Proper noun", "", "State in [[Tarn]].", "Vell is a state in Tarn."),
        ("Vel", "Proper noun", "", "[[Vell]].", "Vel is Vell."),
        ("abate", "Verb", "", "To [[lessen]].", "To abate is to lessen."),
        ("alate", "Adjective", "", "Having wings.", "Something that is alate has wings."),
        ("big", "Adjective", "", "[[large|Large]].", "Something that is big is large."),
    ],
)
def test_definition_becomes_a_sentence(word, part, head, definition, sentence):
    entry = f"==English==\n==={part}===\n{head}\n# {definition}\n#: An example.\n#* A quotation."
    assert list(read_entry(word, entry)) == [Article(word, sentence)]


def test_senses_are_kept_apart():
    entry = """==English==
===Noun===
# {{lb|en|obsolete}} A bench.
# A business.
# A shore.
===Verb===
# To tilt.
==Dutch==
===Noun===
# A sofa."""
    assert list(read_entry("bank", entry)) == [
        Article("bank", "A bank is a business.\n\nTo bank is to tilt."),
        Article("bank (noun, sense 2)", "A bank is a shore."),
    ]


def test_inflected_form_redirects():
    entry = "==English==\n===Noun===\n# {{plural of|en|goose}}"
    assert list(read_entry("geese", entry)) == [Redirect("geese", "goose")]
