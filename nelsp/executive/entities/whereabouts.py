"""Keeps a place in an article from being taken for its namesake in another region.

What lies in a place lies in all that the place lies in, so one such slip spoils many answers.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache, partial
from itertools import islice

from nelsp.executive.entities.memo import Memo
from nelsp.executive.entities.names import Names, name_key
from nelsp.executive.entities.namesakes import Context
from nelsp.executive.entities.profiles import Profiler
from nelsp.executive.entities.titles import Title
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula
from nelsp.reasoning.statements.theory import Theory
from nelsp.store.records import Style

_STATEMENTS_CONSULTED = 8
_title = lru_cache(4096)(Title.of)
_Surroundings = Mapping[bool, dict[str, Entity] | None]
"""By whether the bearer is primary."""


class Whereabouts:
    def __init__(self, theory: Theory, names: Names, profiler: Profiler) -> None:
        self._theory, self._names, self._profiler = theory, names, profiler

    def nearby(
        self,
        mentioned: Entity,
        formula: Formula | f.Which,
        bearers: list[Entity],
        context: Context | None,
    ) -> list[Entity]:
        """The bearers, but for those that are not where the statement puts what it mentions."""
        if not (context and context.title and bearers):
            return bearers
        here = Memo(partial(self._here, mentioned, formula, context))
        with self._profiler.steady():
            return [x for x in bearers if not self._is_elsewhere(mentioned, x, context, here)]

    def _is_elsewhere(
        self, mentioned: Entity, bearer: Entity, context: Context, surroundings: _Surroundings
    ) -> bool:
        is_opener = bool(context.opener and context.opener.entity == mentioned)
        if is_opener and (setting := self._setting(context.title)):
            return not self._is_among(setting, self._regions_of(bearer))
        styles, known = self._names.bearers[bearer].styles, self._known(bearer)
        is_primary = self.is_primary(bearer)
        if bearer == context.topic or (is_primary and self._profiler.signs.local.isdisjoint(known)):
            return False
        if (here := surroundings[is_primary]) is None:
            return False
        if Style.NAMESAKE in styles and (setting := self._setting(self._title_of(bearer))):
            return self._named(setting).keys().isdisjoint(here)
        return bool(here) and self._are_apart(here, self._named(self._regions_of(bearer)))

    def _here(
        self, mentioned: Entity, formula: Formula | f.Which, context: Context, is_primary: bool
    ) -> dict[str, Entity] | None:
        """The regions around what is mentioned, by name. None if the statement gives no sign."""
        homes = self._profiler.in_formula(mentioned, formula).homes
        inside = () if is_primary else self._inside(mentioned, formula)
        if not (homes or inside):
            return None
        here = {*homes, *self._around(mentioned, formula, inside)}
        if not homes or context.topic in homes:
            here.update(self._setting(context.title))
        return self._named(self._with_homes(here))

    def holds_a_place(self, mentioned: Entity, formula: Formula | f.Which) -> bool:
        """Whether it stands where Ohio does in "Dayton, Ohio" or in "a town in Ohio"."""
        inside = (self._profiler.in_formula(t, formula) for t in self._inside(mentioned, formula))
        return any(said.kinds or not said.is_classified for said in inside)

    def is_primary(self, bearer: Entity) -> bool:
        """Whether its article has the bare name, and so it is what the name mostly means."""
        styles = self._names.bearers[bearer].styles
        return Style.TITLE in styles and not self._profiler.signs.regional & self._known(bearer)

    def is_region(self, thing: Entity) -> bool:
        return bool(kinds := self._known(thing)) and self._profiler.signs.local.isdisjoint(kinds)

    def _known(self, thing: Entity) -> frozenset[str]:
        return self._profiler.in_theory(self._theory.representative(thing)).kinds

    def _title_of(self, thing: Entity) -> Title | None:
        title = self._names.title_of(thing)
        return _title(title) if title else None

    def _setting(self, title: Title | None) -> list[Entity]:
        """The regions that may be meant by what follows the comma in "Kell County, Ulm"."""
        bearers = self._names.with_name(title.setting) if title and title.setting else ()
        return list(filter(self.is_region, bearers))

    def _is_among(self, setting: list[Entity], regions: set[Entity]) -> bool:
        return not self._named(setting).keys().isdisjoint(self._named(regions))

    def _inside(self, place: Entity, formula: Formula | f.Which) -> list[Entity]:
        things = f.entities(formula)
        return [t for t in things if place in self._profiler.in_formula(t, formula).homes]

    def _around(
        self, place: Entity, formula: Formula | f.Which, inside: Iterable[Entity]
    ) -> set[Entity]:
        """The other homes of what is in the place, as a county lies in the state of its towns."""
        found = set[Entity]()
        for thing in inside:
            found |= self._profiler.in_formula(thing, formula).homes | self._homes(thing)
        return found - {place}

    def _homes(self, thing: Entity) -> set[Entity]:
        """Those that are known, and the one that its title gives."""
        homes = self._profiler.in_theory(self._theory.representative(thing)).homes
        return {*homes, *self._setting(self._title_of(thing))}

    def _regions_of(self, bearer: Entity) -> set[Entity]:
        theory, homes = self._theory, self._homes(bearer)
        place = theory.representative(bearer)
        if not self._names.bearers[bearer].opening:
            for number in [*islice(theory.about.get(place, ()), _STATEMENTS_CONSULTED)]:
                formula = theory.current(number)
                homes |= self._around(place, formula, self._inside(place, formula))
        return self._with_homes(homes) - {place}

    def _with_homes(self, places: set[Entity]) -> set[Entity]:
        return places.union(*map(self._profiler.chain_of_homes, places))

    def _named(self, things: Iterable[Entity]) -> dict[str, Entity]:
        """By name, as one region may be known as several things."""
        named = sorted(filter(self._names.has_name, things), key=lambda thing: -thing.id)
        return {name_key(self._names.bearers[thing].name): thing for thing in named}

    def _are_apart(self, one: dict[str, Entity], other: dict[str, Entity]) -> bool:
        """Whether they differ in regions of one kind, as with a state on each side."""

        def kinds(own: dict[str, Entity], rest: dict[str, Entity]) -> set[str]:
            regions = filter(self.is_region, (own[name] for name in own.keys() - rest))
            return set[str]().union(*map(self._known, regions))

        return not kinds(one, other).isdisjoint(kinds(other, one))
