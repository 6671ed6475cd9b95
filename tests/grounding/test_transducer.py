import json
import random
from dataclasses import replace

import pytest

from nelsp.errors import InputError
from nelsp.grounding.transducer import (
    Example,
    Name,
    Score,
    cross_validate,
    load_transducer,
    read_examples,
    read_names,
    save_transducer,
    train_transducer,
)
from nelsp.grounding.transducer.spelling import known_words
from nelsp.translators.queries.funql_terms import parse_funql

TOWNS = {"arden": "Arden", "brill": "Brill", "new corve": "Neu Corve", "dorn": "Dorn"}
NAMES = [Name.of(phrase, f"Name -> '{town}'") for town, phrase in TOWNS.items()]
NAMES.append(Name.of("Eschenau", "townid('ashley')"))


def place(rng, depth):
    """A phrase of a language whose function words follow their arguments, with its meaning."""
    if depth == 0:
        town = rng.choice(list(TOWNS))
        return TOWNS[town], f"townid('{town}')", ["Town -> townid(Name)", f"Name -> '{town}'"]
    words, meaning, productions = place(rng, depth - 1)
    word, function = rng.choice([("nachbarn", "near"), ("größte", "largest"), ("ohne", "exclude")])
    if function != "exclude":
        production = f"Town -> {function}(Town)"
        return f"{words} {word}", f"{function}({meaning})", [production, *productions]
    other, left_out, more = place(rng, 0)
    productions = ["Town -> exclude(Town, Town)", *productions, *more]
    return f"{other} {word} {words}", f"exclude({meaning}, {left_out})", productions


def record(rng):
    words, meaning, productions = place(rng, rng.choice((0, 1, 1, 2)))
    word, function = rng.choice([("zähle", "count"), ("nenne", "list")])
    return {
        "sentence": f"{word} {rng.choice(('', 'bitte'))} {words}?",
        "meaning": f"{function}({meaning})",
        "productions": [f"Query -> {function}(Town)", *productions],
    }


RECORDS = [record(random.Random(n)) for n in range(80)]
EXAMPLES = [Example.of(*line.values()) for line in RECORDS]


@pytest.fixture(scope="module")
def model():
    return train_transducer(EXAMPLES, names=NAMES).model


def best(model, sentence):
    return str(model.parse(sentence)[0])


def test_it_composes_deeper_than_it_was_shown(model):
    assert (
        best(model, "Zähle Neu Corve Nachbarn größte Nachbarn größte!")
        == "count(largest(near(largest(near(townid('new corve'))))))"
    )


def test_it_learns_the_order_of_arguments(model):
    assert best(model, "nenne Dorn ohne Arden") == "list(exclude(townid('arden'), townid('dorn')))"


def test_a_listed_name_needs_no_example(model):
    assert best(model, "nenne Eschenau Nachbarn") == "list(near(townid('ashley')))"


def test_unseen_words_are_reported(model):
    [parse] = model.parse("nenne schnell Eschenaus Nachbaren")
    assert str(parse) == "list(near(townid('ashley')))"
    assert parse.unknown_words == ("schnell",)
    assert parse.respelled == {"eschenaus": "eschenau", "nachbaren": "nachbarn"}
    assert model.parse("quite other words") == model.parse("?") == []


def test_spelling_never_turns_one_name_into_another():
    names = {"indiana", "kansas"}
    assert known_words("india", names, names) == known_words("arkansas", names, names) == ()
    assert known_words("รัฐใด", {"รัฐ", "ใด"}, ()) == ("รัฐ", "ใด")


def test_k_best_are_distinct_and_ordered(model):
    parses = model.parse("nenne Dorn ohne Arden Nachbarn", k=5)
    probabilities = [parse.probability for parse in parses]
    assert len({parse.term for parse in parses}) == 5
    assert probabilities == sorted(probabilities, reverse=True)
    assert 0.5 < sum(probabilities) <= 1 + 1e-9


@pytest.mark.parametrize("method", ["em", "hand-set", "empirical"])
def test_each_method_learns(method):
    def train(examples):
        return train_transducer(examples, names=NAMES, method=method, rerank=False).model

    guesses = cross_validate(EXAMPLES, train, folds=4)
    assert [gold for _, gold in guesses] == [example.term for example in EXAMPLES]
    assert Score.of(guesses).recall > 75  # some sentences are ambiguous


@pytest.mark.parametrize("typed", [0, 40])
def test_productions_are_optional(typed):
    examples = EXAMPLES[:typed] + [replace(example, typed=None) for example in EXAMPLES[typed:]]
    training = train_transducer(examples, names=NAMES)
    assert training.skipped == ()
    assert best(training.model, "zähle Eschenau größte") == "count(largest(townid('ashley')))"


def test_a_name_is_learned_without_a_list():
    renamed = [
        replace(e, words=tuple(w.replace("dorn", "spina") for w in e.words)) for e in EXAMPLES
    ]
    assert (
        best(train_transducer(renamed).model, "nenne spina größte")
        == "list(largest(townid('dorn')))"
    )


def test_unusable_examples_are_reported():
    odd = Example.of("nenne Dorn", "list(odd(townid('dorn')))")
    short = Example.of("alles", "list(exclude(townid('dorn'), townid('arden')))")
    training = train_transducer([odd, *EXAMPLES, short], rerank=False)
    assert [number for number, _ in training.skipped] == [1, 82]
    with pytest.raises(InputError, match="no example"):
        train_transducer([])


def test_scores():
    a, b = parse_funql("a"), parse_funql("b")
    score = Score.of([(a, a), (a, b), (None, a), (None, b)])
    assert (score.precision, score.recall, score.f1) == pytest.approx((50, 25, 100 / 3))
    assert Score.of([(a, b)], agree=lambda *_: True).right == 1


def test_a_saved_model_parses_alike(model, tmp_path):
    save_transducer(model, tmp_path / "model.json")
    saved = json.loads((tmp_path / "model.json").read_text(encoding="utf-8"))
    assert (saved["kind"], saved["version"]) == ("transducer", 1)
    loaded = load_transducer(tmp_path / "model.json")
    for line in RECORDS[:10]:
        assert loaded.parse(line["sentence"], k=3) == model.parse(line["sentence"], k=3)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "version 2"),
        ({"kind": "grammar"}, "not a model"),
        ({"counts": {"word": {"a": {"b": -1}}}}, "damaged"),
        ({"priors": {"word": 1}}, "damaged"),
        ({"signatures": [3]}, "damaged"),
    ],
)
def test_a_faulty_model_is_refused(model, tmp_path, change, message):
    path = tmp_path / "model.json"
    save_transducer(model, path)
    path.write_text(json.dumps(json.loads(path.read_bytes()) | change))
    with pytest.raises(InputError, match=message):
        load_transducer(path)


def test_files_as_windows_saves_them(tmp_path):
    path = tmp_path / "pairs.jsonl"
    path.write_text("\r\n\r\n".join(map(json.dumps, RECORDS)), encoding="utf-8-sig", newline="")
    assert read_examples(path) == EXAMPLES


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("My examples", "one JSON object"),
        ('{"sentence": "a"}', 'needs "meaning"'),
        ('{"sentence": "?", "meaning": "f(a)"}', "no words"),
        ('{"sentence": "a", "meaning": "f(a"}', "ends too soon"),
        ('{"sentence": "a", "meaning": "answer(A, state(A))"}', "no variables"),
        ('{"sentence": "a", "meaning": "f(g)", "productions": ["Q -> f(G)"]}', "do not fit"),
        (json.dumps({"sentence": "a " * 51, "meaning": "f(a)"}), "limit is 50"),
        (json.dumps({"sentence": "a", "meaning": "f(" * 5000 + "a" + ")" * 5000}), "nested"),
    ],
    ids=lambda text: text[:20],
)
def test_a_faulty_line_is_named(tmp_path, line, message):
    path = tmp_path / "pairs.jsonl"
    path.write_text(f"{json.dumps(RECORDS[0])}\n\n{line}\n")
    with pytest.raises(InputError, match=message) as caught:
        read_examples(path)
    assert (caught.value.source, caught.value.line) == (str(path), 3)


def test_funql_prints_as_it_is_read():
    term = parse_funql(""" f( "o'hare" , _,g(-1.5) )""")
    assert str(term) == r"f('o\'hare', _, g(-1.5))"
    assert parse_funql(str(term)) == term


@pytest.mark.shared_data
def test_greek_geoquery(shared_data):
    examples = read_examples(shared_data / "geoquery" / "funql-el-train.jsonl")
    names = read_names(shared_data / "geoquery" / "funql-el-names.jsonl")
    training = train_transducer([e for n, e in enumerate(examples) if n % 4], names=names)
    guesses = ((training.model.parse(" ".join(e.words))[0].term, e.term) for e in examples[::4])
    assert Score.of(guesses).recall > 68
