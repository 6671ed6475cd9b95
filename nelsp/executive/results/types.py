"""What a knowledge base gives back."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from typing import Any

from nelsp.errors import NelspError
from nelsp.executive.results.plain_data import plain_data
from nelsp.logic.syntax import parse_formula
from nelsp.reasoning.consistency import Consistency
from nelsp.reasoning.verdicts import Status


@dataclass(frozen=True)
class Sentence:
    """A sentence or statement, with its place. `position` counts them within the source, from 1."""

    source: str
    position: int
    line: int
    column: int
    text: str

    def __str__(self) -> str:
        return f"{self.source}:{self.line}:{self.column}: {self.text}"


@dataclass(frozen=True)
class Skipped(Sentence):
    reason: str

    def __str__(self) -> str:
        return f"{super().__str__()} ({self.reason})"


@dataclass(frozen=True)
class Conflict(Sentence):
    """A sentence that is kept as disputed, with the fewest others that it contradicts."""

    contradicts: tuple[Sentence, ...]
    rules: tuple[Sentence, ...]
    """The statements of the background theories that take part."""

    def __str__(self) -> str:
        lines = (f"\n  contradicts {other}" for other in self.contradicts)
        return super().__str__() + "".join(lines) + "".join(f"\n  given {r}" for r in self.rules)


@dataclass(frozen=True)
class Layout:
    """A stretch of a text that is in no sentence."""

    source: str
    line: int
    column: int
    text: str
    kind: str
    """Such as heading, markup or table. docs/api.md lists them."""

    def __str__(self) -> str:
        start = self.text if len(self.text) <= 60 else f"{self.text[:60]}…"
        return f"{self.source}:{self.line}:{self.column}: {start} ({self.kind})"


@dataclass(frozen=True)
class Report:
    """What became of a source."""

    source: str
    accepted: int
    skipped: tuple[Skipped, ...]
    conflicts: tuple[Conflict, ...]
    unchecked: tuple[Sentence, ...]
    """Accepted, though the check for consistency ran out of budget."""
    failed: tuple[Skipped, ...] = ()
    """The queries of a theory file that did not get their expected answers."""
    partial: tuple[Skipped, ...] = ()
    """Accepted, but for a stretch that was passed over."""
    layout: tuple[Layout, ...] = ()
    """All of a text that is neither in a sentence nor white space."""


@dataclass(frozen=True)
class Check:
    status: Consistency
    conflict: tuple[Sentence, ...]
    """If inconsistent: statements that cannot all hold, none of which can be spared."""
    disputed: tuple[Conflict, ...]


@dataclass(frozen=True)
class Value:
    """A name as the text wrote it, or a number with the unit that the text used."""

    text: str
    number: Fraction | None = None
    unit: str | None = None

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Step:
    number: int
    rule: str
    formula: str
    premises: tuple[int, ...]
    sentence: Sentence | None = None
    """What a given step cites. One without a sentence follows from what its words mean."""
    minor: bool = False
    """It only splits, joins or instantiates, and is left out when the proof is printed."""
    words: str | None = None
    """What a hypothesis or the conclusion of an explanation says."""

    def in_words(self) -> str:
        """The formula in English, where a sentence says just that. Otherwise, the formula."""
        if self.words:
            return self.words
        from nelsp.language.generation.formulas import in_english  # late: it loads the parser

        with suppress(NelspError):
            return in_english(parse_formula(self.formula)) or self.formula
        return self.formula

    def __str__(self) -> str:
        if sentence := self.sentence:
            return f"{self.number}. {sentence.text}  [{sentence.source}:{sentence.line}]"
        reason = f"{self.rule} {', '.join(map(str, self.premises))}".strip()
        return f"{self.number}. {self.in_words()}  [{reason}]"


@dataclass(frozen=True)
class Proof:
    """A natural deduction proof that has passed the checker."""

    conclusion: str
    steps: tuple[Step, ...]

    def after(self, lemma: "Proof") -> "Proof":
        """With the steps of another proof in front."""
        n = len(lemma.steps)
        moved = (
            replace(step, number=step.number + n, premises=tuple(p + n for p in step.premises))
            for step in self.steps
        )
        *before, last = lemma.steps
        return Proof(self.conclusion, (*before, replace(last, minor=False), *moved))

    def main_steps(self) -> tuple[Step, ...]:
        """Without the minor steps, and numbered anew."""
        shown: dict[int, tuple[int, ...]] = {}
        kept: list[Step] = []
        for step in self.steps:
            shown[step.number] = tuple(dict.fromkeys(n for p in step.premises for n in shown[p]))
            if not step.minor or step is self.steps[-1]:
                kept.append(replace(step, number=len(kept) + 1, premises=shown[step.number]))
                shown[step.number] = (len(kept),)
        return tuple(kept)

    def __str__(self) -> str:
        return "\n".join(map(str, self.main_steps()))

    def _repr_html_(self) -> str:
        from nelsp.executive.results.display import fragment  # late: Jinja2 is slow to import

        return fragment("proof", self)


@dataclass(frozen=True)
class Missing:
    """What stands in the way of an answer: an unknown `name` or `word`, an open `goal`, or the
    `reason` why the question was not understood."""

    kind: str
    text: str
    names: tuple[str, ...] = ()
    """The things that a goal is about, or known names that are close to an unknown one."""
    formula: str | None = None
    """Of a goal, whose text is English."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Explanation:
    """Why an answer is likely: it follows from the evidence, if the hypotheses hold."""

    value: Value
    """For a claim, "yes" or "no"."""
    probability: float
    hypotheses: tuple[str, ...]
    evidence: tuple[Sentence, ...]
    proof: Proof = field(repr=False)

    def __str__(self) -> str:
        assumed = (f"assuming that {hypothesis}" for hypothesis in self.hypotheses)
        return "\n".join((*(f"from {sentence}" for sentence in self.evidence), *assumed))


@dataclass(frozen=True)
class Answer:
    status: Status
    values: tuple[Value, ...] = ()
    complete: bool = False
    probability: float | None = None
    proofs: tuple[Proof, ...] = field(default=(), repr=False)
    evidence: tuple[Sentence, ...] = ()
    assumptions: tuple[str, ...] = ()
    reading: str | None = None
    alternatives: tuple["Answer", ...] = ()
    likely: tuple[tuple[Value, float], ...] = ()
    choice: str | None = None
    missing: tuple[Missing, ...] = ()
    likeliest: tuple[Value, ...] = ()
    """The commonest set of values among the induced theories, proved and likely together."""
    rows: tuple[tuple[Value, ...], ...] = ()
    """For a query with several variables, the tuples of their values."""
    explanations: tuple[Explanation, ...] = ()
    disputed: tuple[Sentence, ...] = ()
    """Disputed sentences that give a rival answer."""
    unread: tuple[Skipped, ...] = ()
    """Sentences that bear on the question, and were skipped or read only in part."""

    def __bool__(self) -> bool:
        return self.status is Status.YES or (self.status is Status.FOUND and bool(self.values))

    def __str__(self) -> str:
        if self.status is Status.FOUND:
            return ", ".join(map(str, self.values)) or "none"
        return str(self.status)

    def as_dict(self) -> dict[str, Any]:
        """What `--json` prints. docs/api.md gives its shape."""
        return dict(plain_data(self))

    def _repr_html_(self) -> str:
        from nelsp.executive.results.display import fragment  # late: Jinja2 is slow to import

        return fragment("answer", self)


class Ruling(StrEnum):
    """The verdict on a claim."""

    SUPPORTED = "supported"
    CONTRADICTED = "contradicted"
    DOUBTFUL = "doubtful"
    UNSUPPORTED = "unsupported"
    UNPARSED = "unparsed"


@dataclass(frozen=True)
class Claim(Sentence):
    verdict: Ruling
    answer: Answer

    def __str__(self) -> str:
        return f"{self.verdict}: {super().__str__()}"


@dataclass(frozen=True)
class Reading(Sentence):
    """What a stored sentence was taken to mean."""

    meaning: str | None
    """In English. None if it was skipped."""
    form: str | None
    disputed: bool

    def __str__(self) -> str:
        said = f"read as: {self.meaning}" if self.meaning else "skipped"
        return f"{super().__str__()}\n  {said}{' (disputed)' * self.disputed}"
