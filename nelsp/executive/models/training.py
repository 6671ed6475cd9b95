"""Trains a parser from a file of pairs."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from nelsp.errors import InputError
from nelsp.executive.models.model_files import StrPath
from nelsp.executive.models.pair_files import read_pairs, record_lines
from nelsp.files import read_text
from nelsp.language.learning.training import train_forms, train_queries
from nelsp.language.model import model_text
from nelsp.language.parsing.grammar_files import SHIPPED, english, read_grammar
from nelsp.language.queries.lexicon_files import parse_lexicon
from nelsp.language.queries.types import Types
from nelsp.logic.forms import Form
from nelsp.translators.queries.datalog_terms import Term

KINDS = ("grammar", "transducer")


@dataclass(frozen=True)
class LeftOut:
    """A pair that the model cannot derive, and so did not learn from."""

    line: int
    reason: str


@dataclass(frozen=True)
class Training:
    model: str
    """The file that was written."""
    pairs: int
    left_out: tuple[LeftOut, ...]


def train(
    pairs: StrPath,
    output: StrPath,
    *,
    kind: str = "grammar",
    names: StrPath | None = None,
    types: StrPath | None = None,
    grammar: StrPath | None = None,
    seed: int = 0,
    progress: Callable[[int, int], object] | None = None,
) -> Training:
    """Trains on JSON lines with `sentence` and `meaning`, and writes the model to `output`.

    A grammar learns logical forms or Datalog, and a transducer FunQL. `names` is a lexicon, `types`
    a file of types, and `grammar` a grammar file in place of the shipped one.
    """
    if kind not in KINDS:
        raise InputError(f"the kind must be {' or '.join(map(repr, KINDS))}, not {kind!r}")
    source, target = Path(pairs), Path(output)
    inputs = {Path(path).resolve() for path in (pairs, names, types, grammar) if path is not None}
    if target.resolve() in inputs or target.is_dir() or not target.resolve().parent.is_dir():
        reason = "the model needs a file of its own, in a folder that exists"
        raise InputError(reason, source=str(target))
    if kind == "grammar":
        return _train_grammar(source, target, names, types, grammar, seed, progress or _silent)
    if types is not None or grammar is not None:
        raise InputError("a transducer takes its types and rules from its pairs, not from a file")
    return _train_transducer(source, target, names)


def _train_grammar(
    source: Path,
    target: Path,
    names: StrPath | None,
    types: StrPath | None,
    grammar: StrPath | None,
    seed: int,
    progress: Callable[[int, int], object],
) -> Training:
    pairs = read_pairs(source)
    if forms := [(p.sentence, p.meaning) for p in pairs if isinstance(p.meaning, Form)]:
        if names is not None or types is not None:
            raise InputError("names and types are for Datalog; forms get theirs from the theory")
        rules = english() if grammar is None else read_grammar(Path(grammar))
        model, underivable = train_forms(rules, forms, seed, progress)
        text = model_text(model)
    else:
        queries, underivable = train_queries(
            read_grammar(Path(grammar or SHIPPED / "queries" / "queries.grammar")),
            [(p.sentence, p.meaning) for p in pairs if isinstance(p.meaning, Term)],
            [] if names is None else parse_lexicon(read_text(Path(names)), source=str(names)),
            Types() if types is None else Types(read_text(Path(types)), source=str(types)),
            seed,
            progress,
        )
        text = model_text(queries)
    left_out = tuple(LeftOut(pairs[n].line, why) for n, why in sorted(underivable.items()))
    if len(left_out) == len(pairs):
        reason = f"no pair can be learned from; for this one, {left_out[0].reason}"
        raise InputError(reason, source=str(source), line=left_out[0].line)
    try:
        target.write_text(text, encoding="utf-8")
    except OSError as error:
        raise InputError(error.strerror or str(error), source=str(target)) from None
    return Training(str(target), len(pairs), left_out)


def _train_transducer(source: Path, target: Path, names: StrPath | None) -> Training:
    from nelsp.grounding import transducer  # late: it loads NumPy

    examples = transducer.read_examples(source)
    lexicon = () if names is None else transducer.read_names(Path(names))
    trained = transducer.train_transducer(examples, names=lexicon)
    transducer.save_transducer(trained.model, target)
    lines = record_lines(source, len(examples))
    left_out = tuple(LeftOut(lines[number - 1], reason) for number, reason in trained.skipped)
    return Training(str(target), len(examples), left_out)


def _silent(done: int, total: int) -> None:
    pass
