"""What a set variable says about the number of its members."""

from fractions import Fraction

from nelsp.errors import NotUnderstood
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term, Variable
from nelsp.logic.quantities import Quantity

SIZES = {
    "size": ">=",
    "exactly": "=",
    "at_least": ">=",
    "at_most": "<=",
    "more_than": ">",
    "fewer_than": "<",
    "about": "roughly",
}
_TWO = Quantity(Fraction(2))


def count(member: Variable, *conditions: Formula) -> f.Aggregate:
    return f.Aggregate((member,), f.conjoin(conditions), "count")


def sized(label: str, number: Term, size: Term) -> Formula:
    if label == "about":
        return f.Atom(SIZES[label], (number, size))
    return f.Compare(SIZES[label], number, size)


def share(word: str, member: Variable, restrictor: Formula, body: Formula) -> Formula:
    """Most, several, many or few. The last two depend on a threshold that nobody states."""
    number = count(member, restrictor, body)
    if word == "most":
        return f.Compare(">", number, count(member, restrictor, f.opposite(body)))
    if word == "several":
        return f.Compare(">=", number, _TWO)
    threshold = f.Aggregate((member,), restrictor, word)
    if word == "many":
        return f.And((f.Compare(">=", number, _TWO), f.Compare(">=", number, threshold)))
    if word == "few":
        return f.Compare("<=", number, threshold)
    raise NotUnderstood("'share' must be most, several, many or few")
