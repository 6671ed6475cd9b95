import re

import pytest

pytestmark = pytest.mark.shared_data

MARKUP = re.compile(r"\{\{|\[\[|\]\]|''|==|</?\w+>|&\w+;|thumb\||\[\d{1,3}\]|\(\)")


@pytest.mark.parametrize(
    ("name", "at_least", "title", "words"),
    [
        ("formats/wikipedia-export.xml", 30, "Pretoria", "55 km"),
        ("formats/wikipedia-export.xml", 30, "POW", "prisoner of war"),
        ("formats/wikipedia-subset.zim", 120, "What I Say", "Ray Charles"),
        ("formats/wiktionary-export.xml.bz2", 2000, "apple", "An apple is a"),
        ("simplewiki/AA/wiki_00.bz2", 100, "april", "fourth month"),
    ],
)
def test_real_file_gives_prose_without_markup(opened, shared_data, name, at_least, title, words):
    source = opened(shared_data / name)
    articles = list(source.articles())
    assert len(articles) >= at_least
    assert words in source.article(title).text
    assert [(a.title, found) for a in articles for found in MARKUP.findall(a.text)] == []
