"""Sound files with parts cut, repeated or replaced are read, or refused with nothing stored."""

import os
import re
from io import BytesIO
from random import Random
from zipfile import ZipFile

import docx
import pytest
from openpyxl import Workbook

import nelsp
from nelsp.errors import InputError
from nelsp.executive.sources.documents.sentences import divide_document
from nelsp.executive.sources.documents.word import read_word
from nelsp.executive.sources.formats import read_pages
from nelsp.executive.sources.tables.table import table_of
from nelsp.executive.sources.tables.workbook import read_workbook

ROUNDS = int(os.environ.get("NELSP_FUZZ_ROUNDS", "40"))
ODD = ["", "0", "-1", "99999999999", "1e999", "1.5", "²", "٣", "\n", " ", "a", "|", '"', "\u200b"]
WIKITEXT = """{{Infobox person|birth_date={{birth date and age|1950|3|4|df=y}}|spouse=[[Bo]]
|area_km2=1,200.5|elevation={{convert|5|to|6|m|ft}}|died={{death date and age|2000|5||1950|3|4}}}}
'''Kell''' is {{cn span|text=not}} a [[a|town]] of 2{{frac|1|2}} km<sup>2</sup>, {{as of|2020|5}}
{{cvt|6|ft|2|in|m}} {{formatnum:12}} {{val|1.5|e=3|u=m}} {{circa|1900}} {{US$|5}} &amp;#233;.
{| class="wikitable"
! Name !! Capital !! Area (km²)
|-
| colspan="1" | Esk || Oss || 12
|}""".replace("<", "&lt;")
SOURCES = {
    "a.xml": f"""<mediawiki><siteinfo><namespaces><namespace key="1">Talk</namespace></namespaces>
</siteinfo><page><title>Kell</title><ns>0</ns><revision><text>{WIKITEXT}</text></revision></page>
<page><title>K</title><redirect title="Kell"/><revision><text/></revision></page></mediawiki>""",
    "wiki_00": '<doc id="1" url="u" title="Kell">\nKell\n\nKell is a <a href="t">town</a>.\n</doc>',
    "a.jsonl": '{"title": "Kell", "text": "It is \\u00e9."}\n{"title": "K", "redirect": "Kell"}',
}
DATA = {
    "dogs.csv": "Name,Kind,Weight (kg),Born,Toys,Is old\nRex,Pug,8.5,2019-03-14,2,no\n"
    'Bo,"Guide dog",30,2 May 2015,0,yes\nTotal,,38.5\n',
    "a.pl": ":- op(700, xfx, at).\ndog('Bo', [a, \"b\"]).\nbo at 0x1F.\nage(bo, 2.5e3). % c\n",
}


def damaged(text, chance):
    """Most changes swap a word or a number, so that the file stays well formed around them."""
    parts = re.findall(r"\w+|\W", text)
    for _ in range(chance.randint(1, 3)):
        words = [n for n, part in enumerate(parts) if part.isalnum()]
        at, span = chance.randrange(len(parts)), chance.randint(1, 6)
        if chance.random() < 0.7:
            parts[chance.choice(words)] = chance.choice([*ODD, parts[chance.choice(words)]])
        else:
            parts[at : at + span] *= chance.choice((0, 2))
    return "".join(parts)


def with_damaged_values(package, members, chance):
    """The XML stays well formed, or the library would refuse it before our code sees it."""

    def change(value):
        return chance.choice(ODD).replace('"', "") if chance.random() < 0.02 else value[0]

    with ZipFile(package) as sound, ZipFile(file := BytesIO(), "w") as copy:
        for name in sound.namelist():
            data = sound.read(name)
            if name in members:
                data = re.sub(r'(?<==")[\w:%]+(?=")|(?<=>)[^<]+(?=<)', change, data.decode())
            copy.writestr(name, data)
    return file.getvalue()


def assert_some_read_and_some_refused(read, refused=True):
    chance, outcomes = Random(0), set()
    for _ in range(ROUNDS):
        try:
            read(chance)
            outcomes.add("read")
        except InputError as error:
            assert error.reason
            outcomes.add("refused")
    assert "read" in outcomes and ("refused" in outcomes or not refused)


@pytest.mark.parametrize("name", SOURCES)
def test_sources(tmp_path, name):
    def read(chance):
        (path := tmp_path / name).write_text(damaged(SOURCES[name], chance), "utf-8")
        assert all(page.title for page in read_pages(path))

    assert_some_read_and_some_refused(read)


def test_workbooks():
    sheet = (book := Workbook()).active
    for row in ["Name", "Team", "Share", "Old"], ["Ann", "A", 0.5, True], ["Bo", None, 2, False]:
        sheet.append(row)
    sheet["C2"].number_format = "0%"
    sheet.merge_cells("B2:B3")
    book.save(file := BytesIO())

    def read(chance):
        members = "xl/worksheets/sheet1.xml", "xl/styles.xml", "xl/workbook.xml"
        for grid in read_workbook(with_damaged_values(file, members, chance)):
            assert table_of(grid).header_line > 0

    assert_some_read_and_some_refused(read)


def test_word_documents():
    (document := docx.Document()).add_heading("Kell", 1)
    document.add_paragraph("Kell has 5 km").add_run("2").font.superscript = True
    document.add_paragraph(
        "Oss", "List Bullet 2"
    )._p.pPr.get_or_add_numPr().get_or_add_ilvl().val = 1
    document.add_table(1, 1).cell(0, 0).text = "Tarn"
    document.save(file := BytesIO())

    def read(chance):
        found = divide_document(read_word(with_damaged_values(file, ["word/document.xml"], chance)))
        assert all(sentence.line > 0 for sentence in found.sentences)

    assert_some_read_and_some_refused(read, refused=False)


@pytest.mark.parametrize("name", DATA)
def test_a_refused_file_leaves_the_knowledge_base_as_it_was(tmp_path, name):
    def load(chance):
        (path := tmp_path / name).write_text(damaged(DATA[name], chance), "utf-8")
        before = kb.export(to="csv")
        try:
            kb.load(path, complete=name == "dogs.csv" and chance.random() < 0.5)
        except InputError:
            assert kb.export(to="csv") == before
            raise

    with nelsp.KnowledgeBase() as kb:
        assert_some_read_and_some_refused(load)


@pytest.mark.parametrize(
    ("name", "top", "row", "fault"),
    [
        ("dogs.csv", "Name,Age\n", "D{0},{0}\n", "Bo,1,2\n"),
        ("a.pl", "", "dog(d{0}).\n", "dog(.\n"),
        ("a.nt", "", "<urn:d{0}> <urn:age> {0} .\n", "<urn:bo> .\n"),
        ("a.theory", "", "dog('D{0}')\n", "dog(\n"),
    ],
)
def test_a_fault_in_the_last_of_many_lines_loads_nothing(tmp_path, name, top, row, fault):
    (path := tmp_path / name).write_text(top + row.format(0))
    with nelsp.KnowledgeBase() as kb:
        kb.load(path)
        before = kb.export(to="csv")
        path.write_text(top + "".join(map(row.format, range(1, 1501))) + fault)
        with pytest.raises(InputError) as raised:
            kb.load(path)
        assert raised.value.line == 1501 + bool(top) and kb.export(to="csv") == before
