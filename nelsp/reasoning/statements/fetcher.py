"""Brings statements from the archive into a theory when they are first needed."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import TypeVar

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term
from nelsp.reasoning.prolog.bridge import OutOfBudget
from nelsp.reasoning.prolog.horn import HornStore
from nelsp.reasoning.statements.archive import (
    NO_PREDICATE,
    NO_THING,
    Archive,
    Place,
    family,
    thing_id,
)
from nelsp.reasoning.statements.stored import stored_formula

_CROWDS = {Place.HEAD: 32, Place.BODY: 32, Place.GENERIC_HEAD: 8, Place.GENERIC_BODY: 32}
"""In a vast theory, more rules than this with one predicate in one place are a crowd."""
_COST_OF_SAID = 8
"""Looking through what is said of a thing is charged as fetching so many statements."""
_SWEEP = 24
"""Among crowds, a search about particular things goes through no longer list of strangers."""
_COUNTED = 50_000
SURVEYABLE = 10_000
"""A question may go through so many statements, if it has to."""
_Key = TypeVar("_Key")
_Value = TypeVar("_Value")
_PLACES = {
    "stock": Place.FIRST,
    "facts": Place.FIRST,
    "heads": Place.HEAD,
    "bodies": Place.BODY,
    "generic heads": Place.GENERIC_HEAD,
    "generic bodies": Place.GENERIC_BODY,
}


class LazyMapping(Mapping[_Key, _Value]):
    """A view that fetches one key when it is looked up, and everything when it is gone through."""

    def __init__(
        self, held: Mapping[_Key, _Value], one: Callable[[_Key], None], every: Callable[[], None]
    ) -> None:
        self._held, self._one, self._every = held, one, every

    def __getitem__(self, key: _Key) -> _Value:
        self._one(key)
        return self._held[key]

    def __iter__(self) -> Iterator[_Key]:
        self._every()
        return iter(self._held)

    def __len__(self) -> int:
        self._every()
        return len(self._held)


class Fetcher:
    """`take` adds a statement to the theory. `aliases` gives all the terms for one thing, and
    `said_of` the predicates, with their signs, of some facts about it.
    """

    def __init__(
        self,
        archive: Archive,
        horn: HornStore,
        take: Callable[[int, Formula], object],
        aliases: Callable[[Term], Iterable[Term]],
        said_of: Callable[[list[Term]], Iterable[str]],
        background: Collection[int],
    ) -> None:
        self._archive, self._horn, self._take, self._aliases = archive, horn, take, aliases
        self._said_of, self._background = said_of, background
        self.size = archive.size(_COUNTED)
        """How many statements the archive had at the start, counted up to a limit."""
        self.last_thing = archive.last_thing()
        self.settled: set[int] = set()
        """The statements that the theory holds, or has taken back."""
        self.identified: set[Term] = set()
        self._asked: set[object] = set()

    def statements(self, numbers: Iterable[int]) -> None:
        if wanted := [number for number in numbers if number not in self.settled]:
            with self._horn.fetching():
                for number, text in self._archive.formulas(wanted):
                    if number not in self.settled:
                        self.settled.add(number)
                        self._take(number, stored_formula(text))

    def peek(self, number: int) -> Formula:
        ((_, text),) = self._archive.formulas([number])
        return stored_formula(text)

    def everything(self) -> None:
        if self._is_first("everything"):
            self.statements(self._archive.numbers())

    def once(self, predicate: str, place: Place) -> list[int]:
        """The statements with such an entry, the first time that they are asked for."""
        return self._archive.having(predicate, place) if self._is_first((predicate, place)) else []

    def identify(self, term: Term) -> None:
        """Fetch what says that the thing is another."""
        if self._is_archived(term):
            self.identified.add(term)
            self.statements(self._archive.having(NO_PREDICATE, Place.SAME, thing_id(term)))

    def about(self, term: Term) -> list[int]:
        """The statements that mention a thing, the first time that they are asked for."""
        new = (t for t in self._aliases(term) if self._is_archived(t) and self._is_first(t))
        return [number for t in new for number in self._archive.about(thing_id(t))]

    def supply(self, need: str, *subject: int) -> None:
        """Meet a need of prolog/store.pl."""
        symbols, archive = self._horn.symbols, self._archive
        if need in _PLACES and self._is_first(("survey", abs(subject[0]))):
            self._survey(subject[0])
            self._survey(-subject[0])
        if need == "everything":
            if self.size > SURVEYABLE:
                raise OutOfBudget
            self._horn.spend(self.size - len(self.settled))
            self.everything()
        elif need == "thing":
            for thing in self._things(subject[0]):
                for predicate, place, size in archive.tally(thing):
                    if place in (Place.FIRST, Place.SECOND):
                        self._horn.announce(subject[0], symbols.predicate(predicate), place, size)
        elif need == "about":
            predicate, place = symbols.signed_key(subject[1]), subject[2]
            for thing in self._things(subject[0]):
                self._for_search(archive.having(predicate, place, thing))
        elif need == "said of":
            self._horn.spend(_COST_OF_SAID)
            said = self._said_of(self._terms(subject[0]))
            for predicate in dict.fromkeys((*said, *self._akin(*subject))):
                self._horn.tell("said", predicate)
        elif need == "link":
            self._for_search(archive.linking(*map(symbols.signed_key, subject)))
        elif need in ("facts", "all heads"):
            place = Place.FIRST if need == "facts" else Place.HEAD
            limit = _SWEEP + 1 if self._horn.has_crowds and self._horn.is_anchored else -1
            numbers = archive.having(symbols.signed_key(subject[0]), place, limit=limit)
            if len(numbers) == limit:
                self._horn.spend(1)
                self._horn.decline()
            else:
                self._for_search(numbers)
        elif need != "stock":
            self._rules(subject[0], need)

    def _survey(self, predicate: int) -> None:
        """Most predicates have few places in the archive, and each question costs a round trip."""
        places = self._archive.places(key := self._horn.symbols.signed_key(predicate))
        self._horn.lacks(predicate, (need for need, at in _PLACES.items() if at not in places))
        if Place.FIRST in places:
            self._horn.tell("stock", key)

    def _rules(self, predicate: int, need: str) -> None:
        key, place = self._horn.symbols.signed_key(predicate), _PLACES[need]
        limit = _CROWDS[place] + 1 if self.size > SURVEYABLE else -1
        numbers = self._archive.having(key, place, limit=limit)
        if len(numbers) == limit:
            self._horn.crowd(predicate, need.split()[-1], generic=need.startswith("generic"))
            numbers = self._archive.having_among(self._background, key, place)
        self.statements(numbers)

    def _akin(self, number: int, predicate: int) -> Iterator[str]:
        """The predicates of a thing's facts that a postulate may join to this one."""
        if predicate:
            wanted = _family(self._horn.symbols.signed_key(predicate))
            keys = (key for thing in self._things(number) for key, *_ in self._archive.tally(thing))
            yield from (key for key in keys if _family(key) == wanted)

    def _for_search(self, numbers: list[int]) -> None:
        self._horn.spend(sum(number not in self.settled for number in numbers))
        self.statements(numbers)

    def _things(self, number: int) -> set[int]:
        aliases = (alias for term in self._terms(number) for alias in self._aliases(term))
        return {thing_id(alias) for alias in aliases if self._is_archived(alias)}

    def _terms(self, number: int) -> list[Term]:
        """For the number of a thing in Prolog, which does not say whether it has a name."""
        if not number:
            return []
        term = self._horn.symbols.decode(number)
        return [term, f.Entity(term.id, named=False)] if isinstance(term, f.Entity) else [term]

    def _is_archived(self, term: Term) -> bool:
        return NO_THING != thing_id(term) <= self.last_thing

    def _is_first(self, question: object) -> bool:
        first = question not in self._asked
        self._asked.add(question)
        return first


def _family(signed_key: str) -> str:
    return family(signed_key[1:].partition("/")[0])
