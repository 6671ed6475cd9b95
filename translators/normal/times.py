"""Gives each date its place among the days.

A time `t` is known by two bounds. `not_before(t, a)` says that the event goes on at some time not
before the day `a`, and `not_after(t, b)` that it does at some time not after `b`. For a date those
are its first and last day. For a state "from 1990 to 1995" they are the start of 1995 and the end
of 1990. Either way, it holds in a period if `a` is not before the period and `b` is not after it.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from nelsp.logic.forms import Edge, Form, Target
from nelsp.logic.formulas import Entity, Symbol
from nelsp.logic.quantities import Quantity
from nelsp.logic.times import Interval, interval
from nelsp.translators.normal.rewriting import Context

TIME_LABELS = ("time", "since", "until", "before", "after", "around", "between", "by_time")
NOT_BEFORE, NOT_AFTER = "not_before", "not_after"
CHANGES = ("rise", "fall", "grow", "increase", "decrease", "drop", "climb", "decline")
_MULTIPLES = ("double", "triple", "halve")
_ENDS = ("since", "until")


class _Date(NamedTuple):
    term: Entity | Quantity
    text: str
    days: Interval


def with_intervals(node: Form, context: Context) -> Form:
    if node.variable in context.times or not node.has(*TIME_LABELS):
        return node
    if node.concept() in (*CHANGES, *_MULTIPLES) and all(
        len(node.targets(end)) == 1 for end in _ENDS
    ):
        # What doubled from 2015 to 2020 did not double in each of those years.
        edges = (replace(e, label="between") if e.label in _ENDS else e for e in node.edges)
        node = replace(node, edges=tuple(edges))
    found = (
        (edge, _date(edge.target, context)) for edge in node.edges if edge.label in TIME_LABELS
    )
    dates = {edge: date for edge, date in found if date}
    if len(pair := [edge for edge in node.edges if edge.label == "between"]) != 2 or not all(
        edge in dates and not _is_small_number(dates[edge]) for edge in pair
    ):
        dates = {edge: date for edge, date in dates.items() if edge not in pair}
    asked = [edge for edge in node.edges if edge.label in _ENDS and _is_asked(edge.target)]
    times = list(_times(dates, asked, context))
    context.times.update(part.variable for time in times for part in time.nodes())
    kept = (edge for edge in node.edges if edge not in dates and edge not in asked)
    return replace(node, edges=(*kept, *(Edge("time", time) for time in times)))


def _is_small_number(date: _Date) -> bool:
    """What comes between 43 and 45 is in no year."""
    return date.text.isdecimal() and len(date.text) < 3


def _times(dates: dict[Edge, _Date], asked: list[Edge], context: Context) -> Iterator[Form]:
    ends = {edge.label: date for edge, date in dates.items() if edge.label in _ENDS}
    if ends or asked:
        yield _duration(ends, asked, context)
    if pair := [date for edge, date in dates.items() if edge.label == "between"]:
        text = f"between {pair[0].text} and {pair[1].text}"
        yield _within(Symbol(text), pair[0].days.first, pair[1].days.last, context)
    for edge, (term, text, (first, last)) in dates.items():
        said = Symbol(f"{edge.label.removesuffix('_time')} {text}")
        match edge.label:
            case "time":
                yield _within(term, first, last, context, _node_of(edge.target))
            case "before":
                yield _within(said, None, first - 1, context)
            case "by_time":
                yield _within(said, None, last, context)
            case "after":
                yield _within(said, last + 1, None, context)
            case "around":
                yield context.node(Edge("value", said))


def _within(
    term: Target, first: int | None, last: int | None, context: Context, node: Form | None = None
) -> Form:
    """This time, if it is stated. Otherwise any time that falls in it."""
    edges = [Edge("value", term)] if context.is_stated else []
    for label, day, order in ((NOT_BEFORE, first, "least"), (NOT_AFTER, last, "most")):
        if day is not None:
            bound: Target = Quantity(Fraction(day))
            if not context.is_stated:
                test = context.node(Edge("order", Symbol(order)), Edge("than", bound))
                bound = context.node(Edge("compare", test))
            edges.append(Edge(label, bound))
    # Another edge may refer to the node of the date.
    return Form(node.variable, tuple(edges)) if node else context.node(*edges)


def _duration(ends: dict[str, _Date], asked: list[Edge], context: Context) -> Form:
    edges = [Edge(label, _within(d.term, *d.days, context)) for label, d in ends.items()]
    if not context.is_stated:
        return context.node(*edges, *asked)
    start, end = ends.get("since") or ends["until"], ends.get("until") or ends["since"]
    text = f"from {start.text} to {end.text}" if len(ends) > 1 else f"{min(ends)} {start.text}"
    return _within(Symbol(text), end.days.first, start.days.last, context).adding(*edges)


def _date(target: Target, context: Context) -> _Date | None:
    if node := _node_of(target):
        if node.without("entity", "value", "det").edges:
            return None
        target = node.target("entity") or node.target("value") or node
    if isinstance(target, Quantity):
        return _Date(target, str(target), days) if (days := interval(target)) else None
    if isinstance(target, Entity) and (days := interval(text := context.names.get(target, ""))):
        return _Date(target, text, days)
    return None


def _node_of(target: Target) -> Form | None:
    return target if isinstance(target, Form) else None


def _is_asked(target: Target) -> bool:
    return isinstance(target, Form) and target.concept("det") == "which"
