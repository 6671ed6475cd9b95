"""What a theory declares about words, and how predicates are named after events.

An event with its arguments is flattened to one atom whose predicate lists the roles:
`run.through(x, y)`. `arg1`, and `arg2` after it, go unnamed (`border(x, y)`), except where the
result would look like a noun (`fly.arg1(x)`, `consist.arg1.of(x, y)`).
"""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import astuple, dataclass, field
from functools import lru_cache
from typing import Any

from nelsp.logic.limits import is_limit
from nelsp.logic.objects import needs_object

MODALS = ("must", "may", "can", "should")
TENSES = ("past", "future", *MODALS)
"""What may stand before the concept in the name of a predicate."""
_LATER_SETS = (
    *("links", "counts", "located", "once", "ergative"),
    *("crosses", "namesakes", "loosely", "exclusive"),
)
WORD_SETS = ("attributes", "roles", "kinds", "relative", "aliases", *_LATER_SETS)
SIGNS = ("place", "local", "regional", "own", "date")
AMOUNT = "amount"
"""The scale of numbers themselves: greater, less."""
CONTEXT = "hold_in"
"""The event whose last content holds only under its other ones, or under unknown conditions."""
POSSIBLE = "possible"
"""Stands before the noun for a thing that need not exist, such as a house that is wanted."""
GIVEN = "given"
"""The role of a condition: "with approval"."""
_OCCASIONS = ("time", "on", "during", "every", "before", "for")
_NOT_ROLES = (["degree"], ["event"], ["role"])
ENCLOSING = "enclosing_"
"""A state of Mexico lies in Mexico. The state of a person, or of a row of a table, lies in
neither, so its predicate starts with this."""


@dataclass(frozen=True)
class Scale:
    """What an adjective measures, and whether more of the adjective is more of that."""

    attribute: str
    rising: bool


@dataclass(frozen=True)
class Vocabulary:
    scales: Mapping[str, Scale] = field(default_factory=dict, hash=False)
    attributes: frozenset[str] = frozenset()
    """Nouns for a number that a thing has: "population"."""
    roles: frozenset[str] = frozenset()
    """Nouns for a thing that fills a place in another: "capital"."""
    kinds: frozenset[str] = frozenset()
    """Nouns that say what a name stands for: "the state of Ohio", "the Ohio River"."""
    relative: frozenset[str] = frozenset()
    """Adjectives, besides those with a scale, whose sense depends on the noun: "skilful"."""
    aliases: frozenset[str] = frozenset()
    """Each holds names of one thing, with `|` between them: "United States|USA"."""
    links: frozenset[str] = frozenset()
    """Each holds "synonym" or "converse", and then words: "converse|buy.from|sell.to"."""
    counts: frozenset[str] = frozenset()
    """Each holds an attribute and a noun for what it counts: "population|inhabitant"."""
    located: frozenset[str] = frozenset()
    """Verbs whose "in" gives a place, so that they also hold of each place around it: "die"."""
    once: frozenset[str] = frozenset()
    """Verbs for what normally happens to a thing just once: "found"."""
    ergative: frozenset[str] = frozenset()
    """Verbs whose object can be their subject: what is opened, opens."""
    crosses: frozenset[str] = frozenset()
    """Each holds a kind, and its verb for a place that it is partly in: "river|flow.through"."""
    namesakes: frozenset[str] = frozenset()
    """Each holds one of `SIGNS`, and a word that tells namesakes apart in that way: "date|born"."""
    loosely: frozenset[str] = frozenset()
    """Each holds a verb, and one that may stand for it in a wh-question: "found|start"."""
    exclusive: frozenset[str] = frozenset()
    """Each holds kinds that seldom overlap, with "/" between nouns for one: "film/movie|song"."""

    def are_synonyms(self, one: str, other: str) -> bool:
        links = (link.split("|") for link in self.links if one in link)
        return any(kind == "synonym" and {one, other} <= {*words} for kind, *words in links)

    def attribute_counting(self, noun: str | None) -> str | None:
        pairs = (entry.partition("|") for entry in self.counts)
        return min((attribute for attribute, _, counted in pairs if counted == noun), default=None)

    def declarations(self) -> dict[str, Any]:
        """As plain data, in a fixed order. A stored source's digest covers it."""
        keys = (key for key in WORD_SETS if getattr(self, key) or key not in _LATER_SETS)
        scales = {word: astuple(scale) for word, scale in sorted(self.scales.items())}
        return {"scales": scales} | {key: sorted(getattr(self, key)) for key in keys}

    def __or__(self, other: "Vocabulary") -> "Vocabulary":
        sets = (getattr(self, key) | getattr(other, key) for key in WORD_SETS)
        return Vocabulary({**self.scales, **other.scales}, *sets)


@dataclass(frozen=True)
class Signature:
    """A kind of event, with its tense as a prefix, and the roles of its arguments in order."""

    event: str
    roles: tuple[str, ...]

    @property
    def predicate(self) -> str:
        named = self.roles
        if named[:2] == ("arg1", "arg2"):
            named = named[2:]
        elif named[0] == "arg1" and named[1:] not in ((), ("of",)):
            named = named[1:]
        return ".".join((self.event, *named))

    def holds_with_only(self, roles: Collection[str]) -> bool:
        """Whether such an event is also one with just these of its roles.

        Who makes Bo sing does not make, who gets a bonus after a year may get none yet, and a shop
        that is closed on Sundays need not be closed. Who leaves a will need not leave.
        """
        dropped, (tense, _, verb) = {*self.roles} - {*roles}, self.event.rpartition(".")
        if "content" in dropped or GIVEN in dropped:
            return False
        if "arg2" in dropped and "arg1" in roles and needs_object(verb):
            return False
        if any(is_limit(tense, verb, role) for role in dropped):
            return False
        if not tense and not dropped.isdisjoint(("after", "without")):
            return False
        is_state = not tense and "arg1" not in self.roles and [*roles] == ["arg2"]
        return not is_state or dropped.isdisjoint(_OCCASIONS)


def concept_name(words: str) -> str:
    """The concept that words spell. It has no dot, which would mark a role."""
    if words.isascii() and words.isalnum():  # as most are
        return words.lower()
    return "_".join(re.findall(r"\w+", words.replace(".", "").lower())) or "_"


def role_order(roles: Sequence[str]) -> list[int]:
    """The positions of the roles, in the order in which a predicate takes them."""
    return sorted(range(len(roles)), key=lambda n: (roles[n] not in ("arg1", "arg2"), roles[n]))


def split_predicate(predicate: str) -> tuple[str, list[str]]:
    """The concept, with any tense, and the parts of the name after it."""
    parts = predicate.split(".")
    length = 2 if parts[0] in TENSES and len(parts) > 1 else 1
    return ".".join(parts[:length]), parts[length:]


def role_predicate(role: str) -> str:
    """What links an event that is not flattened to the filler of a role."""
    return role if role in ("arg1", "arg2") else f"{role}.role"


@lru_cache(maxsize=16_384)
def signature_of(predicate: str, arity: int) -> Signature | None:
    """The event that a predicate flattens. None for nouns, adjectives and the like."""
    event, named = split_predicate(predicate)
    unnamed = arity - len(named)
    if not 0 <= unnamed <= 2 or arity == 0 or named in _NOT_ROLES:
        return None
    signature = Signature(event, (*("arg1", "arg2")[:unnamed], *named))
    return signature if signature.predicate == predicate else None
