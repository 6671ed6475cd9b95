import runpy
from math import erf
from pathlib import Path

import numpy as np
import pytest

from nelsp.language.syntax.network import SHIPPED_MODEL, read_model
from nelsp.language.syntax.transformer import INSTRUCTIONS, Transformer

MODEL_FILE = runpy.run_path(str(Path(__file__).parents[3] / "scripts/syntax/model_file.py"))
WIDTH, INNER, HEADS, LAYERS, PIECES, PLACES = 64, 128, 2, 2, 50, 20
TAGS, MARKS, RELATIONS, ARC, LABEL, REACH = 5, 3, 7, 64, 32, 4


def random_student():
    """The weights by their names in scripts/syntax/student.py, and the pieces' vectors."""
    rng = np.random.default_rng(0)
    state = {"shapes.weight": rng.normal(size=(7, WIDTH))}
    state["encoder.places.weight"] = rng.normal(size=(PLACES, WIDTH))
    norms = ["encoder.norm"]
    matrices = {
        "scorer.project": (TAGS + MARKS + 2 * ARC + 2 * LABEL, WIDTH),
        "scorer.bilinear": (ARC, ARC),
        "scorer.length": (2 * REACH + 1, ARC),
        "scorer.relation": (RELATIONS, 2 * LABEL),
    }
    for layer in (f"encoder.layers.{n}" for n in range(LAYERS)):
        for name in ("self.query", "self.key", "self.value", "output.dense"):
            matrices[f"{layer}.attention.{name}"] = WIDTH, WIDTH
        matrices[f"{layer}.intermediate.dense"] = INNER, WIDTH
        matrices[f"{layer}.output.dense"] = WIDTH, INNER
        norms += [f"{layer}.attention.output.LayerNorm", f"{layer}.output.LayerNorm"]
    for name, shape in matrices.items():
        codes = rng.integers(-64, 65, shape)
        codes[:, 0] = 64  # so the file holds these very weights
        state[f"{name}.weight"] = codes * rng.uniform(0.002, 0.005, (shape[0], 1))
        state[f"{name}.bias"] = rng.normal(0, 0.2, shape[0])
    for name in norms:
        state[f"{name}.weight"], state[f"{name}.bias"] = rng.normal([[1], [0]], 0.2, (2, WIDTH))
    state = {name: array.astype(np.float32) for name, array in state.items()}
    return (
        state,
        rng.integers(0, 16, (PIECES, WIDTH), np.uint8),
        rng.random((PIECES, 1), np.float32),
    )


STATE, CODES, STEPS = random_student()
ARRAYS = MODEL_FILE["arrays_of"](STATE, LAYERS, CODES, STEPS)


def linear(name, x):
    least, most = min(x.min(), 0), max(x.max(), 0)
    step = (most - least) / 255
    zero = round(-least / step)
    x = (((x / step).round() + zero).clip(0, 255) - zero) * step
    return x @ STATE[f"{name}.weight"].T + STATE[f"{name}.bias"]


def norm(name, x):
    x = (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True)
    return x * STATE[f"{name}.weight"] + STATE[f"{name}.bias"]


def gelu(x):
    return x * (1 + np.vectorize(erf)(x / 2**0.5)) / 2


def softmax(x):
    return np.exp(x) / np.exp(x).sum(1, keepdims=True)


def plain_scores(pieces, shapes, firsts):
    x = (CODES[pieces] - 7.5) * STEPS[pieces] + STATE["shapes.weight"][shapes]
    places = np.arange(len(x)).clip(max=PLACES - 1)
    x = norm("encoder.norm", x + STATE["encoder.places.weight"][places])
    for layer in (f"encoder.layers.{n}" for n in range(LAYERS)):
        parts = [linear(f"{layer}.attention.self.{name}", x) for name in ("query", "key", "value")]
        heads = zip(*(np.hsplit(part, HEADS) for part in parts), strict=True)
        seen = np.hstack([softmax(q @ k.T / (WIDTH / HEADS) ** 0.5) @ v for q, k, v in heads])
        x = x + linear(f"{layer}.attention.output.dense", seen)
        x = norm(f"{layer}.attention.output.LayerNorm", x)
        inner = gelu(linear(f"{layer}.intermediate.dense", x))
        x = norm(f"{layer}.output.LayerNorm", x + linear(f"{layer}.output.dense", inner))
    ends = np.cumsum([TAGS, MARKS, ARC, ARC, LABEL])
    parts = np.hsplit(linear("scorer.project", x[firsts]), ends)
    tags, marks, child, head, as_child, as_head = parts
    rows = np.arange(len(firsts))
    lengths = (rows - rows[:, None]).clip(-REACH, REACH) + REACH
    arcs = linear("scorer.bilinear", gelu(child)) @ gelu(head).T / 4
    arcs += np.take_along_axis(linear("scorer.length", gelu(child)), lengths, 1)
    relations = [
        linear("scorer.relation", np.hstack([gelu(as_child + chosen), as_child * chosen]))
        for chosen in as_head[(-arcs).argsort().T[:2]]
    ]
    return [softmax(table) for table in (tags, marks, arcs, *relations)]


def random_input(length, pieces=PIECES):
    rng = np.random.default_rng(length)
    firsts = [n for n in range(length) if n % 4 != 3]
    return rng.integers(0, pieces, length).tolist(), rng.integers(0, 7, length).tolist(), firsts


@pytest.mark.parametrize("instructions", INSTRUCTIONS)
def test_it_agrees_with_plain_matrix_arithmetic(instructions):
    transformer, errors = Transformer(ARRAYS, LAYERS, HEADS, TAGS, MARKS, instructions), []
    for given in map(random_input, (*range(2, 26), 33, 90)):
        tables = zip(transformer.scores(*given), plain_scores(*given), strict=True)
        errors.append([abs(found - expected).max() for found, expected in tables])
    # Now and then, the last bit of a float decides to which byte it is rounded.
    assert (np.max(errors, 1) < 1e-5).mean() > 0.75
    assert np.max(errors, 0)[:3].max() < 0.05


def test_all_instructions_give_the_same_bits_with_the_shipped_model():
    header, arrays = read_model(SHIPPED_MODEL)
    sizes = header["layers"], header["heads"], len(header["tags"]), len(header["marks"])
    inputs = [random_input(length, 20_000) for length in (1, 2, 7, 16, 17, 70)]
    found = set()
    for instructions in INSTRUCTIONS:
        scores = Transformer(arrays, *sizes, instructions).scores
        found.add(b"".join(table.tobytes() for given in inputs for table in scores(*given)))
    assert len(found) == 1


def test_a_written_model_is_read_back(tmp_path):
    MODEL_FILE["write"](tmp_path / "small.model", {"layers": LAYERS}, ARRAYS)
    header, arrays = read_model(tmp_path / "small.model")
    vectors = Transformer(arrays, header["layers"], HEADS, TAGS, MARKS).vectors([3, 49])
    assert vectors == pytest.approx((CODES[[3, 49]] - 7.5) * STEPS[[3, 49]])


@pytest.mark.parametrize("name", ["places", "norm.bias", "layers.1.mix.codes", "project.steps"])
def test_arrays_that_do_not_fit_are_refused(name):
    with pytest.raises(ValueError, match="do not fit"):
        Transformer(ARRAYS | {name: ARRAYS[name][..., :-1]}, LAYERS, HEADS, TAGS, MARKS)


@pytest.mark.parametrize("given", [([PIECES], [0], [0]), ([0], [-1], [0]), ([0], [0], [1])])
def test_numbers_out_of_range_are_refused(given):
    with pytest.raises(IndexError):
        Transformer(ARRAYS, LAYERS, HEADS, TAGS, MARKS).scores(*given)
