"""Gives flat atoms their events only once a rule asks for such events. Few do."""

from collections import defaultdict

from nelsp.reasoning.saturation.additions import Addition
from nelsp.reasoning.saturation.codes import PLAIN, UNBRIDGED, Codes
from nelsp.reasoning.saturation.rules import Rule

_Rules = list[tuple[Rule, int]]


class Events:
    def __init__(self, codes: Codes) -> None:
        self._codes = codes
        self._roles, self._wanted = set[int](), set[int]()
        self._dormant = defaultdict[int, list[_Rules]](list)

    def hold_back(self, bridge: _Rules) -> bool:
        """For the rules that give one flat atom its event. False if they are wanted already."""
        if not self._wanted.isdisjoint(rule.head[0] for rule, _ in bridge):
            return False
        for rule, _ in bridge:
            self._dormant[rule.head[0]].append(bridge)
        return True

    def needed_by(self, addition: Addition) -> _Rules:
        """The rules that must be added first, and for good."""
        needed: _Rules = []
        heads = (*(x for x, _ in addition.facts), *(rule.head for rule, _ in addition.rules))
        for role in sorted({head[0] for head in heads if head[0] & 3 == UNBRIDGED} - self._roles):
            self._roles.add(role)
            needed.append((Rule((role - UNBRIDGED, -1, -2), ((role, -1, -2),), (), True, 2), 0))
        for rule, _ in addition.rules:
            for predicate in sorted(self._conditions(rule) - self._wanted):
                self._wanted.add(predicate)
                for bridge in self._dormant.pop(predicate, ()):
                    needed += bridge
                    bridge.clear()
        return needed

    def _conditions(self, rule: Rule) -> set[int]:
        """The predicates by which it could be the first to apply to the event of a flat atom."""
        if any(goal[0] & 3 == UNBRIDGED for goal in rule.goals):
            return set()
        roles = [g for g in rule.goals if g[0] & 3 == PLAIN and self._codes.is_role(g[0] >> 2)]
        others = [goal for goal in rule.goals if goal not in roles]
        limited = {term for goal in others for term in goal[1:]}
        free = {role[0] for role in roles if role[1] < 0 and role[1] not in limited}
        return free | {goal[0] for goal in others if len(goal) == 2}
