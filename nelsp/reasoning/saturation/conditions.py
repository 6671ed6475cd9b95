"""The goals that are no literals, as prolog/builtins.pl has them. In doubt, each passes."""

import operator
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from nelsp.reasoning.budget import OutOfBudget
from nelsp.reasoning.saturation.codes import Codes, Number, Pattern, is_rigid
from nelsp.reasoning.saturation.facts import SKOLEM, UNNAMED, Facts

Test = tuple[Any, ...]
"""A name, and its terms, operators and lists."""
_Values = list[int | None]
_ORDERS = {"<": operator.lt, "=<": operator.le, ">": operator.gt, ">=": operator.ge}
_MAX_BITS = 10_000


class Conditions:
    def __init__(self, codes: Codes, facts: Facts) -> None:
        self._number, self._code, self._facts = codes.number, codes.of_number, facts

    def solutions(self, tests: Sequence[Test], values: _Values) -> list[_Values]:
        rows = [values]
        for test in tests:
            if test[0] == "calculate":
                rows = [new for row in rows for new in self._calculated(test, row)]
            else:
                rows = [row for row in rows if self._passes(test, row)]
        return rows

    def _passes(self, test: Test, values: _Values) -> bool:
        match test:
            case "may", terms, tests:
                return self._is_unmeasured(terms, values) or bool(self.solutions(tests, values))
            case "unmeasured", terms:
                return self._is_unmeasured(terms, values)
            case "promised", term:
                return (value := _value(term, values)) is None or self._facts.is_promised(value)
        one, other = _value(test[-2], values), _value(test[-1], values)
        if one is None or other is None:
            return True
        first, second = self._number(one), self._number(other)
        are_rigid = is_rigid(one) and is_rigid(other)
        match test[0]:
            case "order" if first and second:
                return first.dimension == second.dimension and _ORDERS[test[1]](first, second)
            case "differ" | "may_differ" if are_rigid:
                return one != other and not (first and second and first[1] != second[1])
            case "may_differ":
                return one != other or self._facts.is_many(one)
            case "equal":
                return one == other or not are_rigid
            case "unnamed":
                return not are_rigid
            case "cannot_be_one":
                return any(map(self._facts.is_many, (one, other))) or (are_rigid and one != other)
            case "gives_way_to":
                return not are_rigid and _rank(one) > _rank(other)
        return True

    def _is_unmeasured(self, terms: Iterable[Pattern], values: _Values) -> bool:
        return not all(self._number(_value(term, values)) for term in terms)

    def _calculated(self, test: Test, values: _Values) -> list[_Values]:
        _, result, operation, *terms = test
        operands = [_value(term, values) for term in terms]
        first, second = map(self._number, operands)
        if first and second:
            number = _calculate(operation, first, second)
            found = [self._code(number)] if number else []
        else:  # a thing without a name also stands for what is calculated from it
            found = [code for code in operands if code and code & 3 == UNNAMED]
        if isinstance(result, int) and result < 0 and values[-1 - result] is None and found:
            return [[*values[: -1 - result], code, *values[-result:]] for code in found]
        if isinstance(result, int) and result < 0 and values[-1 - result] is None:
            return []
        given = _value(result, values)
        return [values] if given in found or not (first and second and is_rigid(given)) else []


def _value(term: Pattern, values: _Values) -> int | None:
    return None if isinstance(term, tuple) else term if term >= 0 else values[-1 - term]


def _rank(code: int) -> tuple[bool, bool, int]:
    """Of things that are one, the least stands for all."""
    return not is_rigid(code), code & 3 == SKOLEM, code


def _calculate(operation: str, first: Number, second: Number) -> Number | None:
    if operation in "+-":
        total = first.magnitude + second.magnitude * (1 if operation == "+" else -1)
        result = Number(total, first.dimension) if first.dimension == second.dimension else None
    elif operation == "*" or second.magnitude:
        sign, powers = 1 if operation == "*" else -1, Counter(dict(first.dimension))
        powers.update({base: sign * power for base, power in second.dimension})
        dimension = tuple(sorted(pair for pair in powers.items() if pair[1]))
        result = Number(first.magnitude * second.magnitude**sign, dimension)
    else:
        result = None
    if result and sum(map(abs, result.magnitude.as_integer_ratio())).bit_length() > _MAX_BITS:
        raise OutOfBudget
    return result
