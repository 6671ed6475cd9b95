"""Rules between patterns that keep holding of the same two things: "song by" gives "perform by".

A rule is tried on each pair that has its first pattern, if the text gives the second for the same
thing at all. It holds if that is with the same partner. So a text's silence counts for nothing, as
in the confidence of Galárraga and others (2013). A paraphrase is a rule in each direction.

scripts/learn_paraphrases.py writes the shipped table. What a knowledge base has read adds to it.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from nelsp.executive.abduction.patterns import PRONOUNS, uses_in
from nelsp.files import read_text

SHIPPED_RULES = Path(__file__).with_suffix(".txt")
DOUBT = 3
"""Each rule starts with so many failed trials."""
LEAST_CASES, LEAST_RELIABILITY = 2, 0.1
MAX_PARTNERS = 12
"""A thing with more partners in one pattern, as a country has, is no evidence."""

_Place = TypeVar("_Place", bound=Hashable)


class Rule(NamedTuple):
    goal: str
    """Its second pattern."""
    held: int = 0
    tried: int = 0
    support: tuple[Hashable, ...] = ()
    """Two sentences that have the two patterns for one pair of things."""

    @property
    def reliability(self) -> float:
        return self.held / (self.tried + DOUBT)


class Evidence(Generic[_Place]):
    """The patterns in which each thing has each partner, with the place of a sentence."""

    def __init__(self) -> None:
        self._patterns: dict[tuple[str, str], dict[str, _Place]] = defaultdict(dict)
        self._partners: dict[str, dict[str, set[str]]] = defaultdict(dict)
        """For each pattern and each thing."""
        self._related: dict[str, list[str]] = defaultdict(list)

    def add(self, sentence: str, topic: str | None, place: _Place) -> None:
        for thing, name, pattern in _statements(sentence, topic):
            fuller = (other for other in self._related[thing][:MAX_PARTNERS] if " " in other)
            partner = next((other for other in fuller if other.endswith(f" {name}")), name)
            if (thing, partner) not in self._patterns:
                self._related[thing].append(partner)
            self._patterns[thing, partner].setdefault(pattern, place)
            self._partners[pattern].setdefault(thing, set()).add(partner)

    def patterns(self) -> Counter[str]:
        """With the number of things that have each."""
        return Counter({pattern: len(things) for pattern, things in self._partners.items()})

    def rules_for(self, goal: str) -> dict[str, Rule]:
        """By their first pattern."""
        held, tried, support = Counter[str](), Counter[str](), dict[str, tuple[_Place, _Place]]()
        for thing, partners in self._partners.get(goal, {}).items():
            for partner in self._related[thing] if len(partners) <= MAX_PARTNERS else ():
                places = self._patterns[thing, partner]
                # One sentence that has both ("written and directed by") says two things.
                others = [p for p, place in places.items() if place != places.get(goal)]
                tried.update(others)
                for pattern in others if partner in partners else ():
                    held[pattern] += 1
                    support.setdefault(pattern, (places[pattern], places[goal]))
        return {
            p: Rule(goal, held[p], n, support.get(p, ())) for p, n in tried.items() if p != goal
        }


def rules_for(goals: Iterable[str], read: Evidence[int]) -> dict[str, Rule]:
    """The most reliable rule from each pattern to a goal. Its shipped and new cases add up."""
    found: dict[str, Rule] = {}
    for goal in goals:
        shipped, own = shipped_rules().get(goal, {}), read.rules_for(goal)
        for pattern in {**shipped, **own}:
            old, new = shipped.get(pattern, Rule(goal)), own.get(pattern, Rule(goal))
            rule = Rule(
                goal, old.held + new.held, old.tried + new.tried, new.support or old.support
            )
            if is_sound(rule) and rule.reliability > found.get(pattern, Rule(goal)).reliability:
                found[pattern] = rule
    return found


def reliabilities(goals: Iterable[str], rules: Mapping[str, Rule]) -> dict[str, float]:
    """For each pattern, how surely it gives one of the goals."""
    return {pattern: rule.reliability for pattern, rule in rules.items()} | dict.fromkeys(
        goals, 1.0
    )


def is_sound(rule: Rule) -> bool:
    return rule.held >= LEAST_CASES and rule.reliability >= LEAST_RELIABILITY


@cache
def shipped_rules() -> Mapping[str, Mapping[str, Rule]]:
    """By their second pattern, and then by their first."""
    rules: dict[str, dict[str, Rule]] = {}
    for line in read_text(SHIPPED_RULES).splitlines():
        if not line.startswith("#"):
            goal, pattern, held, tried, *support = line.split("\t")
            rules.setdefault(goal, {})[pattern] = Rule(goal, int(held), int(tried), tuple(support))
    return rules


def _statements(sentence: str, topic: str | None) -> Iterator[tuple[str, str, str]]:
    """A thing, its partner, and a pattern of the partner. One of the two is the topic.

    With no topic, the first name of the sentence is taken for it.
    """
    uses = uses_in(sentence)
    topic = topic or next((use.name for use in uses[:1] if use.name.lower() not in PRONOUNS), None)
    if not topic:
        return
    own = {topic.lower(), *topic.lower().split()[-1:], *PRONOUNS}
    others = [use for use in uses if use.name.lower() not in own and use.name not in topic]
    for use in others:
        yield from ((topic, use.name, pattern) for pattern in use.patterns)
    if others and uses[0].name.lower() in own:
        yield from ((others[0].name, topic, pattern) for pattern in uses[0].patterns)
