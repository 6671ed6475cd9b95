"""Partial parses: forms that mark the words which neither the dictionary nor the reader knows."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from nelsp.language.meanings import Word
from nelsp.language.parsing.parser import Parse
from nelsp.language.words.tokens import tokenize
from nelsp.logic.forms import Form, Target
from nelsp.logic.formulas import Constant, Symbol, Variable

_CLASSES = {"N": "noun", "V": "verb", "A": "adjective", "Adv": "adverb"}


@dataclass(frozen=True)
class Unknown:
    mark: str
    """`?1`, `?2` and so on. A word that comes twice has one mark."""
    text: str
    start: int
    end: int
    """In characters from 0, as in a slice, of the sentence with single spaces."""
    word_class: str
    """noun, verb, adjective, adverb or name."""
    types: tuple[str, ...]
    """What it likely is, best first."""


def partial_parse(
    sentence: str, parse: Parse, expected: Callable[[str], Iterable[str]] = lambda name: ()
) -> tuple[tuple[Unknown, ...], str | None]:
    """The unknown words and the form with their marks. `expected` suggests types for a name."""
    guesses = [word for word in parse.words if word.guessed]
    if not guesses:
        return (), None
    tokens = tokenize(sentence)
    marks: dict[Target, str] = {}
    unknowns = []
    for word in guesses:
        target = _target(word, parse.form)
        mark = marks.setdefault(target, f"?{len(marks) + 1}")
        start, end = tokens[word.start].start, tokens[word.end - 1].end
        types = list(_stated_types(parse.form, target))
        word_class = _CLASSES.get(word.category.partition("[")[0], "name")
        if isinstance(target, Constant):
            types += expected(target.name)
        text = sentence[start:end]
        unknowns.append(Unknown(mark, text, start, end, word_class, tuple(dict.fromkeys(types))))

    def marked(target: Target) -> Target:
        if isinstance(target, Form):
            return target.map_targets(marked)
        return Variable(marks[target]) if target in marks else target

    return tuple(unknowns), str(marked(parse.form))


def _target(word: Word, form: Form) -> Target:
    if not isinstance(word.meaning, str):
        assert not isinstance(word.meaning, tuple)
        return word.meaning
    stuff = Constant(word.meaning.replace("_", " "))
    is_stuff = any(edge.target == stuff for node in form.nodes() for edge in node.edges)
    return stuff if is_stuff else Symbol(word.meaning)


def _stated_types(form: Form, target: Target) -> Iterator[str]:
    def stands_for(part: Target | None) -> bool:
        if isinstance(part, Form):
            return target in (*part.targets("name"), *part.targets("type"))
        return part == target

    for node in form.nodes():
        others: list[Target] = []
        if node.concept() == "be" and stands_for(node.target("arg1")) and not node.negations:
            others = node.targets("arg2")
        elif target in node.targets("name"):
            others = [node, *node.targets("same")]
        yield from (kind for o in others if isinstance(o, Form) and (kind := o.concept()))
