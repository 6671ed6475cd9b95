"""Typed productions of the meaning language, and meanings as trees of them (6.1)."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from nelsp.errors import InputError
from nelsp.grounding.grammar import Tree
from nelsp.translators.queries.funql_terms import MAX_NESTING, Term, parse_funql

MAX_ARGUMENTS = 4
"""A function with n arguments has n! · 2^(n + 1) linearisations."""

_PRODUCTION = re.compile(r"\s*(?:\*n:)?(\w+)\s*->\s*(?:\(\{(.*)\}\)|(.*))\s*", re.DOTALL)
_GEOQUERY_TYPE = re.compile(r"\*n:(\w+)")


@dataclass(frozen=True)
class Signature:
    """`City -> largest_one(population_1(City))`: a capitalised word is an argument's type."""

    type: str
    body: Term

    @cached_property
    def label(self) -> str:
        return f"{self.type} -> {self.body}"

    @cached_property
    def arguments(self) -> tuple[str, ...]:
        return tuple(term.head for term in self.body.subterms() if _is_type(term))

    @cached_property
    def function(self) -> str:
        """The body without its types, which `largest(City)` and `largest(State)` share."""
        return str(self.applied([Term("_")] * len(self.arguments)))

    @cached_property
    def heads(self) -> tuple[str, ...]:
        """The functions in the body, outermost first, or the constant that it is."""
        return tuple(term.head for term in self.body.subterms() if term.args) or (str(self.body),)

    @cached_property
    def stems(self) -> tuple[str, ...]:
        """The heads up to any underscore: `loc_1` and `loc_2` are said with the same words."""
        if self.body.is_constant:
            return self.heads
        return tuple(sorted({head.split("_")[0] for head in self.heads}))

    def applied(self, arguments: Sequence[Term]) -> Term:
        remaining = iter(arguments)

        def filled(term: Term) -> Term:
            if not term.args:
                return next(remaining) if _is_type(term) else term
            return Term(term.head, tuple(filled(arg) for arg in term.args))

        return filled(self.body)


@dataclass(frozen=True)
class Meaning:
    signature: Signature
    arguments: tuple["Meaning", ...] = ()

    def parts(self) -> Iterator["Meaning"]:
        yield self
        for argument in self.arguments:
            yield from argument.parts()

    def term(self) -> Term:
        return self.signature.applied([argument.term() for argument in self.arguments])

    def tree(self) -> Tree:
        """An unordered tree, whose edges are labelled with the arguments' positions."""
        edges = (Tree((str(n),), (argument.tree(),)) for n, argument in enumerate(self.arguments))
        return Tree((self.signature.label,), tuple(edges))


@lru_cache(maxsize=10_000)
def parse_signature(text: str) -> Signature:
    """Reads `City -> city(City)`, or GeoQuery's `*n:City -> ({ city ( *n:City ) })`."""
    match = _PRODUCTION.fullmatch(text)
    if not match:
        raise InputError(f"{text!r} is not a production such as 'City -> city(City)'")
    body = parse_funql(
        _GEOQUERY_TYPE.sub(lambda name: _as_type(name[1]), match[2] or match[3] or "")
    )
    if body.quoted and re.fullmatch("[0-9]+", body.head) and match[1] == "Num":
        body = Term(body.head)  # GeoQuery's name lists quote the numbers that its queries do not
    if _is_type(body):
        raise InputError(f"the production {text!r} has no function or name")
    return _checked(Signature(_as_type(match[1]), body))


def typed_meaning(productions: Sequence[str]) -> Meaning:
    """The meaning that the productions derive, parents first and left to right."""
    stack: list[tuple[Meaning, int]] = []
    for signature in map(parse_signature, reversed(productions)):
        below = [stack.pop() for _ in signature.arguments if stack]
        if tuple(meaning.signature.type for meaning, _ in below) != signature.arguments:
            raise InputError(f"the productions after {signature.label!r} do not fit its arguments")
        depth = 1 + max((depth for _, depth in below), default=0)
        if depth > MAX_NESTING:
            raise InputError(f"the productions are nested more than {MAX_NESTING} deep")
        stack.append((Meaning(signature, tuple(meaning for meaning, _ in below)), depth))
    if len(stack) != 1:
        raise InputError("the productions must derive one meaning")
    return stack[0][0]


def untyped_meaning(term: Term, type: str = "Query") -> Meaning:
    """Gives all functions below the root one type, and constants the type of their place."""
    body, arguments = [], []
    if any(_is_type(part) for part in (term, *term.args)):
        raise InputError("FunQL has no variables: quote names, and write functions in lower case")
    for position, arg in enumerate(term.args, 1):
        if arg.args or arg.is_constant:
            kind = "Term" if arg.args else f"Name{position}_{term.head}"
            arguments.append(untyped_meaning(arg, kind))
            body.append(Term(kind))
        else:
            body.append(arg)  # `all` and `_` need no words
    signature = Signature(type, Term(term.head, tuple(body), term.quoted))
    return Meaning(_checked(signature), tuple(arguments))


def fitted_meanings(term: Term, signatures: Sequence[Signature]) -> dict[str, Meaning]:
    """A derivation of the term for each type that it can have. Earlier signatures are preferred."""

    @cache
    def derivations(term: Term) -> dict[str, Meaning]:
        found: dict[str, Meaning] = {}
        for signature in signatures:
            arguments: list[Meaning] = []
            if signature.type not in found and matches(signature.body, term, arguments):
                found[signature.type] = Meaning(signature, tuple(arguments))
        return found

    def matches(body: Term, term: Term, arguments: list[Meaning]) -> bool:
        if _is_type(body):
            if argument := derivations(term).get(body.head):
                arguments.append(argument)
            return argument is not None
        return (body.head, body.quoted, len(body.args)) == (
            term.head,
            term.quoted,
            len(term.args),
        ) and all(matches(a, b, arguments) for a, b in zip(body.args, term.args, strict=True))

    return derivations(term)


def _checked(signature: Signature) -> Signature:
    if len(signature.arguments) > MAX_ARGUMENTS:
        raise InputError(f"{signature.body.head} has more than {MAX_ARGUMENTS} arguments")
    return signature


def _as_type(name: str) -> str:
    return name[0].upper() + name[1:]


def _is_type(term: Term) -> bool:
    return not term.args and not term.quoted and term.head[0].isupper()
