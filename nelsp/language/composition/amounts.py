"""Numbers and measures with their bounds, and the words that say how many of a noun there are."""

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.tree import Node
from nelsp.language.composition.walk import Walk
from nelsp.language.meanings import Edges, Meaning
from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words.numbers import CURRENCIES
from nelsp.logic.quantities import Quantity

FRACTIONS = ("half", "third", "quarter", "fifth", "tenth")
AMOUNTS = (Kind.NUMBER, Kind.QUANTITY)
_COUNTS = {
    "": "exactly",
    "equal": "exactly",
    "more": "more_than",
    "less": "fewer_than",
    "least": "at_least",
    "most": "at_most",
    "about": "about",
}


def bound_of(walk: Walk, number: Node) -> tuple[str, list[Node]]:
    """The order that words such as "more than" give to a number, and the nodes of those words."""
    lower, bounds = walk.sentence.lower, walk.classes["bounds"]
    before = [child for child in number.children if child.start < number.start]
    for start in range(max(0, number.start - 3), number.start):
        phrase = " ".join(lower[start : number.start])
        parts = [child for child in before if child.extent()[1] > start]
        is_preposition = any(part.relation == "case" for part in parts) and len(before) == 1
        if phrase in bounds and not (is_preposition and phrase in ("over", "under", "around")):
            return bounds[phrase], parts
    return "", []


def amount(walk: Walk, number: Node) -> tuple[Edges, list[Node]]:
    """A number, a bound or a range, and the dependents that went into it."""
    assert number.value is not None
    order, used = bound_of(walk, number)
    if number.high:
        if order not in ("", "about", "equal"):
            raise walk.unclear(number)
        return (*_bounded("least", number.value), *_bounded("most", number.high)), used
    if extras(number) or number.first("compound", "nummod"):
        raise walk.unclear(number)
    return (("value", number.value),) if order in ("", "equal") else _bounded(
        order, number.value
    ), used


def extras(number: Node) -> list[Node]:
    """As in "$40 plus tax", which is not $40."""
    added = (c for c in number.all("conj") if c.phrase("cc") == "plus" and c.kind is Kind.WORD)
    return [*added, *(c for c in number.all("nmod") if c.phrase("case") == "plus")]


def whole_amount(walk: Walk, number: Node) -> Meaning:
    """An amount that does not fit a bound or a range is kept in its words."""
    if number.kind in AMOUNTS and not number.first("compound", "nummod", "conj"):
        edges, used = amount(walk, number)
        if all(child in used or child.relation in ("punct", "case") for child in number.children):
            return edges
    return walk.spelled(number)


def exact_count(walk: Walk, number: Node) -> Edges | None:
    """The size of a set, if the number is a plain count."""
    if number.kind is not Kind.NUMBER or number.value is None or number.high:
        return None
    order, used = bound_of(walk, number)
    return ((_COUNTS[order], number.value),) if len(used) == len(number.children) else None


def is_difference(number: Node, sentence: Analysed) -> bool:
    """As 30 is in "30 fewer teachers"."""
    is_count = number.kind is Kind.NUMBER and number.relation == "nummod"
    return is_count and "".join(sentence.lower[number.end :][:1]) in ("more", "fewer", "less")


def is_partly_counted(first: Node) -> bool:
    """As "a cable and two plugs" is. An exact count would give no plugs to list."""
    members = (first, *first.all("conj"))
    return len({member.first("nummod") is None for member in members}) > 1


def is_money(number: Node) -> bool:
    """One sum, with no word but its preposition."""
    is_plain = all(child.relation == "case" for child in number.children) and not number.high
    is_sum = isinstance(number.value, Quantity) and number.value.unit in CURRENCIES.values()
    return is_plain and is_sum


def _bounded(order: str, value: Meaning) -> Edges:
    return (("compare", (("order", order), ("than", (("value", value),)))),)
