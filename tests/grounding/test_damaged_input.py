"""Seeded damage to each input of the learners gives a result or a clean error, and nothing else."""

import json
import re
from random import Random

import pytest

import nelsp
from nelsp.errors import InputError
from nelsp.grounding.text import split_words
from nelsp.grounding.transducer import (
    Example,
    Name,
    load_transducer,
    save_transducer,
    train_transducer,
)
from nelsp.grounding.words.scenes import MAX_VERTICES
from nelsp.translators.queries.funql import funql_question
from nelsp.translators.queries.funql_terms import parse_funql

PAIRS = {
    "lands by aria": "answer(state(next_to_2(stateid('aria'))))",
    "how many big towns": "answer(count(major(city(all))))",
    "land with most rivers": "answer(most(state(traverse_1(river(all)))))",
    "towns not in aria": "answer(exclude(city(all), loc_2(stateid('aria'))))",
    "area of all lands": "answer(sum(area_1(state(all))))",
    "fullest land": "answer(largest_one(population_1(state(all))))",
    "higher than port": "answer(higher_2(cityid('port', _)))",
    "at sea level": "answer(elevation_2(0))",
}
PRODUCTIONS = "Query -> answer(State); State -> stateid(Name); Name -> 'aria'"
SCENE = "chase(e) & agent(e, x) & dog(x) & near(x, 'Rex') & glad(s) & experiencer(s, x)"
ODD_VALUES = [None, True, -1, 0, 1e300, 10**400, "", "x", "A -> f(B)", [], [[]], ["x"], {}, {"": 0}]


def mangled(text, spare, rng):
    tokens, others = (re.findall(r"\w+|->|\S", each) for each in (text, spare))
    for _ in range(rng.randint(1, 2)):
        at = rng.randrange(len(tokens))
        alike = [t for t in others if t[0].isalnum() == tokens[at][0].isalnum()]
        tokens[at : at + 1] = [] if rng.random() < 0.2 else [rng.choice(alike)]
    return re.sub(r" (?=\()", "", " ".join(tokens))


def outcomes(attempt, times):
    rng, seen = Random(0), set()
    for _ in range(times):
        try:
            attempt(rng)
            seen.add("read")
        except nelsp.NelspError:
            seen.add("refused")
    return seen


def test_funql():
    def attempt(rng):
        term = parse_funql(mangled(*rng.sample(list(PAIRS.values()), 2), rng))
        assert parse_funql(str(term)) == term
        Example.of("a question", str(term))
        funql_question(term)

    assert outcomes(attempt, 1000) == {"read", "refused"}


def test_productions_and_names():
    def attempt(rng):
        steps = mangled(PRODUCTIONS, PRODUCTIONS, rng).replace("' aria '", "'aria'").split(";")
        example = Example.of("aria", "answer(stateid('aria'))", steps)
        train_transducer([example], names=[Name.of("aria", steps[-1])]).model.parse("aria")

    assert outcomes(attempt, 200) == {"read", "refused"}


def test_scenes():
    def attempt(rng):
        nelsp.learn_words([{"utterance": "a dog", "scene": mangled(SCENE, SCENE, rng)}])

    assert outcomes(attempt, 30) == {"read", "refused"}


def test_models(tmp_path):
    examples = [Example.of(*pair) for pair in PAIRS.items()] * 2
    model = train_transducer(examples, names=[Name.of("borea", "stateid('borea')")]).model
    save_transducer(model, path := tmp_path / "model.json")
    saved = path.read_bytes()

    def attempt(rng):
        part = record = json.loads(saved)
        while True:
            key = rng.choice(list(part) if isinstance(part, dict) else range(len(part)))
            if not (part[key] and isinstance(part[key], dict | list)) or rng.random() < 0.2:
                break
            part = part[key]
        if rng.random() < 0.3:
            del part[key]
        else:
            part[key] = rng.choice(ODD_VALUES)
        path.write_text(json.dumps(record))
        load_transducer(path).parse(rng.choice([*PAIRS, "lands by borea"]))

    assert outcomes(attempt, 150) == {"read", "refused"}


@pytest.mark.parametrize("depth", [100, 1_000_000])
def test_a_deep_term_is_refused(depth):
    with pytest.raises(InputError, match="more than"):
        parse_funql("f(" * depth + "a" + ")" * depth)


@pytest.mark.parametrize("scene", [["cup"] * (MAX_VERTICES + 1), "(" * 1_000_000], ids=len)
def test_a_large_scene_is_refused(scene):
    with pytest.raises(InputError, match="more than"):
        nelsp.learn_words([{"utterance": "a cup", "scene": scene}])


def test_colour_codes_and_soft_hyphens_are_no_part_of_a_word():
    assert split_words("\x1b[32mWelche Nachbar\xadstaaten\x1b[0m?") == ("welche", "nachbarstaaten")
