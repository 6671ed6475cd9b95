import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nelsp.errors import InputError, NelspError
from nelsp.executive.sources import Article, open_source

ARTICLES = {
    "Vell, Ohio": "Vell is a town. Its article is the longest of those that share its name.",
    "Vell (river)": "The Vell is a river in Tarn.",
    "Vell": "Vell is a state. Its capital is Łódź.",
    "Vellum": "Vellum is a skin. It is not from Vell, or near it.",
    "Łódź": "Łódź is a city in Tarn.",
    "ACE": "ACE is a company.",
    "Ace": "An ace is a card.",
    "Veni, vidi": "It is a saying.",
    "Tarn": "Tarn is a country.",
}
REDIRECTS = {"Far": "Near", "Near": "Vell", "Loop": "Pool", "Pool": "Loop", "Lost": "Nowhere"}


@pytest.fixture
def path(write):
    records = [{"title": title, "redirect": target} for title, target in REDIRECTS.items()]
    records += [{"title": title, "text": text} for title, text in ARTICLES.items()]
    return write("all.jsonl", "\n".join(map(json.dumps, records)))


@pytest.fixture
def source(opened, path):
    return opened(path)


@pytest.mark.parametrize(
    ("asked", "title"),
    [
        ("ACE", "ACE"),
        ("Ace", "Ace"),
        ("ace", "Ace"),
        ("LODZ", "Łódź"),
        (" vell_(RIVER) ", "Vell (river)"),
        ("far", "Vell"),
    ],
)
def test_article_is_the_nearest_title(source, asked, title):
    assert source.article(asked) == Article(title, ARTICLES[title])


@pytest.mark.parametrize("title", ["Loop", "Lost", "Vel", "Vel%", "", "' OR 1 --"])
def test_absent_article(source, title):
    assert source.article(title) is None


def test_titles_are_the_meanings_of_a_name(source):
    assert source.titles("vell") == ["Vell", "Vell (river)", "Vell, Ohio"]
    assert source.titles("Near") == ["Vell"]
    assert source.titles("Veni") == []


def test_search_needs_every_phrase_in_order(source):
    assert source.search(["river in", "VELL"]) == ["Vell (river)"]
    assert source.search(["in river"]) == []
    assert source.search(["Tarn"], limit=1) == ["Tarn"]
    assert source.search([]) == source.search(["Tarn"], limit=-1) == []


def test_search_has_no_operators(source):
    assert source.search(["or near"]) == source.search(["NOT from"]) == ["Vellum"]
    for phrase in ["Vel*", 'card" OR "skin', "title:Vell", "NEAR(a b)", '"']:
        assert source.search([phrase]) == []


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.characters()))
def test_any_text_can_be_looked_up(source, text):
    assert {*source.titles(text), *source.search([text, text])} <= set(ARTICLES)


def test_articles_come_in_the_order_of_the_source(source):
    assert list(source.articles()) == [Article(*pair) for pair in ARTICLES.items()]


def test_threads_share_a_source(source):
    with ThreadPoolExecutor(8) as pool:
        found = pool.map(source.article, 500 * list(ARTICLES))
    assert [article.text for article in found] == 500 * list(ARTICLES.values())


def test_index_is_rebuilt_only_when_the_folder_changes(opened, write):
    def reopen():
        messages = []
        source = opened(folder, progress=messages.append)
        return bool(messages), [article.text for article in source.articles()]

    folder = write("A.txt", "A is old.").parent
    first = opened(folder)
    assert reopen() == (False, ["A is old."])
    os.utime(write("A.txt", "A is new."), (1, 1))
    assert reopen() == (True, ["A is new."])
    write("B.txt", "B is added.")
    assert reopen() == (True, ["A is new.", "B is added."])
    (folder / "A.txt").unlink()
    assert reopen() == (True, ["B is added."])
    assert first.article("A").text == "A is old."
    assert os.listdir(folder) == ["B.txt"]  # noqa: PTH208


@pytest.mark.parametrize("damage", [lambda data: b"junk" * 999, lambda data: data[:9000]])
def test_damaged_index_is_rebuilt(opened, path, cache, damage):
    open_source(path).close()
    [index] = cache.rglob("*.index")
    index.write_bytes(damage(index.read_bytes()))
    assert opened(path).search(["card"]) == ["Ace"]


def test_failed_build_leaves_no_index(write, cache):
    with pytest.raises(InputError):
        open_source(write("a.jsonl", '{"title": "A", "text": "A is a letter."}\n{'))
    assert [file.suffix for file in cache.rglob("*.*")] == [".lock"]


def test_unusable_cache_names_the_remedy(path, cache):
    cache.write_text("a file, not a folder")
    with pytest.raises(NelspError, match="NELSP_CACHE"):
        open_source(path)


PAUSING_BUILDER = """
import sys
from nelsp.executive.sources import open_source
open_source(sys.argv[1], progress=lambda line: "words" in line and input("half built\\n"))
"""


@pytest.mark.parametrize("killed", [True, False])
def test_second_process_waits_for_the_builder(opened, path, cache, killed):
    def progress(message):
        messages.append(message)
        if message.startswith("Waiting"):
            builder.kill() if killed else builder.communicate("\n")

    messages = []
    command = [sys.executable, "-c", PAUSING_BUILDER, path]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as builder:
        assert builder.stdout.readline() == "half built\n"
        source = opened(path, progress=progress)
    assert builder.returncode == (-signal.SIGKILL if killed else 0)
    assert messages[0].startswith("Waiting")
    assert ("Indexed 9 articles" in messages) == killed
    assert len(list(source.articles())) == 9
    assert not list(cache.rglob("*.draft"))
