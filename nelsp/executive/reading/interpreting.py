"""Turns the forms of one source, in order, into formulas about entities."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from nelsp.errors import NotUnderstood
from nelsp.executive.entities.marking import Marked, mark_form, mark_formula
from nelsp.executive.entities.namesakes import Context
from nelsp.executive.entities.titles import Title
from nelsp.executive.reading import plausibility
from nelsp.executive.workspace.memory import Memory
from nelsp.language.reference.anaphora import resolve
from nelsp.language.reference.discourse import Discourse, main_clause, subject_of
from nelsp.logic import formulas as f
from nelsp.logic.forms import Form, Target
from nelsp.logic.formulas import Entity, Formula, Variable
from nelsp.reasoning.prolog.bridge import OutOfBudget
from nelsp.store.records import Mention, SourceKind, SourceRecord, Style
from nelsp.translators.plain import UNREAD, to_first_order


@dataclass(frozen=True)
class Meaning:
    formula: Formula
    mentions: tuple[Mention, ...]
    supports: tuple[int, ...] = ()
    """The statements that showed which thing a description means."""
    is_likely: bool = False
    """It is only said to be probable."""


class Interpreter:
    def __init__(self, memory: Memory, source: SourceRecord) -> None:
        self._memory, self._source = memory, source
        self.title = Title.of(source.title) if source.title else None
        self.discourse = Discourse(title=self.title.name if self.title else None)

    def pass_over(self, text: str, *, opening: bool) -> None:
        """Take note of a sentence that was not understood."""
        if opening and self.title and self.title.opens(text):
            self.discourse.topic_name = self.title.name
        if not text.startswith(("It ", "Its ", "He ", "His ", "She ", "Her ")):
            self.discourse.lose_track(on_topic=(self.discourse.topic_name or "\n") in text)

    def interpret(
        self,
        logic: Form | Formula | f.Which,
        *,
        opening: bool = False,
        stored: Sequence[Mention] = (),
    ) -> Meaning:
        """`opening` is for the first sentence. `stored` is for one that was stored before."""
        earlier = list(stored)
        memory, title = self._memory, self.title if opening else None
        is_likely = isinstance(logic, Form) and logic.has("hedge")
        formula: Formula | f.Which
        if isinstance(logic, Form):
            if logic.has("mood"):
                raise NotUnderstood("it is a question")
            plain = logic.without("hedge")
            plain = title.applied(plain) if title else plain
            # In a story "the cat" serves as a name. In an article it would pass for an answer.
            resolved = resolve(
                plain, self.discourse, memory.theory.vocabulary, lambda _: not self.title
            )
            form, marked = mark_form(
                resolved, memory.names, memory.resolver.bearers_of, asking=False
            )
            formula = to_first_order(form, memory.theory.vocabulary)
        else:
            form, (formula, marked) = None, mark_formula(logic, memory.names)
        if isinstance(formula, f.Which):
            raise NotUnderstood("it is a question")
        if stray := [e for e in f.entities(formula) if not _is_accounted_for(e, marked, memory)]:
            raise NotUnderstood(f"there is no entity {stray[0]}")
        formula = f.for_all(f.free_variables(formula), formula)
        if form and not any(map(is_substantial, f.conjuncts(formula))):
            raise NotUnderstood("too much of it would have to be passed over")
        if self.title:
            plausibility.refuse_if_bound_to_context(formula)
        subject = _subject_mention(form, marked) if form else None
        opener = subject if title and subject and subject.name == title.name else None
        context = Context(self._source.id, self.discourse.topic, self.title)
        if title and opener and not title.lists_senses:
            context = replace(context, opener=replace(opener, style=title.style))
        if stored:
            chosen = {m.entity: _take(earlier, m.name) or m.entity for m in marked.mentions}
        else:
            chosen = memory.resolver.resolve(formula, marked, context)
        if self.title and not stored:
            plausibility.refuse_if_it_merges(formula, marked, chosen, memory.resolver.namesakes)
        mentions = tuple(
            replace(mention, entity=chosen[mention.entity])
            for mention in (*marked.mentions, *filter(None, [context.opener]))
        )
        meaning = Meaning(f.substitute(formula, chosen), mentions, is_likely=is_likely)
        if form is None or self._source.kind is not SourceKind.TEXT:
            return meaning
        meaning, introduced = self._introduce(meaning, form, earlier)
        self.discourse.remember(
            _resolved_with(form, chosen), meaning.formula, _entity_finder(introduced)
        )
        is_topic = subject and self.title and (opening or subject.name == self.title.name)
        if subject and is_topic and self.discourse.topic is None:
            topic = chosen[subject.entity]
            self.discourse.topic, self.discourse.topic_name = topic, subject.name
            # A republic is also "the nation".
            kinds = memory.resolver.namesakes.said(topic, meaning.formula).kinds
            self.discourse.words.setdefault(topic, set()).update(kinds)
        if self.title:
            about = self.discourse.topic, chosen[subject.entity] if subject else None
            kept = plausibility.without_asides(meaning.formula, *about, memory.resolver.namesakes)
            meaning = replace(meaning, formula=kept)
        return meaning

    def _introduce(
        self, meaning: Meaning, form: Form, earlier: list[Mention]
    ) -> tuple[Meaning, dict[Variable, Entity]]:
        """Give an entity to each thing that the sentence says exists, for later references."""
        formula = meaning.formula
        if not isinstance(formula, f.Exists):
            return meaning, {}
        nodes = {node.variable: node for node in form.nodes()}
        mentions, supports = list(meaning.mentions), list[int]()
        values: dict[Variable, Entity] = {}
        for variable in formula.variables:
            node = nodes.get(variable)
            name = f"some {(node.concept() if node else None) or 'thing'}"
            found = (
                self._the_one(variable, formula.body)
                if node and node.concept("det") == "the"
                else None
            )
            if found:
                values[variable] = found[0]
                supports += found[1]
            else:
                values[variable] = _take(earlier, name) or self._memory.names.new_entity(
                    named=False
                )
            if not (found and found[1]):
                mentions.append(Mention(values[variable], name, Style.INDEFINITE))
        stated = f.substitute(formula.body, values)
        return Meaning(stated, tuple(mentions), tuple(supports), meaning.is_likely), values

    def _the_one(self, variable: Variable, body: Formula) -> tuple[Entity, list[int]] | None:
        """The thing known to be "the capital of Ohio", with the statements that say so."""
        theory = self._memory.theory
        relations = [
            part
            for part in f.conjuncts(body)
            if isinstance(part, f.Atom)
            and part.predicate.endswith(".of")
            and part.args[0] == variable
        ]
        if not relations or f.free_variables(goal := relations[0]) != (variable,):
            return None
        if not self._memory.resolver.namesakes.is_role(goal):
            return None
        goal = f.substitute(goal, {e: theory.representative(e) for e in f.entities(goal)})
        try:
            found = theory.horn.solve((variable,), goal, defaults=False).found
        except OutOfBudget:
            return None
        named = [(values[0], proof) for values, proof in found if self._memory.has_name(values[0])]
        if found and not named and isinstance(nameless := found[0][0][0], Entity):
            return nameless, []
        if len(named) != 1 or not isinstance(thing := named[0][0], Entity):
            return None
        return thing, [number for number in named[0][1].statements() if number > 0]


def _take(mentions: list[Mention], name: str) -> Entity | None:
    found = next((n for n, mention in enumerate(mentions) if mention.name == name), None)
    return None if found is None else mentions.pop(found).entity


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


def _has_unread(formula: Formula) -> bool:
    return any(isinstance(part, f.Atom) and part.predicate == UNREAD for part in f.walk(formula))


def _subject_mention(form: Form, marked: Marked) -> Mention | None:
    subject = subject_of(main_clause(form))
    entity = subject.target("entity") if isinstance(subject, Form) else subject
    return next((mention for mention in marked.mentions if mention.entity == entity), None)


def _resolved_with(form: Form, chosen: dict[Entity, Entity]) -> Form:
    def change(target: Target) -> Target:
        if isinstance(target, Form):
            return target.map_targets(change)
        return chosen.get(target, target) if isinstance(target, Entity) else target

    return form.map_targets(change)


def _is_accounted_for(entity: Entity, marked: Marked, memory: Memory) -> bool:
    return entity in memory.names.bearers or any(m.entity == entity for m in marked.mentions)


def _entity_finder(introduced: dict[Variable, Entity]) -> Callable[[Target], Entity | None]:
    def entity_of(target: Target) -> Entity | None:
        if isinstance(target, Form):
            identity = target.target("entity")
            return identity if isinstance(identity, Entity) else introduced.get(target.variable)
        return target if isinstance(target, Entity) else None

    return entity_of
