"""Finds the words of a sentence's tree that each of its facts rests on."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.tree import Node, heads_in
from nelsp.language.reference.descriptions import name_of
from nelsp.language.reference.discourse import Reference, Resolved
from nelsp.language.words.morphology import tagged
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Constant, Entity, Formula, Term, Variable
from nelsp.logic.vocabulary import TENSES, concept_name
from nelsp.translators.plain import UNREAD

_FORMS = {
    "he": ("he", "him", "his"),
    "she": ("she", "her"),
    "it": ("it", "its", "there"),
    "they": ("they", "them", "their", "these"),
}
_PRONOUNS = {form: word for word, forms in _FORMS.items() for form in forms}
_SMALL = ("case", "mark", "det", "aux", "aux:pass", "cop", "cc", "punct", "fixed")
_Option = tuple[Node, Reference | None]


class Site(NamedTuple):
    nodes: list[Node]
    """Those that the fact names, in the order of the sentence."""
    arcs: list[Node]
    """The nodes whose arcs join these."""
    above: list[Node]
    """From where they meet up to the root."""
    references: list[Reference]
    has_unfound: bool
    """The sentence has no word for one of its things."""


class Sites:
    """A formula does not say which word gave which term, so they are matched by spelling."""

    def __init__(self, root: Node, resolved: Resolved, names: Mapping[Entity, str]) -> None:
        self._root, self._names = root, names
        self._paths = {root: [root]}
        for node, head in heads_in(root).items():
            self._paths[node] = [node, *self._paths[head]]
        self._spelled = defaultdict[str, list[Node]](list)
        for node in self._paths:
            for word in set(_spellings(node)):
                self._spelled[word].append(node)
        self._options = defaultdict[object, list[_Option]](list)
        aliases: dict[object, Constant] = {}
        for phrase in resolved.form.nodes():
            if name := name_of(phrase):
                aliases[phrase.variable] = Constant(name)
            if noun := phrase.concept() or phrase.concept("quality"):
                self._options[phrase.variable] += ((n, None) for n in self._nodes(noun))
        for thing, reference in resolved.references:
            found = [(node, reference) for node in self._nodes(reference.word)]
            self._options[aliases.get(thing, thing)] += found

    def of(self, fact: Formula) -> Site:
        chosen: list[_Option] = []
        unfound: set[Term] = set()
        atoms = (atom for atom in f.parts_of(fact, f.Atom) if atom.predicate != UNREAD)
        said: list[tuple[str, tuple[Term, ...]]] = [(_word_of(a.predicate), a.args) for a in atoms]
        said += (("", (part.left, part.right)) for part in f.parts_of(fact, f.Compare))
        for word, terms in said:
            options = {t: self._options_for(t) for t in terms if isinstance(t, Entity | Variable)}
            unfound |= {t for t, found in options.items() if not found and isinstance(t, Entity)}
            heads: list[_Option] = [(node, None) for node in self._nodes(word)]
            chosen += self._closest([found for found in (heads, *options.values()) if found])
        nodes = sorted({node for node, _ in chosen} or {self._root}, key=lambda node: node.start)
        paths = [self._paths[node] for node in nodes]
        above = [node for node in paths[0] if all(node in path for path in paths)]
        arcs = list(dict.fromkeys(node for path in paths for node in path if node not in above))
        references = list(dict.fromkeys(reference for _, reference in chosen if reference))
        return Site(nodes, arcs, above, references, bool(unfound))

    def _nodes(self, words: str) -> list[Node]:
        """A compound is found by its last word, and a phrasal verb by its first."""
        concept = concept_name(words)
        keys = (concept, concept.rpartition("_")[2], concept.partition("_")[0])
        return next(filter(None, map(self._spelled.get, keys)), [])

    def _options_for(self, term: Entity | Variable) -> list[_Option]:
        if not (isinstance(term, Entity) and (name := self._names.get(term))):
            return self._options.get(term, [])
        return [*((n, None) for n in self._nodes(name)), *self._options.get(Constant(name), ())]

    def _closest(self, choices: list[list[_Option]]) -> list[_Option]:
        """One of each list, as near to the one of the first as can be."""

        def around(first: _Option) -> list[_Option]:
            return [first, *(min(rest, key=lambda o: apart(first, o)) for rest in choices[1:])]

        def apart(one: _Option, other: _Option) -> int:
            return len({*self._paths[one[0]]} ^ {*self._paths[other[0]]})

        if all(len(options) == 1 for options in choices):
            return [options[0] for options in choices]
        return min(map(around, choices[0]), key=lambda all: sum(apart(all[0], o) for o in all))


def _spellings(node: Node) -> Iterator[str]:
    if node.kind is not Kind.WORD:
        yield (name := concept_name(node.word))
        yield name.rpartition("_")[2]
    elif node.word in _PRONOUNS and node.relation not in ("det", "expl"):
        yield _PRONOUNS[node.word]
    elif node.relation not in _SMALL:
        yield concept_name(node.word)
        yield tagged(node.word, node.tag).concept


def _word_of(predicate: str) -> str:
    first, *rest = predicate.split(".")
    return rest[0] if rest and first in (*TENSES, "can", "may", "must") else first
