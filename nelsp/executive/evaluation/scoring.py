"""Scores the answers to a file of questions."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from nelsp.errors import InputError
from nelsp.executive.entities.names import name_key
from nelsp.executive.results.types import Answer, Value
from nelsp.executive.session.documents import Progress, read_logic_file
from nelsp.executive.session.sessions import Sessions
from nelsp.executive.session.settings import asker, open_corpus
from nelsp.files import checked_text, read_records, text_field
from nelsp.store.database import Database

StrPath = str | PathLike[str]
_VERDICTS = {"yes": {"yes"}, "no": {"no"}, "unknown": {"unknown"}, "not-yes": {"no", "unknown"}}
_SPELLINGS = {"true": "yes", "false": "no"}


@dataclass(frozen=True)
class Tally:
    """A wrong answer asserts what the gold answer denies. Any other that is not right is missed."""

    right: int
    wrong: int
    missed: int

    def __str__(self) -> str:
        total = self.right + self.wrong + self.missed
        right, wrong = (100 * number / total for number in (self.right, self.wrong))
        return f"{right:.1f}% right and {wrong:.1f}% wrong of {total}"


@dataclass(frozen=True)
class Score(Tally):
    tags: Mapping[str, Tally]
    faults: tuple[str, ...]
    """A line for each answer that is not right."""

    def __str__(self) -> str:
        tags = (f"{tag}: {tally}" for tag, tally in self.tags.items())
        return "\n".join((*self.faults, *tags, super().__str__()))


@dataclass(frozen=True)
class _Task:
    question: str
    gold: str | tuple[str, ...]
    text: str
    tags: tuple[str, ...]


def score_questions(
    path: Path,
    *,
    model: StrPath | None,
    theory: StrPath | None,
    logic: str | None,
    progress: Progress | None,
) -> Score:
    tasks = read_tasks(path)
    by_text = defaultdict(list)
    for task in tasks:
        by_text[task.text].append(task)
    statements = read_logic_file(Path(theory)) if theory else None
    total: Counter[str] = Counter()
    tags: dict[str, Counter[str]] = defaultdict(Counter)
    faults, ask = [], asker(model)
    for text, group in by_text.items():
        database = Database(None)
        sessions = Sessions(database, open_corpus(database, logic, None, model))
        try:
            with sessions.open(write=True) as corpus:
                if statements:
                    corpus.load(statements, None)
                report = corpus.read(text, None) if text else None
                all_read = not (report and report.skipped)
                for task in group:
                    answer = ask(corpus.memory, task.question)
                    result = judged(answer, task.gold, all_read)
                    for counts in (total, *(tags[tag] for tag in task.tags)):
                        counts[result] += 1
                    if result != "right":
                        faults.append(f"{result}: {task.question} {answer}")
                    if progress:
                        progress(total.total(), len(tasks))
        finally:
            sessions.close()
    tallies = {tag: Tally(c["right"], c["wrong"], c["missed"]) for tag, c in sorted(tags.items())}
    return Score(total["right"], total["wrong"], total["missed"], tallies, tuple(faults))


def read_tasks(path: Path) -> list[_Task]:
    if not (tasks := list(read_records(path, _task))):
        raise InputError("it holds no questions", source=str(path))
    return tasks


def _task(fields: Mapping[str, Any]) -> _Task:
    question = text_field(fields, "question")
    text = text_field(fields, "text") if fields.get("text") else ""
    if (gold := fields.get("answer")) is None:
        raise InputError('the line needs "answer"')
    word = str(gold).strip().lower()
    word = _SPELLINGS.get(word, word)
    values = tuple(map(str, gold if isinstance(gold, list) else [gold]))
    tags = fields.get("tags") or []
    return _Task(
        checked_text(question),
        word if word in _VERDICTS else values,
        checked_text(text),
        tuple(map(str, tags if isinstance(tags, list) else [tags])),
    )


def judged(answer: Answer, gold: str | tuple[str, ...], all_read: bool) -> str:
    """An "unknown" is right only if every sentence of the text was read."""
    fairly_unknown = answer.status == "unknown" and all_read
    if isinstance(gold, str):
        if answer.status in _VERDICTS[gold]:
            return "right" if answer.status != "unknown" or all_read else "missed"
        return "wrong" if answer.status in ("yes", "no") else "missed"
    if not all(any(_matches(value, name) for name in gold) for value in answer.values):
        return "wrong"
    has_all = all(any(_matches(value, name) for value in answer.values) for name in gold)
    return "right" if has_all and (answer.status == "found" or fairly_unknown) else "missed"


def _matches(value: Value, gold: str) -> bool:
    """`gold` has its spellings set apart by "|"."""
    for spelling in gold.split("|"):
        number = re.match(r"\s*-?\d[\d,]*\.?\d*([eE][-+]?\d{1,2})?(?!\S)", spelling)
        if value.number is not None and number:
            if math.isclose(value.number, float(number[0].replace(",", "")), rel_tol=1e-6):
                return True
        elif _core(value.text) == _core(spelling):
            return True
    return False


def _core(name: str) -> list[str]:
    """Without accents, "the" and "river", and what follows a comma."""
    letters = unicodedata.normalize("NFKD", name_key(re.split(r", | \(", name)[0]))
    words = re.findall(r"\w+", "".join(c for c in letters if not unicodedata.combining(c)))
    return [word for word in words if word not in ("the", "river")]
