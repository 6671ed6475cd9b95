from hypothesis import given
from hypothesis import strategies as st

from nelsp.language.words.tables import rows

ROW = st.lists(st.text("ab é", min_size=1, max_size=2), min_size=1, max_size=3)


@given(st.lists(ROW, max_size=30), ROW, st.sampled_from(("", "\n")))
def test_it_finds_what_a_scan_finds(table, other, ending):
    lines = sorted("\t".join(row) for row in table)
    text, table = ("\n".join(lines) + ending).encode(), [line.split("\t") for line in lines]
    for key in (other, *table, *(row[:1] for row in table)):
        assert rows(text, *key) == [row[len(key) :] for row in table if row[: len(key)] == key]


def test_a_strange_word_is_not_found():
    for word in ("", "a\tb", "a\tb\nc", "\ud800"):
        assert rows(b"a\tb\nc\td\n", word) == []
