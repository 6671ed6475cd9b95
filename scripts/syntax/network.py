"""A tagger and biaffine dependency scorer for a pretrained encoder, and their training loop.

A model has an `encoder`, a `scorer`, and `inputs`, which turns sentences into the arrays that it
is called with. It runs on a GPU if there is one.
"""

import random
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, gelu
from treebanks import Example

T = TypeVar("T")
Numbers = NDArray[np.int64]
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
IGNORED = -100  # cross_entropy skips this target
CHECKPOINTS = 10
REACH = 16  # arcs longer than this share one score for their length


class Labels(NamedTuple):
    tags: list[str]
    relations: list[str]
    marks: list[str]


class Batch(NamedTuple):
    """The targets have a column for the root, and then one for each word."""

    inputs: Sequence[Numbers]
    tags: Numbers
    marks: Numbers
    heads: Numbers
    relations: Numbers


class Scorer(nn.Module):
    """From a vector for the root and each word, the scores of tags, marks, arcs and relations."""

    def __init__(self, width: int, labels: Labels, arc: int = 192, relation: int = 128) -> None:
        super().__init__()
        self.sizes = [len(labels.tags), len(labels.marks), arc, arc, relation, relation]
        self.project = nn.Linear(width, sum(self.sizes))
        self.bilinear = nn.Linear(arc, arc)
        self.length = nn.Linear(arc, 2 * REACH + 1)
        self.relation = nn.Linear(2 * relation, len(labels.relations))

    def forward(self, pieces: Tensor, firsts: Tensor) -> tuple[Tensor, ...]:
        """`firsts` has the place of the root's and each word's first piece, and then zeros."""
        words = pieces.gather(1, firsts[..., None].expand(-1, -1, pieces.shape[-1]))
        tags, marks, child, head, as_child, as_head = self.project(words).split(self.sizes, -1)
        child, head = gelu(child), gelu(head)
        places = torch.arange(words.shape[1], device=DEVICE)
        lengths = (places[None] - places[:, None]).clamp(-REACH, REACH) + REACH
        arcs = (self.bilinear(child) @ head.transpose(1, 2)).float() / 4
        arcs = arcs + self.length(child).gather(2, lengths.expand(words.shape[0], -1, -1))
        is_padding = (firsts == 0) & (places > 0)
        return tags, marks, arcs.masked_fill(is_padding[:, None], -1e4), as_child, as_head

    def relations(self, as_child: Tensor, as_head: Tensor, heads: Tensor) -> Tensor:
        chosen = as_head.gather(1, heads[..., None].expand_as(as_head))
        return self.relation(torch.cat([gelu(as_child + chosen), as_child * chosen], -1))


def padded(rows: Sequence[Sequence[int]], filler: int) -> Numbers:
    table = np.full((len(rows), max(map(len, rows))), filler, np.int64)
    for line, row in zip(table, rows, strict=True):
        line[: len(row)] = row
    return table


def tensors(arrays: Iterable[Numbers]) -> list[Tensor]:
    return [torch.from_numpy(array).to(DEVICE, non_blocking=True) for array in arrays]


def half_precision() -> torch.autocast:
    return torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda")


def grouped(items: Sequence[T], length: Callable[[T], int], size: int) -> Iterator[list[T]]:
    """Items of like length, so many that their lengths add up to about `size`."""
    group: list[T] = []
    for own, place in sorted((length(item), place) for place, item in enumerate(items)):
        group.append(items[place])
        if len(group) * own >= size:
            yield group
            group = []
    if group:
        yield group


def batches(
    model: nn.Module, groups: Iterable[Sequence[Example]], labels: Labels, rng: random.Random
) -> list[Batch]:
    """One for each group, in random order."""

    def targets(rows: Iterable[Sequence[str]], known: list[str]) -> Numbers:
        ids = {label: index for index, label in enumerate(known)}
        return padded([[IGNORED, *[ids.get(x, IGNORED) for x in row]] for row in rows], IGNORED)

    found = [
        Batch(
            model.inputs([example.words for example in group]),
            targets((example.tags for example in group), labels.tags),
            targets((example.marks for example in group), labels.marks),
            padded([[IGNORED, *example.heads] for example in group], IGNORED),
            targets((example.relations for example in group), labels.relations),
        )
        for group in groups
    ]
    rng.shuffle(found)
    return found


def loss(model: nn.Module, batch: Batch) -> Tensor:
    targets = tensors(batch[1:])
    heads = targets[2]
    with half_precision():
        *scores, as_child, as_head = model(*tensors(batch.inputs))
        scores.append(model.scorer.relations(as_child, as_head, heads.clamp(min=0)))
    total = sum(
        cross_entropy(own.float().flatten(0, 1), right.flatten(), reduction="sum")
        for own, right in zip(scores, targets, strict=True)
    )
    return total / (heads != IGNORED).sum()


def fit(
    model: nn.Module,
    stream: Iterable[Batch],
    steps: int,
    rate: float,
    checkpoint: Callable[[], None],
    state: Path,
) -> None:
    """Trains on `steps` batches. The rate rises for a twentieth of them, and then falls.

    It keeps its progress in the file `state`, and goes on from there if it is run again.
    """
    pretrained = [p for p in model.encoder.parameters() if p.requires_grad]
    fresh = [p for name, p in model.named_parameters() if not name.startswith("encoder.")]
    groups = [{"params": pretrained, "lr": rate}, {"params": fresh, "lr": 1e-3}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min(20 * (step + 1) / steps, 1 - step / steps)
    )
    parts = {"model": model, "optimiser": optimiser, "schedule": schedule}
    if state.exists():
        for name, saved in torch.load(state).items():
            parts[name].load_state_dict(saved)
    start, done = time.monotonic(), schedule.last_epoch
    model.train()
    for step, batch in enumerate(islice(stream, done, steps), done + 1):
        error = loss(model, batch)
        error.backward()
        nn.utils.clip_grad_norm_(pretrained + fresh, 2.0, foreach=True)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        if step % 500 == 0:
            seconds = time.monotonic() - start
            print(f"{step}/{steps}: loss {error.item():.3f}, {seconds:.0f} s", flush=True)
        if step * CHECKPOINTS % steps < CHECKPOINTS:
            checkpoint()
            model.train()
            torch.save({name: part.state_dict() for name, part in parts.items()}, f"{state}.new")
            Path(f"{state}.new").replace(state)
    state.unlink(missing_ok=True)


@torch.inference_mode()
def predicted(model: nn.Module, examples: Sequence[Example], labels: Labels) -> list[Example]:
    """The examples with the model's best tag, head and relation for each word."""
    model.eval()
    found: dict[int, Example] = {}
    for indices in grouped(range(len(examples)), lambda i: len(examples[i].words), 6000):
        inputs = tensors(model.inputs([examples[index].words for index in indices]))
        with half_precision():
            tags, _, arcs, as_child, as_head = model(*inputs)
            heads = arcs.argmax(-1)
            relations = model.scorer.relations(as_child, as_head, heads).argmax(-1)
        rows = zip(tags.argmax(-1).tolist(), heads.tolist(), relations.tolist(), strict=True)
        for index, (its_tags, its_heads, its_relations) in zip(indices, rows, strict=True):
            words = slice(1, len(examples[index].words) + 1)
            found[index] = examples[index]._replace(
                tags=[labels.tags[tag] for tag in its_tags[words]],
                heads=its_heads[words],
                relations=[labels.relations[relation] for relation in its_relations[words]],
            )
    return [found[index] for index in range(len(examples))]


def first_pieces(words: Sequence[int | None], count: int) -> list[int]:
    """From the word of each piece, the place of each word's first one. It is 0 if there is none."""
    places = {word: place for place, word in reversed([*enumerate(words)])}
    return [places.get(word, 0) for word in range(count)]
