"""Marks the names in the treebank with a public model, and writes it to WORK/gold.conllu.

python scripts/syntax/names.py DATA WORK
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import torch
import treebanks
from network import DEVICE, first_pieces, grouped, half_precision, padded, tensors
from transformers import AutoModelForTokenClassification, AutoTokenizer
from treebanks import Example

NAME_MARKER = "dslim/bert-base-NER"


class NameMarker:
    def __init__(self) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(NAME_MARKER)
        self._model = AutoModelForTokenClassification.from_pretrained(NAME_MARKER).to(DEVICE)

    @torch.inference_mode()
    def marked(self, examples: Sequence[Example]) -> list[Example]:
        names, found = self._model.config.id2label, []
        for group in grouped(examples, lambda example: len(example.words), 6000):
            pieces = self._tokenizer([list(one.words) for one in group], is_split_into_words=True)
            with half_precision():
                inputs = tensors(padded(pieces[key], 0) for key in ("input_ids", "attention_mask"))
                best = self._model(*inputs).logits.argmax(-1).tolist()
            for row, example in enumerate(group):
                firsts = first_pieces(pieces.word_ids(row), len(example.words))
                marks = [names[best[row][first]] if first else "O" for first in firsts]
                found.append(example._replace(marks=marks))
        return found


def has_capitalised_name(example: Example) -> bool:
    """The public model misses names that are typed in small letters."""
    names = [w for w, tag in zip(example.words, example.tags, strict=True) if tag == "NNP"]
    return len(names) > 1 and all(name[0].isupper() for name in names)


def main(data: Path, work: Path) -> None:
    examples = treebanks.training_part(data)
    marked = NameMarker().marked(list(filter(has_capitalised_name, examples)))
    others = [example for example in examples if not has_capitalised_name(example)]
    (work / "gold.conllu").write_text(treebanks.written(marked + others), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
