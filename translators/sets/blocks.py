"""One scope of the set translation: the order of its variables, and what it asks of each."""

from collections.abc import Iterable
from dataclasses import dataclass

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Atom, Formula, Variable


@dataclass(frozen=True)
class Block:
    """One scope. Its first `memberships` are those that the others depend on."""

    memberships: dict[Variable, Atom]
    rest: tuple[Formula, ...]

    def closed(self) -> Formula:
        return some(self.memberships.values(), f.conjoin(self.rest))


def in_order(
    leaders: tuple[Variable, ...], variables: list[Variable], conditions: list[Formula]
) -> list[Variable]:
    """The dependency graph, sorted: the source of an edge comes after its target, if it can."""
    mentions = [[v for v in f.free_variables(c) if v in variables] for c in conditions]
    order, seen = list(leaders), set(leaders)

    def place(variable: Variable) -> None:
        if variable not in seen:
            seen.add(variable)
            for mention in mentions:
                for target in mention[1:] if mention[:1] == [variable] else ():
                    place(target)
            order.append(variable)

    for variable in variables:
        place(variable)
    return order


def demands_on(
    variable: Variable, block: Block, own: dict[Variable, list[Formula]] | None, *, whole: bool
) -> Formula:
    """What the rest of its scope asks of a variable. `own` stands in for the sets before it."""
    fixed, order = block.memberships[variable].args, list(block.memberships)
    rest = [part for part in block.rest if whole or variable in f.free_variables(part)]
    needed = {v for v, atom in block.memberships.items() if whole or variable in atom.args}
    needed.update(f.free_variables(f.And(tuple(rest))))
    body = f.conjoin(rest)
    for other in reversed(order):
        if other in needed and other not in fixed:
            needed.update(f.free_variables(block.memberships[other]))
            if own and order.index(other) < order.index(variable):
                body = f.Exists((other,), f.conjoin((*own[other], body)))
            else:
                body = some([block.memberships[other]], body)
    return body


def some(memberships: Iterable[Atom], body: Formula) -> Formula:
    for membership in reversed(list(memberships)):
        body = f.Exists(f.free_variables(membership)[:1], f.conjoin((membership, body)))
    return body
