"""The types of constants and predicates, which rule out meanings that make no sense."""

import re
from collections import defaultdict
from functools import cache

from nelsp.errors import InputError
from nelsp.translators.queries.datalog import template
from nelsp.translators.queries.datalog_terms import NUMBER, Term, parse_datalog

Sorts = frozenset[str] | None
"""The types that a variable can still have. None stands for all."""

NUMBERS = frozenset("i")
_LINE = re.compile(r"(?P<name>.+?)\s*(?P<sign><?:)\s*(?P<types>\w+(\s*->\s*\w+)*)\s*\.?\s*(%.*)?")


class Types:
    """Each line is `texas : state`, `city <: place` or `loc : city -> state -> t`."""

    def __init__(self, text: str = "", *, source: str | None = None) -> None:
        self.text = text
        self.constants: dict[str, list[str]] = defaultdict(list)
        self._functions: dict[tuple[str, int], list[list[str]]] = defaultdict(list)
        self._subtypes: dict[str, list[str]] = defaultdict(list)
        for number, line in enumerate(map(str.strip, text.splitlines()), start=1):
            try:
                if line and line[0] not in "%#":
                    self._declare(line)
            except InputError:
                reason = "expected 'name : type', 'type <: type' or 'predicate : type -> t'"
                raise InputError(reason, source=source, line=number) from None
        self._below = cache(self._find_below)

    def of_constant(self, name: str) -> Sorts:
        if NUMBER.fullmatch(name):
            return NUMBERS if self.text else None
        types = self.constants.get(name)
        return frozenset().union(*map(self._below, types)) if types else None

    def fitting(self, shape: str, given: dict[str, Sorts]) -> Sorts:
        """What X can be in a template, given the other slots. With no X: what the term can be."""
        term = template(shape)
        slots = [arg.name for arg in term.args if arg.name not in ("G", "U")]
        declared = self._functions.get((term.name, len(slots)))
        if not declared and "_" in slots:
            slots.remove("_")
            declared = self._functions.get((term.name, len(slots)))
        if not declared:
            return None
        # Whatever ranks things can rank numbers.
        found = set(NUMBERS if len(slots) < len(term.args) and slots == ["X"] else ())
        for types in declared:
            known = (
                (given.get(slot), self._below(t)) for slot, t in zip(slots, types, strict=False)
            )
            if all(sorts is None or sorts & allowed for sorts, allowed in known):
                found |= self._below(types[slots.index("X") if "X" in slots else -1])
        return frozenset(found)

    def _declare(self, line: str) -> None:
        match = _LINE.fullmatch(line)
        term = parse_datalog(match["name"]) if match else Term("_")
        if not match or term.args or (term.is_variable and match["sign"] == ":"):
            raise InputError("not a declaration")
        types = [name.strip() for name in match["types"].split("->")]
        if match["sign"] == "<:":
            self._subtypes[types[0]].append(term.name)
        elif len(types) == 1:
            self.constants[term.name] += types
        else:
            self._functions[term.name, len(types) - 1].append(types)

    def _find_below(self, name: str) -> frozenset[str]:
        found, todo = {name}, [name]
        while todo:
            new = set(self._subtypes.get(todo.pop(), ())) - found
            found |= new
            todo += new
        return frozenset(found)


def common(first: Sorts, second: Sorts) -> Sorts:
    return second if first is None else first if second is None else first & second
