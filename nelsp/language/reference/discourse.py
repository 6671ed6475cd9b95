"""What the earlier sentences of a text have made available to refer to."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count, islice

from nelsp.language.words.morphology import analyses
from nelsp.logic import formulas as f
from nelsp.logic.forms import Edge, Form, Target
from nelsp.logic.formulas import Entity, Variable
from nelsp.logic.vocabulary import concept_name, split_predicate

_REMEMBERED = 50
_copies = count(1)


@dataclass
class Discourse:
    """What the earlier sentences of one text have made available."""

    title: str | None = None
    """Of an article, without what tells it from its namesakes."""
    topic: Entity | None = None
    """The thing that the article is about."""
    topic_name: str | None = None
    focus: Entity | None = None
    """The last thing that was a subject."""
    object: Entity | None = None
    """Of the last sentence."""
    focus_has_rival: bool = False
    """Whether "it" might as well be something that the last sentence brought in."""
    is_past_opening: bool = False
    """Below its first paragraph, an article strays from its topic."""
    words: dict[Entity, set[str]] = field(default_factory=dict)
    """The nouns and adjectives said of each thing, the most recent thing last."""
    pronouns: dict[Entity, str] = field(default_factory=dict)
    sets: tuple[Form, ...] = ()
    """What "they" can mean: the last sentence's subject, then the things that depend on it."""

    def lose_track(self, *, on_topic: bool = False) -> None:
        """After a sentence that was not understood, a pronoun could refer to anything in it."""
        self.focus, self.focus_has_rival = self.topic, self.is_past_opening and not on_topic
        self.sets, self.object = (), None

    def start_paragraph(self) -> None:
        """A new paragraph of an article is about its topic again."""
        self.focus, self.focus_has_rival, self.is_past_opening = self.topic, False, True

    def is_about_kind(self, words: list[str]) -> bool:
        """Whether these words are the title, so that "the lion" means lions."""
        *first, last = concept_name(self.title or "_").split("_")
        nouns = {last, *(analysis.concept for analysis in analyses(last))}
        return words[-1] in nouns and "_".join(words[:-1]) == "_".join(first)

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
        clause = main_clause(form)
        subject = subject_of(clause)
        other = None if subject is clause.target("arg2") else clause.target("arg2")
        thing = entity_of(subject) if subject else None
        is_aspect = isinstance(subject, Form) and subject.has("of", "top", "bottom")
        is_aspect |= clause.has("bearing") and clause.has("from")
        # An article soon comes back to its topic from a thing that has no name.
        if thing and not is_aspect and (thing.named or self.topic is None):
            self.focus = thing
        elif self.title and not is_aspect:
            self.focus = self.topic
        self.object = entity_of(other) if other and clause.concept() != "be" else None
        brought_in = (
            isinstance(other, Form)
            and clause.concept() != "be"
            and not other.has("entity", "det", "set")
        )
        familiar = (
            self.focus in self.pronouns or self.focus in self.words or self.focus == self.topic
        )
        strayed = self.is_past_opening and not is_aspect and self.focus not in f.entities(formula)
        self.focus_has_rival = strayed or (brought_in and not familiar)
        self.sets = tuple(_sets(form))


def main_clause(form: Form) -> Form:
    while isinstance(first := form.target("and"), Form) and not form.has("arg1"):
        form = first
    return form


def subject_of(clause: Form) -> Target | None:
    return next((edge.target for edge in clause.edges if edge.label in ("arg1", "arg2")), None)


def _sets(form: Form) -> Iterator[Form]:
    """Nodes for the sets that a sentence makes: its plural subject, and the object's set."""
    subject, other = form.target("arg1"), form.target("arg2")
    indexed = {variable for index in form.indices for variable in index.variables}
    denied = form.negations or any(index.negations for index in form.indices)
    if isinstance(subject, Form) and subject.variable in indexed:
        yield fresh_copy(subject)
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
    return fresh_copy(Form(member, (Edge("such", event),)))


def fresh_copy(node: Form) -> Form:
    suffix = next(_copies)
    return node.renamed({n.variable: Variable(f"{n.variable.name}_{suffix}") for n in node.nodes()})
