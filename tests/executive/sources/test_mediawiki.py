"""Installs a real MediaWiki in a scratch folder, and serves it on loopback.

apt-get install --no-install-recommends mediawiki php-cli php-sqlite3
NELSP_MEDIAWIKI=/usr/share/mediawiki pytest -m mediawiki
"""

import os
import re
import subprocess
from contextlib import contextmanager
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

from nelsp.errors import NelspError
from nelsp.executive.sources import Article, api

CODE = Path(os.environ.get("NELSP_MEDIAWIKI", ""))
pytestmark = [
    pytest.mark.mediawiki,
    pytest.mark.skipif(not CODE.name, reason="NELSP_MEDIAWIKI does not name MediaWiki's folder"),
]

VELL = Article("Vell", "Vell is a state. It is 55 km wide.\n\nIts capital is Łódź.")
TOWNS = [f"Oss, County {number:03}" for number in range(60)]
ENCYCLOPEDIA = {
    "Template:Convert": "{{{1}}} {{{2}}}",
    "Vell": """[[File:Map.png|thumb|Vell is a picture.]]
'''Vell''' is a [[state]].<ref>Vell is cited.</ref> It is {{convert|55|km}} wide.
{|
| Vell is in a table.
|}
== Capital ==
Its capital is [[Łódź]].
* Oss is a town.
== References ==
<references/>""",
    "Vel": "#REDIRECT [[Vell]]",
    "Vell (river)": "The Vell is a river.",
    "Vell (stream)": "#REDIRECT [[Vell (river)]]",
    "Vell, Ohio": "Vell is a town.",
    "Vellum": "Vellum is a skin.",
    "Łódź": "Łódź is a city.",
    "New Tarn": "New Tarn is a country.",
    "Tarn 2: Return": "It is a film.",
    "Tarn 2: Return (book)": "It is a book.",
    "Talk:Vell": "Vell is a dull state.",
    **dict.fromkeys(TOWNS, "Oss is a small town."),
}
DICTIONARY = {
    "bank": "==English==\n===Noun===\n{{en-noun}}\n# A [[business]].\n# A [[shore]].",
    "banks": "==English==\n===Noun===\n# {{plural of|en|bank}}",
}


@contextmanager
def wiki(folder, name, pages, settings):
    """Yields the address of a new wiki's API, and the path of its export."""
    config = folder / "LocalSettings.php"
    environment = os.environ | {"MW_CONFIG_FILE": str(config)}

    def run(script, *arguments):
        command = ["php", CODE / "maintenance" / script, *arguments]
        return subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE).stdout

    run(
        "install.php",
        *["--dbtype=sqlite", f"--dbpath={folder}", f"--confpath={folder}", "--scriptpath="],
        *["--server=http://127.0.0.1", "--extensions=Cite", f"--pass={os.urandom(9).hex()}"],
        *[name, "Admin"],
    )
    config.write_text(f"{config.read_text()}\n$wgCacheDirectory = '{folder}';\n{settings}\n")
    xml = "".join(
        f"<page><title>{title}</title><revision><text>{escape(text)}</text></revision></page>"
        for title, text in pages.items()
    )
    (folder / "in.xml").write_text(f"<mediawiki>{xml}</mediawiki>")
    run("importDump.php", folder / "in.xml")
    run("rebuildtextindex.php")
    (folder / "out.xml").write_bytes(run("dumpBackup.php", "--current", "--quiet"))
    command = ["php", "-q", "-S", "127.0.0.1:0", "-t", CODE]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://[\d.:]+", server.stderr.readline())[0]
            yield f"{address}/api.php", folder / "out.xml"
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def encyclopedia(tmp_path_factory):
    with wiki(tmp_path_factory.mktemp("wiki"), "Testpedia", ENCYCLOPEDIA, "") as locations:
        yield locations


@pytest.fixture(scope="module")
def dictionary(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wiki")
    with wiki(folder, "Wiktionary", DICTIONARY, "$wgCapitalLinks = false;") as locations:
        yield locations


@pytest.fixture(params=[0, 1], ids=["live", "export"])
def which(request):
    """The site and its own export must give the same results."""
    return request.param


def test_article(opened, encyclopedia, which):
    source = opened(encyclopedia[which])
    assert source.article("Vell") == source.article("vel") == source.article("VELL") == VELL
    assert source.article("new tarn").title == "New Tarn"
    assert source.article("łódź").text == "Łódź is a city."
    for title in ["Absent", "Talk:Vell", "Vell|Vel", "Special:Random", "wikipedia:Vell", "", "~~~"]:
        assert source.article(title) is None


def test_titles(opened, encyclopedia, which):
    source = opened(encyclopedia[which])
    assert source.titles("vell") == ["Vell", "Vell (river)", "Vell, Ohio"]
    assert source.titles("Oss") == TOWNS
    assert source.titles("Tarn 2: Return") == ["Tarn 2: Return", "Tarn 2: Return (book)"]
    for name in ["Talk:Vell", "Talk: Vell", "a|b", "", "~~~", "../a", "a%20b", "é" * 127]:
        assert source.titles(name) == []


def test_search(opened, encyclopedia, which):
    source = opened(encyclopedia[which])
    assert source.search(["is a state", "capital"]) == ["Vell"]
    assert source.search(["state a is"]) == source.search(['river" OR "skin']) == []
    assert sorted(source.search(["small town"], limit=99)) == TOWNS


def test_articles(opened, encyclopedia, which):
    titles = {article.title for article in opened(encyclopedia[which]).articles()}
    others = {"Template:Convert", "Talk:Vell", "Vel", "Vell (stream)"}
    assert titles - {"Main Page"} == set(ENCYCLOPEDIA) - others


def test_dictionary(opened, dictionary, which):
    source = opened(dictionary[which])
    assert (
        source.article("banks")
        == source.article("Bank")
        == Article("bank", "A bank is a business.")
    )
    assert source.titles("bank") == ["bank", "bank (noun, sense 2)"]
    assert source.article("bank (noun, sense 2)").text == "A bank is a shore."


def test_real_maxlag_is_obeyed(opened, encyclopedia, monkeypatch):
    waits = []
    monkeypatch.setattr(api.time, "sleep", waits.append)
    monkeypatch.setitem(api._COMMON, "maxlag", "-2")
    with pytest.raises(NelspError, match="maxlag"):
        opened(encyclopedia[0])
    assert waits == [5, 5, 5]
