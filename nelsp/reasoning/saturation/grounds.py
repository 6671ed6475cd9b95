"""Follows clashes and facts back to what gives them."""

from collections.abc import Callable, Iterable

from nelsp.reasoning.budget import OutOfBudget
from nelsp.reasoning.saturation.codes import COMPARED, is_rigid
from nelsp.reasoning.saturation.facts import Facts

Clash = tuple[int, list[int]]
"""The origin of a rule whose head cannot hold, and the facts that set it off."""
MAX_GROUNDS = 2_000


class Grounds:
    """All that can bring about some clashes. A certain fact needs only its proof."""

    def __init__(self, facts: Facts) -> None:
        self._facts, self._seen = facts, set[int]()
        self.origins = set[int]()

    def add(self, clashes: Iterable[Clash]) -> list[int]:
        """Returns the facts that are newly met. Raises `OutOfBudget`."""
        facts, seen, found, pending = self._facts, self._seen, [], list(clashes)
        while pending:
            origin, grounds = pending.pop()
            self.origins.add(origin)
            for fact in (fact for fact in grounds if fact not in seen):
                seen.add(fact)
                found.append(fact)
                pending += facts.reasons(fact)[: 1 if facts.is_certain(fact) else None]
                predicate, *terms = facts.literal(fact)
                # All that is said of an unknown number decides what it may be.
                for term in (t for t in terms if predicate == COMPARED and not is_rigid(t)):
                    pending += ((0, facts.having(COMPARED, place, term)) for place in (0, 1))
            if len(seen) + len(pending) > MAX_GROUNDS:
                raise OutOfBudget
        return found


def nearest_origins(facts: Facts, traced: int, is_sought: Callable[[int], bool]) -> set[int]:
    """Origins without which the fact would not follow. 0 stands for a way that has none sought."""
    found, pending, seen = set[int](), [traced], {traced}
    while pending:
        for origin, grounds in facts.reasons(pending.pop()):
            if is_sought(origin) or not grounds:
                found.add(origin if is_sought(origin) else 0)
            else:
                pending += set(grounds) - seen
                seen.update(grounds)
    return found


def may_be_deduced(facts: Facts, clash: Clash) -> bool:
    """Horn clauses compare only known numbers, and take no thing for another."""
    origin, grounds = clash
    if origin:
        return True
    _, *terms = facts.literal(grounds[0])
    return all(map(is_rigid, terms)) and any(origin for origin, _ in facts.reasons(grounds[0]))
