"""What the shell does with each line that is typed."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from nelsp.cli.answers import answer_lines
from nelsp.cli.reading import problems
from nelsp.errors import InputError

if TYPE_CHECKING:
    from nelsp.executive.results.types import Answer
    from nelsp.knowledge_base import KnowledgeBase

HELP = """Type a statement to add it, or a question, with its question mark.
  /why          the proofs of the last answer
  /readings     how the last question was understood, and its other readings
  /about NAME   the sentences about a thing
  /undo         take back the last statement
  /query FORM   ask in logic
  /help  /quit"""
_QUESTION_WORDS = ("what", "which", "who", "where", "how", "is", "are", "does", "do", "did", "can")


class Conversation:
    """What is typed is one source, read anew with each line, so that "it" can refer back."""

    def __init__(self, base: "KnowledgeBase") -> None:
        self._base = base
        self._statements: list[str] = []
        self._source: str | None = None
        self._answer: Answer | None = None
        self.commands: dict[str, Callable[[str], Iterable[str]]] = {
            "/why": lambda _: answer_lines(self._last_answer(), why=True),
            "/readings": lambda _: self._readings(),
            "/about": self._about,
            "/undo": lambda _: self._undo(),
            "/query": lambda form: self._show(base.query(form)),
            "/help": lambda _: [HELP],
        }

    def respond(self, line: str) -> Iterable[str]:
        word, _, rest = line.partition(" ")
        if word.startswith("/"):
            if word not in self.commands:
                raise InputError(f"there is no command {word}; try /help")
            return self.commands[word](rest.strip())
        if "?" in line or word.lower() in _QUESTION_WORDS:
            return self._show(self._base.ask(line))
        return self._add(line)

    def _show(self, answer: "Answer") -> Iterable[str]:
        self._answer = answer
        return answer_lines(answer, why=False)

    def _last_answer(self) -> "Answer":
        if self._answer is None:
            raise InputError("nothing has been asked yet")
        return self._answer

    def _readings(self) -> Iterator[str]:
        answer = self._last_answer()
        for reading in (answer, *answer.alternatives):
            yield f"{reading.reading or 'not understood'}\n  {reading}"
            yield from (f"    {sentence.text}" for sentence in reading.evidence)

    def _about(self, name: str) -> Iterable[str]:
        return [*map(str, self._base.about(name))] or [f"Nothing is known about {name}."]

    def _add(self, statement: str) -> Iterable[str]:
        report = self._base.read("\n\n".join((*self._statements, statement)), source=self._source)
        self._source = report.source
        found = problems(report, from_line=2 * len(self._statements) + 1)
        readings = self._base.readings(report.source)
        new = (r for r in readings if r.line > 2 * len(self._statements) and r.meaning)
        said = [f"  read as: {reading.meaning}" for reading in new]
        self._statements.append(statement)
        if not report.accepted or any(line.startswith("skipped") for line in found):
            # Or the next pronoun could not reach back past it.
            self._undo()
            return found or ["Noted."]
        return [*(found or ["Noted."]), *said]

    def _undo(self) -> Iterable[str]:
        if not self._statements or self._source is None:
            raise InputError("there is no statement to take back")
        if earlier := self._statements[:-1]:
            self._base.read("\n\n".join(earlier), source=self._source)
        else:
            self._base.forget(self._source)
        return [f"Took back: {self._statements.pop()}"]
