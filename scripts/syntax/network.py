"""A pretrained encoder with a tagger and a biaffine dependency scorer, and its training loop."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, gelu
from treebanks import Example

T = TypeVar("T")
M = TypeVar("M", bound=nn.Module)
IGNORED = -100  # cross_entropy skips this target
STEPS_BETWEEN_SAVES = 100
REACH = 16  # arcs longer than this share one score for their length


class Labels(NamedTuple):
    tags: list[str]
    relations: list[str]
    marks: list[str]


class Scorer(nn.Module):
    """From a vector for the root and each word, the scores of tags, marks, arcs and relations."""

    def __init__(self, width: int, labels: Labels, arc: int = 192, relation: int = 128) -> None:
        super().__init__()
        self.sizes = [len(labels.tags), len(labels.marks), arc, arc, relation, relation]
        self.project = nn.Linear(width, sum(self.sizes))
        self.bilinear = nn.Linear(arc, arc)
        self.length = nn.Linear(arc, 2 * REACH + 1)
        self.relation = nn.Linear(2 * relation, len(labels.relations))

    def forward(self, words: Tensor) -> tuple[Tensor, ...]:
        tags, marks, child, head, as_child, as_head = self.project(words).split(self.sizes, -1)
        child, head = gelu(child), gelu(head)
        places = torch.arange(words.shape[1])
        lengths = (places[None] - places[:, None]).clamp(-REACH, REACH) + REACH
        arcs = self.bilinear(child) @ head.transpose(1, 2) / 4
        arcs = arcs + self.length(child).gather(2, lengths.expand(words.shape[0], -1, -1))
        return tags, marks, arcs, as_child, as_head

    def relations(self, as_child: Tensor, as_head: Tensor, heads: Tensor) -> Tensor:
        chosen = as_head.gather(1, heads[..., None].expand_as(as_head))
        return self.relation(torch.cat([gelu(as_child + chosen), as_child * chosen], -1))


def padded(rows: Sequence[Sequence[int]], filler: int) -> Tensor:
    longest = max(map(len, rows))
    return torch.tensor([[*row, *[filler] * (longest - len(row))] for row in rows])


def batches(items: Sequence[T], length: Callable[[T], int], size: int) -> Iterator[list[T]]:
    """Items of like length, so many that their lengths add up to about `size`."""
    batch: list[T] = []
    for item in sorted(items, key=length):
        batch.append(item)
        if len(batch) * length(item) >= size:
            yield batch
            batch = []
    if batch:
        yield batch


def quantised(model: M) -> M:
    """With weights of eight bits, which label text twice as fast."""
    layers = {nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig}
    return torch.ao.quantization.quantize_dynamic(model.eval(), layers)


def _scores(model: nn.Module, examples: Sequence[Example]) -> list[Tensor]:
    # Half precision is several times faster on a processor that has it.
    half = model.training and torch.ops.mkldnn._is_mkldnn_bf16_supported()
    with torch.autocast("cpu", enabled=half):
        return [scores.float() for scores in model([example.words for example in examples])]


def _mask_padding(arcs: Tensor, examples: Sequence[Example]) -> Tensor:
    lengths = torch.tensor([len(example.words) for example in examples])
    beyond = torch.arange(arcs.shape[1])[None] > lengths[:, None]
    return arcs.masked_fill(beyond[:, None], -1e4)


def loss(model: nn.Module, examples: Sequence[Example], labels: Labels) -> Tensor:
    def targets(rows: Sequence[Sequence[str]], known: list[str]) -> Tensor:
        ids = {label: index for index, label in enumerate(known)}
        return padded([[IGNORED, *(ids.get(x, IGNORED) for x in row)] for row in rows], IGNORED)

    tags, marks, arcs, as_child, as_head = _scores(model, examples)
    heads = padded([[IGNORED, *example.heads] for example in examples], IGNORED)
    relations = model.scorer.relations(as_child, as_head, heads.clamp(min=0))
    pairs = [
        (tags, targets([example.tags for example in examples], labels.tags)),
        (marks, targets([example.marks for example in examples], labels.marks)),
        (relations, targets([example.relations for example in examples], labels.relations)),
        (_mask_padding(arcs, examples), heads),
    ]
    total = sum(
        cross_entropy(scores.flatten(0, 1), right.flatten(), reduction="sum")
        for scores, right in pairs
    )
    return total / (heads != IGNORED).sum()


def fit(
    model: nn.Module,
    steps: Sequence[Sequence[Example]],
    labels: Labels,
    rate: float,
    checkpoint: Callable[[int], None],
    every: int,
    state: Path,
) -> None:
    """Trains on each batch in turn. The rate rises for a twentieth of them, and then falls.

    It keeps its progress in the file `state`, and goes on from there if it is run again.
    """
    pretrained = [p for p in model.encoder.parameters() if p.requires_grad]
    fresh = [p for name, p in model.named_parameters() if not name.startswith("encoder.")]
    groups = [{"params": pretrained, "lr": rate}, {"params": fresh, "lr": 2e-3}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min(20 * (step + 1) / len(steps), 1 - step / len(steps))
    )
    parts = {"model": model, "optimiser": optimiser, "schedule": schedule}
    if state.exists():
        for name, saved in torch.load(state).items():
            parts[name].load_state_dict(saved)
    start, recent, done = time.monotonic(), 0.0, schedule.last_epoch
    for step, batch in enumerate(steps[done:], done + 1):
        model.train()
        error = loss(model, batch, labels)
        error.backward()
        nn.utils.clip_grad_norm_(pretrained + fresh, 2.0, foreach=True)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        recent += error.item()
        if step % 20 == 0:
            seconds = time.monotonic() - start
            print(f"{step}/{len(steps)}: loss {recent / 20:.3f}, {seconds:.0f} s", flush=True)
            recent = 0.0
        if step % every == 0 or step == len(steps):
            checkpoint(step)
        if step % STEPS_BETWEEN_SAVES == 0:
            torch.save({name: part.state_dict() for name, part in parts.items()}, f"{state}.new")
            Path(f"{state}.new").replace(state)
    state.unlink(missing_ok=True)


@torch.inference_mode()
def predicted(model: nn.Module, examples: Sequence[Example], labels: Labels) -> list[Example]:
    """The examples with the model's best tag, head and relation for each word."""
    model.eval()
    found: dict[int, Example] = {}
    for indices in batches(range(len(examples)), lambda i: len(examples[i].words), 1500):
        batch = [examples[index] for index in indices]
        tags, _, arcs, as_child, as_head = _scores(model, batch)
        heads = _mask_padding(arcs, batch).argmax(-1)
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


def shuffled_batches(examples: list[Example], size: int, rng: random.Random) -> list[list[Example]]:
    rng.shuffle(examples)
    steps = list(batches(examples, lambda example: len(example.words) + 2, size))
    rng.shuffle(steps)
    return steps
