"""Decides which thing each name in a sentence means."""

from dataclasses import replace
from functools import lru_cache
from itertools import islice

from nelsp.executive.entities.marking import Marked
from nelsp.executive.entities.names import Names, name_key, name_keys, shortened
from nelsp.executive.entities.namesakes import Context, Namesakes, kinds_clash
from nelsp.executive.entities.profiles import Profile, Profiler
from nelsp.executive.entities.whereabouts import Whereabouts
from nelsp.language.reference.sorts import PERSON, is_place_name, noun_sort
from nelsp.language.reference.traits import NO_TRAITS, Traits
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Constant, Entity, Formula
from nelsp.reasoning.statements.theory import Theory
from nelsp.store.records import Mention, Style

_MAX_CANDIDATES = 40
_MAX_READINGS = 6


class Resolver:
    def __init__(self, theory: Theory, names: Names) -> None:
        self._theory, self._names = theory, names
        self._profiler = Profiler(theory, names)
        self.namesakes = Namesakes(theory, names, self._profiler)
        self._whereabouts = Whereabouts(theory, names, self._profiler)

    @property
    def synonyms(self) -> dict[str, list[str]]:
        """By its key, each name that a theory declares to mean the same as others, with them."""
        return _synonyms(self._theory.vocabulary.aliases)

    def resolve(self, formula: Formula, marked: Marked, context: Context) -> dict[Entity, Entity]:
        """The thing for each mention of a statement."""
        chosen: dict[Entity, Entity] = {}
        new: dict[str, Entity] = {}
        taken: set[tuple[str, Entity]] = set()
        plain = self._plain(formula, marked, context) if context.is_formula else {}
        if not context.is_formula:
            context = replace(context, names={m.entity: m.name for m in marked.mentions})
        for mention in self._outermost_first(formula, marked):
            if (found := plain.get(mention.entity)) is None:
                found = self._candidates(mention, f.substitute(formula, chosen), context)
            if not found and (used := context.usage.get(mention.name)):
                found = self._long_named(mention, used, marked)
            if mention.entity in marked.fresh:
                # A long name is seldom shared, so it joins this thing to its earlier bearer.
                found = [e for e in found if " " in mention.name and not self.namesakes.titles(e)]
            if found and not context.is_formula:
                found = [e for e in found if not _is_own_relative(mention.entity, e, formula)]
            if (opener := context.opener) and opener.entity == mention.entity:
                # Two articles are about two things, unless they have the very same title.
                same = {Style.TITLE} if opener.style is Style.TITLE else set()
                found = [e for e in found if self.namesakes.titles(e) <= same]
            if context.is_prolog:
                key = name_key(mention.name)
                found = [e for e in found if (key, e) not in taken]
                taken.update((key, e) for e in found[:1])
            elif not found and mention.style is not Style.QUALIFIED:
                found = [new.setdefault(name_key(mention.name), mention.entity)]
            chosen[mention.entity] = found[0] if found else mention.entity
        return chosen

    def known_constants(
        self, names: list[str], keys: list[str], *, are_atoms: bool
    ) -> dict[int, int]:
        """By position, the constants of logic that may mean known things. The others are new.

        Each has the id of its thing, unless a statement tells that apart from it. It has 0 if the
        statement must be looked at in any case. One call serves a statement or a whole file.
        """
        synonyms = self.synonyms
        known = dict(self._names.sole_bearers(keys, names if are_atoms else None))
        return known | {n: 0 for n, key in enumerate(keys) if key in synonyms}

    def readings(self, question: Formula | f.Which, marked: Marked) -> list[dict[Entity, Entity]]:
        """The ways to resolve a question's mentions, best first. An unknown name is anything."""
        readings: list[dict[Entity, Entity]] = [{}]
        for mention in self._outermost_first(question, marked):
            stranger = [Entity(mention.entity.id, named=False)]
            # The name stays unknown, unless the thing that it may be short for has an answer.
            stranger += self._long_named(mention, NO_TRAITS, marked)
            extended = (
                {**chosen, mention.entity: entity}
                for chosen in readings
                for entity in self._candidates(
                    mention, f.substitute(question, chosen), None, is_constant=marked.is_formula
                )
                or stranger
            )
            readings = list(islice(extended, _MAX_READINGS))
        return readings

    def only_reading(self, question: f.AnyExpression) -> f.AnyExpression | None:
        """With a thing for each constant, if there is nothing to choose between."""
        synonyms, chosen = self.synonyms, {}
        for constant in f.parts_of(question, Constant):
            entity = self._names.sole_bearer(name := constant.name)
            if entity is None or (synonyms and name_key(name) in synonyms):
                return None
            chosen[constant] = entity
        return f.substitute(question, chosen)

    def is_name(self, text: str) -> bool:
        """Whether a thing bears it, or one that a theory declares to mean the same."""
        others = self.synonyms.get(name_key(text), ())
        return any(map(self._names.is_name, (text, *others)))

    def bearers_of(self, name: str) -> list[Entity]:
        """Of the name, or of those that a theory declares to mean the same."""
        others = self.synonyms.get(name_key(name), ())
        return [e for other in (*others, name) for e in self._names.with_name(other)]

    def _plain(
        self, formula: Formula, marked: Marked, context: Context
    ) -> dict[Entity, list[Entity]]:
        """The bearer, or none, of each constant for which there is nothing to weigh."""
        if not (names := [mention.name for mention in marked.mentions]):
            return {}
        known = self.known_constants(names, name_keys(names), are_atoms=context.is_prolog)
        plain: dict[Entity, list[Entity]] = {}
        for n, mention in enumerate(marked.mentions):
            if n not in known:
                plain[mention.entity] = []
            elif known[n] and not self.namesakes.said(mention.entity, formula).is_telling:
                plain[mention.entity] = [Entity(known[n])]
        return plain

    def _long_named(self, mention: Mention, used: Traits, marked: Marked) -> list[Entity]:
        if mention.style is not Style.BARE or self._names.with_name(mention.name):
            return []
        others = {e for other in marked.mentions for e in self._names.with_name(other.name)}
        return [e for e in self._names.long_named(mention.name, used) if e not in others]

    def _outermost_first(self, formula: Formula | f.Which, marked: Marked) -> list[Mention]:
        """Ohio before the Dayton that is in it, and before a name that articles share."""
        names = self._names
        if len(marked.mentions) < 2 or not any(names.is_name(m.name) for m in marked.mentions):
            return list(marked.mentions)

        homes = {m.entity: self.namesakes.said(m.entity, formula).homes for m in marked.mentions}

        def lateness(mention: Mention) -> tuple[int, bool, bool]:
            around, bearers = list(homes[mention.entity]), names.with_name(mention.name)
            for home in around:
                around += homes.get(home, frozenset()).difference(around)
            return (
                len(around),
                not any(map(self._whereabouts.is_primary, bearers)),
                any(Style.NAMESAKE in names.bearers[entity].styles for entity in bearers),
            )

        return sorted(marked.mentions, key=lateness)

    def _candidates(
        self,
        mention: Mention,
        formula: Formula | f.Which,
        context: Context | None,
        *,
        is_constant: bool = False,
    ) -> list[Entity]:
        """The bearers that fit, best first. A question has no context."""
        source, topic = (context.source, context.topic) if context else (None, None)
        names, theory = self._names, self._theory
        exact = list(dict.fromkeys(self.bearers_of(mention.name)))[-_MAX_CANDIDATES:]
        exact = exact or self._with_other_article(mention)
        if exact[1:] or (context and context.is_prolog):
            exact = self._without_other_atoms(exact, mention.name, context)
        if not exact and not names.is_name(mention.name) and " " not in mention.name:
            return []
        said = self._profiler.in_formula(mention.entity, formula)
        variants = self._variants(mention, said, asking=source is None)
        if mention.style is Style.BARE and not is_constant and (source is None or not said.kinds):
            # Bare "Ottawa" is the city, though the text has also said "the Ottawa river".
            longer = names.with_longer_name(mention.name)
            if own := [e for e in exact if e not in longer or self._is_own_name(mention, e)]:
                exact, variants = own, {}
        is_plain = not (variants or said.kinds or said.homes or mention.style is Style.ARTICLE)
        bearers = list(dict.fromkeys((*exact, *variants)))
        near = [
            entity
            for entity in self._whereabouts.nearby(mention.entity, formula, bearers, context)
            if not (context and self.namesakes.lived_apart(said, entity, context))
        ]
        if len(exact) == 1 and is_plain:
            return near
        around = self._profiler.in_theory(topic) if topic and len(exact) > 1 else None
        holds_a_place = bool(
            near[1:] and context and context.title
        ) and self._whereabouts.holds_a_place(mention.entity, formula)
        scored: dict[Entity, tuple[object, ...]] = {}
        for entity in near:
            known = self.namesakes.known(entity)
            if entity in variants:
                known = replace(known, kinds=known.kinds | {variants[entity]})
            if not self.namesakes.is_other(
                mention, said, entity, known, context, is_variant=entity in variants
            ):
                bearer = names.bearers[entity]
                plain = Style.ARTICLE if mention.style is Style.ARTICLE else Style.BARE
                # "Missouri" after "the Missouri river" is no repetition.
                is_recent = bearer.last_source == source and bool(
                    plain in bearer.styles or known.homes
                )
                # The article "Ohio" is about Ohio, though "Ohio River" may be called that too.
                is_own_name = name_key(bearer.name) == name_key(mention.name)
                is_headword = is_own_name and plain is Style.BARE and bool(bearer.opening)
                scored[entity] = (
                    not kinds_clash(said, known),
                    is_headword and not said.kinds.isdisjoint(known.kinds),
                    holds_a_place and is_headword and self._whereabouts.is_region(entity),
                    any(self.namesakes.lies_in(entity, home) for home in said.homes),
                    bool(around) and (is_recent or topic in known.homes),
                    bool(around and (around.homes & known.homes or entity in around.homes)),
                    bool(around and around.kinds & known.kinds),
                    plain in bearer.styles
                    or (
                        entity in variants
                        if plain is Style.ARTICLE
                        else bool(self.namesakes.titles(entity))
                    ),
                    entity not in variants,
                    is_headword,
                    Style.TITLE in bearer.styles,
                    self._fame(entity) if source is None else bearer.last_mention,
                )
        best = _distinct(sorted(scored, key=scored.__getitem__, reverse=True), theory)
        is_tie = topic and best[1:] and scored[best[0]][:-1] == scored[best[1]][:-1]
        # Nothing tells which article's subject is meant, and a guess would spoil it.
        return [] if is_tie and all(map(self.namesakes.has_article, best[:2])) else best

    def _is_own_name(self, mention: Mention, entity: Entity) -> bool:
        """As "New York" is of the state, which is "New York State" only in the second place."""
        bearer = self._names.bearers[entity]
        return Style.BARE in bearer.styles and name_key(bearer.name) == name_key(mention.name)

    def _fame(self, entity: Entity) -> tuple[int, int]:
        """Many sources that name a thing count for more than one that says much of it."""
        return self._names.count_sources(entity), len(self._theory.about.get(entity, ()))

    def _with_other_article(self, mention: Mention) -> list[Entity]:
        """ "The Beatles" are the Beatles. But The Hague is not a man called Hague."""
        names, rest = self._names, mention.name.removeprefix("The ")
        if rest != mention.name:
            return [e for e in names.with_name(rest) if Style.ARTICLE in names.bearers[e].styles]
        others = names.with_name(f"The {rest}") if mention.style is Style.ARTICLE else []
        return [entity for entity in others if entity.named]

    def _without_other_atoms(
        self, bearers: list[Entity], name: str, context: Context | None
    ) -> list[Entity]:
        """Prolog's 'Co' is not its 'CO'. Elsewhere it may be, if nothing fits the name better."""
        if name_key(name) in self.synonyms:
            return bearers
        kept = [entity for entity in bearers if not self._names.is_other_atom(entity, name)]
        return kept if kept or (context and context.is_prolog) else bearers

    def _variants(self, mention: Mention, said: Profile, *, asking: bool) -> dict[Entity, str]:
        """Bearers of the name with or without its word of kind: the Ohio, the Ohio River."""
        names, kinds = self._names, self._theory.vocabulary.kinds
        # A question may say Everest for Mount Everest. But Kansas is a place in its own right.
        is_loose = mention.style is Style.ARTICLE or (
            asking and not self.bearers_of(mention.name) and not is_place_name(mention.name.title())
        )
        found = {
            entity: word
            for entity, word in names.with_longer_name(mention.name).items()
            if word in kinds and (is_loose or word in said.kinds)
        }
        for part, word in shortened(name_key(mention.name)):
            for entity in names.with_name(part) if word in kinds else ():
                # Kansas City is not Kansas, but the Kansas River is a Kansas that is a river.
                if word in self._profiler.in_theory(entity).kinds - self.namesakes.signs.own:
                    found[entity] = word
        return found


def _is_own_relative(mentioned: Entity, bearer: Entity, formula: Formula) -> bool:
    """In "Her daughter, Ann Lee, sings", the name does not mean the Ann Lee who is the mother."""
    return any(
        atom.args == (mentioned, bearer)
        and noun_sort(atom.predicate.removeprefix("past.").removesuffix(".of")) in PERSON
        for atom in f.parts_of(formula, f.Atom)
        if atom.predicate.endswith(".of")
    )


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
