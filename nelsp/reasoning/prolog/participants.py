"""Tells the index in which kinds of event a thing takes part.

A rule that flattens an event needs only a role of the thing, and every verb has such rules. If that
role were their guard, one role would lead to all the verbs. So each stated role comes with a clause
that says which verb it belongs to. No search proves these clauses: only their links are used.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from nelsp.reasoning.prolog.clauses import BRIDGED, Body, Clause, Compiler, Literal
from nelsp.reasoning.prolog.symbols import is_event, is_role

ANY_EVENT = "any/1"


def participant_key(event: str) -> str:
    """For the key of a kind of event, or `ANY_EVENT`."""
    return f"{{takes part in}}{event}"


def participations(clauses: Sequence[Clause], compiler: Compiler) -> Iterator[Clause]:
    """For the clauses of one statement, which has all the verbs of an event that it brings in."""
    heads = [
        (clause.head, clause)
        for clause in clauses
        if isinstance(clause.head, Literal)
        and clause.head.predicate > 0
        and BRIDGED not in clause.body.goals
    ]
    verbs = defaultdict[str, list[str]](list)
    for head, _ in heads:
        if is_event(head.key) and head.arguments[0][0] in "as":
            verbs[head.arguments[0]].append(head.key)
        elif is_event(head.key) and head.arguments[0][0] == "V":
            # The roles of such an event were stated with some other verb.
            anyone = compiler.named_literal(participant_key(head.key), ["V0"])
            yield Clause(anyone, Body(("thing(V0)",), ("V0",)))
    for head, clause in heads:
        if is_role(head.key):
            event, filler = head.arguments
            for verb in dict.fromkeys(verbs.get(event, [ANY_EVENT])):
                yield clause._replace(head=compiler.named_literal(participant_key(verb), [filler]))
