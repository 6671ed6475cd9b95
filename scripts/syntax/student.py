"""Trains the shipped model on the treebank and the teacher's trees, and writes its file.

python scripts/syntax/student.py DATA WORK OUTPUT [--steps N]
"""

import argparse
import json
import os
import random
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import model_file
import torch
import treebanks
from network import DEVICE, Batch, Labels, Numbers, Scorer, batches, fit, grouped, padded, predicted
from questions import base_forms, question_from
from torch import Tensor, nn
from torch.utils.data import DataLoader
from transformers import AutoModel, AutoTokenizer
from variants import varied, with_hyphens_joined

from nelsp.language.syntax.pieces import SHAPES, WordPieces

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
INNER_UNITS = 768  # of each layer's 1,536, so that all six layers fit in the file
STEPS, PIECES_IN_A_STEP, RATE = 22_000, 16_000, 8e-4
GOLD_IN_A_PART = 500  # sentences
SHARE_ASKED = 0.25  # of the statements that a question can be made of


class Student(nn.Module):
    """The vectors of pieces stay as they were pretrained, at four bits a number."""

    def __init__(self, labels: Labels) -> None:
        super().__init__()
        numbers = AutoTokenizer.from_pretrained(ENCODER).get_vocab()
        self.vocabulary = sorted(
            (p for p in numbers if not p.startswith("[unused") and max(p) < "\u2300"),
            key=numbers.get,
        )
        self.pieces = WordPieces(self.vocabulary)
        pretrained = AutoModel.from_pretrained(
            ENCODER, attention_probs_dropout_prob=0, hidden_dropout_prob=0.05
        )
        self.attention_heads = pretrained.config.num_attention_heads
        embeddings = pretrained.embeddings
        vectors = embeddings.word_embeddings.weight.data[[numbers[p] for p in self.vocabulary]]
        steps = vectors.std(1, keepdim=True) / 3
        self.steps = nn.Buffer(steps)
        self.codes = nn.Buffer((vectors / steps + 7.5).round().clamp(0, 15).to(torch.uint8))
        kind = embeddings.token_type_embeddings.weight.data[0]
        places = nn.Embedding.from_pretrained(embeddings.position_embeddings.weight + kind, False)
        layers = nn.ModuleList(map(narrowed, pretrained.encoder.layer))
        self.encoder = nn.ModuleDict(
            {"places": places, "norm": embeddings.LayerNorm, "layers": layers}
        )
        self.shapes = nn.Embedding.from_pretrained(torch.zeros(SHAPES, vectors.shape[1]), False)
        self.scorer = Scorer(vectors.shape[1], labels)

    def inputs(self, sentences: Sequence[Sequence[str]]) -> tuple[Numbers, ...]:
        columns = zip(*map(self.pieces.encode, sentences), strict=True)
        return tuple(padded(column, 0) for column in columns)

    def forward(self, pieces: Tensor, shapes: Tensor, firsts: Tensor) -> tuple[Tensor, ...]:
        vectors = (self.codes[pieces] - 7.5) * self.steps[pieces]
        last = self.encoder.places.num_embeddings - 1
        places = torch.arange(pieces.shape[1], device=DEVICE).clamp(max=last)
        states = self.encoder.norm(vectors + self.shapes(shapes) + self.encoder.places(places))
        for layer in self.encoder.layers:
            states = layer(states, (pieces != 0)[:, None, None])
        return self.scorer(states, firsts)


def narrowed(layer: nn.Module) -> nn.Module:
    """With the inner units that have the largest weights."""
    expand, contract = layer.intermediate.dense, layer.output.dense
    kept = (expand.weight.norm(dim=1) * contract.weight.norm(dim=0)).topk(INNER_UNITS).indices
    expand.weight, expand.bias = nn.Parameter(expand.weight[kept]), nn.Parameter(expand.bias[kept])
    contract.weight = nn.Parameter(contract.weight[:, kept].contiguous())
    return layer


def export(model: Student, labels: Labels, output: Path) -> None:
    state = {name: tensor.cpu().numpy() for name, tensor in model.state_dict().items()}
    sizes = {"layers": len(model.encoder.layers), "heads": model.attention_heads}
    arrays = model_file.arrays_of(state, sizes["layers"], state["codes"], state["steps"])
    model_file.write(output, {**labels._asdict(), "vocabulary": model.vocabulary, **sizes}, arrays)


def main(data: Path, work: Path, output: Path, steps: int) -> None:
    torch.manual_seed(0)
    labels = Labels(**json.loads((work / "labels.json").read_text()))
    gold = treebanks.read(work / "gold.conllu")
    dev = treebanks.read(data / "treebanks/ewt-dev.conllu.xz")
    bases = base_forms(data / "treebanks/ewt-train.conllu.xz")
    parts = sorted(work.glob("silver-*"))
    model = Student(labels).to(DEVICE)

    def batches_of_part(number: int) -> list[Batch]:
        rng = random.Random(number)
        drawn = rng.sample(gold, GOLD_IN_A_PART)
        examples = [with_hyphens_joined(one) if rng.random() < 0.4 else one for one in drawn]
        examples += treebanks.read(parts[number % len(parts)])
        asked = [question_from(one, bases, rng) for one in examples if rng.random() < SHARE_ASKED]
        examples = [varied(one, rng) for one in (*examples, *filter(None, asked))]
        rng.shuffle(examples)
        encode = model.pieces.encode
        groups = grouped(examples, lambda one: len(encode(one.words).pieces), PIECES_IN_A_STEP)
        return batches(model, groups, labels, rng)

    def checkpoint() -> None:
        scores = treebanks.attachment_scores(dev, predicted(model, dev, labels))
        print("UAS {:.1f}, LAS {:.1f} on ewt-dev".format(*scores), flush=True)
        export(model, labels, output)

    workers = max(1, (os.cpu_count() or 1) - 2)
    loader = DataLoader(range(steps), None, num_workers=workers, collate_fn=batches_of_part)
    fit(model, chain.from_iterable(loader), steps, RATE, checkpoint, work / "student.state")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "work", "output"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--steps", type=int, default=STEPS)
    main(**vars(parser.parse_args()))
