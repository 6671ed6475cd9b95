"""What the earlier sentences of a text have made available to refer to."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count, islice
from typing import NamedTuple, TypeVar

from nelsp.language.reference import themes
from nelsp.language.reference.descriptions import name_of, words_of
from nelsp.language.reference.salience import Candidate, Pronoun, Rank
from nelsp.language.reference.sorts import (
    NEUTER,
    PERSON,
    name_sort,
    name_words,
    noun_sort,
)
from nelsp.language.reference.traits import NO_TRAITS, Traits, is_denied
from nelsp.language.reference.traits import subject_of as subject_of
from nelsp.language.words.morphology import analyses
from nelsp.language.words.numbers import WEEKDAYS
from nelsp.logic import formulas as f
from nelsp.logic.forms import Edge, Form, Target
from nelsp.logic.formulas import Constant, Entity, Variable
from nelsp.logic.quantities import Quantity
from nelsp.logic.times import interval
from nelsp.logic.vocabulary import concept_name, split_predicate

REACH = 5
"""How many sentences back a pronoun may point."""
OPENING = 3
"""A definition gives a text its theme only among so many first sentences."""
PROTAGONIST_LEAD = 3
"""A text is mainly about a thing that is the subject so many times as often as any rival."""
_REMEMBERED, _REMEMBERED_NAMES = 50, 500
"""How many of the latest things a description can mean, and how many a short name can."""
_SUBJECT_PRONOUNS = ("It", "Its", "He", "His", "She", "Her")
_THEY = re.compile(r" (they|them)\b")
_Thing = TypeVar("_Thing")


class Reference(NamedTuple):
    """How a phrase came to mean a thing."""

    word: str
    """The pronoun, the noun or the short name."""
    sort: str
    """he (or "she"), it, they, kind (of an article), description, short name or stand-in."""
    rivals: int = 0
    """How many other things in this sentence and the last the pronoun fits."""
    is_named: bool = True
    is_near: bool = True
    """The thing is in this sentence, or is the subject of the last."""


@dataclass(frozen=True)
class Resolved:
    """A sentence with its references resolved, and what later ones need to know of it."""

    form: Form
    traits: Mapping[Target, Traits]
    candidates: tuple[Candidate, ...]
    unclear: tuple[str, ...]
    """A reason for each pronoun or description for which no one thing was found."""
    year: int | None
    text: str
    references: tuple[tuple[Target, Reference], ...]


@dataclass
class Discourse:
    """What the earlier sentences of one text have made available."""

    title: str | None = None
    """Of an article, without what tells it from its namesakes."""
    topic: Entity | None = None
    """The thing that the article is about."""
    topic_name: str | None = None
    theme: Entity | None = None
    """What any other text opens by defining, or opens with, as in "The Lumo kettle boils ..."."""
    is_on_theme: bool = False
    """No other name has been a subject since the theme was."""
    focus: Entity | None = None
    """The last thing that was a subject. "The capital" is its capital."""
    is_past_opening: bool = False
    """Below its first paragraph, an article strays from its topic."""
    words: dict[Entity, set[str]] = field(default_factory=dict)
    """The nouns and adjectives said of each thing, the most recent thing last."""
    traits: dict[Target, Traits] = field(default_factory=dict)
    recent: tuple[tuple[Candidate, ...], ...] = ()
    """What each of the latest sentences mentions, the last one first."""
    unidentified: set[Target] = field(default_factory=set)
    """The things that stand in for unresolved pronouns."""
    figures: dict[Target, bool] = field(default_factory=dict)
    """The things that were said to be a figure, each with whether that was in the past tense."""
    sets: tuple[Form, ...] = ()
    """What "they" can mean: the last sentence's subject, then the things that depend on it."""
    subjects: Counter[Entity] = field(default_factory=Counter)
    """How often each named thing has been the subject, or its owner."""
    year: int | None = None
    """Of the last sentence, if it has just one. "Two years later" counts from it."""
    statement: str = ""
    """The last sentence, without its stop. It is what "this" means in "This led to ..."."""
    texts: tuple[str, ...] = ()
    """The latest sentences that were read, the last one first."""
    _sentences: Iterator[int] = field(default_factory=count)
    _copies: Iterator[int] = field(default_factory=lambda: count(1))

    def lose_track(self) -> None:
        """No pronoun points across text that was not read, except to the topic of an article."""
        self.focus, self.recent, self.sets, self.year = self.topic, (), (), None
        self.statement = ""

    def protagonist(self, among: Iterable[Target]) -> Entity | None:
        """The one of these that the text is mainly about."""
        wanted = set(among)
        ranked = ((thing, n) for thing, n in self.subjects.most_common() if thing in wanted)
        (first, most), (_, second) = [*islice(ranked, 2), (None, 0), (None, 0)][:2]
        return first if most >= PROTAGONIST_LEAD * max(second, 1) else None

    def pass_over(self, text: str) -> None:
        """After a sentence that was not understood, a pronoun could refer to anything in it."""
        first, *rest = [*name_words(text)[:3], ""]
        names_person = name_sort(first) in PERSON and first not in (self.topic_name or "")
        has_person = names_person or any(noun_sort(word.lower()) in PERSON for word in rest)
        self.year, self.statement = None, ""
        if first in _SUBJECT_PRONOUNS and not (has_person and first in ("His", "Her")):
            return
        stays_on_kind = self.title and not self.topic and text.startswith((self.title, "They "))
        kinds = tuple(s for s in self.sets[:1] if stays_on_kind and self.is_title_set(s))
        self.lose_track()
        self.sets = kinds
        if (self.topic_name or "\n") not in text:
            sorts = [PERSON] * has_person + [NEUTER] * self.is_past_opening
            self.recent = (tuple(Candidate(None, Rank.SUBJECT, Traits(usage=s)) for s in sorts),)

    def start_paragraph(self) -> None:
        """A new paragraph of an article is about its topic again."""
        self.focus, self.recent, self.is_past_opening = self.topic, (), True
        self.statement = ""

    def mentioned(self) -> list[list[Candidate]]:
        """`recent`, with all that is known by now of each thing."""
        return [[self.updated(candidate) for candidate in said] for said in self.recent]

    def topic_candidate(self) -> Candidate | None:
        """Where the opening sentence was not understood, only the name of the topic is known."""
        if not self.topic_name:
            return None
        traits = Traits(names=frozenset([self.topic_name]))
        return self.updated(
            Candidate(self.topic or Constant(self.topic_name), Rank.SUBJECT, traits)
        )

    def updated(self, candidate: Candidate) -> Candidate:
        known = self.traits.get(candidate.referent) if candidate.referent else None
        return replace(candidate, traits=known) if known else candidate

    def bearers(self, name: str) -> list[Target]:
        """The things that the text has called by this very name."""
        return [thing for thing, traits in self.traits.items() if name in traits.names]

    def continued_theme(self, pronoun: Pronoun) -> Entity | None:
        last = self.mentioned()[0] if self.recent else []
        own = (c for c in last if self.theme and c.referent == self.theme)
        is_resumed = any(c.referent == self.theme for said in self.recent[1:] for c in said)
        is_meant = any(themes.continues(pronoun, c, last, is_resumed=is_resumed) for c in own)
        return self.theme if is_meant else None

    def is_about_kind(self, words: list[str]) -> bool:
        """Whether these words are the title, so that "the lion" means lions."""
        *first, last = concept_name(self.title or "_").split("_")
        return words[-1] in nouns_of(last) and "_".join(words[:-1]) == "_".join(first)

    def is_title_set(self, node: Form) -> bool:
        return bool(self.title and (words := words_of(node)) and self.is_about_kind(words))

    def remember(
        self,
        resolved: Resolved,
        linked: Form,
        formula: f.Formula,
        entity_of: Callable[[Target], Entity | None],
    ) -> None:
        """`linked` is the resolved form with entities for its names. `formula` is what it says."""
        for atom in f.conjuncts(formula):
            if isinstance(atom, f.Atom) and atom.args and isinstance(said := atom.args[0], Entity):
                concept, rest = split_predicate(atom.predicate)
                if len(atom.args) == 1 or rest == ["of"]:
                    self.words[said] = self.words.pop(said, set()) | {concept.rpartition(".")[2]}
        mentions = []
        for candidate in resolved.candidates:
            meant = candidate.referent and entity_of(candidate.referent)
            is_new = meant not in self.traits if candidate.rank is Rank.OWNER else candidate.is_new
            mentions.append(replace(candidate, referent=meant, is_new=is_new))
        self.recent, self.year = (tuple(mentions), *self.recent)[:REACH], resolved.year
        leading = (mention.referent for mention in mentions if mention.rank <= Rank.OWNER)
        self.subjects.update({e for e in leading if isinstance(e, Entity) and e.named})
        for referent, traits in resolved.traits.items():
            if known := entity_of(referent):
                self.traits[known] = self.traits.pop(known, NO_TRAITS) | traits
        for stale in _oldest(self.words, _REMEMBERED, self.topic):
            self.words.pop(stale)
        for thing in _oldest(self.traits, _REMEMBERED_NAMES, self.topic):
            self.traits.pop(thing)
            self.figures.pop(thing, None)
        for gone in self.subjects.keys() - self.traits.keys():
            del self.subjects[gone]
        clause = main_clause(linked)
        subject = subject_of(clause)
        entity = entity_of(subject) if subject else None
        if entity and gives_figure(clause):
            self.figures[entity] = clause.concept("tense") == "past"
        is_aspect = isinstance(subject, Form) and subject.has("of", "top", "bottom")
        is_aspect |= clause.has("bearing") and clause.has("from")
        place = next(self._sentences)
        is_defining = place < OPENING and clause.concept() == "be" and not is_denied(clause)
        is_theme = is_defining or (place == 0 and _has_name_before(subject))
        if is_theme and not (self.title or self.theme):
            self.theme = entity
        self.texts = (resolved.text, *self.texts)[:REACH]
        if entity and (entity == self.theme or self.traits.get(entity, NO_TRAITS).has_proper_name):
            self.is_on_theme = entity == self.theme
        # An article soon comes back to its topic from a thing that has no name.
        if entity and not is_aspect and (entity.named or self.topic is None):
            self.focus = entity
        elif self.title and not is_aspect:
            self.focus = self.topic
        self.statement = resolved.text.removesuffix(".")
        sets = list(_sets(linked))
        # After "People keep them as pets", in an article on a kind, "they" need not be people.
        is_rivalled = bool(self.title and not self.topic and _THEY.search(resolved.text))
        is_rivalled &= not any(map(self.is_title_set, sets))
        self.sets = () if is_rivalled else tuple(map(fresh_copy, sets, self._copies))


def nouns_of(word: str) -> set[str]:
    return {word, *(analysis.concept for analysis in analyses(word))}


def _has_name_before(subject: Target | None) -> bool:
    words = subject.targets("quality") if isinstance(subject, Form) else ()
    return any(map(name_of, words))


def _oldest(things: Collection[_Thing], kept: int, topic: Entity | None) -> list[_Thing]:
    return [thing for thing in islice(things, max(0, len(things) - kept)) if thing != topic]


def gives_figure(clause: Form) -> bool:
    value = clause.target("arg2")
    is_bound = isinstance(value, Form) and value.has("value", "compare") and not value.has("type")
    is_bound = is_bound and all(not n.has("degree") for n in clause.nodes())
    name = name_of(value) if value else None
    is_date = bool(name and (interval(name) or name.lower() in WEEKDAYS))
    return clause.concept() == "be" and (is_bound or is_date or isinstance(value, Quantity))


def main_clause(form: Form) -> Form:
    while isinstance(first := form.target("and"), Form) and not form.has("arg1"):
        form = first
    return form


def _sets(form: Form) -> Iterator[Form]:
    """Nodes for the sets that a sentence makes: its plural subject, and the object's set."""
    subject, other = form.target("arg1"), form.target("arg2")
    indexed = {variable for index in form.indices for variable in index.variables}
    if isinstance(subject, Form) and subject.variable in indexed:
        yield subject
    for node in (subject, other) if indexed and not is_denied(form) else ():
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
    return Form(member, (Edge("such", event),))


def fresh_copy(node: Form, suffix: object) -> Form:
    return node.renamed({n.variable: Variable(f"{n.variable.name}_{suffix}") for n in node.nodes()})
