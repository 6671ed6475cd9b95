"""Finds the year that "two years later" or "the following year" means."""

from fractions import Fraction

from nelsp.logic.forms import Edge, Form, Target
from nelsp.logic.formulas import Constant, Symbol
from nelsp.logic.quantities import Quantity
from nelsp.logic.times import interval

_DIRECTIONS = {"later": 1, "afterwards": 1, "earlier": -1}
_STEPS = {"following": 1, "next": 1, "same": 0, "previous": -1}
_DATING = ("time", "since", "until")


def with_years(form: Form, year: int | None) -> tuple[Form, int | None]:
    """The form with such years put in, and the one year that its last main clause has.

    `year` is that of the sentence before.
    """
    last: int | None = None

    def dated(clause: Form) -> Form:
        nonlocal year, last
        if parts := [part for part in clause.targets("and") if isinstance(part, Form)]:
            return clause.without("and").adding(*(Edge("and", dated(part)) for part in parts))
        if year and clause.concept("tense") == "past" and (step := _step(clause)) is not None:
            clause = clause.adding(Edge("time", Quantity(Fraction(year + step))))
        dates = (_year_of(target) for label in _DATING for target in clause.targets(label))
        if years := set(filter(None, dates)):
            year = last = None if len(years) > 1 else years.pop()
        return clause

    return dated(form), last


def _step(clause: Form) -> int | None:
    """How many years the clause is after the one before it."""
    if any(map(_year_of, clause.targets("time"))):
        return None
    for edge in clause.edges:
        gap = edge.target
        if edge.label in _DIRECTIONS and isinstance(gap, Quantity) and gap.unit.startswith("year"):
            return _DIRECTIONS[edge.label] * int(gap.value) if gap.value.denominator == 1 else None
        if edge.label == "time" and isinstance(gap, Form) and gap.concept() == "year":
            words = [e.target for e in gap.without("type", "det").edges]
            if len(words) == 1 and isinstance(words[0], Symbol):
                return _STEPS.get(words[0].name)
    return None


def _year_of(date: Target) -> int | None:
    if isinstance(date, Form):
        date = date.target("name") or date.target("value") or date
    if not isinstance(date, Quantity | Constant):
        return None
    days = interval(date.name if isinstance(date, Constant) else date)
    if days is None or days.first < 0 or days.first // 10_000 != days.last // 10_000:
        return None
    return days.first // 10_000
