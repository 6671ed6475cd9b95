"""The small stages between a logical form and a formula about entities. pipeline.py orders them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from nelsp.errors import InputError, NotUnderstood
from nelsp.executive.entities.marking import Marked, Naming
from nelsp.executive.entities.names import Names
from nelsp.executive.entities.titles import Title
from nelsp.language.reference.anaphora import resolve
from nelsp.language.reference.discourse import Discourse, Resolved, main_clause, subject_of
from nelsp.language.reference.traits import Traits, clauses, is_denied, object_of
from nelsp.language.words import unread
from nelsp.logic import formulas as f
from nelsp.logic.forms import Form, Target
from nelsp.logic.formulas import Constant, Entity, Formula, Variable
from nelsp.logic.vocabulary import Vocabulary
from nelsp.store.records import Mention, Style
from nelsp.translators.plain import UNREAD

_Meant = TypeVar("_Meant")
_BUGS = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    RuntimeError,
    TypeError,
    ValueError,
)
Links = dict[Entity, Entity]
"""For the placeholder of each name, the entity that the name refers to."""


@dataclass(frozen=True)
class Meaning:
    formula: Formula
    mentions: tuple[Mention, ...]
    supports: tuple[int, ...] = ()
    """The statements that showed which thing a description means."""
    is_likely: bool = False
    """It is only said to be probable."""
    unclear: tuple[str, ...] = ()
    """A reason for each of its references that could not be resolved."""


def resolve_references(
    form: Form,
    text: str,
    discourse: Discourse,
    vocabulary: Vocabulary,
    names: Naming,
    stored: list[Mention],
) -> tuple[Resolved, tuple[Mention, ...]]:
    """The form with its references resolved, and a mention for each that could not be.

    Such a reference becomes a thing with no name: the one that it was in the `stored` mentions.
    """
    if form.has("mood"):
        raise NotUnderstood("it is a question")
    mentions: list[Mention] = []

    def unnamed(noun: str) -> Entity:
        name = f"some {noun}"
        entity = take_entity(stored, name) or names.new_entity(named=False)
        mentions.append(Mention(entity, name, Style.INDEFINITE))
        return entity

    def may_be_name(_: str) -> bool:
        """In a story "the cat" serves as a name. In an article it would pass for an answer."""
        return not discourse.title

    # In a form that was written as logic, a stray pronoun is a mistake.
    plain, stand_in = form.without("hedge"), unnamed if text else None
    resolved = resolve(plain, discourse, vocabulary, may_be_name, text=text, unnamed=stand_in)
    return resolved, tuple(mentions)


def name_usage(resolved: Resolved) -> dict[str, Traits]:
    """What a sentence says of each of its names."""
    return {name: traits for traits in resolved.traits.values() for name in traits.names}


def first_meant(forms: Iterable[Form], interpret: Callable[[Form], _Meant]) -> _Meant:
    """For the first form that is not refused. If all are, the reason for the best is raised.

    A bug that one sentence meets skips just that sentence, so that it cannot end hours of reading.
    """
    fault: Exception | None = None
    try:
        for form in forms:
            try:
                return interpret(form)
            except (NotUnderstood, InputError) as error:
                fault = fault or error
    except NotUnderstood as error:
        fault = fault or error
    except _BUGS as error:
        raise NotUnderstood(f"nelsp failed on it, with {error!r}") from error
    raise NotUnderstood(str(fault))


def as_statement(formula: Formula | f.Which) -> Formula:
    """The formula with its free variables universally quantified. Refuses a question."""
    if isinstance(formula, f.Which):
        raise NotUnderstood("it is a question")
    return f.for_all(f.free_variables(formula), formula)


def refuse_unknown_entities(formula: Formula, mentions: Iterable[Mention], names: Names) -> None:
    placeholders = {mention.entity for mention in mentions}
    for entity in f.entities(formula):
        if entity not in placeholders and entity not in names.bearers:
            raise NotUnderstood(f"there is no entity {entity}")


def refuse_if_mostly_unread(formula: Formula) -> None:
    if not any(map(is_substantial, f.conjuncts(formula))):
        raise NotUnderstood("too much of it would have to be passed over")


def subject_mention(form: Form, marked: Marked) -> Mention | None:
    """The name that is the subject of the main clause, if it is a name."""
    subject = subject_of(main_clause(form))
    entity = subject.target("entity") if isinstance(subject, Form) else subject
    return next((mention for mention in marked.mentions if mention.entity == entity), None)


def title_mention(subject: Mention | None, title: Title | None) -> Mention | None:
    """A further mention that marks the subject of an opening sentence as what the title names."""
    if title and subject and subject.name == title.name and not title.lists_senses:
        return replace(subject, style=title.style)
    return None


def stored_links(marked: Marked, stored: list[Mention]) -> Links:
    """Links each name as it was linked when the sentence was first read."""
    return {m.entity: take_entity(stored, m.name) or m.entity for m in marked.mentions}


def take_entity(mentions: list[Mention], name: str) -> Entity | None:
    """Removes the first mention with this name from the list, and returns its entity."""
    found = next((n for n, mention in enumerate(mentions) if mention.name == name), None)
    return None if found is None else mentions.pop(found).entity


def linked(formula: Formula, marked: Marked, links: Links, extra: Mention | None = None) -> Meaning:
    """The formula and its mentions, with the linked entities in place of the placeholders."""
    mentions = (*marked.mentions, *filter(None, [extra]))
    resolved = tuple(replace(mention, entity=links[mention.entity]) for mention in mentions)
    return Meaning(f.substitute(formula, links), resolved)


def remember(
    discourse: Discourse,
    resolved: Resolved,
    marked: Form,
    meaning: Meaning,
    links: Links,
    introduced: dict[Variable, Entity],
) -> None:
    """Makes the things of a sentence available to the pronouns and descriptions of later ones."""
    form = _resolved_with(marked, links)
    entity_of = _entity_finder(form, meaning.mentions, introduced)
    discourse.remember(resolved, form, meaning.formula, entity_of)


def set_topic(
    discourse: Discourse, topic: Entity, name: str, title: Title, kinds: Iterable[str]
) -> None:
    """Notes what an article is about, unless that is known already."""
    if discourse.topic is None:
        discourse.topic, discourse.topic_name = topic, name
        # A republic is also "the nation", and "Jaws (movie)" is "the movie".
        words = discourse.words.setdefault(topic, set())
        words.update(kinds, title.sense.split()[-1:] if name == title.name else ())


def pass_over(discourse: Discourse, text: str, title: Title | None, *, opening: bool) -> None:
    """Updates the discourse after a sentence that was not understood."""
    if opening and title and (title.opens(text) or title.is_name_in(text)):
        discourse.topic_name = title.name
    discourse.pass_over(text)


def is_substantial(formula: Formula) -> bool:
    """Whether it says anything that does not hang on a stretch which was passed over."""
    match formula:
        case f.Atom(predicate):
            return predicate != UNREAD
        case f.And(parts):
            return any(map(is_substantial, parts))
        case f.Exists(_, body) | f.ForAll(_, body):
            return is_substantial(body)
        case f.Implies(condition, body):
            return not _has_unread(condition) and is_substantial(body)
        case f.Not(body):
            return not _has_unread(body)
    return True


def unread_marks(formula: Formula) -> list[str]:
    """Those of its stretches that were not read in place: as atoms, or as roles of a verb."""
    atoms = (atom for atom in f.parts_of(formula, f.Atom) if UNREAD in atom.predicate.split("."))
    symbols = (term.name for atom in atoms for term in atom.args if isinstance(term, f.Symbol))
    return list(dict.fromkeys(filter(unread.is_mark, symbols)))


def _has_unread(formula: Formula) -> bool:
    return any(isinstance(part, f.Atom) and part.predicate == UNREAD for part in f.walk(formula))


def _resolved_with(form: Form, links: Links) -> Form:
    def change(target: Target) -> Target:
        if isinstance(target, Form):
            return target.map_targets(change)
        return links.get(target, target) if isinstance(target, Entity) else target

    return form.map_targets(change)


def _entity_finder(
    form: Form, mentions: Iterable[Mention], introduced: dict[Variable, Entity]
) -> Callable[[Target], Entity | None]:
    """For a name, a node or its variable, the entity that it came to stand for."""
    found: dict[Target, Entity] = {
        Constant(mention.name): mention.entity
        for mention in mentions
        if mention.style is Style.BARE
    }
    found.update(introduced.items())

    def entity_of(target: Target) -> Entity | None:
        if isinstance(target, Entity):
            return target
        return found.get(target.variable if isinstance(target, Form) else target)

    # "A daughter named Runa", "the capital, Ostrey" and "the capital is Ostrey" name their things.
    pairs: list[tuple[Target | None, Target | None]] = [
        (node, other)
        for node in reversed([*form.nodes()])
        for other in (*node.targets("entity"), *node.targets("same"))
    ]
    copulas = (c for c in clauses(form) if c[0].concept() == "be" and not is_denied(c[0]))
    pairs += ((subject, object_of(clause, subject)) for clause, subject in copulas)
    for node, other in pairs:
        if isinstance(node, Form) and other and (entity := entity_of(other)):
            found.setdefault(node.variable, entity)
    return entity_of
