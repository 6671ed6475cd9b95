"""Trains the large parser that labels text for the shipped one.

python scripts/syntax/teacher.py DATA WORK
"""

import json
import random
import sys
from collections.abc import Sequence
from pathlib import Path

import torch
import treebanks
from network import Labels, Scorer, fit, padded, predicted, shuffled_batches
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

ENCODER = "FacebookAI/roberta-base"
LAYERS, FROZEN_LAYERS = 9, 2  # of its 12: the middle ones know most about syntax
MARKS = ["O", *(f"{edge}-{kind}" for kind in ("PER", "ORG", "LOC", "MISC") for edge in "BI")]


class Teacher(nn.Module):
    def __init__(self, labels: Labels) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(ENCODER, add_prefix_space=True)
        self.encoder = AutoModel.from_pretrained(
            ENCODER,
            num_hidden_layers=LAYERS,
            add_pooling_layer=False,
            attention_probs_dropout_prob=0,
            hidden_dropout_prob=0,
        )
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
        self.dropout = nn.Dropout(0.15)
        self.scorer = Scorer(self.encoder.config.hidden_size, labels, 384, 192)

    def forward(self, sentences: Sequence[Sequence[str]]) -> tuple[Tensor, ...]:
        pieces = self.tokenizer(
            [list(words) for words in sentences],
            is_split_into_words=True,
            padding=True,
            return_tensors="pt",
        )
        firsts = [
            [0, *(pieces.word_to_tokens(row, word).start for word in range(len(words)))]
            for row, words in enumerate(sentences)
        ]
        vectors = self.encoder(**pieces).last_hidden_state
        chosen = padded(firsts, 0)[..., None].expand(-1, -1, vectors.shape[-1])
        return self.scorer(self.dropout(vectors.gather(1, chosen)))


def main(data: Path, work: Path) -> None:
    torch.manual_seed(0)
    rng = random.Random(0)
    train = treebanks.training_part(data)
    dev = treebanks.read(data / "treebanks/ewt-dev.conllu.xz")[::6]
    labels = Labels(
        sorted({tag for example in train for tag in example.tags}),
        sorted({relation for example in train for relation in example.relations}),
        MARKS,
    )
    work.mkdir(parents=True, exist_ok=True)
    (work / "labels.json").write_text(json.dumps(labels._asdict()))
    model = Teacher(labels)

    def checkpoint(step: int) -> None:
        torch.save(model.state_dict(), work / "teacher.pt")
        scores = treebanks.attachment_scores(dev, predicted(model, dev, labels))
        print(f"step {step}: UAS {scores[0]:.1f}, LAS {scores[1]:.1f} on ewt-dev", flush=True)

    steps = shuffled_batches(train, 256, rng)
    fit(model, steps, labels, 1e-4, checkpoint, len(steps), work / "teacher.state")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
