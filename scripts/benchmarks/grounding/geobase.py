"""Runs FunQL directly over the tables of geobase.pl, sharing no code with the reasoner.

It gives the functions the meanings that theories/geobase.theory documents. It is the oracle by
which the benchmarks judge the product's answers, which the product's own reasoner cannot be.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from nelsp import Answer
from nelsp.translators.queries.funql_terms import Term


class Thing(NamedTuple):
    """Cities and points of one name differ by their state."""

    kind: str
    name: str
    state: str = ""


Value = Thing | float
Relation = dict[Value, set[Value]]

USA = Thing("country", "usa")
MAJOR = {"city": ("population", 150_000), "river": ("len", 750), "lake": ("area", 5000)}
SIZES = {
    "state": "area",
    "country": "area",
    "lake": "area",
    "city": "population",
    "river": "len",
    "place": "elevation",
    "mountain": "elevation",
}
EXTREMES = {
    "largest": (max, "size"),
    "smallest": (min, "size"),
    "highest": (max, "elevation"),
    "lowest": (min, "elevation"),
    "longest": (max, "len"),
    "shortest": (min, "len"),
}


class Geobase:
    def __init__(self, path: Path) -> None:
        self.things: set[Thing] = {USA}
        self.states: dict[str, str] = {}
        # `name_1` maps a first argument to its second arguments, and `name_2` the other way.
        self.relations: dict[str, Relation] = defaultdict(lambda: defaultdict(set))
        self.measures: dict[str, dict[Value, float]] = defaultdict(dict)
        for table, row in re.findall(r"^(\w+)(\(.*\))\.", path.read_text(), re.MULTILINE):
            self._add_row(table, ast.literal_eval(row))
        self._derive()
        self.classes = {kind: {t for t in self.things if t.kind == kind} for kind in SIZES}
        self.classes["capital"] = set(self.relations["capital_2"])
        self.classes["major"] = {
            thing
            for kind, (measure, least) in MAJOR.items()
            for thing in self.classes[kind]
            if self.measures[measure].get(thing, 0) > least
        }

    def agree(self, guess: Term, gold: Term) -> bool:
        """Whether the answers are the same and not empty. A count of nothing is empty too."""
        answer = self.answer(gold)
        return bool(answer - {0}) and self.answer(guess) == answer

    def answer(self, term: Term) -> set[Value]:
        head, args = term.head, term.args
        if not args:
            return {float(head)} if term.is_constant and not term.quoted else set(self.things)
        if head.endswith("id"):
            state = self.states.get(args[1].head) if args[1:] and args[1].quoted else None
            named = (t for t in self.classes[head[:-2]] if t.name == args[0].head)
            return {t for t in named if not (args[1:] and args[1].quoted) or t.state == state}
        if head in ("largest_one", "smallest_one", "sum"):
            values = self._measured(args[0])
            if head == "sum":
                return {sum(values.values())} if values else set()
            return _extreme(max if head == "largest_one" else min, values)
        if head in ("most", "fewest"):
            return _extreme(max if head == "most" else min, self._counted(args[0]))
        return self._apply(head, *map(self.answer, args))

    def _apply(self, head: str, inner: set[Value], other: set[Value] | None = None) -> set[Value]:
        if other is not None:
            return inner - other if head == "exclude" else inner & other
        if head in self.classes:
            return inner & self.classes[head]
        if head in self.relations:
            return {found for value in inner for found in self.relations[head].get(value, ())}
        if head in EXTREMES:
            pick, measure = EXTREMES[head]
            return _extreme(pick, self._measure(measure, inner))
        if head in ("higher_2", "lower_2", "longer"):
            measure = self.measures["len" if head == "longer" else "elevation"]
            sign = -1 if head == "lower_2" else 1
            bounds = [sign * measure[value] for value in inner if value in measure]
            return {t for t, n in measure.items() if bounds and sign * n > min(bounds)}
        if head == "elevation_2":
            return {thing for thing, n in self.measures["elevation"].items() if n in inner}
        if head == "count":
            return {len(inner)}
        if head == "answer":
            return inner
        return set(self._measure(head.removesuffix("_1"), inner).values())

    def _measure(self, name: str, values: set[Value]) -> dict[Value, float]:
        if name not in self.measures:
            raise ValueError(f"unknown function {name}")
        return {v: self.measures[name][v] for v in values if v in self.measures[name]}

    def _measured(self, term: Term) -> dict[Value, float]:
        name = term.head.removesuffix("_1")
        return self._measure(name, self.answer(term.args[0])) if name in self.measures else {}

    def _counted(self, term: Term) -> dict[Value, float]:
        """For each answer, how many things it is related to by the outermost relation."""
        if term.head in self.classes and term.args:
            counts = self._counted(term.args[0])
            return {value: n for value, n in counts.items() if value in self.classes[term.head]}
        counts = defaultdict(float)
        if term.head in self.relations:
            for value in self.answer(term.args[0]):
                for found in self.relations[term.head].get(value, ()):
                    counts[found] += 1
        return counts

    def _relate(self, name: str, first: Thing, second: Thing) -> None:
        self.things |= {first, second}
        self.relations[f"{name}_1"][first].add(second)
        self.relations[f"{name}_2"][second].add(first)

    def _place(self, thing: Thing, states: list[str], **measures: float) -> Thing:
        self.things.add(thing)
        for state in states:
            self._relate("loc", thing, Thing("state", state))
        for name, value in measures.items():
            self.measures[name][thing] = value
        return thing

    def _add_row(self, table: str, row: tuple[object, ...]) -> None:
        match table, *row:
            case "state", str(name), str(short), str(capital), population, area, *_:
                self.states[short] = name
                state = self._place(Thing("state", name), [], population=population, area=area)
                self._relate("capital", state, self._place(Thing("city", capital, name), [name]))
            case "city", str(state), _, str(name), population:
                self._place(Thing("city", name, state), [state], population=population)
            case "river", str(name), length, list(states):
                river = self._place(Thing("river", name), states, len=length)
                for place in (USA, *(Thing("state", state) for state in states)):
                    self._relate("traverse", river, place)
            case "border", str(name), _, list(states):
                for other in states:
                    self._relate("next_to", Thing("state", name), Thing("state", other))
            case "highlow", str(state), _, str(high), top, str(low), bottom:
                for relation, name, height in ("high_point", high, top), ("low_point", low, bottom):
                    point = self._place(Thing("place", name, state), [state], elevation=height)
                    self._relate(relation, Thing("state", state), point)
            case "mountain", str(state), _, str(name), height:
                self._place(Thing("mountain", name, state), [state], elevation=height)
            case "lake", str(name), area, list(states):
                self._place(Thing("lake", name), states, area=area)

    def _derive(self) -> None:
        for thing in self.things - {USA}:
            self._relate("loc", thing, USA)
        population, area = self.measures["population"], self.measures["area"]
        states = [thing for thing in self.things if thing.kind == "state"]
        self.measures["density"] = {t: population[t] / area[t] for t in states}
        sizes = ((thing, self.measures[SIZES[thing.kind]].get(thing)) for thing in self.things)
        self.measures["size"] = {thing: size for thing, size in sizes if size is not None}


def plain_values(values: set[Value]) -> set[str | float]:
    """As an answer shows them: things by their names."""
    return {v.name if isinstance(v, Thing) else round(v, 6) for v in values}


def proved_values(answer: Answer) -> set[str | float]:
    return {str(v) if v.number is None else round(float(v.number), 6) for v in answer.values}


def _extreme(pick: Callable[..., float], values: dict[Value, float]) -> set[Value]:
    best = pick(values.values(), default=0)
    return {value for value, n in values.items() if n == best}
