"""Brings statements from the archive into a theory when they are first needed."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from typing import TypeVar

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term
from nelsp.reasoning.budget import Budget
from nelsp.reasoning.prolog import links
from nelsp.reasoning.prolog.clauses import MEMBERS
from nelsp.reasoning.prolog.horn import HornStore
from nelsp.reasoning.prolog.symbols import COMPARED, SAME
from nelsp.reasoning.statements.archive import (
    ANY_MEASURE,
    NO_PREDICATE,
    NO_THING,
    Archive,
    Place,
    number_id,
    thing_id,
)
from nelsp.reasoning.statements.excerpts import Stated, excerpts
from nelsp.reasoning.statements.stored import stored_formula

STEPS_PER_CLAUSE, _STEPS_PER_LOOK = 200, 50
"""What a search is charged for fetching one, and for a statement that only repeats a fact."""
_COUNTED = 20_000
_FEWEST_LOOKS, _FACTS_PER_LOOK = 512, 10
"""A predicate that was fetched for so many things is fetched whole, if it has so few for each."""
_BATCH, _PEEKED = 5_000, 10_000
_LISTED = {"heads": 4, "bodies": 3}
"""With more rules than this, besides the core, a predicate's rules are fetched by their links.
Listed rules are quicker to try, but all of them have to be fetched."""
_Key = TypeVar("_Key")
_Value = TypeVar("_Value")
_PLACES = {
    "stock": Place.FIRST,
    "facts": Place.FIRST,
    "heads": Place.HEAD,
    "bodies": Place.BODY,
}


def in_order(number: int) -> tuple[bool, int]:
    """Postulates come first, and each kind as it was added."""
    return number > 0, abs(number)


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
    """`take` adds a statement to the theory, `take_facts` only some of its conjuncts, and
    `equate` only its equations. `aliases` gives all the terms for one thing, and `core`
    the statements whose rules Prolog always lists.
    """

    def __init__(
        self,
        archive: Archive,
        horn: HornStore,
        budget: Budget,
        take: Callable[[int, Formula, bool], list[int]],
        take_facts: Callable[[Stated, list[int]], None],
        equate: Callable[[Stated], None],
        aliases: Callable[[Term], Iterable[Term]],
        core: Collection[int],
    ) -> None:
        self._archive, self._horn, self._take, self._aliases = archive, horn, take, aliases
        self._budget, self._core, self._take_facts = budget, core, take_facts
        self._equate = equate
        self.last_thing = archive.last_thing()
        self.settled: set[int] = set()
        """The statements that the theory holds, or has taken back."""
        self.identified: set[Term] = set()
        self._asked: set[object] = set()
        self._looks = Counter[int]()
        """For how many things the facts of each predicate have been fetched."""
        self.peek = lru_cache(_PEEKED)(self._peek)

    def statements(self, numbers: Iterable[int]) -> None:
        if wanted := self._unsettled(numbers):
            with self._horn.fetching():
                for statement in self._read(wanted):
                    self._take_whole(statement)

    def look_at(self, number: int) -> None:
        """Prolog gets nothing of it."""
        with self._horn.fetching():
            for statement in self._read(self._unsettled([number])):
                self._take_facts(statement, [])

    def _peek(self, number: int) -> Formula:
        ((_, text, _),) = self._archive.statements([number])
        return stored_formula(text)

    def unfetched(self) -> Iterator[tuple[int, Formula]]:
        """The postulates and checked statements that the theory does not hold, and is not given."""
        numbers = sorted(set(self._archive.numbers()) - self.settled, key=in_order)
        for start in range(0, len(numbers), _BATCH):
            rows = self._archive.statements(numbers[start : start + _BATCH])
            for number, text, is_unchecked in sorted(rows, key=lambda row: in_order(row[0])):
                if not is_unchecked:
                    yield number, stored_formula(text)

    def everything(self) -> None:
        if "everything" not in self._asked:
            self._charge(
                self._archive.size(self._affordable() + len(self.settled)) - len(self.settled)
            )
            self.statements(self._archive.numbers())
            self._asked.add("everything")

    def once(self, predicate: str, place: Place) -> list[int]:
        """The statements with such an entry, the first time that they are asked for."""
        return self._archive.having(predicate, place) if self._is_first((predicate, place)) else []

    def identify(self, term: Term) -> None:
        """Fetch what says that the thing is another."""
        if self._is_archived(term):
            self.identified.add(term)
            numbers = self._archive.having(NO_PREDICATE, Place.SAME, thing_id(term))
            with self._horn.fetching():
                for statement in self._read(self._unsettled(numbers)):
                    if self._is_first((Place.SAME, statement.number)):
                        self._equate(statement)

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
        match need, subject:
            case "everything", _:
                self.everything()
            case "thing", [number]:
                self._announce_links(self._stored_guards([4 * number + 1]))
                for thing in self._things(number):
                    for key, place, size in archive.tally(thing):
                        if place <= Place.MENTION and key != NO_PREDICATE:
                            self._horn.announce(number, symbols.predicate(key), place, size)
            case "positions", [number]:
                self._announce_links(self._stored_guards([links.number_guard(number)]))
                for key, place in self._positions(number):
                    if place <= Place.MENTION and key != NO_PREDICATE:
                        self._horn.announce_number(number, symbols.predicate(key), place)
            case "about", [number, predicate, place]:
                for thing in self._things(number):
                    self._facts(symbols.signed_key(predicate), place, thing)
                self._rest_if_few(predicate)
            case "number", [predicate, place, *whole]:
                if archive.is_bundled(key := symbols.signed_key(predicate)):
                    self._facts(key, Place.FIRST)
                else:
                    self._facts(key, place, number_id(*whole) if whole else ANY_MEASURE)
            case "facts", [predicate]:
                self._facts(symbols.signed_key(predicate), Place.FIRST)
            case "count", [predicate]:
                facts = archive.having(symbols.signed_key(predicate), Place.FIRST, limit=_COUNTED)
                self._horn.announce_count(predicate, len(facts))
            case "all heads", [predicate]:
                key, limit = symbols.signed_key(predicate), self._affordable() + len(self.settled)
                self._for_search(archive.having(key, Place.HEAD, limit=limit))
            case "heads" | "bodies", [predicate]:
                self._rules(predicate, need)
            case "guards", guards:
                self._announce_links(self._stored_guards(guards))
            case "links" | "all links", [target, *guards]:
                stored = self._stored_guards(guards) if guards else None
                self._for_search(archive.linked(links.stored_target(target, symbols), stored))

    def _positions(self, number: int) -> Iterator[tuple[str, int]]:
        """Where facts may have the number. Those loaded in bulk are not indexed by theirs."""
        yield from ((key, place) for key, place, _ in self._archive.tally(number_id(number)))
        for key, _, _ in self._archive.tally(NO_THING):
            yield from ((key, place) for place in (Place.FIRST, Place.SECOND, Place.MENTION))

    def _survey(self, predicate: int) -> None:
        """Most predicates have few places in the archive, and each question costs a round trip."""
        places = self._archive.places(key := self._horn.symbols.signed_key(predicate))
        self._horn.lacks(predicate, (need for need, at in _PLACES.items() if at not in places))
        if Place.FIRST in places:
            self._horn.stock(key)

    def _rules(self, predicate: int, side: str) -> None:
        key, place = self._horn.symbols.signed_key(predicate), _PLACES[side]
        listed = 0 if key[1:] in (SAME, COMPARED) else _LISTED[side]
        numbers = self._archive.having(key, place, limit=listed + len(self._core) + 1)
        is_linked = not key.startswith(MEMBERS, 1)
        if is_linked and sum(number not in self._core for number in numbers) > listed:
            self._horn.widen(predicate, side)
            numbers = self._archive.having_among(self._core, key, place)
        self.statements(numbers)

    def _stored_guards(self, guards: Iterable[int]) -> dict[str, int]:
        found: dict[str, int] = {}
        for guard in filter(links.is_storable, guards):
            if guard % 4 == 1:
                found |= {links.entity_guard(n): guard for n in self._things(guard // 4)}
            else:
                found[links.stored_guard(guard, self._horn.symbols)] = guard
        return found

    def _announce_links(self, guards: dict[str, int]) -> None:
        if guards and (rows := list(self._archive.links_from(guards))):
            code = partial(links.code_of, symbols=self._horn.symbols)
            self._horn.announce_links(links.Link(guards[g], code(t), code(s)) for g, t, s in rows)

    def _facts(self, key: str, place: int, thing: int | None = None) -> None:
        """A sentence states many things, and a search mostly needs just one of them."""
        price = STEPS_PER_CLAUSE if thing is None else _STEPS_PER_LOOK
        limit = self._affordable(price) + len(self.settled)
        numbers = self._unsettled(self._archive.having(key, place, thing, limit))
        self._budget.spend(len(numbers) * price)
        wanted = list(excerpts(sorted(self._read(numbers)), key, place, thing))
        self._budget.spend(len(wanted) * (STEPS_PER_CLAUSE - price))
        self.rule_out_identities(thing for one, _ in wanted for thing in f.entities(one.formula))
        for one, positions in wanted:
            if not positions:
                self._charge(self._take_whole(one) - 1)
            elif one.number not in self.settled:
                self._take_facts(one, positions)

    def _rest_if_few(self, predicate: int) -> None:
        """A search that goes through a table by its rows gets the rest of the column at once."""
        self._looks[predicate] += 1
        if (looks := self._looks[predicate]) >= _FEWEST_LOOKS and looks.bit_count() == 1:
            key, most = self._horn.symbols.signed_key(predicate), _FACTS_PER_LOOK * looks
            size = len(self._archive.having(key, Place.FIRST, limit=most))
            if size < min(most, self._affordable() // 2):
                self._facts(key, Place.FIRST)
                self._horn.lacks(predicate, ["facts"])

    def _for_search(self, numbers: list[int]) -> None:
        self._charge(len(numbers := self._unsettled(numbers)))
        for one in self._read(numbers):
            self._charge(self._take_whole(one) - 1)

    def _unsettled(self, numbers: Iterable[int]) -> list[int]:
        return [number for number in numbers if number not in self.settled]

    def _read(self, numbers: list[int]) -> Iterator[Stated]:
        for number, text, is_unchecked in self._archive.statements(numbers) if numbers else ():
            yield Stated(number, stored_formula(text), is_unchecked)

    def _take_whole(self, statement: Stated) -> int:
        """Returns the number of its clauses."""
        if statement.number in self.settled:
            return 0
        self.settled.add(statement.number)
        return len(self._take(*statement))

    def rule_out_identities(self, things: Iterable[Term]) -> None:
        """Few things are another, and one look at the index shows that for all the rest."""
        new = {t: thing_id(t) for t in things if t not in self.identified and self._is_archived(t)}
        equated = self._archive.things_in_place(new.values(), Place.SAME) if new else ()
        self.identified.update(thing for thing, number in new.items() if number not in equated)

    def _affordable(self, price: int = STEPS_PER_CLAUSE) -> int:
        """Just more statements than the running search can pay for."""
        return int(min(self._budget.steps_left, 2**40) // price) + 1

    def _charge(self, clauses: int) -> None:
        self._budget.spend(max(0, clauses) * STEPS_PER_CLAUSE)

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
