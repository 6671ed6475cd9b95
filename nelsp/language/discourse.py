"""Resolves pronouns and definite descriptions, within a sentence and from those before it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count, islice

from nelsp.errors import NotUnderstood
from nelsp.logic import formulas as f
from nelsp.logic.forms import Edge, Form, Index, Target
from nelsp.logic.formulas import Constant, Entity, Symbol, Variable
from nelsp.logic.quantities import Quantity
from nelsp.logic.vocabulary import Vocabulary, concept_name, split_predicate

_WORDS = ("type", "modifier", "quality", "privative")
_REMEMBERED = 50
_copies = count(1)


@dataclass
class Discourse:
    """What the earlier sentences of one text have made available."""

    topic: Entity | None = None
    """What a text with a title is about."""
    focus: Entity | None = None
    """The last thing that was a subject."""
    focus_has_rival: bool = False
    """Whether "it" might as well be something that the last sentence brought in."""
    words: dict[Entity, set[str]] = field(default_factory=dict)
    """The nouns and adjectives said of each thing, the most recent thing last."""
    pronouns: dict[Entity, str] = field(default_factory=dict)
    sets: tuple[Form, ...] = ()
    """What "they" can mean: the last sentence's subject, then the things that depend on it."""

    def lose_track(self) -> None:
        """After a sentence that was not understood, a pronoun could refer to anything in it."""
        self.focus, self.sets = self.topic, ()

    def remember(
        self, form: Form, formula: f.Formula, entity_of: Callable[[Target], Entity | None]
    ) -> None:
        for atom in f.conjuncts(formula):
            if isinstance(atom, f.Atom) and atom.args and isinstance(said := atom.args[0], Entity):
                concept, rest = split_predicate(atom.predicate)
                if len(atom.args) == 1 or rest == ["of"]:
                    self.words[said] = self.words.pop(said, set()) | {concept.rpartition(".")[2]}
        for stale in list(islice(self.words, max(0, len(self.words) - _REMEMBERED))):
            if stale != self.topic:
                del self.words[stale]
        clause = form
        while isinstance(first := clause.target("and"), Form) and not clause.has("arg1"):
            clause = first
        subject, other = _subject(clause), clause.target("arg2")
        thing = entity_of(subject) if subject else None
        if thing and not (isinstance(subject, Form) and subject.has("of", "top", "bottom")):
            self.focus = thing
        brought_in = (
            isinstance(other, Form)
            and clause.concept() != "be"
            and not other.has("entity", "det", "set")
        )
        familiar = (
            self.focus in self.pronouns or self.focus in self.words or self.focus == self.topic
        )
        self.focus_has_rival = brought_in and not familiar
        self.sets = tuple(_sets(form))


def resolve(
    form: Form, discourse: Discourse, vocabulary: Vocabulary, known: Callable[[str], bool]
) -> Form:
    """`known` tells whether a description such as "the cat" may stand as a name."""
    return _Resolution(form, discourse, vocabulary, known).clause(form)


class _Resolution:
    def __init__(
        self, form: Form, discourse: Discourse, vocabulary: Vocabulary, known: Callable[[str], bool]
    ) -> None:
        self.discourse, self.vocabulary, self.known = discourse, vocabulary, known
        self.is_general = any(node.indices or node.has("if") for node in form.nodes())
        self.subjects: list[Target] = []
        self.others: list[Target] = []
        self.open: list[Variable] = []
        """The nodes that enclose the one in hand."""
        self.new_indices: list[Variable] = []
        self.sets = list(discourse.sets)
        if sum(node.concept("pronoun") == "they" for node in form.nodes()) == 1:
            # "Everyone ate a pastry. They were sweet": a lone "they" takes the nearest set.
            self.sets = self.sets[-1:] if form.concept() == "be" else self.sets[:1]

    def clause(self, node: Form, subject: Target | None = None) -> Form:
        outer, self.new_indices = self.new_indices, []
        edges = []
        for edge in node.edges:
            if edge.label == "arg1":
                equated = node.concept() == "be" and _is_name(node.target("arg2"))
                subject = self.phrase(edge.target, None, None, subject=True, equated=equated)
                self.subjects.append(subject)
                edges.append(replace(edge, target=subject))
            elif edge.label in ("if", "then", "and", "or", "content") and isinstance(
                edge.target, Form
            ):
                edges.append(replace(edge, target=self.clause(edge.target, subject)))
            else:
                owner = None if node.concept() == "be" else subject
                edges.append(replace(edge, target=self.phrase(edge.target, subject, owner)))
        indices = (*(Index((variable,)) for variable in self.new_indices), *node.indices)
        self.new_indices = outer
        return replace(node, edges=tuple(edges), indices=indices)

    def phrase(
        self,
        target: Target,
        clause_subject: Target | None,
        owner: Target | None,
        *,
        subject: bool = False,
        equated: bool = False,
    ) -> Target:
        """`owner` is the subject that a possessive inside the phrase may refer to."""
        if not isinstance(target, Form):
            self.others += [target] if isinstance(target, Constant) else []
            return target
        if pronoun := target.concept("pronoun"):
            return self.pronoun(pronoun, clause_subject)
        node = self.titled(target)
        if node.concept("det") == "the" and not node.has("name"):
            described = self.described(node, subject, equated)
            if not isinstance(described, Form):
                return described
            node = described
        self.open.append(node.variable)
        edges = []
        for edge in node.edges:
            inner = edge.target
            if isinstance(inner, Form) and (edge.label.endswith("_of") or edge.label == "such"):
                inner = self.clause(inner, node.variable if edge.label == "arg1_of" else None)
            elif edge.label not in ("name", "named", "quality"):
                excluded = None if edge.label == "of" and owner else clause_subject
                inner = self.phrase(inner, excluded, owner)
            edges.append(replace(edge, target=inner))
        self.open.pop()
        node = replace(node, edges=tuple(edges))
        self.others.append(node)
        return node

    def pronoun(self, word: str, clause_subject: Target | None) -> Target:
        if word == "self":
            if clause_subject is None:
                raise NotUnderstood("it is unclear what a reflexive pronoun refers to")
            return _reference(clause_subject)
        earlier = [*self.subjects, *(reversed(self.others) if self.is_general else ())]
        for candidate in earlier:
            reference = _reference(candidate)
            taken = clause_subject is not None and reference == _reference(clause_subject)
            if not taken and reference not in self.open and self.agrees(word, candidate):
                return reference
        if word == "they" and self.sets:
            members = self.sets.pop(0)
            self.new_indices.append(members.variable)
            return members
        focus = self.discourse.focus
        if focus is None or word == "they" or (word == "it" and self.discourse.focus_has_rival):
            raise NotUnderstood(f"it is unclear what '{word}' refers to")
        if not self.agrees(word, focus) or (clause_subject is not None and clause_subject == focus):
            raise NotUnderstood(f"it is unclear what '{word}' refers to")
        self.discourse.pronouns[focus] = word
        return focus

    def agrees(self, word: str, candidate: Target) -> bool:
        if isinstance(candidate, Entity):
            is_place = not self.vocabulary.kinds.isdisjoint(self.discourse.words.get(candidate, ()))
            return self.discourse.pronouns.get(candidate, "it" if is_place else word) == word
        if not isinstance(candidate, Form):
            return word != "they" and not isinstance(candidate, Quantity | Symbol)
        plural = candidate.has("set", "member") or candidate.concept("det") in ("generic", "these")
        if word == "they":
            return plural or not candidate.has("name", "det")
        return not plural and (word != "it" or candidate.concept() != "person")

    def titled(self, node: Form) -> Form:
        """ "The state of Ohio" and "the Ohio river" are names with their kinds."""
        # In "capital city" the first word is the noun, though it can be an adjective.
        roles = [Edge("quality", Symbol(role)) for role in self.vocabulary.roles]
        edges = (replace(e, label="modifier") if e in roles else e for e in node.edges)
        node = replace(node, edges=tuple(edges)) if node.has("type") else node
        if node.concept("det") != "the" or node.concept() not in self.vocabulary.kinds:
            return node
        if node.has("modifier", "top", "bottom", "rank", "name") or node.concept("quality"):
            return node
        bearer = node.target("of")
        if isinstance(bearer, Form) and bearer.has("name"):
            return node.without("of", "det").adding(*bearer.edges)
        if isinstance(bearer, Constant):
            return node.without("of", "det").adding(Edge("name", bearer))
        names = [edge for edge in node.edges if edge.label == "quality" and _is_name(edge.target)]
        if bearer is None and len(names) == 1:
            rest = tuple(edge for edge in node.edges if edge not in names and edge.label != "det")
            return replace(node, edges=(*rest, Edge("name", names[0].target)))
        return node

    def described(self, node: Form, subject: bool, equated: bool) -> Target:
        """What "the" picks out, where the description does not say so itself."""
        if any(edge.label not in (*_WORDS, "det", "top", "bottom") for edge in node.edges):
            return node
        discourse, vocabulary = self.discourse, self.vocabulary
        words = _words(node)
        about = discourse.focus
        is_place = about is not None and not vocabulary.kinds.isdisjoint(
            discourse.words.get(about, ())
        )
        if about and not (vocabulary.roles | vocabulary.attributes).isdisjoint(words):
            return node.adding(Edge("of", about))
        if node.has("top", "bottom"):
            same_kind = about is not None and node.concept() in discourse.words.get(about, ())
            relative = subject and not same_kind and (is_place or about == discourse.topic)
            return node.adding(Edge("of", about)) if about and relative else node
        for earlier in reversed([*self.others, *self.subjects]):
            if isinstance(earlier, Form) and set(words) <= set(_words(earlier)):
                return earlier.variable
        for thing in (discourse.topic, *reversed(discourse.words)):
            if thing and set(words) <= discourse.words.get(thing, set()):
                return thing
        if about and equated and (is_place or about == discourse.topic):
            return node.adding(Edge("of", about))
        description = " ".join(("the", *words)).replace("_", " ")
        return node.adding(Edge("name", Constant(description))) if self.known(description) else node


def _words(node: Form) -> list[str]:
    """As they stand in the text, the noun last."""
    targets = [e.target for label in _WORDS[::-1] for e in reversed(node.edges) if e.label == label]
    return [
        concept_name(target.name) for target in targets if isinstance(target, Symbol | Constant)
    ]


def _is_name(target: Target | None) -> bool:
    return isinstance(target, Constant) or (isinstance(target, Form) and target.has("name"))


def _reference(target: Target) -> Target:
    return target.variable if isinstance(target, Form) else target


def _subject(clause: Form) -> Target | None:
    return clause.target("arg1") or clause.target("arg2")


def _sets(form: Form) -> Iterator[Form]:
    """Nodes for the sets that a sentence makes: its plural subject, and the object's set."""
    subject, other = form.target("arg1"), form.target("arg2")
    indexed = {variable for index in form.indices for variable in index.variables}
    denied = form.negations or any(index.negations for index in form.indices)
    if isinstance(subject, Form) and subject.variable in indexed:
        yield _copy(subject)
    for node in (subject, other) if indexed and not denied else ():
        if not isinstance(node, Form) or node.has("name", "entity"):
            continue
        if form.concept() != "be" and node.variable not in indexed:
            yield _participants(form, node)


def _participants(clause: Form, node: Form) -> Form:
    """All that play the node's part in such an event: the set that the set translation defines."""
    member = Variable("member")

    def loosened(target: Target) -> Target:
        if not isinstance(target, Form):
            return target
        inner = target.target("set")
        plain = replace(inner if isinstance(inner, Form) else target, raised=0).without("det")
        return plain.adding(Edge("same", member)) if target is node else plain

    event = replace(clause.map_targets(loosened), indices=())
    return _copy(Form(member, (Edge("such", event),)))


def _copy(node: Form) -> Form:
    suffix = next(_copies)
    return node.renamed({n.variable: Variable(f"{n.variable.name}_{suffix}") for n in node.nodes()})
