"""Trains the shipped model on the treebank and the teacher's trees, and writes its file.

python scripts/syntax/student.py DATA WORK OUTPUT

It starts from the weights of its last run, if there was one.
"""

import json
import random
import sys
from collections.abc import Sequence
from pathlib import Path

import model_file
import torch
import treebanks
from network import Labels, Scorer, fit, padded, predicted, shuffled_batches
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer
from variants import varied, with_hyphens_joined

from nelsp.language.syntax.pieces import SHAPES, WordPieces

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
LAYERS = 4
EPOCHS, EPOCHS_WITH_SILVER = 3, 2
QUESTION_COPIES = 2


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
        self.attention_heads = pretrained.config.num_attention_heads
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


def export(model: Student, labels: Labels, output: Path) -> None:
    state = {name: tensor.numpy() for name, tensor in model.state_dict().items()}
    arrays = model_file.arrays_of(state, LAYERS, model.codes.numpy(), model.steps.numpy())
    sizes = {"layers": LAYERS, "heads": model.attention_heads}
    model_file.write(output, {**labels._asdict(), "vocabulary": model.vocabulary, **sizes}, arrays)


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
        export(model, labels, output)

    steps = []
    for _ in range(EPOCHS_WITH_SILVER if silver else EPOCHS):
        joined = [with_hyphens_joined(one) if rng.random() < 0.4 else one for one in gold]
        examples = [varied(one, rng) for one in joined + silver + questions * QUESTION_COPIES]
        steps += shuffled_batches(examples, 700, rng)
    fit(model, steps, labels, 4e-4, checkpoint, len(steps) // 5 + 1, work / "student.state")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:4]))
