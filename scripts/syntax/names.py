"""Marks the names in the treebank with a public model, and writes it to WORK/gold.conllu.

python scripts/syntax/names.py DATA WORK
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import torch
import treebanks
from network import batches, quantised
from transformers import AutoModelForTokenClassification, AutoTokenizer
from treebanks import Example

NAME_MARKER = "dslim/bert-base-NER"


class NameMarker:
    def __init__(self) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(NAME_MARKER)
        self._model = quantised(AutoModelForTokenClassification.from_pretrained(NAME_MARKER))

    @torch.inference_mode()
    def marked(self, examples: Sequence[Example]) -> list[Example]:
        names, found = self._model.config.id2label, []
        for batch in batches(examples, lambda example: len(example.words), 800):
            words = [list(example.words) for example in batch]
            pieces = self._tokenizer(
                words, is_split_into_words=True, padding=True, return_tensors="pt"
            )
            best = self._model(**pieces).logits.argmax(-1).tolist()
            for row, example in enumerate(batch):
                spans = (pieces.word_to_tokens(row, n) for n in range(len(example.words)))
                marks = [names[best[row][span.start]] if span else "O" for span in spans]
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
