"""Trains the large parser that labels text for the shipped one.

python scripts/syntax/teacher.py DATA WORK
"""

import json
import random
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
import treebanks
from network import (
    DEVICE,
    Batch,
    Labels,
    Numbers,
    Scorer,
    batches,
    first_pieces,
    fit,
    grouped,
    padded,
    predicted,
)
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

ENCODER = "FacebookAI/roberta-large"
LAYERS = 18  # of its 24: the middle ones know most about syntax
STEPS, WORDS_IN_A_STEP, RATE = 2500, 1000, 5e-5
MARKS = ["O", *(f"{edge}-{kind}" for kind in ("PER", "ORG", "LOC", "MISC") for edge in "BI")]


class Teacher(nn.Module):
    def __init__(self, labels: Labels) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(ENCODER, add_prefix_space=True)
        self.encoder = AutoModel.from_pretrained(
            ENCODER, num_hidden_layers=LAYERS, add_pooling_layer=False
        )
        self.encoder.embeddings.requires_grad_(False)
        self.dropout = nn.Dropout(0.2)
        self.scorer = Scorer(self.encoder.config.hidden_size, labels, 512, 256)

    def inputs(self, sentences: Sequence[Sequence[str]]) -> tuple[Numbers, ...]:
        pieces = self.tokenizer([*map(list, sentences)], is_split_into_words=True)
        firsts = [
            [0, *first_pieces(pieces.word_ids(row), len(words))]
            for row, words in enumerate(sentences)
        ]
        return padded(pieces["input_ids"], self.tokenizer.pad_token_id), padded(firsts, 0)

    def forward(self, pieces: Tensor, firsts: Tensor) -> tuple[Tensor, ...]:
        vectors = self.encoder(pieces, pieces != self.tokenizer.pad_token_id).last_hidden_state
        return self.scorer(self.dropout(vectors), firsts)


def main(data: Path, work: Path) -> None:
    torch.manual_seed(0)
    rng = random.Random(0)
    train = treebanks.training_part(data)
    dev = treebanks.read(data / "treebanks/ewt-dev.conllu.xz")
    labels = Labels(
        sorted({tag for example in train for tag in example.tags}),
        sorted({relation for example in train for relation in example.relations}),
        MARKS,
    )
    work.mkdir(parents=True, exist_ok=True)
    (work / "labels.json").write_text(json.dumps(labels._asdict()))
    model = Teacher(labels).to(DEVICE)

    def stream() -> Iterator[Batch]:
        while True:
            rng.shuffle(train)
            groups = grouped(train, lambda example: len(example.words) + 2, WORDS_IN_A_STEP)
            yield from batches(model, groups, labels, rng)

    def checkpoint() -> None:
        scores = treebanks.attachment_scores(dev, predicted(model, dev, labels))
        print("UAS {:.1f}, LAS {:.1f} on ewt-dev".format(*scores), flush=True)

    fit(model, stream(), STEPS, RATE, checkpoint, work / "teacher.state")
    torch.save(model.state_dict(), work / "teacher.pt")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
