"""A synthetic corpus shaped like the Frog Stories: crowded scenes, a few very frequent things."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product

from nelsp.grounding.grammar import Tree
from nelsp.grounding.words import Scene, Utterance
from nelsp.grounding.words.rules import MAX_SPOKEN_ROLES
from nelsp.grounding.words.scenes import ANONYMOUS

THINGS = [f"thing{n:02}" for n in range(20)]
"""In order of falling frequency. The word for `thing03` is `noun03`."""
ACTIONS = [f"action{n:02}" for n in range(20)]
ROLES = ("agent", "theme", "goal", "place")
FUNCTION_WORDS = ("the", "a", "to", "in", "and", "then")
_MARKERS = {"goal": ["to"], "place": ["in"]}


@dataclass(frozen=True)
class Event:
    action: str
    roles: dict[str, str]


def noun(thing: str) -> str:
    return thing.replace("thing", "noun")


def picture(rng: random.Random, events: int, things: int) -> list[Event]:
    """Frequent things are in more pictures, and take part in more events."""
    cast = _sample(rng, THINGS, things)
    found = []
    for _ in range(events):
        roles = ROLES[: rng.choice((3, 4, 4))]
        actors = _sample(rng, cast, len(roles))
        rng.shuffle(actors)
        found.append(Event(rng.choice(ACTIONS), dict(zip(roles, actors, strict=True))))
    return found


def scene(events: list[Event], *, role_labels: bool, event_labels: bool) -> Scene:
    labels = {thing: [thing] for event in events for thing in event.roles.values()}
    labels |= {f"e{n}": [event.action] if event_labels else [] for n, event in enumerate(events)}
    relations = [
        (role if role_labels else "arg1", f"e{n}", thing)
        for n, event in enumerate(events)
        for role, thing in event.roles.items()
    ]
    return Scene.of_graph(labels, relations)


def sentence(rng: random.Random, event: Event, *, fixed_order: bool) -> tuple[str, ...]:
    """Says the verb and some roles. One thing in five is called by a pronoun, which names none."""
    chances = {"agent": 0.9, "theme": 0.6, "goal": 0.25, "place": 0.25}
    roles = [role for role in event.roles if rng.random() < chances[role]][:MAX_SPOKEN_ROLES]
    phrases = []
    for role in roles or ["agent"]:
        named = [rng.choice(("the", "a")), noun(event.roles[role])]
        phrases.append(_MARKERS.get(role, []) + (named if rng.random() < 0.8 else ["it"]))
    phrases.insert(1, [event.action.replace("action", "verb")])
    if not fixed_order:
        rng.shuffle(phrases)
    opening = rng.choice(([], [], ["and"], ["and", "then"]))
    return (*opening, *(word for phrase in phrases for word in phrase))


def corpus(
    seed: int,
    *,
    role_labels: bool = True,
    event_labels: bool = False,
    fixed_order: bool = True,
    scenes: int = 24,
    per_scene: int = 40,
    events: int = 60,
    things: int = 18,
) -> list[Utterance]:
    rng = random.Random(seed)
    utterances = []
    for _ in range(scenes):
        shown = picture(rng, events, things)
        seen = scene(shown, role_labels=role_labels, event_labels=event_labels)
        for _ in range(per_scene):
            words = sentence(rng, rng.choice(shown), fixed_order=fixed_order)
            utterances.append(Utterance(words, seen))
    return utterances


def candidates(seen: Scene) -> int:
    """The number of distinct meanings that a scene allows, by listing them."""
    return len({meaning for tree in seen.forest.children for meaning in _meanings(tree)})


def _meanings(vertex: Tree) -> Iterator[Tree]:
    for label, size in product(vertex.labels, range(MAX_SPOKEN_ROLES + 1)):
        for edges in combinations(vertex.children, size) if size or label != ANONYMOUS else ():
            below = [[Tree(e.labels, (m,)) for m in _meanings(e.children[0])] for e in edges]
            yield from (Tree((label,), chosen) for chosen in product(*below))


def _sample(rng: random.Random, things: list[str], size: int) -> list[str]:
    """Without replacement, and with Zipf's weights."""
    return sorted(things, key=lambda thing: rng.expovariate(1 / (THINGS.index(thing) + 1)))[:size]
