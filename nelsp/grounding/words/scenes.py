"""Scenes as graphs, and the forests that hold their possible meanings (7.3 to 7.5).

A meaning is the top part of one tree of the forest, with one label at each vertex. So it is
*connected*, a *rooted tree*, *relation-complete* and *singly labelled*. No tree leads into a second
event, so a meaning has a *single event*.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from nelsp.errors import InputError
from nelsp.grounding.grammar import Tree
from nelsp.logic import formulas as f
from nelsp.logic.syntax import check_length, parse_formula

FOREST = "scene"
ANONYMOUS = ""
"""The label of a vertex that has none, and for which there is no word."""

MAX_VERTICES = 5_000
MAX_DEPTH = 3
"""The longest chain of relations in a meaning."""
MAX_RELATIONS = 12
"""The most relations that lead from one vertex."""

_EVENT_ROLES = frozenset({"agent", "patient", "theme", "arg1", "arg2"})
_STATE_ROLE = "experiencer"

Relation = tuple[str, str, str]
"""A role, and the vertices that it leads from and to."""


@dataclass(frozen=True)
class Scene:
    """A forest: a root over vertices, whose children are roles, each over one vertex."""

    forest: Tree

    def __post_init__(self) -> None:
        if len(self.forest.children) > MAX_VERTICES:
            raise InputError(f"the scene has more than {MAX_VERTICES:,} things and events")

    @classmethod
    def of_concepts(cls, concepts: Iterable[str]) -> "Scene":
        """Things that are in view, with nothing known of how they relate."""
        return cls(Tree((FOREST,), tuple(Tree((concept,)) for concept in concepts)))

    @classmethod
    def of_graph(
        cls, labels: Mapping[str, Sequence[str]], relations: Iterable[Relation]
    ) -> "Scene":
        """Makes one tree from each vertex.

        A vertex with an experiencer and no agent or patient is a state, such as *happy*, and
        also hangs from its experiencer by an inverted edge. Any other vertex with an agent,
        patient, theme, arg1 or arg2 is an event.
        """
        relations = sorted(set(relations))
        roles: dict[str, set[str]] = {vertex: set() for vertex in labels}
        for role, source, target in relations:
            roles.setdefault(source, set()).add(role)
            roles.setdefault(target, set())
        states = {v for v, r in roles.items() if _STATE_ROLE in r and not r & {"agent", "patient"}}
        events = {v for v, r in roles.items() if r & _EVENT_ROLES} - states
        onward: dict[str, list[tuple[str, str, Relation]]] = defaultdict(list)
        for relation in relations:
            role, source, target = relation
            if target not in events:
                onward[source].append((role, target, relation))
            if source in states and role == _STATE_ROLE:
                onward[target].append((f"{role}⁻¹", source, relation))
        for vertex, edges in onward.items():
            if len(edges) > MAX_RELATIONS:
                raise InputError(f"more than {MAX_RELATIONS} relations lead from {vertex}")
        return cls(Tree((FOREST,), tuple(_unfolded(root, labels, onward) for root in roles)))

    @classmethod
    def of_formula(cls, text: str) -> "Scene":
        """Reads `chase(e) & agent(e, x) & dog(x)`. A name with no label is its own concept.

        An atom that relates things, as `chase(x, y)` does, is also an event with `arg1`, `arg2`
        and so on, so that a word can name it.
        """
        check_length(text)
        labels: dict[str, list[str]] = defaultdict(list)
        links, names = set(), {}
        for part in f.walk(parse_formula(text)):
            match part:
                case f.Atom(predicate, (vertex,)):
                    labels[str(vertex)].append(predicate)
                case f.Atom(predicate, (_, _, *_) as vertices):
                    links.add((predicate, *map(str, vertices)))
                case f.Constant(name):
                    names[str(part)] = [name]
                case f.And() | f.Exists() | f.Variable():
                    pass
                case _:
                    raise InputError(
                        f"a scene joins atoms about things with &, and cannot hold {part}"
                    )
        relations = [(link[0], link[1], link[2]) for link in links if len(link) == 3]
        with_roles = {v for role, v, _ in relations if role in _EVENT_ROLES or role == _STATE_ROLE}
        for number, (predicate, *ends) in enumerate(sorted(links)):
            if len(ends) > 2 or ends[0] not in with_roles:
                labels[event := f"{predicate} (atom {number + 1})"] = [predicate]
                relations += [(f"arg{n}", event, end) for n, end in enumerate(ends, 1)]
        return cls.of_graph(names | labels, relations)


def _unfolded(
    root: str,
    labels: Mapping[str, Sequence[str]],
    onward: Mapping[str, Sequence[tuple[str, str, Relation]]],
) -> Tree:
    """A vertex that is reached twice is split, and keeps its own edges where it is nearest."""
    reached_by: dict[str, tuple[Relation, str] | None] = {root: None}
    queue = deque([(root, 1)])
    while queue:
        vertex, depth = queue.popleft()
        for role, target, relation in onward.get(vertex, ()):
            if target not in reached_by and depth < MAX_DEPTH:
                reached_by[target] = (relation, role)
                queue.append((target, depth + 1))

    def tree(vertex: str, arrival: tuple[Relation, str] | None) -> Tree:
        original = vertex in reached_by and reached_by[vertex] == arrival
        edges = (
            Tree((role,), (tree(target, (relation, role)),))
            for role, target, relation in (onward.get(vertex, ()) if original else ())
            if arrival is None or relation != arrival[0]
        )
        return Tree(tuple(sorted(set(labels.get(vertex, ())))) or (ANONYMOUS,), tuple(edges))

    return tree(root, None)
