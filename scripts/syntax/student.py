"""Trains the shipped model on the treebank and the teacher's trees, and writes its file.

python scripts/syntax/student.py DATA WORK OUTPUT

It starts from the weights of its last run, if there was one.
"""

import json
import random
import sys
import zipfile
from collections.abc import Sequence
from pathlib import Path

import torch
import treebanks
from network import Labels, Scorer, fit, padded, predicted, shuffled_batches
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer
from variants import varied, with_hyphens_joined

from nelsp.language.syntax.pieces import SHAPES, WordPieces

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
LAYERS = 4
EPOCHS, EPOCHS_WITH_SILVER = 3, 2
QUESTION_COPIES = 2
VERSION = 1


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
            ENCODER, attention_probs_dropout_prob=0, hidden_dropout_prob=0
        )
        embeddings = pretrained.embeddings
        vectors = embeddings.word_embeddings.weight.data[[numbers[p] for p in self.vocabulary]]
        self.steps = vectors.std(1, keepdim=True) / 3
        self.codes = (vectors / self.steps + 7.5).round().clamp(0, 15).to(torch.uint8)
        kind = embeddings.token_type_embeddings.weight.data[0]
        places = nn.Embedding.from_pretrained(embeddings.position_embeddings.weight + kind, False)
        layers = pretrained.encoder.layer[:LAYERS]
        self.encoder = nn.ModuleDict(
            {"places": places, "norm": embeddings.LayerNorm, "layers": layers}
        )
        self.shapes = nn.Embedding.from_pretrained(torch.zeros(SHAPES, vectors.shape[1]), False)
        self.scorer = Scorer(vectors.shape[1], labels)

    def encoded(self, vectors: Tensor, shapes: Tensor, mask: Tensor | None) -> Tensor:
        places = torch.arange(shapes.shape[1]).clamp(max=self.encoder.places.num_embeddings - 1)
        states = self.encoder.norm(vectors + self.shapes(shapes) + self.encoder.places(places))
        for layer in self.encoder.layers:
            states = layer(states, mask)
        return states

    def forward(self, sentences: Sequence[Sequence[str]]) -> tuple[Tensor, ...]:
        columns = zip(*map(self.pieces.encode, sentences), strict=True)
        pieces, shapes, firsts = (padded(column, 0) for column in columns)
        vectors = (self.codes[pieces] - 7.5) * self.steps[pieces]
        states = self.encoded(vectors, shapes, (pieces != 0)[:, None, None])
        return self.scorer(states.gather(1, firsts[..., None].expand(-1, -1, states.shape[-1])))


class OneSentence(nn.Module):
    """What is exported: probabilities, with each word's relation to each of its two best heads."""

    def __init__(self, student: Student) -> None:
        super().__init__()
        self.student = student

    def forward(self, vectors: Tensor, shapes: Tensor, firsts: Tensor) -> tuple[Tensor, ...]:
        states = self.student.encoded(vectors[None], shapes[None], None)[:, firsts]
        tags, marks, arcs, as_child, as_head = self.student.scorer(states)
        best = arcs.topk(2).indices
        relations = [self.student.scorer.relations(as_child, as_head, best[..., n]) for n in (0, 1)]
        return tuple(scores[0].softmax(-1) for scores in (tags, marks, arcs, *relations))


def export(model: Student, labels: Labels, work: Path, output: Path) -> None:
    sample = torch.zeros(9, model.codes.shape[1]), torch.zeros(9).long(), torch.arange(6)
    names = ["vectors", "shapes", "firsts"]
    torch.onnx.export(
        OneSentence(model).eval(),
        sample,
        work / "student.onnx",
        input_names=names,
        dynamic_axes={name: {0: "words" if name == "firsts" else "pieces"} for name in names},
        opset_version=20,
        dynamo=False,
    )
    # Seven bits, as products of eight overflow on processors that lack VNNI.
    quantize_dynamic(
        work / "student.onnx",
        work / "quantised.onnx",
        per_channel=True,
        reduce_range=True,
        weight_type=QuantType.QInt8,
    )
    half = model.codes.shape[1] // 2
    codes = model.codes[:, :half] | model.codes[:, half:] << 4
    header = {"version": VERSION, **labels._asdict(), "vocabulary": model.vocabulary}
    parts = {
        "header.json": json.dumps(header).encode(),
        "network.onnx": (work / "quantised.onnx").read_bytes(),
        "codes.bin": codes.numpy().tobytes(),
        "steps.bin": model.steps.numpy().astype("<f4").tobytes(),
    }
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content)


def main(data: Path, work: Path, output: Path) -> None:
    torch.manual_seed(0)
    rng = random.Random(0)
    labels = Labels(**json.loads((work / "labels.json").read_text()))
    gold = treebanks.read(work / "gold.conllu")
    dev = treebanks.read(data / "treebanks/ewt-dev.conllu.xz")[::3]
    # The last part is left for fitting the measure of doubt.
    silver = [one for path in sorted(work.glob("silver-*"))[:-1] for one in treebanks.read(path)]
    questions = [example for example in gold + silver if example.words[-1] == "?"]
    model = Student(labels)
    if (work / "student.pt").exists():
        model.load_state_dict(torch.load(work / "student.pt"))

    def checkpoint(step: int) -> None:
        torch.save(model.state_dict(), work / "student.pt")
        scores = treebanks.attachment_scores(dev, predicted(model, dev, labels))
        print(f"step {step}: UAS {scores[0]:.1f}, LAS {scores[1]:.1f} on ewt-dev", flush=True)
        export(model, labels, work, output)

    steps = []
    for _ in range(EPOCHS_WITH_SILVER if silver else EPOCHS):
        joined = [with_hyphens_joined(one) if rng.random() < 0.4 else one for one in gold]
        examples = [varied(one, rng) for one in joined + silver + questions * QUESTION_COPIES]
        steps += shuffled_batches(examples, 700, rng)
    fit(model, steps, labels, 4e-4, checkpoint, len(steps) // 5 + 1, work / "student.state")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:4]))
