import json
import random
from math import exp

import numpy as np
import pytest
import typer
from typer.testing import CliRunner

from nelsp.cli import words as command
from nelsp.errors import InputError
from nelsp.grounding.grammar import RuleTable, Tree
from nelsp.grounding.inference import Parameters
from nelsp.grounding.words import Scene, Utterance, learn_words, read_utterances
from nelsp.grounding.words.learner import parse_utterances

TOYS = {"tasse": "cup", "löffel": "spoon", "auto": "car", "puppe": "doll", "schuh": "shoe"}
TOYS |= {"apfel": "apple", "hut": "hat", "kissen": "pillow"}
FRAMES = ("da ist ein {}", "schau ein {} da", "{} ja", "oh ja", "schau mal")


def playtime(rng, size, *, truthful=True):
    for _ in range(size):
        words = rng.sample(sorted(TOYS), 3)
        said = words[0] if truthful else rng.choice(sorted(TOYS))
        yield Utterance.of(rng.choice(FRAMES).format(said), [TOYS[word] for word in words])


def pairs(lexicon):
    return {meaning.word: meaning.concept for meaning in lexicon}


def test_words_are_learned_from_lists_of_objects():
    assert pairs(learn_words(playtime(random.Random(0), 200))) == TOYS


@pytest.mark.parametrize("seed", range(3))
def test_nothing_is_learned_from_unrelated_scenes(seed):
    assert pairs(learn_words(playtime(random.Random(seed), 200, truthful=False))) == {}


def test_nothing_to_learn_from():
    assert learn_words([]).guesses == ()
    assert learn_words([Utterance.of("oh", []), Utterance.of("", ["cup"])]).guesses == ()
    assert learn_words([Utterance.of("da ist ein hut", ["hat", "cup"])]).meanings == ()


def test_stop_words_and_seeds_are_left_out():
    lexicon = learn_words(
        playtime(random.Random(0), 200), seeds={"Hut": "hat"}, stop_words=["Auto"]
    )
    assert pairs(lexicon) == {w: c for w, c in TOYS.items() if w not in ("hut", "auto")}


def test_role_order_tells_apart_what_always_occurs_together():
    rng = random.Random(0)
    known = {"ann": "ann", "bob": "bob", "cy": "cy", "di": "di"}
    casts = [rng.sample(sorted(known), 2) for _ in range(30)]
    scene = "chase(e) & agent(e, x) & {}(x) & patient(e, y) & {}(y)"
    utterances = [Utterance.of(f"{a} jagt {b}", scene.format(a, b)) for a, b in casts]
    for first, second in (("fox", "hen"), ("owl", "vole")):
        utterances += [Utterance.of(f"{first}1 jagt {second}1", scene.format(first, second))] * 4
    learned = pairs(learn_words(utterances, seeds=known))
    assert {word: learned[word] for word in ("fox1", "hen1", "owl1", "vole1")} == {
        f"{animal}1": animal for animal in ("fox", "hen", "owl", "vole")
    }


def test_a_relation_between_things_can_have_a_word():
    rng = random.Random(0)
    verbs = {"jagt": "chase", "sieht": "see", "mag": "like", "ruft": "call", "haut": "hit"}
    lines = []
    for _ in range(150):
        (a, b, c, d), (verb, other) = rng.sample(sorted(TOYS), 4), rng.sample(sorted(verbs), 2)
        scene = f"{verbs[verb]}({TOYS[a]}, {TOYS[b]}) & {verbs[other]}({TOYS[c]}, {TOYS[d]})"
        lines.append({"utterance": f"ein {a} {verb} ein {b}", "scene": scene})
    assert pairs(learn_words(lines)) == TOYS | verbs


def show(tree):
    below = " ".join(map(show, tree.children))
    return "|".join(tree.labels) + (f"({below})" if below else "")


def test_a_graph_becomes_a_forest_with_one_event_in_each_tree():
    scene = Scene.of_formula(
        "see(e) & agent(e, x) & theme(e, e2) & boy(x) & child(x) & hop(e2) & agent(e2, frog)"
        " & happy(s) & experiencer(s, x)"
    )
    assert sorted(map(show, scene.forest.children)) == [
        "boy|child(experiencer⁻¹(happy))",
        "frog",
        "happy(experiencer(boy|child))",
        "hop(agent(frog))",
        "see(agent(boy|child(experiencer⁻¹(happy))))",
    ]


def test_cycles_and_shared_vertices_are_split():
    scene = Scene.of_formula(
        "wash(e) & agent(e, cat) & patient(e, cat) & on(cat, mat) & by(mat, cat)"
    )
    assert "wash(agent(cat(on(mat(by(cat))))) patient(cat))" in map(show, scene.forest.children)


def packed(text, scene):
    table = RuleTable()
    [(_, forest)] = parse_utterances([Utterance(tuple(text.split()), scene)], table, {}, ())
    return forest, table


def test_the_forest_holds_exactly_the_meanings_that_the_constraints_allow():
    """With background words ruled out, each derivation is one meaning in one word order."""
    scene = Scene.of_formula("eat(e) & agent(e, x) & cat(x) & pet(x) & theme(e, fish)")
    forest, table = packed("a b", scene)
    table.log_symmetries[:] = [0.0] * len(table)
    weights = np.array([-99.0 * (owner.kind == "background word") for owner, _ in table.factors])
    parameters = Parameters(table)
    _, total = parameters.expect([forest], parameters.rule_weights(weights))
    # eat-cat, eat-pet and eat-fish, each in two orders. A cat in the background has two labels:
    # it is there once as a tree of its own, and for eat-fish also under the event.
    assert exp(total) == pytest.approx(2 * (2 + 2 + 4))


def test_the_forest_grows_linearly_with_the_scene():
    def edges(size):
        things = (Tree((f"c{n}",), (Tree(("on",), (Tree((f"d{n}",)),)),)) for n in range(size))
        return len(packed("a b c", Scene(Tree(("scene",), tuple(things))))[0])

    assert edges(1200) - edges(800) == edges(800) - edges(400)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ({"utterance": "a"}, 'needs "scene"'),
        ({"utterance": "a", "scene": [1]}, 'needs "scene"'),
        ({"scene": []}, 'needs "utterance"'),
        ({"utterance": "a", "scene": "~dog(x)"}, "cannot hold"),
        ({"utterance": "a", "scene": "age(x, 3)"}, "cannot hold"),
        ({"utterance": "a", "scene": "dog(x) &"}, "ends too soon"),
        ({"utterance": "a", "scene": " & ".join(f"on(x, y{n})" for n in range(13))}, "than 12"),
    ],
)
def test_a_faulty_line_is_named(tmp_path, line, message):
    path = tmp_path / "scenes.jsonl"
    path.write_text('{"utterance": "a", "scene": []}\n' + json.dumps(line))
    with pytest.raises(InputError, match=message) as caught:
        read_utterances(path)
    assert caught.value.line == 2


def test_the_command(tmp_path):
    lines = (
        {"utterance": " ".join(u.words), "scene": [t.labels[0] for t in u.scene.forest.children]}
        for u in playtime(random.Random(0), 200)
    )
    (tmp_path / "scenes.jsonl").write_text("\n".join(map(json.dumps, lines)))
    (tmp_path / "stop.txt").write_text("ja, auto\n")
    app = typer.Typer()
    app.command()(command.learn_words)
    options = ["--json", "--seed", "hut=hat", "--stop-words", str(tmp_path / "stop.txt")]
    found = json.loads(CliRunner().invoke(app, [str(tmp_path / "scenes.jsonl"), *options]).stdout)
    assert {item["word"]: item["concept"] for item in found} | {"hut": "hat", "auto": "car"} == TOYS
    assert len(found) == len(TOYS) - 2
    assert all(0.5 < item["probability"] <= 1 for item in found)
    assert CliRunner().invoke(app, [str(tmp_path / "scenes.jsonl"), "--seed", "hut"]).exit_code == 2
