"""Words a clause of the question in the other ways that imply it: "lead to" for "cause"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from nelsp.executive.answering.entailment import slots
from nelsp.executive.answering.entailment.phrases import (
    ADVERB,
    COMPLEMENT,
    OBJECT,
    PREDICATE,
    SECOND_OBJECT,
    SUBJECT,
    Link,
    Phrase,
)
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.tree import Node

_TABLE = """
cause 1:X 2:Y = lead 1:X to:Y = result 1:X in:Y = result 1:Y from:X = bring_about 1:X 2:Y
    = be 1:X is.cause.of:Y = be 1:Y is.result.of:X = be 1:Y is.consequence.of:X
    = be 1:Y is.effect.of:X = due 1:Y to:X = be 1:Y because:X = occur 1:Y because:X
    = stem 1:Y from:X = arise 1:Y from:X = induce 1:X 2:Y = trigger 1:X 2:Y
    < provoke 1:X 2:Y < spark 1:X 2:Y
responsible 1:X for:Y < cause 1:X 2:Y
be 1:X is.reason.for:Y < cause 1:X 2:Y < lead 1:X to:Y < due 1:Y to:X
affect 1:X 2:Y = influence 1:X 2:Y = impact 1:X 2:Y = have 1:X 2.effect.on:Y
    = have 1:X 2.impact.on:Y = have 1:X 2.influence.on:Y < change 1:X 2:Y < harm 1:X 2:Y
include 1:X 2:Y = contain 1:X 2:Y = be 1:Y is.part.of:X = be 1:Y is.component.of:X
    = include 2:Y in:X < consist 1:X of:Y < comprise 1:X 2:Y < compose 2:X of:Y
    < make_up 2:X of:Y < make_up 1:Y 2:X
consist 1:X of:Y = comprise 1:X 2:Y = compose 2:X of:Y = make_up 2:X of:Y = make_up 1:Y 2:X
make 2:X of:Y = make 2:X from:Y = construct 2:X of:Y = build 2:X of:Y < compose 2:X of:Y
have 1:X 2:Y = possess 1:X 2:Y < contain 1:X 2:Y < own 1:X 2:Y < comprise 1:X 2:Y
    < have 1:X 2.population.of:Y < have 1:X 2.total.of:Y < be 1:X is.home.to:Y
    < belong 1:Y to:X < characterize 1:Y 2:X
be 1:X in:Y = locate 2:X in:Y = situate 2:X in:Y = find 2:X in:Y = present 1:X in:Y
    = exist 1:X in:Y < lie 1:X in:Y < contain 1:Y 2:X < make_up 2:Y of:X < be 1:Y is.home.to:X
be 1:X in:Y < have 1:Y 2.population.of:X < star 1:X in:Y < co-star 1:X in:Y < star 1:Y 2:X
be 1:X on:Y < air 1:X on:Y < air 2:X on:Y < broadcast 2:X on:Y < premiere 1:X on:Y
appear 1:X in:Y < star 1:X in:Y < co-star 1:X in:Y < star 1:Y 2:X
star 1:X in:Y = star 1:Y 2:X < co-star 1:X in:Y
feature 1:X 2:Y < star 1:X 2:Y < star 1:Y in:X
play 1:X 2:Y < star 1:X as:Y < co-star 1:X as:Y
portray 1:X 2:Y < star 1:X as:Y
air 1:X on:Y = air 2:X on:Y = broadcast 2:X on:Y = air 1:Y 2:X = broadcast 1:Y 2:X
come_out 1:X < release 2:X < publish 2:X
host 1:X 2:Y = be 1:X is.host.of:Y
belong 1:X to:Y < be 1:X is.member.of:Y
derive 2:X from:Y = derive 1:X from:Y
come 1:X from:Y < derive 2:X from:Y < derive 1:X from:Y < originate 1:X from:Y
evolve 1:X from:Y = evolve 1:Y into:X
develop 1:X from:Y = develop 1:Y into:X
be 1:X where = locate 2:X where = situate 2:X where = find 2:X where < lie 1:X where
    < occur 1:X where < take_place 1:X where
occur 1:X = happen 1:X = take_place 1:X < hold 2:X < break_out 1:X
be 1:X when = occur 1:X when = happen 1:X when = take_place 1:X when < hold 2:X when
begin 1:X = start 1:X = commence 1:X < break_out 1:X
live 1:X in:Y = reside 1:X in:Y = inhabit 1:X 2:Y
depend 1:X on:Y = dependent 1:X on:Y = rely 1:X on:Y = reliant 1:X on:Y
associate 2:X with:Y = link 2:X to:Y = link 2:X with:Y = relate 2:X to:Y = tie 2:X with:Y
    < correlate 2:X with:Y < correlate 1:X with:Y < connect 2:X with:Y
correlate 2:X with:Y = correlate 1:X with:Y = correlate 2:X to:Y = correlate 1:X to:Y
name 2:X after:Y = name 2:X for:Y
give 1:X 2:Y to:Z = provide 1:X 2:Z with:Y = provide 1:X 2:Y to:Z = receive 1:Z 2:Y from:X
    = give 1:X 2:Z 3:Y < present 1:X 2:Z with:Y < present 1:X 2:Y to:Z < award 1:X 2:Y to:Z
    < grant 1:X 2:Y to:Z
present 1:X 2:Z with:Y = present 1:X 2:Y to:Z
replace 1:X 2:Y with:Z = substitute 1:X 2:Z for:Y
act 1:X like:Y = behave 1:X like:Y
serve 1:X as:Y = function 1:X as:Y
act 1:X as:Y < serve 1:X as:Y < function 1:X as:Y
consider 1:Z 2:X as:Y = regard 1:Z 2:X as:Y < classify 1:Z 2:X as:Y < recognize 1:Z 2:X as:Y
consider 2:X as:Y < be 1:X is:Y
describe 2:X as:Y < be 1:X is:Y
be 1:X is:Y < remain 1:X 2:Y < constitute 1:X 2:Y < define 2:X as:Y
die 1:X < suffer 1:X 2.death < lose 1:X 2.life < kill 2:X
form 1:X 2:Y < form 2:Y because:X < form 2:Y as.result.of:X
refuse 1:X to:Y = decline 1:X to:Y
"""
"""A wording is a word with the places of some variables: 1 is the subject, 2 and 3 the objects,
"is" the predicate, and "is.part.of" the phrase after "is part of". Those joined by "=" imply each
other. One after "<" only implies those."""
_ROLES = {"1": SUBJECT, "2": OBJECT, "3": SECOND_OBJECT, "is": PREDICATE}
_ALSO = {"as": (COMPLEMENT, SECOND_OBJECT), "to": (COMPLEMENT,), "in": ("at",)}
_CORE = (*_ROLES.values(), COMPLEMENT)


class _Place(NamedTuple):
    role: str
    noun: str
    """That of the phrase in this role, if the variable is not the phrase itself."""
    preposition: str
    variable: str


class _Wording(NamedTuple):
    word: str
    places: tuple[_Place, ...]
    adverb: str
    """The wh-word that the clause must have, if any."""

    @property
    def text(self) -> str:
        parts = (f"{p.role * (p.role not in _CORE)} {p.noun} {p.preposition}" for p in self.places)
        return " ".join(" ".join((self.word, *parts)).split())


class Variant(NamedTuple):
    clause: Phrase
    assumption: str


@lru_cache(maxsize=256)
def variants(asked: Phrase) -> tuple[Variant, ...]:
    """There are none for a clause that is denied, which a stronger wording does not imply."""
    found: list[Variant] = []
    for own, others in () if asked.is_denied else _table().get(asked.word, ()):
        for links in _orders(asked):
            if (parts := _matched(own, links)) is not None:
                clauses = ((other, _worded(asked, other, *parts)) for other in others)
                found += (
                    Variant(clause, f"'{other.text}' implies '{own.text}' here.")
                    for other, clause in clauses
                    if clause
                )
    return tuple(found)


def has_other_sense(said: Phrase) -> bool:
    """A path leads to a chapel, and a fee is due to a supplier, but these are no causes."""
    is_way = said.word == "lead" and any(p.is_name or slots.is_place(p) for p in said.all("to"))
    parties = said.all("because", "to") if said.word in ("be", "due") else ()
    return is_way or any(map(slots.may_be_someone, parties))


def _orders(asked: Phrase) -> Iterator[list[Link]]:
    yield asked.links
    if asked.word == "be" and any(part.node.tag[0] == "W" for part in asked.all(PREDICATE)):
        swap = {SUBJECT: PREDICATE, PREDICATE: SUBJECT}
        yield [link._replace(role=swap.get(link.role, link.role)) for link in asked.links]


def _matched(
    wording: _Wording, links: Sequence[Link]
) -> tuple[dict[str, list[Link]], list[Link]] | None:
    """The links of each variable, and the others. A passive may lack its agent."""
    rest, bound = list(links), {}
    if wording.adverb:
        asking = [link for link in rest if link.target.word == wording.adverb]
        if not asking:
            return None
        rest = [link._replace(role=ADVERB) if link in asking else link for link in rest]
    for role, noun, preposition, variable in wording.places:
        own = [link for link in rest if link.role in (role, *_ALSO.get(role, ()))]
        rest = [link for link in rest if link not in own]
        if noun:
            if len(own) != 1 or (part := own[0].target).word != noun or part.modifiers:
                return None
            if part.is_clause or part.determiner not in ("", "a", "an", "the"):
                return None
            rest += part.links
            own = [link for link in rest if link.role == preposition]
            rest = [link for link in rest if link not in own]
        if variable and not own and (noun or role != SUBJECT):
            return None
        bound[variable] = own
    return None if any(link.role in _CORE for link in rest) else (bound, rest)


def _worded(
    asked: Phrase, wording: _Wording, bound: dict[str, list[Link]], rest: list[Link]
) -> Phrase | None:
    if {v for v in bound if v and bound[v]} - {place.variable for place in wording.places}:
        return None
    links = []
    for role, noun, preposition, variable in wording.places:
        own = bound.get(variable, [])
        if noun:
            node = Node(0, 0, Kind.WORD, None, "", None, noun, "NN", "", 0.0)
            below = [link._replace(role=preposition, is_main=True) for link in own]
            links.append(Link(role, Phrase(node, noun, below)))
        else:
            links += (link._replace(role=role, is_main=True) for link in own)
    is_passive = asked.is_passive and all(link.role != SUBJECT for link in links)
    node = replace(asked.node, word=wording.word)
    return replace(asked, node=node, word=wording.word, links=links + rest, is_passive=is_passive)


@cache
def _table() -> dict[str, list[tuple[_Wording, list[_Wording]]]]:
    """By their words, the wordings with those that imply them."""
    table: dict[str, list[tuple[_Wording, list[_Wording]]]] = {}
    for line in _TABLE.replace("\n    ", " ").strip().splitlines():
        equal, *stronger = line.split(" < ")
        own, others = [*map(_wording, equal.split(" = "))], [*map(_wording, stronger)]
        for one in own:
            table.setdefault(one.word, []).append((one, [o for o in own + others if o != one]))
    return table


def _wording(text: str) -> _Wording:
    word, *terms = text.split()
    adverb = terms.pop() if terms[-1] in ("when", "where") else ""
    places = []
    for path, _, variable in (term.partition(":") for term in terms):
        role, noun, preposition = (*path.split("."), "", "")[:3]
        places.append(_Place(_ROLES.get(role, role), noun, preposition, variable))
    return _Wording(word.replace("_", " "), tuple(places), adverb)
