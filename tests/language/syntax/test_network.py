import runpy
import zipfile
from pathlib import Path

import pytest

from nelsp.errors import NelspError
from nelsp.language.syntax.analysis import analyse
from nelsp.language.syntax.doubt import doubt
from nelsp.language.syntax.network import SHIPPED_MODEL, Network, shipped_network

SCRIPTS = Path(__file__).resolve().parents[3] / "scripts" / "syntax"


def test_a_sentence_gets_its_tags_names_and_tree():
    words = ["Ann", "Lee", "glorped", "a", "snib", "in", "Leeds", "."]
    found = analyse(words, shipped_network())
    assert found.tags == ["NNP", "NNP", "VBD", "DT", "NN", "IN", "NNP", "."]
    assert found.marks == ["B-PER", "I-PER", "O", "O", "O", "O", "B-LOC", "O"]
    assert [arc.head for arc in found.arcs] == [2, 0, -1, 4, 2, 6, 2, 2]
    assert [arc.relation for arc in found.arcs[:5]] == ["nsubj", "flat", "root", "det", "obj"]


@pytest.mark.parametrize("words", [["x" * 2000], ["𓀀", "\u0301", "☃"], ["antidisestablish"] * 150])
def test_any_words_get_one_root(words):
    arcs = analyse(words, shipped_network()).arcs
    assert len(arcs) == len(words)
    assert [arc.relation for arc in arcs].count("root") == 1


def test_the_model_is_small():
    assert SHIPPED_MODEL.stat().st_size <= 15_000_000


def test_a_missing_model_is_a_clear_error(tmp_path):
    with pytest.raises(NelspError, match=r"gone\.model is missing: install nelsp again"):
        Network(tmp_path / "gone.model")


@pytest.mark.parametrize("share", [0, 0.01, 0.5, 0.999])
def test_a_damaged_model_is_a_clear_error(tmp_path, share):
    whole, path = SHIPPED_MODEL.read_bytes(), tmp_path / "english.model"
    place = int(share * (len(whole) - 2000))
    for content in (whole[:place], whole[:place] + b"\xff" * 99 + whole[place + 99 :]):
        path.write_bytes(content)
        with pytest.raises(NelspError, match="is damaged"):
            Network(path)


@pytest.mark.parametrize("part", ["header.json", "layers.0.mix.codes", "pieces.codes", "places"])
def test_a_model_with_a_wrong_part_is_a_clear_error(tmp_path, part):
    path = tmp_path / "english.model"
    with zipfile.ZipFile(SHIPPED_MODEL) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, b"[1,2]" if name == part else old.read(name))
    with pytest.raises(NelspError, match="is damaged"):
        Network(path)


@pytest.mark.shared_data
def test_trees_of_an_unseen_treebank_are_right_and_doubt_tells_when(shared_data):
    treebanks = runpy.run_path(str(SCRIPTS / "treebanks.py"))
    gold = treebanks["read"](shared_data / "treebanks" / "pud.conllu.xz")[::4]
    right, sure, unsure = [], [], []
    for example in gold:
        for word, arc in enumerate(analyse(example.words, shipped_network()).arcs):
            if example.relations[word] != "punct":
                right.append(arc.head + 1 == example.heads[word])
                (unsure if doubt(word, arc) > 0.5 else sure).append(right[-1])
    assert sum(right) / len(right) > 0.87
    assert sum(sure) / len(sure) > 0.92
    assert sum(unsure) / len(unsure) < 0.65
