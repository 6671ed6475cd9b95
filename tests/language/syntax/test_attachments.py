"""Counts from reading decide between two heads, and only where the network wavers."""

from collections import Counter

import numpy as np
import pytest

from nelsp.errors import NelspError
from nelsp.language.syntax.analysis import analyse, rivals_in
from nelsp.language.syntax.attachments import (
    Attachment,
    Counts,
    attachment_keys,
    checksum,
    read_counts,
    shipped_counts,
    word_of,
    write_counts,
)
from nelsp.language.syntax.network import shipped_network


def having_read(attachment, times):
    counts = Counter(map(checksum, attachment_keys(attachment) * times))
    checksums, numbers = np.array(sorted(counts.items()), np.uint32).T
    return Counts(checksums, numbers, np.array([0.0, 0, 0, 0, 1]))


def test_either_head_wins_if_it_has_been_read_often(tmp_path):
    words = ["Ann", "opened", "a", "shop", "in", "Kell", "."]
    ((thing, rivals),) = rivals_in(words, analyse(words, shipped_network()))
    assert {words[head] for head in rivals} == {"opened", "shop"}
    for head, attachment in rivals.items():
        write_counts(having_read(attachment, 500), tmp_path / "counts.npz")
        arc = analyse(words, shipped_network(), read_counts(tmp_path / "counts.npz")).arcs[thing]
        assert (arc.head, arc.relation) == (head, "obl" if head == 1 else "nmod")


def test_a_sure_phrase_stays():
    words = ["Ann", "is", "the", "mayor", "of", "Kell", "."]
    assert not list(rivals_in(words, analyse(words, shipped_network())))


def test_the_shipped_counts_know_where_people_are_born():
    born, poet = word_of("born", "VBN", "O"), word_of("poet", "NN", "O")
    place = word_of("Kell", "NNP", "B-LOC")
    one, other = (shipped_counts().evidence(Attachment(head, "in", place)) for head in (born, poet))
    assert one > other


def test_a_damaged_table_is_a_clear_error(tmp_path):
    (path := tmp_path / "counts.npz").write_bytes(b"PK\x03\x04")
    with pytest.raises(NelspError, match="install nelsp again"):
        read_counts(path)
