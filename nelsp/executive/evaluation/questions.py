"""Scores the answers to a file of questions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from os import PathLike
from pathlib import Path
from typing import Any

from nelsp.errors import InputError
from nelsp.executive.evaluation.judging import STATUSES, AllOf, AnyOf, Gold, judge
from nelsp.executive.session.documents import Progress
from nelsp.executive.session.input_files import read_logic_file
from nelsp.executive.session.sessions import Sessions
from nelsp.executive.session.settings import asker, open_corpus
from nelsp.files import checked_text, read_records, read_text, text_field
from nelsp.store.database import Database

StrPath = str | PathLike[str]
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
    gold: Gold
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
                    result = judge(answer, task.gold, all_read=all_read)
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
    text_of = cache(lambda name: read_text(path.parent / name))
    if not (tasks := list(read_records(path, partial(_task, text_of)))):
        raise InputError("it holds no questions", source=str(path))
    return tasks


def _task(text_of: Callable[[str], str], fields: Mapping[str, Any]) -> _Task:
    question, tags = text_field(fields, "question"), fields.get("tags") or []
    if fields.get("file"):
        try:
            text = text_of(text_field(fields, "file"))
        except InputError as error:
            raise InputError(f'its "file" cannot be read ({error})') from None
    else:
        text = text_field(fields, "text") if fields.get("text") else ""
    return _Task(
        checked_text(question), _gold(fields.get("answer")), checked_text(text), _all(tags)
    )


def _gold(answer: object) -> Gold:
    if answer is None:
        raise InputError('the line needs "answer"')
    if isinstance(answer, dict):
        if not isinstance(answer.get("any"), list):
            raise InputError('an "answer" that is an object needs "any", with a list of wordings')
        return AnyOf(_all(answer["any"]))
    word = str(answer).strip().lower()
    word = _SPELLINGS.get(word, word)
    return word if word in STATUSES else AllOf(_all(answer))


def _all(one_or_many: object) -> tuple[str, ...]:
    return tuple(map(str, one_or_many if isinstance(one_or_many, list) else [one_or_many]))
