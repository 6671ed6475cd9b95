"""Words a clause of the question in the other ways that imply it: "lead to" for "cause"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from nelsp.executive.answering.entailment.phrases import (
    ADVERB,
    COMPLEMENT,
    OBJECT,
    PREDICATE,
    SECOND_OBJECT,
    SUBJECT,
    Link,
    Phrase,
    with_roles_swapped,
)
from nelsp.executive.answering.word_tables.lexicon import lines_of
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.tree import Node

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


def _orders(asked: Phrase) -> Iterator[list[Link]]:
    yield asked.links
    if asked.word == "be" and any(part.node.tag[0] == "W" for part in asked.all(PREDICATE)):
        yield with_roles_swapped(asked.links, SUBJECT, PREDICATE)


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
    for line in lines_of("alternations.txt"):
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
