"""Chooses under which guards the index lists a rule. prolog/index.pl looks them up.

A position is an argument of a predicate: the first, the second, or any later one. Where a rule
has a variable, its guard is another position that the same variable takes in a condition. Where
it has a constant, the guard is that thing. A rule cannot apply to a thing that fails the guard.
Where the variable takes a further position, that is the second guard, and else it is `ANY_THING`.

    position = 16 * predicate + 4 * place
    guard    = a position, 4 * thing + 1, 4 * Skolem function + 2, 4 * whole number + 35,
               or one of the five below
    target   = a position, + 2 if it is in a condition, + 1 if the rule is generic
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nelsp.logic.formulas import Entity
from nelsp.reasoning.prolog.clauses import (
    BRIDGED,
    MARKED,
    MEMBERS,
    TIED,
    UNBRIDGED,
    Clause,
    Given,
    Literal,
)
from nelsp.reasoning.prolog.participants import ANY_EVENT, participant_key
from nelsp.reasoning.prolog.symbols import Symbols, is_role
from nelsp.translators.normal.times import NOT_AFTER, NOT_BEFORE

ANY_THING, ANY_SYMBOL, UNGUARDED, ANY_SKOLEM, ANY_NUMBER = 3, 7, 11, 15, 19
_SMALL_NUMBER = re.compile(r"q\((\d{1,8}),\[\]\)")
_OF_EVERY_TIME = f"{NOT_BEFORE}/2", f"{NOT_AFTER}/2"
_IN_CONDITION, _SYMBOL = 2, 3


class Link(NamedTuple):
    guard: int
    target: int
    second: int = ANY_THING


def links_of(clause: Clause, symbols: Symbols) -> set[Link]:
    level, head = bool(clause.generic), clause.head
    literals = [goal for goal in clause.body.goals if isinstance(goal, Literal)]
    stated = [goal.literal for goal in clause.body.goals if isinstance(goal, Given)]
    # Any choice is right, and the rarest is the best. Kinds and long names tend to be rare.
    guards = sorted(
        (literal for literal in literals + stated if not literal.key.startswith(MEMBERS)),
        key=lambda literal: (
            TIED not in literal.key,
            literal.key in _OF_EVERY_TIME,
            symbols.uses[literal.predicate].bit_length() // 2,
            len(literal.arguments) > 1,
            -len(literal.key),
        ),
    )
    found: set[Link] = set()
    marks = [int(x[len(MARKED) : -1]) for x in clause.body.goals if x.startswith(MARKED)]
    if isinstance(head, Literal) and marks:
        found.update(Link(16 * marks[0] + 4, at + level) for at, _ in _positions(head))
    elif isinstance(head, Literal) and not (head.key.startswith(MEMBERS) or head in literals):
        for position, term in _positions(head):
            guard = _shared(term, guards) if term[0] == "V" else _constant(term)
            if guard or not _is_computed(term, clause):
                found.add(Link(guard or ANY_THING, position + level, _second(term, guards, guard)))
            elif whole := _SMALL_NUMBER.fullmatch(term):
                found.add(Link(number_guard(int(whole[1])), position + level))
            elif term[0] == "V":
                found.add(Link(ANY_NUMBER, position + level))
    for literal in literals if clause.is_followed else ():
        guard, position = _trigger_guard(literal, [g for g in guards if g is not literal])
        found.add(Link(guard, position + _IN_CONDITION + level))
    if stated or any(goal.startswith(UNBRIDGED) for goal in clause.body.goals):
        return _by_participation(found, literals[0].key, symbols)
    return _with_bridged_roles(found, clause, literals)


def _by_participation(links: set[Link], event: str, symbols: Symbols) -> set[Link]:
    """For a rule that flattens this kind of event: see participants.py."""
    own, general = (
        16 * symbols.predicate("+" + participant_key(k)) + 4 for k in (event, ANY_EVENT)
    )
    guarded = {x if x.target & _IN_CONDITION else Link(own, x.target) for x in links}
    return guarded | {Link(general, own)}


def _with_bridged_roles(links: set[Link], clause: Clause, literals: list[Literal]) -> set[Link]:
    """What fills a role only in the event of a flat atom counts as a third argument of that role.

    No rule that flattens an event uses such a role. Else each verb would lead to every other.
    """
    head, goals = clause.head, clause.body.goals
    if BRIDGED in goals and isinstance(head, Literal) and is_role(head.key):
        filler = 16 * head.predicate + 8 + bool(clause.generic)
        return {link._replace(target=link.target + 4 * (link.target == filler)) for link in links}
    fillers = {16 * x.predicate + 8 for x in literals if is_role(x.key)}
    return links | {link._replace(guard=link.guard + 4) for link in links if link.guard in fillers}


def stored_guard(guard: int, symbols: Symbols) -> str:
    """A text that means the same in every process."""
    if guard % 4 == 0:
        return stored_target(guard, symbols)
    term = symbols.decode(guard // 4) if guard % 16 == 1 else None
    return entity_guard(term.id) if isinstance(term, Entity) else f"*{guard}"


def entity_guard(number: int) -> str:
    return f"#{number}"


def number_guard(number: int) -> int:
    return 4 * number + 35


def is_storable(guard: int) -> bool:
    """Skolem terms and witnesses exist only while their rules are in memory."""
    return guard % 4 in (0, 3) or guard % 16 == 1


def stored_target(target: int, symbols: Symbols) -> str:
    return f"{target % 16}:{symbols.signed_key(target // 16)}"


def code_of(stored: str, symbols: Symbols) -> int:
    """Of a target or a second guard."""
    rest, _, key = stored.partition(":")
    return 16 * symbols.predicate(key) + int(rest) if key else ANY_THING


def _positions(literal: Literal) -> Iterator[tuple[int, str]]:
    for n, term in enumerate(literal.arguments, start=1):
        yield 16 * literal.predicate + 4 * min(n, 3), term


def _shared(variable: str, literals: list[Literal]) -> int | None:
    return next((at for x in literals for at, term in _positions(x) if term == variable), None)


def _second(term: str, literals: list[Literal], first: int | None) -> int:
    """No role will do, as a thing may fill one in either of two positions."""
    plain = (literal for literal in literals if term[0] == "V" and not is_role(literal.key))
    others = (at for x in plain for at, own in _positions(x) if own == term and at != first)
    return next(others, ANY_THING)


def _constant(term: str) -> int | None:
    """None for a number."""
    if term.startswith("s(V"):
        return ANY_SKOLEM
    if term[0] == "s":
        return 4 * int(term[2 : term.index(",")]) + 2
    if term[0] == "q":
        return None
    number = int(term.strip("a()"))
    return ANY_SYMBOL if number % 4 == _SYMBOL else 4 * number + 1


def _is_computed(term: str, clause: Clause) -> bool:
    """Whether it is a number, or the member of a count that is only looked for from another."""
    return term[0] == "q" or any(
        goal.startswith(f"calculate({term},") or (goal.startswith("tied(") and f",{term}," in goal)
        for goal in clause.body.goals
    )


def _trigger_guard(literal: Literal, others: list[Literal]) -> tuple[int, int]:
    positions = list(_positions(literal))
    for position, term in positions:
        if term[0] != "V" and (guard := _constant(term)) and guard != ANY_SYMBOL:
            return guard, position
    for other in others:
        for position, term in reversed(positions):
            if term[0] == "V" and (guard := _shared(term, [other])):
                return guard, position
    return UNGUARDED, 16 * literal.predicate
