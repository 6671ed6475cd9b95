"""One text in each format of document, and what each can hold that is no fact."""

import gzip
import random
import sys
import zipfile
import zlib
from io import BytesIO

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from fpdf import FPDF
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import nelsp
from nelsp.errors import InputError
from nelsp.executive.session.input_files import read_prose_file
from nelsp.executive.sources import confinement
from nelsp.executive.sources.documents.elements import read_html
from nelsp.executive.sources.documents.markdown import read_markdown
from nelsp.executive.sources.documents.pdf import read_pdf
from nelsp.executive.sources.documents.sentences import divide_document
from nelsp.executive.sources.documents.word import read_word
from nelsp.executive.sources.own_articles import document_pages

ASSERTED = [
    "Kell is a town.",
    "It has an area of 5 km².",
    "Kell borders Oss and Tarn.",
    "These claims are false:",
    "Dun is a river.",
]
MARKDOWN = """---
note: Kell is a cat.
---
# Kell

**Kell** is ~~not~~ a [town](town.md).[^1] It has an area
of 5 km<sup>2</sup>. <!-- Kell is a cat. -->

<!--

Kell is a cat.

-->

Kell borders:

- Oss
- Tarn

These claims are false:

1. Kell is a cat.

   Kell is a lake.
2. Oss is a cat.

```
Kell is a cat.
```

| A | B |
|---|---|
| Kell is a cat. | 1 |

Dun is a river.<sup>b</sup>

> Kell is a cat.

[^1]: Kell is a cat.
"""
HTML = """<!DOCTYPE html><html><head><title>Kell is a cat.</title><style>p { top: 0 }</style>
<script>say("<p>Kell is a cat.</p>")</script><body class="sidebar">
<nav><ul><li>Kell is a cat.</ul></nav><div role="navigation">Kell is a cat.</div>
<h1>Kell</h1>
<p><b>Kell</b> is <del>not</del> a <a href="t">town</a>.<sup><a href="#1">1</a></sup> It has an
area of 5&nbsp;km<sup>2</sup>.<!-- Kell is a cat. --><p hidden>Kell is a cat.
<p>Kell borders:<ul><li>Oss<li hidden>Vell<li>Tarn</ul>
<div>These claims are false:</div><ol><li><p>Kell is a cat.<p>Kell is a lake.<li>Oss is a cat.</ol>
<pre>Kell is a cat.</pre><table><tr><td>Kell is a cat.<td>1</table>
<p>Dun is a river.<span style="text-decoration: line-through">Kell is a cat.</span></p>
<blockquote><p>Kell is a cat.</blockquote><footer>Kell is a cat.</footer>
"""


def word_file():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Kell is a cat."
    document.add_heading("Kell", 1)
    paragraph = document.add_paragraph("Kell is ")
    paragraph.add_run("not ").font.strike = True
    for tag, inner, text in ("del", "delText", "a cat"), ("ins", "t", "a town"):
        change = f"<w:{tag} {nsdecls('w')}><w:r><w:{inner}>{text}</w:{inner}></w:r></w:{tag}>"
        paragraph._p.append(parse_xml(change))
    for text, is_raised in (".", 0), ("1", 1), (" It has an area of 5 km", 0), ("2", 1), (".", 0):
        paragraph.add_run(text).font.superscript = bool(is_raised)
    paragraph.add_run(" Kell is a cat.").font.hidden = True
    document.add_comment(paragraph.runs[0], "Kell is a cat.")
    document.add_paragraph("Kell borders:")
    for text in "Oss", "Tarn":
        document.add_paragraph(text, "List Bullet")
    document.add_paragraph("These claims are false:")
    for text in "Kell is a cat.", "Oss is a cat.":
        document.add_paragraph(text, "List Number")
    document.add_table(1, 2).cell(0, 0).text = "Kell is a cat."
    document.add_paragraph("Dun is a river.")
    document.add_paragraph("Kell is a cat.", "Quote")
    document.save(file := BytesIO())
    return file.getvalue()


class Paged(FPDF):
    def __init__(self):
        super().__init__()
        self.set_font("helvetica", size=11)
        self.add_page()

    def footer(self):
        self.set_font("helvetica", size=11)
        self.text(20, 287, f"Kell is a cat, page {self.page_no()}")


def pdf_file():
    pdf = Paged()
    pdf.write_html(
        "<h1>Kell</h1><p><b>Kell</b> is <s>not</s> a town.<sup>1</sup> It has an area of"
        " 5 km<sup>2</sup>.</p><p>Kell borders:</p><ul><li>Oss</li><li>Tarn</li></ul>"
        "<p>These claims are false:</p><ol><li>Kell is a cat.<br><br>Kell is a lake.</li>"
        "<li>Oss is a cat.</li></ol>"
        "<pre>Kell is a cat.</pre><table><tr><td>Kell is a cat.</td><td>1</td></tr></table>"
    )
    pdf.set_font("helvetica", size=8)
    pdf.text(20, 260, "1 Kell is a cat.")
    pdf.add_page()
    pdf.write_html("<p>Dun is a river.</p>")
    return bytes(pdf.output())


FILES = {
    "Kell.md": (lambda: MARKDOWN, 35),
    "Kell.MD": (lambda: MARKDOWN.replace("\n", "\r\n").encode("utf-8-sig"), 35),
    "Kell.html": (lambda: HTML, 10),
    "Kell.docx": (word_file, 10),
    "Kell.pdf": (pdf_file, 2),
}


def asserted(document):
    return [s.text for s in divide_document(document).sentences if not s.unasserted]


@pytest.mark.parametrize("name", FILES)
def test_every_format_asserts_the_same_and_cites_its_place(write, name):
    make, line = FILES[name]
    path = write(name, make())
    assert [s.text for s in read_prose_file(path).sentences if not s.unasserted] == ASSERTED
    with nelsp.KnowledgeBase() as kb:
        report = kb.read(path)
        assert {"heading", "struck-out", "table"} <= {part.kind for part in report.layout}
        assert "Oss is a cat." in [sentence.text for sentence in report.skipped]
        assert kb.ask("What is a cat?").status == "unknown"
        assert kb.ask("Does Kell border Tarn?").status == "yes"
        [cited] = kb.ask("Is Dun a river?").evidence
        assert (cited.source, cited.line) == (str(path), line)


@pytest.mark.parametrize("name", FILES)
def test_a_source_folder_takes_the_same_formats(write, opened, name):
    text = opened(write(name, FILES[name][0]()).parent).article("Kell").text
    assert text.split() == " ".join(ASSERTED).split()


def test_columns_are_those_of_the_file():
    places = [(s.line, s.column) for s in divide_document(read_markdown(MARKDOWN)).sentences]
    assert places[:2] == [(6, 3), (6, MARKDOWN.split("\n")[5].index("It has") + 1)]
    [_, second] = divide_document(read_html("<p>Al sings.\n  <i>Bo</i> runs.")).sentences
    assert (second.line, second.column) == (2, 6)


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Staff must:\n- Sign in\n- Wear a badge.", ["Staff must sign in and wear a badge."]),
        ("Bo wins if:\n- Al is ill; or\n- It rains.", ["Bo wins if Al is ill or it rains."]),
        ("To qualify you must:\n- Kell is a town.", ["To qualify you must:"]),
        ("Bo has one of:\n- a cat\n- a dog", ["Bo has one of:"]),
        ("- Myths\n  - Kell is a city.", ["Myths:"]),
        ("The facts are:\n- Bo sings.\n- Al runs.", ["The facts are:", "Bo sings.", "Al runs."]),
        ("- [Child processes](a.md)\n- [Al](b.md) sings", ["Al sings"]),
        ("- [ ] The door is locked.", []),
        ("`Kell is a cat.`\n\n`Rex` is a dog.", ["Rex is a dog."]),
        ("Al sings. Bo runs. <br>\n\nCy hums.", ["Al sings.", "Bo runs.", "Cy hums."]),
        ("It began in 1952<sup>3</sup> at 10<sup>3</sup> m.", ["It began in 1952 at 10³ m."]),
        ("Al sings. <del>Bo runs.\n\nCy hums.", ["Al sings.", "Cy hums."]),
        ("<del>\n\nAl sings.\n\n</del>\n\nCy hums.", ["Cy hums."]),
    ],
)
def test_lists_code_and_tags(text, sentences):
    assert asserted(read_markdown(text)) == sentences


def test_a_list_of_conditions_makes_a_rule(write):
    text = "Ann is eligible if:\n\n- Ann is a resident\n- Ann is a student\n\n"
    with nelsp.KnowledgeBase() as kb:
        kb.read(write("a.md", text + "Ann is a resident."))
        assert kb.ask("Is Ann eligible?").status == "unknown"
        kb.read("Ann is a student.")
        assert kb.ask("Is Ann eligible?").status == "yes"


@pytest.mark.parametrize(("columns", "spacing"), [(1, 1.0), (1, 2.0), (2, 1.2)])
def test_sentences_of_a_pdf_run_over_lines_columns_and_pages(columns, spacing):
    pick = random.Random(columns).choice
    starts = ["It is not true that", "Some people in the north believe that", "Nobody doubts that"]
    sentences = [f"{pick(starts)} Kell is a town with {n} houses." for n in range(2, 120)]
    pdf = Paged()
    with pdf.text_columns(ncols=columns, text_align="J", line_height=spacing) as flow:
        for n in range(0, len(sentences), 7):
            with flow.paragraph(bottom_margin=3) as paragraph:
                paragraph.write(" ".join(sentences[n : n + 7]))
    if pdf.page == 1:
        pdf.add_page()
    assert asserted(read_pdf(bytes(pdf.output()))) == sentences


def test_only_a_hyphen_that_breaks_a_word_is_dropped():
    pdf = Paged()
    pdf.multi_cell(0, 5, "Kell has a moun-\ntain and a well-\nknown inn.")
    pdf.add_page()
    assert asserted(read_pdf(bytes(pdf.output()))) == ["Kell has a mountain and a well-known inn."]


def scan(*, with_text=False):
    pdf = FPDF()
    pdf.add_page()
    pdf.image(Image.new("L", (8, 8)))
    if with_text:
        pdf.add_page()
        pdf.set_font("helvetica")
        pdf.text(20, 90, "Rex is a dog.")
    return bytes(pdf.output())


def test_a_scanned_page_is_reported():
    layout = divide_document(read_pdf(scan(with_text=True))).layout
    assert [(part.kind, part.line) for part in layout] == [("scan", 1)]


def locked():
    pdf = Paged()
    pdf.set_encryption("owner", "user")
    return bytes(pdf.output())


def archive(megabytes):
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package:
        package.writestr("word/document.xml", b" " * megabytes * 10**6)
    return file.getvalue()


FAULTS = [
    ("a.pdf", scan, "scanned pictures; run OCR"),
    ("a.pdf", locked, "password"),
    ("a.pdf", lambda: pdf_file()[:900], "damaged"),
    ("a.docx", lambda: b"Kell is a town.", "is no .docx file"),
    ("a.docx", lambda: archive(0), "no Word document"),
    ("a.docx", lambda: archive(201), "unpacks to more than 200 MB"),
    ("a.docx", lambda: b"\xd0\xcf\x11\xe0", "password or is in an older format"),
    ("a.doc", lambda: b"\xd0\xcf\x11\xe0", "save it as .docx"),
    ("a.html", lambda: b"<p>\nZo\xeb", "a.html:2: not UTF-8"),
    ("a.md", lambda: "x\n" * 4_000_001, "longer than 8,000,000"),
    ("a.md", lambda: ">" * 200 + " Kell is a town.", "nested more than"),
    ("a.csv", lambda: "Name\nKell", "a table; use load"),
    ("a.theory", lambda: "town('Kell')", "a theory file; use load"),
]


@pytest.mark.parametrize(("name", "make", "message"), FAULTS, ids=range(len(FAULTS)))
def test_a_faulty_file_is_refused_by_cause_and_replaces_nothing(write, name, make, message):
    with nelsp.KnowledgeBase() as kb:
        kb.read("Rex is a dog.", source="notes")
        with pytest.raises(InputError, match=message) as raised:
            kb.read(write(name, make()), source="notes")
        assert name in str(raised.value) and kb.about("Rex")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a limit of memory")
def test_a_pdf_that_unpacks_to_a_gigabyte_is_stopped(write, monkeypatch):
    monkeypatch.setattr(confinement, "MAX_MEGABYTES", 200)
    packer = zlib.compressobj(1)
    megabyte = packer.compress(b" " * 10**6) + packer.flush(zlib.Z_FULL_FLUSH)
    stream = megabyte + (packer.compress(b" " * 10**6) + packer.flush(zlib.Z_FULL_FLUSH)) * 999
    data = b"""%%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R>> endobj
4 0 obj <</Length %d/Filter/FlateDecode>> stream
%b
endstream endobj
trailer
<</Root 1 0 R>>
%%%%EOF
""" % (len(stream), stream)
    with pytest.raises(InputError, match="more than 200 MB of memory"):
        read_prose_file(write("a.pdf", data))


def test_a_slow_file_is_stopped(write, monkeypatch):
    monkeypatch.setattr(confinement, "MAX_SECONDS", 0.001)
    with pytest.raises(InputError, match=r"a\.pdf: reading it takes more than 0\.001 s"):
        read_prose_file(write("a.pdf", pdf_file()))
    with pytest.raises(InputError, match=r"a\.md: reading it takes more than"):
        read_prose_file(write("a.md", b"[a " * 100_000))


def test_a_long_page_is_read_like_a_short_one(write):
    long = read_prose_file(write("a.html", (HTML + " " * 200_000).encode()))
    assert long.sentences == read_prose_file(write("a.html", HTML.encode())).sentences


def test_a_missing_extra_is_named(write, monkeypatch):
    monkeypatch.setitem(sys.modules, "pdfminer", None)
    with pytest.raises(InputError, match=r"pip install 'nelsp\[documents\]'"):
        read_prose_file(write("a.pdf", b""))


def test_only_text_may_be_compressed(write, opened):
    assert opened(write("Kell.html.gz", gzip.compress(HTML.encode()))).article("Kell")
    with pytest.raises(InputError, match="decompress it first"):
        opened(write("Kell.pdf.gz", b""))


PIECES = [*'#>*_`|-=[]()<&:"\n\t ', "\n\n", "\n- ", "\n  - ", "```", "~~", "<!--", "-->", "[^1]"]
PIECES += [
    f"<{end}{tag}>" for end in ("", "/") for tag in ("p", "li", "sup", "code", "s", "q", "h2")
]
PIECES += ["Bo must:", "Al sings.", " and", "&#10;", "\x0c", "\x85", "\u2028", "\ufeff", "&#13;"]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_markup_gives_sentences_with_places(text):
    for document in read_markdown(text), read_markdown(text, plain=True), read_html(text):
        assert list(document_pages("A", document))
        division = divide_document(document)
        for part in (*division.sentences, *division.layout):
            assert 1 <= part.line <= text.count("\n") + 1 and part.column >= 1


def test_damaged_files_are_read_or_refused():
    chance, pdf = random.Random(0), Paged()
    pdf.set_compression(False)
    pdf.write_html("<p>Kell is <s>not</s> a town.<sup>1</sup></p><ul><li>Oss</li></ul>")
    for read, whole in (read_pdf, bytes(pdf.output())), (read_word, word_file()):
        for _ in range(60):
            data = bytearray(whole)
            for _ in range(3):
                data[chance.randrange(len(data))] = chance.choice(b"0-. (/9")
            try:
                divide_document(read(bytes(data)))
            except InputError as error:
                assert error.reason
