"""Tells namesakes apart by their kinds, places and dates. The theories declare which count.

A name means a thing that already bears it, unless the sentence gives a sign that it is another:
a kind, a place or a date that does not fit. A contradiction alone is no such sign.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from nelsp.executive.entities.names import Names
from nelsp.executive.entities.profiles import Profile, Profiler
from nelsp.executive.entities.signs import Signs
from nelsp.executive.entities.titles import Title
from nelsp.language.reference.traits import Traits
from nelsp.language.words import senses
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula
from nelsp.reasoning.budget import OutOfBudget
from nelsp.reasoning.statements.theory import Theory
from nelsp.store.records import TITLES, Mention, Style

_SIDE = re.compile(r"^(North|South|East|West|Central)\w* ")
_WELL_KNOWN = 8
"""In more statements than this, a thing is as well known as one with an article."""


@dataclass(frozen=True)
class Context:
    """Where a statement stands."""

    source: int
    topic: Entity | None = None
    title: Title | None = None
    opener: Mention | None = None
    """The mention that opens an article, with the style of its title."""
    is_prolog: bool = False
    """There, names that are spelled differently are different things."""
    is_formula: bool = False
    """It is written in logic, and its names are constants."""
    usage: Mapping[str, Traits] = field(default_factory=dict)
    """What is said of each name that may be short for one in another document."""
    names: Mapping[Entity, str] = field(default_factory=dict)
    """Those of the sentence, by their placeholders."""


class Namesakes:
    def __init__(self, theory: Theory, names: Names, profiler: Profiler) -> None:
        self._theory, self._names, self._profiler = theory, names, profiler

    @property
    def signs(self) -> Signs:
        return self._profiler.signs

    def is_local(self, profile: Profile) -> bool:
        """Whether it cannot lie in two regions side by side, as a river can."""
        return not self.signs.local.isdisjoint(profile.kinds)

    def said(self, entity: Entity, formula: Formula | f.Which) -> Profile:
        """What the formula says of the thing, or implies."""
        return self._profiler.in_formula(entity, formula)

    def is_telling(self, fact: f.Atom) -> bool:
        """Whether facts with its predicate say of what kind a thing is, or where."""
        return bool(self._profiler.consequences(fact))

    def known(self, entity: Entity) -> Profile:
        return self._profiler.in_theory(self._theory.representative(entity))

    def is_role(self, fact: Formula) -> bool:
        """Whether it says that a thing fills a role, as `capital.of` does."""
        noun = fact.predicate.removesuffix(".of") if isinstance(fact, f.Atom) else ""
        return not self._theory.vocabulary.roles.isdisjoint(noun.split("_"))

    def has_article(self, entity: Entity) -> bool:
        return entity in self._names.bearers and bool(self.titles(entity))

    def is_well_known(self, entity: Entity) -> bool:
        about = self._theory.about.get(self._theory.representative(entity), ())
        return self.has_article(entity) or len(about) > _WELL_KNOWN

    def are_peers(self, one: Entity, other: Entity) -> bool:
        """Whether both are known as regions of the very same kind."""
        if not (self.has_article(one) and self.has_article(other)):
            return False
        first, second = map(self._profiler.in_theory, (one, other))
        return bool(first.kinds) and first.kinds == second.kinds and not self.is_local(first)

    def may_mean(self, question: Formula | f.Which, likeliest: Formula | f.Which) -> bool:
        """Whether a question may be about these bearers, as the likeliest ones give no answer.

        That the population of Paris is unknown is no sign that Paris, Texas is meant. But "Which
        state is Paris in?" does say something of the one that it means.
        """
        predicates = {atom.predicate for atom in f.parts_of(question, f.Atom)}
        if not self._theory.vocabulary.kinds.isdisjoint(predicates):
            return True
        pairs = zip(f.entities(likeliest), f.entities(question), strict=False)
        return not any(self.overshadows(first, other) for first, other in pairs)

    def overshadows(self, first: Entity, other: Entity) -> bool:
        """Whether they are alike, and only the first has the bare name as its article's title."""
        if not (self.has_article(first) and self.has_article(other)):
            return False
        if Style.TITLE not in self.titles(first) - self.titles(other):
            return False
        one, another = self.known(first), self.known(other)
        return bool(one.kinds & another.kinds or (one.dates and another.dates))

    def titles(self, entity: Entity) -> set[Style]:
        return self._names.bearers[entity].styles & TITLES

    def is_other(
        self,
        mention: Mention,
        said: Profile,
        entity: Entity,
        known: Profile,
        context: Context | None,
        *,
        is_variant: bool,
    ) -> bool:
        """Whether the mention shows that it does not mean this bearer."""
        bearer, qualified = self._names.bearers[entity], mention.style is Style.QUALIFIED
        if context is None:
            return qualified and kinds_clash(said, known)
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
        homes = known.homes
        if self.titles(entity) and not self.is_local(known):
            # A state "in the Deep South" may well be in the country that the mention names.
            homes = frozenset(filter(self.has_article, homes))
        is_same_text = bearer.last_source == context.source
        apart = bool(said.homes and homes) and not any(
            self._may_overlap(one, other)
            or (is_same_text and self._may_be_region(one, other, context))
            for one in said.homes
            for other in homes
        )
        # Two states are apart, though both mentions also name the country around them.
        apart |= any(
            self.are_peers(one, other)
            for one in said.homes - known.homes
            for other in known.homes - said.homes
        )
        if kinds_clash(said, known):
            # After "the Ohio river", a bare "Ohio" may be a state.
            qualified |= bearer.styles == {Style.QUALIFIED}
            return qualified or other_style or is_variant or apart or not is_same_text
        if entity in said.homes:
            return True
        rival = said.is_classified and self.is_local(known)
        return apart and (qualified or rival or self.is_local(said))

    def lived_apart(self, said: Profile, entity: Entity, context: Context) -> bool:
        """Whether the mention gives a date, such as that of birth, and this bearer has another.

        Outside an encyclopedia that is a conflict, unless the two are also described otherwise.
        """
        if not said.dates or entity == context.topic:
            return False
        known = self.known(entity)
        differ = any(
            verb == other and (last < start or end < first)
            for verb, first, last in said.dates
            for other, start, end in known.dates
        )
        are_unlike = bool(said.words and known.words) and said.words.isdisjoint(known.words)
        return differ and (context.title is not None or are_unlike)

    def _may_overlap(self, one: Entity, other: Entity) -> bool:
        if one == other or self.lies_in(one, other) or self.lies_in(other, one):
            return True
        return kinds_clash(self._profiler.in_theory(one), self._profiler.in_theory(other))

    def _may_be_region(self, one: Entity, other: Entity, context: Context) -> bool:
        """Whether both are well-known places that are not apart, as Nepal and South Asia are."""
        bearers = self._names.bearers
        names = (
            bearers[e].name if e in bearers else context.names.get(e, "") for e in (one, other)
        )
        first, second = (senses.place(n) or senses.place(_SIDE.sub("", n)) for n in names)
        return bool(first and second and not senses.are_apart(first, second))

    def lies_in(self, part: Entity, whole: Entity) -> bool:
        theory = self._theory
        pair = theory.representative(part), theory.representative(whole)
        return any(self._follows(f.Atom(place, pair)) for place in sorted(self.signs.place))

    def _follows(self, goal: f.Atom) -> bool:
        theory = self._theory
        if theory.foresee and (follows := theory.foresee(goal)) is not None:
            return follows
        try:
            return bool(theory.horn.solve((), goal, defaults=False).found)
        except OutOfBudget:
            return False


def kinds_clash(one: Profile, other: Profile) -> bool:
    return bool(one.kinds and other.kinds) and one.kinds.isdisjoint(other.kinds)
