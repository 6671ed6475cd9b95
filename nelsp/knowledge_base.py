"""The facade. It coordinates, and holds no algorithm."""

from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Self

from nelsp.errors import InputError
from nelsp.executive.answering import browsing, checking, queries
from nelsp.executive.results.meanings import readings_of
from nelsp.executive.results.types import Answer, Check, Claim, Reading, Report, Sentence
from nelsp.executive.session.documents import Progress
from nelsp.executive.session.input_files import read_logic_file, read_prose_file
from nelsp.executive.session.sessions import Sessions
from nelsp.executive.session.settings import asker, open_corpus
from nelsp.files import checked_text, file_name
from nelsp.logic.entries import Entry, Statements
from nelsp.logic.forms import Form
from nelsp.logic.syntax import parse_logic
from nelsp.logic.theory_files import TheoryFile
from nelsp.store.database import Database
from nelsp.store.records import SourceKind

if TYPE_CHECKING:
    from nelsp.executive.learning.inducing import Induction
    from nelsp.executive.learning.word_meanings import LearnedMeaning
    from nelsp.executive.study import Coverage, StudyReport

StrPath = str | PathLike[str]


class KnowledgeBase:
    """A theory with the sentences that it came from, in one file or in memory.

    `logic` is "classical" or "rules". `theories` names shipped theories or theory files; the
    default is core and geography. The settings are stored, and asking for others raises.
    """

    def __init__(
        self,
        path: StrPath | None = None,
        *,
        logic: str | None = None,
        theories: Iterable[StrPath] | None = None,
        model: StrPath | None = None,
    ) -> None:
        self._ask = asker(model)
        database = Database(None if path is None else Path(path))
        try:
            self._sessions = Sessions(database, open_corpus(database, logic, theories, model))
        except BaseException:
            database.connection.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._sessions.close()

    def read(
        self, text: StrPath, *, source: str | None = None, progress: Progress | None = None
    ) -> Report:
        """Read English: a `str` is text, a path is a file. A named source or file is replaced."""
        prose = checked_text(text) if isinstance(text, str) else read_prose_file(Path(text))
        if not isinstance(text, str):
            source = source or file_name(Path(text).resolve())
        with self._sessions.open(write=True) as corpus:
            return corpus.read(prose, source, progress=progress)

    def load(self, path: StrPath, *, source: str | None = None, complete: bool = False) -> Report:
        """Load a table, RDF, Prolog facts or a theory file. A faulty file loads nothing.

        With `complete`, a table lists all things of its kind.
        """
        theory = read_logic_file(Path(path).resolve(), complete=complete)
        with self._sessions.open(write=True) as corpus:
            return corpus.load(theory, source or file_name(Path(path).resolve()))

    def tell(self, statement: str | Form, *, source: str | None = None) -> Report:
        """Add a logical form or a first-order formula."""
        text = checked_text(str(statement))
        entry = Entry(parse_logic(text), " ".join(text.split()), "", 1)
        with self._sessions.open(write=True) as corpus:
            return corpus.load(TheoryFile(Statements([entry])), source)

    def ask(self, question: str, *, seconds: float | None = None) -> Answer:
        """Answer a question in English, or judge a statement. Past `seconds`, it is undecided."""
        return self._sessions.answer(self._ask, checked_text(question), seconds)

    def query(self, question: str | Form, *, seconds: float | None = None) -> Answer:
        """Answer a logical form or a first-order formula. Past `seconds`, it is undecided."""
        return self._sessions.answer(queries.query_text, checked_text(str(question)), seconds)

    def verify(self, text: StrPath) -> tuple[Claim, ...]:
        """Judge each sentence: a `str` is text, a path is a file. Nothing is stored."""
        from nelsp.executive.verification.verifying import verify

        prose = checked_text(text) if isinstance(text, str) else read_prose_file(Path(text))
        name = "claims" if isinstance(text, str) else file_name(Path(text).resolve())
        with self._sessions.open(write=False) as corpus:
            return verify(corpus.memory, prose, name)

    def readings(self, source: StrPath) -> tuple[Reading, ...]:
        """What each sentence of a source was taken to mean."""
        with self._sessions.open(write=False) as corpus:
            return tuple(readings_of(corpus.memory, corpus.source_called(source)))

    def correct(self, sentence: str, meaning: str | Form) -> tuple[Reading, ...]:
        """Replace the reading of a stored sentence, by plainer English or a form."""
        from nelsp.executive.session.corrections import correct

        with self._sessions.open(write=True) as corpus:
            return correct(corpus, checked_text(sentence), checked_text(str(meaning)))

    def about(self, name: str, *, limit: int = 200) -> tuple[Sentence, ...]:
        """The accepted sentences about the things with this name."""
        with self._sessions.open(write=False) as corpus:
            return browsing.sentences_about(corpus.memory, checked_text(name), limit)

    def names(self, prefix: str = "", *, limit: int = 50) -> tuple[str, ...]:
        """Known names that start like this, in any letter case."""
        with self._sessions.open(write=False) as corpus:
            return browsing.names_starting(corpus.memory, checked_text(prefix), limit)

    def study(
        self,
        questions: Iterable[str],
        source: StrPath,
        *,
        titles: Iterable[str] = (),
        minutes: float = 10,
        depth: int = 3,
        teach: bool = True,
        induce: bool = False,
        progress: Callable[[str], None] | None = None,
    ) -> "StudyReport":
        """Read in an encyclopedia to answer the questions, or outwards from the titles."""
        from nelsp.executive.study import study

        return study(
            self._sessions,
            questions,
            source,
            titles=titles,
            minutes=minutes,
            depth=depth,
            teach=teach,
            induce=induce,
            progress=progress,
        )

    def read_all(
        self,
        source: StrPath,
        *,
        whole: bool = False,
        limit: int | None = None,
        jobs: int | None = None,
        scheduler: str | None = None,
        progress: Callable[[str], None] | None = None,
    ) -> "Coverage":
        """Read the opening paragraph, or the whole, of every article. Call it again to resume."""
        from nelsp.executive.study import read_all

        return read_all(
            self._sessions,
            source,
            whole=whole,
            limit=limit,
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
        )

    def induce(
        self,
        *,
        seed: int = 0,
        chains: int = 4,
        sweeps: int = 60,
        theory_prior: str = "structured",
        proof_prior: str = "fragments",
        check_every: int = 1,
        jobs: int | None = None,
        scheduler: str | None = None,
        progress: Progress | None = None,
    ) -> "Induction":
        """Sample theories that explain what was read. Answers then carry probabilities."""
        from nelsp.executive.learning.inducing import induce

        return induce(
            self._sessions,
            seed=seed,
            chains=chains,
            sweeps=sweeps,
            theory_prior=theory_prior,
            proof_prior=proof_prior,
            check_every=check_every,
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
        )

    def infer_meanings(self, words: Iterable[str] | None = None) -> "tuple[LearnedMeaning, ...]":
        """Learn what undefined words mean from the known facts around their uses."""
        from nelsp.executive.learning.word_meanings import infer_meanings

        with self._sessions.open(write=True) as corpus:
            return infer_meanings(corpus, words)

    def teach(self, sentence: str, form: str | Form) -> None:
        """Give the parser one more example. It is stored, and applies to what was read too."""
        from nelsp.executive.session.corrections import teach

        with self._sessions.open(write=True) as corpus:
            teach(corpus, checked_text(sentence), checked_text(str(form)))

    def export(self, *, to: str = "fol") -> str:
        """The accepted statements in another notation."""
        from nelsp.executive.answering.exporting import export

        with self._sessions.open(write=False) as corpus:
            return export(corpus.memory, to=to)

    def check(self) -> Check:
        """Say whether the theory is consistent, inconsistent (with the conflict) or undecided."""
        with self._sessions.open(write=False) as corpus:
            return checking.check(corpus.memory)

    def forget(self, source: StrPath) -> None:
        """Remove a source, and all that followed from it."""
        with self._sessions.open(write=True) as corpus:
            record = corpus.source_called(source)
            if record.kind is SourceKind.BACKGROUND:
                raise InputError(f"{record.name!r} is a background theory, which stays")
            corpus.forget(record)
