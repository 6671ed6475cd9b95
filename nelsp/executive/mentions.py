"""Decides which thing each name in a sentence means.

A name means a thing that already bears it, unless the sentence gives a sign that it is another:
a kind or a place that does not fit. A contradiction alone is no such sign.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

from nelsp.executive.names import Names, is_description, name_key, shortened
from nelsp.executive.profiles import Profile, Profiler
from nelsp.logic import formulas as f
from nelsp.logic.forms import Edge, Form, Target
from nelsp.logic.formulas import Constant, Entity, Formula, Symbol, Variable
from nelsp.logic.vocabulary import concept_name
from nelsp.reasoning.bridge import OutOfBudget
from nelsp.reasoning.theory import Theory
from nelsp.store.records import TITLES, Mention, Style

_IN_ONE_PLACE = "settlement"
"""The kind of thing that cannot lie in two regions side by side, as a river can."""
_MAX_CANDIDATES = 40
_MAX_READINGS = 6
_WELL_KNOWN = 8
"""In more statements than this, a thing is as well known as one with an article."""


@dataclass(frozen=True)
class Marked:
    """A form or formula with a new entity for each mention, until that is resolved."""

    mentions: tuple[Mention, ...]
    fresh: frozenset[Entity] = frozenset()
    """Those that give a thing a further name, and so mean no earlier bearer."""


@dataclass(frozen=True)
class Context:
    """Where a statement stands."""

    source: int
    topic: Entity | None = None
    opener: Mention | None = None
    """The mention that opens an article, with the style of its title."""


class Resolver:
    def __init__(self, theory: Theory, names: Names) -> None:
        self._theory, self._names = theory, names
        self._profiler = Profiler(theory, names)

    def mark_form(self, form: Form, *, asking: bool) -> tuple[Form, Marked]:
        mentions: dict[object, Mention] = {}
        fresh: set[Entity] = set()
        general = asking or any(n.indices or n.negations or n.has("if") for n in form.nodes())

        def entity(name: str, style: Style, key: object = None) -> Entity:
            key = key or (name_key(name), style)
            if key not in mentions:
                new = self._names.new_entity(named=not is_description(name))
                mentions[key] = Mention(new, name, style)
            return mentions[key].entity

        def edges(node: Form, edge: Edge) -> Iterator[Edge]:
            target = edge.target
            if not isinstance(target, Constant) or edge.label == "quality":
                yield replace(edge, target=marked(target))
            elif edge.label == "name":
                style = _style(node, target.name)
                key = node.variable if style is Style.QUALIFIED else None
                yield Edge("entity", entity(target.name, style, key))
            elif edge.label != "named":
                yield replace(edge, target=entity(target.name, Style.BARE))
            elif asking:
                known = [*self._bearers(target.name), *self._names.with_longer_name(target.name)]
                bearers = known or [entity(target.name, Style.BARE)]
                options = tuple(Edge("member", bearer) for bearer in bearers)
                yield Edge("same", Form(Variable(f"{node.variable.name}_named"), options))
            elif general and not node.has("name"):
                yield Edge("called", Symbol(concept_name(target.name)))
            else:
                fresh.add(new := entity(target.name, Style.BARE, node.variable))
                yield Edge("same", new)

        def marked(target: Target) -> Target:
            if not isinstance(target, Form):
                return target
            return replace(
                target, edges=tuple(e for edge in target.edges for e in edges(target, edge))
            )

        result = marked(form)
        assert isinstance(result, Form)
        return result, Marked(tuple(mentions.values()), frozenset(fresh))

    def mark_formula(self, formula: f.AnyExpression) -> tuple[f.AnyExpression, Marked]:
        constants = f.parts_of(formula, Constant)
        new = {constant: self._names.new_entity(named=True) for constant in constants}
        mentions = (Mention(entity, constant.name, Style.BARE) for constant, entity in new.items())
        return f.substitute(formula, new), Marked(tuple(mentions))

    def resolve(self, formula: Formula, marked: Marked, context: Context) -> dict[Entity, Entity]:
        """The thing for each mention of a statement."""
        chosen: dict[Entity, Entity] = {}
        new: dict[str, Entity] = {}
        for mention in self._outermost_first(formula, marked):
            current = f.substitute(formula, chosen)
            found = self._candidates(mention, current, context)
            if mention.entity in marked.fresh:
                # A long name is seldom shared, so it joins this thing to its earlier bearer.
                found = [e for e in found if " " in mention.name and not self._titles(e)]
            if (opener := context.opener) and opener.entity == mention.entity:
                # Two articles are about two things, unless they have the very same title.
                same = {Style.TITLE} if opener.style is Style.TITLE else set()
                found = [e for e in found if self._titles(e) <= same]
            if not found and mention.style is not Style.QUALIFIED:
                found = [new.setdefault(name_key(mention.name), mention.entity)]
            chosen[mention.entity] = found[0] if found else mention.entity
        return chosen

    def readings(self, question: Formula | f.Which, marked: Marked) -> list[dict[Entity, Entity]]:
        """The ways to resolve a question's mentions, best first. An unknown name is anything."""
        readings: list[dict[Entity, Entity]] = [{}]
        for mention in self._outermost_first(question, marked):
            stranger = [Entity(mention.entity.id, named=False)]
            extended = (
                {**chosen, mention.entity: entity}
                for chosen in readings
                for entity in self._candidates(mention, f.substitute(question, chosen), None)
                or stranger
            )
            readings = list(islice(extended, _MAX_READINGS))
        return readings

    def only_reading(self, question: f.AnyExpression) -> f.AnyExpression | None:
        """With a thing for each constant, if there is nothing to choose between."""
        synonyms, chosen = _synonyms(self._theory.vocabulary.aliases), {}
        for constant in f.parts_of(question, Constant):
            entity = self._names.sole_bearer(name := constant.name)
            if entity is None or (synonyms and name_key(name) in synonyms):
                return None
            chosen[constant] = entity
        return f.substitute(question, chosen)

    def is_name(self, text: str) -> bool:
        """Whether a thing bears it, or one that a theory declares to mean the same."""
        others = _synonyms(self._theory.vocabulary.aliases).get(name_key(text), ())
        return any(map(self._names.is_name, (text, *others)))

    def said(self, entity: Entity, formula: Formula | f.Which) -> Profile:
        """What the formula says of the thing, or implies."""
        return self._profiler.in_formula(entity, formula)

    def known(self, entity: Entity) -> Profile:
        return self._profiler.in_theory(self._theory.representative(entity))

    def is_role(self, fact: Formula) -> bool:
        """Whether it says that a thing fills a role, as `capital.of` does."""
        noun = fact.predicate.removesuffix(".of") if isinstance(fact, f.Atom) else ""
        return not self._theory.vocabulary.roles.isdisjoint(noun.split("_"))

    def has_article(self, entity: Entity) -> bool:
        return entity in self._names.bearers and bool(self._titles(entity))

    def is_well_known(self, entity: Entity) -> bool:
        about = self._theory.about.get(self._theory.representative(entity), ())
        return self.has_article(entity) or len(about) > _WELL_KNOWN

    def are_peers(self, one: Entity, other: Entity) -> bool:
        """Whether both are known as regions of the very same kind."""
        if not (self.has_article(one) and self.has_article(other)):
            return False
        first, second = (self._profiler.in_theory(entity).kinds for entity in (one, other))
        return bool(first) and first == second and _IN_ONE_PLACE not in first

    def _titles(self, entity: Entity) -> set[Style]:
        return self._names.bearers[entity].styles & TITLES

    def _bearers(self, name: str) -> list[Entity]:
        """Of the name, or of those that a theory declares to mean the same."""
        others = _synonyms(self._theory.vocabulary.aliases).get(name_key(name), ())
        return [e for other in (*others, name) for e in self._names.with_name(other)]

    def _outermost_first(self, formula: Formula | f.Which, marked: Marked) -> list[Mention]:
        """Ohio before the Dayton that is in it, and before a name that articles share."""
        names = self._names
        if not any(names.is_name(mention.name) for mention in marked.mentions):
            return list(marked.mentions)

        def lateness(mention: Mention) -> tuple[bool, bool]:
            styles = (names.bearers[entity].styles for entity in names.with_name(mention.name))
            is_shared = any(Style.NAMESAKE in some for some in styles)
            return bool(self.said(mention.entity, formula).homes), is_shared

        return sorted(marked.mentions, key=lateness)

    def _candidates(
        self, mention: Mention, formula: Formula | f.Which, context: Context | None
    ) -> list[Entity]:
        """The bearers that fit, best first. A question has no context."""
        source, topic = (context.source, context.topic) if context else (None, None)
        names, theory = self._names, self._theory
        exact = list(dict.fromkeys(self._bearers(mention.name)))[-_MAX_CANDIDATES:]
        if not exact and not names.is_name(mention.name) and " " not in mention.name:
            return []
        said = self._profiler.in_formula(mention.entity, formula)
        variants = self._variants(mention, said, asking=source is None)
        if len(exact) == 1 and not (
            variants or said.kinds or said.homes or mention.style is Style.ARTICLE
        ):
            return [e for e in exact if not self._is_elsewhere(mention, formula, e, context)]
        around = self._profiler.in_theory(topic) if topic and len(exact) > 1 else None
        scored: dict[Entity, tuple[object, ...]] = {}
        for entity in (*exact, *variants):
            known = self.known(entity)
            if entity in variants:
                known = replace(known, kinds=known.kinds | {variants[entity]})
            if self._is_elsewhere(mention, formula, entity, context):
                continue
            if not self._is_other(
                mention, said, entity, known, source, is_variant=entity in variants
            ):
                bearer = names.bearers[entity]
                plain = Style.ARTICLE if mention.style is Style.ARTICLE else Style.BARE
                # "Missouri" after "the Missouri river" is no repetition.
                is_recent = bearer.last_source == source and bool(
                    plain in bearer.styles or known.homes
                )
                scored[entity] = (
                    not _kinds_clash(said, known),
                    any(self.lies_in(entity, home) for home in said.homes),
                    bool(around) and (is_recent or topic in known.homes),
                    bool(around and (around.homes & known.homes or entity in around.homes)),
                    bool(around and around.kinds & known.kinds),
                    plain in bearer.styles
                    or (
                        entity in variants if plain is Style.ARTICLE else bool(self._titles(entity))
                    ),
                    entity not in variants,
                    Style.TITLE in bearer.styles,
                    len(theory.about.get(entity, ())) if source is None else bearer.last_mention,
                )
        best = _distinct(sorted(scored, key=scored.__getitem__, reverse=True), theory)
        is_tie = topic and best[1:] and scored[best[0]][:-1] == scored[best[1]][:-1]
        # Nothing tells which article's subject is meant, and a guess would spoil it.
        return [] if is_tie and all(map(self.has_article, best[:2])) else best

    def _variants(self, mention: Mention, said: Profile, *, asking: bool) -> dict[Entity, str]:
        """Bearers of the name with or without its word of kind: the Ohio, the Ohio River."""
        names, kinds = self._names, self._theory.vocabulary.kinds
        found = {
            entity: word
            for entity, word in names.with_longer_name(mention.name).items()
            if word in kinds and (asking or word in said.kinds or mention.style is Style.ARTICLE)
        }
        for part, word in shortened(name_key(mention.name)):
            for entity in names.with_name(part) if word in kinds else ():
                # Kansas City is not Kansas, but the Kansas River is a Kansas that is a river.
                if word in self._profiler.in_theory(entity).kinds and word not in ("city", "town"):
                    found[entity] = word
        return found

    def _is_other(
        self,
        mention: Mention,
        said: Profile,
        entity: Entity,
        known: Profile,
        source: int | None,
        *,
        is_variant: bool,
    ) -> bool:
        """Whether the mention shows that it does not mean this bearer."""
        bearer, qualified = self._names.bearers[entity], mention.style is Style.QUALIFIED
        if source is None:
            return qualified and _kinds_clash(said, known)
        with_article = mention.style is Style.ARTICLE
        other_style = with_article != (Style.ARTICLE in bearer.styles)
        if (
            other_style
            and with_article
            and known.kinds
            and not is_variant
            and " " not in mention.name
        ):
            return not said.kinds & known.kinds
        apart = bool(said.homes and known.homes) and not any(
            self._may_overlap(one, other) for one in said.homes for other in known.homes
        )
        # Two states are apart, though both mentions also name the country around them.
        apart |= any(
            self.are_peers(one, other)
            for one in said.homes - known.homes
            for other in known.homes - said.homes
        )
        if _kinds_clash(said, known):
            return qualified or other_style or is_variant or apart or bearer.last_source != source
        if entity in said.homes:
            return True
        rival = said.is_classified and _IN_ONE_PLACE in known.kinds
        return apart and (qualified or rival or _IN_ONE_PLACE in said.kinds)

    def _is_elsewhere(
        self, mention: Mention, formula: Formula | f.Which, entity: Entity, context: Context | None
    ) -> bool:
        """Whether a title shows that the name is shared, and the two lie in regions side by side.

        A county lies in the state that its towns lie in.
        """
        if not context or Style.TITLE in (styles := self._names.bearers[entity].styles):
            return False
        opener = context.opener
        opens = opener and opener.entity == mention.entity and opener.style is Style.NAMESAKE
        if not (opens or Style.NAMESAKE in styles):
            return False
        here, there = self.said(mention.entity, formula).homes, self.known(entity).homes
        if opens:
            about = islice(self._theory.about.get(entity, ()), _WELL_KNOWN)
            statements = [self._theory.premises[number].formula for number in about]
            others = there.union(*(self._around(entity, s) for s in statements)) - here
        else:
            here, others = here | self._around(mention.entity, formula), there
        return any(self.are_peers(one, other) for one in here - there for other in others)

    def _around(self, place: Entity, formula: Formula | f.Which) -> set[Entity]:
        """The other homes of the settlements that the formula puts in this place."""
        found = set[Entity]()
        for thing in f.entities(formula):
            if place in (said := self._profiler.in_formula(thing, formula)).homes:
                known = self.known(thing)
                if _IN_ONE_PLACE in said.kinds | known.kinds:
                    found |= said.homes | known.homes
        return found - {place}

    def _may_overlap(self, one: Entity, other: Entity) -> bool:
        if one == other or self.lies_in(one, other) or self.lies_in(other, one):
            return True
        return _kinds_clash(self._profiler.in_theory(one), self._profiler.in_theory(other))

    def lies_in(self, part: Entity, whole: Entity) -> bool:
        theory = self._theory
        if theory.is_vast:  # where a search would take longer than reading the sentence
            return self._profiler.lies_in(part, whole)
        goal = f.Atom("in", (theory.representative(part), theory.representative(whole)))
        try:
            return bool(theory.horn.solve((), goal, defaults=False).found)
        except OutOfBudget:
            return False


@lru_cache
def _synonyms(aliases: frozenset[str]) -> dict[str, list[str]]:
    groups = (group.split("|") for group in sorted(aliases))
    return {name_key(name): names for names in groups for name in names}


def _distinct(entities: list[Entity], theory: Theory) -> list[Entity]:
    """The first of those that are one thing."""
    firsts: dict[Entity, Entity] = {}
    for entity in entities:
        firsts.setdefault(theory.representative(entity), entity)
    return list(firsts.values())


def _kinds_clash(one: Profile, other: Profile) -> bool:
    return bool(one.kinds and other.kinds) and one.kinds.isdisjoint(other.kinds)


def _style(node: Form, name: str) -> Style:
    if is_description(name):
        return Style.BARE
    if node.has("type", "in"):
        return Style.QUALIFIED
    return Style.ARTICLE if node.target("det") == Symbol("the") else Style.BARE
