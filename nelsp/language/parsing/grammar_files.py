"""Reads grammar files. docs/training.md describes the notation."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from graphlib import CycleError, TopologicalSorter
from importlib.resources import files
from itertools import product
from pathlib import Path
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput

from nelsp.errors import InputError
from nelsp.files import read_text
from nelsp.language.meanings import Edges, Meaning
from nelsp.language.parsing.grammar import Grammar, Rule
from nelsp.language.words.morphology import WORD_CATEGORIES

LEXICAL_CATEGORIES = (
    *WORD_CATEGORIES,
    "Name",
    "Nationality",
    "Letter",
    "Number",
    "Quantity",
    "Year",
    "Date",
    "Rest",
    "Inset",
    "Link",
    "Aside",
    "Initials",
    "Factor",
    "Unit",
    "Within",
)
MAX_RULES = 100_000
SHIPPED = Path(str(files("nelsp.language")))
_INCLUDE = re.compile(r'include\s+"([^"\0]{1,200})"\s*(#.*)?')


@cache
def english() -> Grammar:
    return read_grammar(SHIPPED / "english.grammar")


def read_grammar(path: Path) -> Grammar:
    lines = list(_lines(path, ()))
    try:
        return parse_grammar("\n".join(text for _, _, text in lines), source=str(path))
    except InputError as error:
        if error.line:
            error.source, error.line, _ = lines[min(error.line, len(lines)) - 1]
        raise


def _lines(path: Path, including: tuple[Path, ...]) -> Iterator[tuple[str, int, str]]:
    """The file, number and text of each line, with included files in their places."""
    including = (*including, path.resolve())
    for number, text in enumerate(read_text(path).splitlines(), start=1):
        if not (match := _INCLUDE.fullmatch(text)):
            yield str(path), number, text
            continue
        other = next((p for p in (path.parent / match[1], SHIPPED / match[1]) if p.is_file()), None)
        if other is None or other.resolve() in including:
            reason = "includes itself" if other else "cannot be found"
            raise InputError(f"{match[1]!r} {reason}", source=str(path), line=number)
        yield from _lines(other, including)


def parse_grammar(text: str, *, source: str | None = None) -> Grammar:
    text = "\n".join(text.replace("\u00a0", " ").splitlines()) + "\n"
    try:
        return _build(_parser().parse(text).children, text)
    except UnexpectedInput as error:
        line = text.split("\n")[error.line - 1]
        place: dict[str, Any] = {"line": error.line, "column": error.column, "text": line}
        raise InputError("not valid in a grammar", source=source, **place) from None
    except InputError as error:
        error.source = source
        raise


def _build(statements: list[Any], text: str) -> Grammar:
    start, values, contexts = None, {}, {}
    word_lists: dict[str, tuple[str, ...]] = {}
    learned: list[str] = []
    subtrees: list[str] = []
    concentrations: dict[str, tuple[float, ...]] = {}
    rules: list[Rule] = []
    for statement in statements:
        parts = statement.children
        if statement.data == "start_symbol":
            start = str(parts[0])
        elif statement.data == "values":
            names, choices = (tuple(map(str, part.children)) for part in parts)
            values.update(dict.fromkeys(names, choices))
        elif statement.data == "context":
            paths = tuple(tuple(path.split(".")) for path in parts if path.type == "PATH")
            contexts.update({str(name): paths for name in parts if name.type == "WORD"})
        elif statement.data == "subtrees":
            subtrees += map(str, parts)
        elif statement.data == "learned":
            learned += map(str, parts)
        elif statement.data == "concentration":
            levels = tuple(_weight(part) for part in parts if part.type == "WEIGHT")
            names = tuple(str(part) for part in parts if part.type == "WORD")
            concentrations.update(dict.fromkeys(names or ("",), levels))
        elif statement.data == "words":
            listed = (*word_lists.get(parts[0], ()), *(word.strip('"') for word in parts[1:]))
            word_lists[str(parts[0])] = tuple(dict.fromkeys(listed))
        else:
            for rule in (r for option in parts[1:] for r in _expand(parts[0], option, values)):
                rules.append(rule)
                if len(rules) > MAX_RULES:
                    raise InputError(f"more than {MAX_RULES} rules", line=rule.line)
    totals: dict[str, float] = defaultdict(float)
    for rule in rules:
        totals[rule.parent] += rule.probability
    classes = {*word_lists, *learned, *LEXICAL_CATEGORIES}
    if start not in totals or start in classes:
        raise InputError("'start' must name a symbol that has rules, and is no class of words")
    defined = {*totals, *classes}
    for rule in rules:
        for child in rule.children:
            if child not in defined and not child.startswith('"'):
                raise InputError(f"{child} has no rules", line=rule.line)
    return Grammar(
        start,
        _normalised(rules, totals),
        _ordered_symbols(rules),
        {name: contexts.get(name.partition("[")[0], ()) for name in totals},
        word_lists,
        tuple(learned),
        concentrations,
        frozenset(name for name in totals if name.partition("[")[0] in subtrees),
        text,
    )


def _normalised(rules: list[Rule], totals: dict[str, float]) -> tuple[Rule, ...]:
    """A rule that is written twice becomes one, with both weights."""
    merged: dict[object, Rule] = {}
    for rule in rules:
        content = rule.parent, rule.children, rule.functions, rule.marks
        earlier = merged[content].probability if content in merged else 0.0
        merged[content] = Rule(
            *content, earlier + rule.probability / totals[rule.parent], rule.line
        )
    return tuple(merged.values())


def _weight(token: Token) -> float:
    if not 1e-30 <= float(token) <= 1e30:
        raise InputError("a weight must be from 1e-30 to 1e30", line=token.line)
    return float(token)


def _expand(parent: Any, option: Any, values: dict[str, tuple[str, ...]]) -> Iterator[Rule]:
    """One rule for each choice of feature values and of optional children."""
    *children, marks, weight = option.children
    first = children[0].children[0]
    line = (first if isinstance(first, Token) else first.children[0]).line or 0
    symbols = [parent, *(c.children[0] for c in children if isinstance(c.children[0], Tree))]
    variables = sorted({name for s in symbols for name in _features(s) if name in values})
    if len(variables) + sum(bool(child.children[2]) for child in children) > 12:
        raise InputError("a rule has more than 12 features and optional parts", line=line)
    probability = _weight(weight) if weight else 1.0
    for chosen in product(*(values[name] for name in variables)):
        binding = dict(zip(variables, chosen, strict=True))
        for parts in product(*(_choices(child, binding) for child in children)):
            if not (flat := [pair for part in parts for pair in part]):
                raise InputError("a rule needs a child that is not optional", line=line)
            names, functions = zip(*flat, strict=True)
            if functions.count("label") != functions.count("under") or functions.count("label") > 1:
                raise InputError("'label' and 'under' go together, once in a rule", line=line)
            edges = _marks(marks.children) if marks else ()
            yield Rule(_name(parent, binding), names, functions, edges, probability, line)


def _choices(child: Any, binding: dict[str, str]) -> list[list[tuple[str, str]]]:
    symbol, function, optional = child.children
    if isinstance(symbol, Token):
        if function:
            raise InputError("words in quotes have no meaning to place", line=symbol.line)
        present = [(f'"{words}"', "none") for words in symbol[1:-1].split()]
    else:
        present = [(_name(symbol, binding), function[1:] if function else "head")]
    return [present, []] if optional else [present]


def _features(symbol: Any) -> list[str]:
    written = symbol.children[1]
    return [name.strip() for name in written[1:-1].split(",")] if written else []


def _name(symbol: Any, binding: dict[str, str]) -> str:
    features = [binding.get(name, name) for name in _features(symbol)]
    return str(symbol.children[0]) + (f"[{','.join(features)}]" if features else "")


def _marks(trees: list[Any]) -> Edges:
    def target(parts: list[Any]) -> Meaning:
        return str(parts[0]) if isinstance(parts[0], Token) else _marks(parts)

    return tuple((str(tree.children[0]), target(tree.children[1:])) for tree in trees)


def _ordered_symbols(rules: list[Rule]) -> tuple[str, ...]:
    sorter: TopologicalSorter[str] = TopologicalSorter()
    for rule in rules:
        sorter.add(rule.parent, *(rule.children if len(rule.children) == 1 else ()))
        for child in rule.children:
            sorter.add(child)
    try:
        return tuple(sorter.static_order())
    except CycleError as error:
        cycle = error.args[1][::-1]
        line = next(r.line for r in rules if (r.parent, *r.children) == tuple(cycle[:2]))
        raise InputError(f"unary rules form a cycle: {' -> '.join(cycle)}", line=line) from None


@cache
def _parser() -> Lark:
    return Lark.open_from_package("nelsp.language.parsing", "grammar.lark", parser="lalr")
