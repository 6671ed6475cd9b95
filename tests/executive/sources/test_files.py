import bz2
import gzip
import json
import lzma
import sys

import pytest
from libzim import writer

from nelsp.errors import InputError
from nelsp.executive.sources import Article, open_source
from nelsp.executive.sources.streams import MAX_LENGTH

VELL = Article("Vell", "Vell is a state. It borders Tarn.\n\nIts capital is Łódź.")
EXTRACT = """<doc id="1" url="https://example.org/wiki?curid=1" title="Vell">
Vell

Vell () is a state. It borders Tarn.<ref name="a">Atlas, page 3.</ref> Its towns are:
Early history.
Its capital is Łódź.
12||4||7
· Oss
Section::::References.
The atlas is by Ann.
</doc>
<doc id="2" url="https://example.org/wiki?curid=2" title="Category:States">
Category:States

These pages are about states.
</doc>
"""
EXPORT = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">
<siteinfo><sitename>Wikipedia</sitename></siteinfo>
<page><title>Vel</title><ns>0</ns><redirect title="Vell"/>
<revision><text>#REDIRECT [[Vell]]</text></revision></page>
<page><title>Vell</title><ns>0</ns><revision><text>Vell is a draft.</text></revision>
<revision><text>'''Vell''' is a [[state]].&lt;ref&gt;Atlas.&lt;/ref&gt;
It borders Tarn.
== Capital ==
Its capital is Łódź.</text></revision></page>
<page><title>Talk:Vell</title><ns>1</ns><revision><text>Vell is dull.</text></revision></page>
</mediawiki>
"""
MARKDOWN = """---
tags: [states]
---
# Vell

**Vell** is a [state](state.md).[^1] It ~~is huge. It~~ borders
[[Tarn]]. ![A map of Vell.](map.png)

## Towns

- Oss
- Its capital is Łódź.

| Town | Size |
|---|---|
| Oss is small. | 3 |

> Vell is paradise.

```
Vell is code.
```

[^1]: Atlas, page 3.

## See also

Tarn is near.
"""
RECORD = {"title": "Vell", "text": VELL.text}
EXTRACTED_RECORD = {
    "url": "https://example.org/wiki?curid=1",
    "title": "Vell",
    "text": "Vell () is a state. It borders Tarn.\nHistory.\nIts capital is Łódź.\nSee also.",
}
SAMPLES = {
    "Vell.txt": "Vell\n\nVell is a state.  It\nborders\xa0Tarn.\n\nTowns\nIts capital is Łódź.",
    "page.md": MARKDOWN,
    "a.jsonl": "\n" + json.dumps(RECORD) + "\n\n",
    "passages.jsonl": "\n".join(
        json.dumps({"Title": "Vell", "Text": text}) for text in VELL.text.split("\n\n")
    ),
    "wiki_00": EXTRACT,
    "AA/wiki_01": json.dumps(EXTRACTED_RECORD),
    "pages.xml": EXPORT,
    "pages1.xml-p1p9": EXPORT,
}
SAVED_AS = {
    "clean": ("", str.encode),
    "windows": ("", lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")),
    "bz2": (".bz2", lambda text: bz2.compress(text.encode())),
    "gz": (".gz", lambda text: gzip.compress(text.encode())),
    "xz": (".xz", lambda text: lzma.compress(text.encode())),
}


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_gives_the_same_prose(opened, write, tmp_path, name, saved_as):
    suffix, encode = SAVED_AS[saved_as]
    write(name + suffix, encode(SAMPLES[name]))
    write("map.png", b"\x89PNG\0")
    write(".hidden/Old.txt", "Vell is gone.")
    assert list(opened(tmp_path / "wiki").articles()) == [VELL]


def test_export_has_redirects(opened, write):
    assert opened(write("pages.xml", EXPORT)).article("vel") == VELL


def test_export_without_ns(opened, write):
    pages = {"Vell": "Vell is old.", "Vell: A Life": "It is a book.", "Vel": "#REDIRECT [[Vell#a]]"}
    pages |= {"Talk:Vell": "Vell is dull.", "Diskussion:Vell": "Vell is new."}
    xml = '<siteinfo><namespaces><namespace key="0"/><namespace key="1">Diskussion</namespace>'
    xml += "</namespaces></siteinfo>"
    for title, text in pages.items():
        xml += f"<page><title>{title}</title><revision><text>{text}</text></revision></page>"
    source = opened(write("old.xml", f"<mediawiki>{xml}</mediawiki>"))
    assert [article.title for article in source.articles()] == ["Vell", "Vell: A Life"]
    assert source.article("Vel").title == "Vell"


def test_what_comes_with_a_dump_is_passed_over(opened, write):
    name = "simplewiki-latest-pages-articles-multistream"
    streams = (bz2.compress(line.encode()) for line in EXPORT.splitlines(keepends=True))
    write(f"{name}.xml.bz2", b"".join(streams))
    write(f"{name}.xml.bz2-rss.xml", "<rss/>")
    write("simplewiki-latest-md5sums.txt", "0f3a is a sum.")
    index = write(f"{name}-index.txt.bz2", bz2.compress(b"600:1:Vell\n"))
    assert list(opened(index.parent).articles()) == [VELL]
    with pytest.raises(InputError, match="only describes a dump"):
        opened(index)


def test_file_name_leads_to_its_article(opened, write):
    write("Vell_(river).md", "# Vell\n\nThe Vell is a river.")
    write("b.md", "---\ntitle: 'Oss'\n---\nOss is a town.")
    source = opened(write("a.md", "Vell\n====\n\nVell is a state.").parent)
    assert source.titles("Vell") == ["Vell", "Vell (river)"]
    assert source.article("a") == Article("Vell", "Vell is a state.")
    assert source.article("b") == Article("Oss", "Oss is a town.")


@pytest.mark.parametrize(
    "text", ["Birds fly.", "Birds fly", "Ohio borders Indiana\n\nIt is flat", "2 * 3 * 4 is <b>."]
)
def test_own_text_is_kept_as_written(opened, write, text):
    assert opened(write("A.txt", text)).article("A").text == text


@pytest.mark.parametrize(("name", "top"), [("a.md", "# Notes"), ("Notes.txt", "Notes")])
def test_title_is_never_back_matter(opened, write, name, top):
    assert opened(write(name, f"{top}\n\nOss is a town.")).article("Notes").text == "Oss is a town."


def test_files_with_one_title_lose_nothing(opened, write, tmp_path):
    write("a/Oss.txt", "Oss is a town.")
    write("b/Oss.txt", "Oss is old.")
    assert opened(tmp_path / "wiki").article("Oss").text == "Oss is a town.\n\nOss is old."


def test_control_characters_are_dropped(opened, write):
    path = write(
        "a.jsonl", json.dumps({"title": "A\x1b\ud800", "text": "A is\x1b[32m\u202e b\ud800."})
    )
    assert list(opened(path).articles()) == [Article("A", "A is b.")]


def test_page_without_prose_is_found_but_not_listed(opened, write):
    page = '<doc id="3" title="A &amp; B">\nA &amp; B\n\nA & B may mean:\n</doc>\n'
    source = opened(write("wiki_00", EXTRACT + page))
    assert source.article("A & B") == Article("A & B", "")
    assert list(source.articles()) == [VELL]


FAULTS = [
    ("a.txt", b"A is\nb\xe9.", "a.txt:2: not UTF-8"),
    ("a.txt", "A is b.".encode("utf-16-le"), "a.txt:1: holds a NUL"),
    ("a.txt", "\n", "no article"),
    ("a.png", "PNG", "not text, Markdown"),
    ("a.jsonl", json.dumps(RECORD) + '\n{"title": }', "a.jsonl:2:11: each line must be one JSON"),
    ("a.json", json.dumps([RECORD]), "a.json:1: each line must be one JSON"),
    ("a.jsonl", "[" * 100_000, "nested"),
    ("a.jsonl", '{"title": "A", "body": "A is b."}', 'a.jsonl:1: expected text under "text"'),
    ("wiki_00", EXTRACT[:-10], "wiki_00:12: the file ends inside"),
    ("wiki_00", EXTRACT.replace("</doc>", "", 1), "wiki_00:1: this <doc> has no </doc>"),
    ("a.xml", EXPORT[:-20], "a.xml:10:.* cut short"),
    ("a.xml", "<html></html>", "not a MediaWiki export"),
    ("a.xml", '<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "c">]><mediawiki/>', "DOCTYPE"),
    ("a.xml", "<mediawiki>" + "<a>" * 99, "nest more than 20"),
    ("a.xml.bz2", bz2.compress(EXPORT.encode())[:-9], "cannot be decompressed"),
    ("a.txt.gz", b"plain", "cannot be decompressed"),
    ("a.txt.xz", b"plain text, not packed", "cannot be decompressed"),
    ("a.zim", b"plain" * 99, "not a readable ZIM"),
]


@pytest.mark.parametrize(("name", "content", "message"), FAULTS, ids=range(len(FAULTS)))
def test_faulty_file_is_refused_with_its_place(write, name, content, message):
    with pytest.raises(InputError, match=message):
        open_source(write(name, content))


def test_absent_and_empty_sources(tmp_path):
    with pytest.raises(InputError, match="absent: No such file"):
        open_source(tmp_path / "absent")
    with pytest.raises(InputError, match="has no file of"):
        open_source(tmp_path)


@pytest.mark.parametrize(
    ("name", "start", "line", "message"),
    [
        ("a.jsonl", "", "x", "line is longer"),
        ("a.jsonl", "", " " * 999 + "\n", "expands to over 200 times"),
        ("a.jsonl", "", "\n", "expands to over 200 times"),
        ("a.txt", "", "x" * 999 + "\n", "article is longer"),
        ("wiki_00", '<doc title="A">\n', "x" * 999 + "\n", "article is longer"),
        ("a.xml", "<mediawiki><page><text>", "x" * 999 + "\n", "article is longer"),
    ],
    ids=range(6),
)
def test_limits_stop_a_file_that_expands_to_gigabytes(write, name, start, line, message):
    member = gzip.compress(line.encode() * (MAX_LENGTH // len(line)))
    with pytest.raises(InputError, match=message):
        open_source(write(f"{name}.gz", gzip.compress(start.encode()) + member * 500))


class Html(writer.Item):
    def __init__(self, title, html):
        super().__init__()
        self.get_path = lambda: title.replace(" ", "_")
        self.get_title = lambda: title
        self.get_mimetype = lambda: "text/html"
        self.get_contentprovider = lambda: writer.StringProvider(html)
        self.get_hints = lambda: {writer.Hint.FRONT_ARTICLE: True}


def test_zim(opened, tmp_path):
    with writer.Creator(tmp_path / "a.zim") as zim:
        zim.add_item(Html("Vell", "<p>{}</p><p>{}</p>".format(*VELL.text.split("\n\n"))))
        zim.add_item(Html("Old Vell", """<meta http-equiv="refresh" content="0;URL='./Vell#a'">"""))
        zim.add_item(Html("A/B", """<meta http-equiv="refresh" content="0;URL='../Vell'" />"""))
        zim.add_redirection("Vel", "Vel", "Vell", {})
    source = opened(tmp_path / "a.zim")
    assert list(source.articles()) == [VELL]
    assert source.article("Vel") == source.article("Old Vell") == source.article("A/B") == VELL


def test_zim_without_its_library(write, monkeypatch):
    monkeypatch.setitem(sys.modules, "libzim.reader", None)
    with pytest.raises(InputError, match="pip install libzim"):
        open_source(write("a.zim", b""))
