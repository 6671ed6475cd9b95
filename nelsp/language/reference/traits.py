"""What a text has said of a thing that bears on how it can be referred to."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_

from nelsp.language.reference.likenesses import imitates
from nelsp.language.reference.sorts import (
    ANY,
    BODY_NOUNS,
    NEUTER,
    PERSON,
    PRONOUN_SORTS,
    Sort,
    argument_sort,
    is_line_of_business,
    name_sort,
    name_words,
    narrowed,
    noun_sort,
)
from nelsp.language.words.senses import categories
from nelsp.logic.forms import Form, Target
from nelsp.logic.formulas import Constant, Symbol

_PLACE_LABELS = ("in", "at")
_TRADERS = {"maker", "retailer", "developer", "publisher", "builder", "supplier", "distributor"}
"""They are said of firms as often as of people."""


@dataclass(frozen=True)
class Traits:
    names: frozenset[str] = frozenset()
    nouns: frozenset[str] = frozenset()
    pronoun: str | None = None
    """The one that has been used for it."""
    usage: Sort = ANY
    """What its places in clauses suggest: what is founded is no person."""
    is_plural: bool = False
    """Its words have been: "the Normans", "the colonists"."""
    is_surname: bool = False
    """The model of syntax has marked its one-word name as a person's, as "Lincoln" may be."""

    def __or__(self, later: "Traits") -> "Traits":
        return Traits(
            self.names | later.names,
            self.nouns | later.nouns,
            self.pronoun or later.pronoun,
            narrowed(self.usage, later.usage),
            self.is_plural or later.is_plural,
            self.is_surname or later.is_surname,
        )

    @property
    def has_proper_name(self) -> bool:
        return not all(map(str.islower, self.names))

    @property
    def is_person(self) -> bool:
        """By all that is known of it, or by any one of its nouns."""
        return self.sort in PERSON or any(noun_sort(noun) in PERSON for noun in self.nouns)

    @property
    def categories(self) -> set[str]:
        """Those of its nouns in WordNet. A mass noun such as "growth" stands as a name."""
        words = (*self.nouns, *(name.split()[-1] for name in self.names if name.islower()))
        return {category for word in words for category in categories(word)}

    @cached_property
    def sort(self) -> Sort:
        """A pronoun counts most, then nouns, and then names and usage."""
        said = [sort for sort in map(noun_sort, sorted(self.nouns)) if sort != ANY]
        named = reduce(narrowed, map(name_sort, sorted(self.names)), ANY)
        named |= PERSON if self.is_surname and not named & PERSON else named
        # A firm that is a member or a partner is still no person.
        is_body = named not in PERSON and not self.nouns.isdisjoint(BODY_NOUNS)
        if not is_body and (personal := [sort for sort in said if sort in PERSON]):
            sort = reduce(narrowed, personal)
            roles = {noun for noun in self.nouns if noun_sort(noun) in PERSON}
            may_be_firm = sort == PERSON and Sort.GROUP in (named, self.usage)
            may_be_firm |= roles <= _TRADERS
            sort = narrowed(sort | Sort.GROUP if may_be_firm else sort, named)
        else:
            sort = reduce(or_, said) if said else named & self.usage or named | self.usage
            # "John Lee (born 1990) is a centre" is still a man.
            sort |= named if named in PERSON and self.usage & PERSON else sort
        return narrowed(PRONOUN_SORTS.get(self.pronoun or "", ANY), sort)


NO_TRAITS = Traits()


def is_trader(traits: Traits) -> bool:
    """Of an organisation: by a noun such as "maker", or by goods at the end of its name."""
    ends = (word.lower() for name in traits.names for word in name_words(name)[1:][-1:])
    has_goods = any(not {"artifact", "substance"}.isdisjoint(categories(w)[:1]) for w in ends)
    has_line = any(is_line_of_business(name_words(n)[-1:]) for n in traits.names if " " in n)
    return traits.nouns <= _TRADERS and bool(traits.nouns or has_goods or has_line)


def referent_of(target: Target) -> Target:
    """What stands for a phrase wherever it is mentioned: a node's entity, or else its variable."""
    if not isinstance(target, Form):
        return target
    return target.target("entity") or target.variable


def traits_in(form: Form) -> dict[Target, Traits]:
    """What one sentence says of each `referent_of` its phrases."""
    found = defaultdict[Target, Traits](Traits)
    for node in form.nodes():
        found[referent_of(node)] |= Traits(nouns=frozenset(_nouns(node)))
        for edge in node.edges:
            if isinstance(edge.target, Constant) and edge.label in ("name", "named"):
                found[referent_of(node)] |= Traits(names=frozenset([edge.target.name]))
            elif isinstance(edge.target, Constant):
                found[edge.target] |= Traits(names=frozenset([edge.target.name]))
            if edge.label in _PLACE_LABELS and not isinstance(edge.target, Symbol):
                found[referent_of(edge.target)] |= Traits(usage=NEUTER)
    for clause, subject in clauses(form):
        other = object_of(clause, subject)
        if subject is None or not (verb := clause.concept()):
            continue
        if verb != "be":
            role = "patient" if clause.target("arg2") is subject else "subject"
            found[referent_of(subject)] |= Traits(usage=argument_sort(verb, role))
            if other is not None:
                found[referent_of(other)] |= Traits(usage=argument_sort(verb, "object"))
        elif other is not None and not is_denied(clause):
            one, two = referent_of(subject), referent_of(other)
            found[one] = found[two] = found[one] | found[two]
    return found


def clauses(form: Form, subject: Target | None = None) -> Iterator[tuple[Form, Target | None]]:
    """The main clauses of a sentence, each with its subject, which several may share."""
    parts = [part for part in form.targets("and") if isinstance(part, Form)]
    if subject is None or form.has("arg1"):
        subject = subject_of(form)
    if not parts:
        yield form, subject
    for part in parts:
        yield from clauses(part, subject)


def subject_of(clause: Form) -> Target | None:
    return next((edge.target for edge in clause.edges if edge.label in ("arg1", "arg2")), None)


def object_of(clause: Form, subject: Target | None) -> Target | None:
    return None if (other := clause.target("arg2")) is subject else other


def is_denied(clause: Form) -> bool:
    return bool(clause.negations) or any(index.negations for index in clause.indices)


def _nouns(node: Form) -> Iterator[str]:
    """Its own noun, and those in apposition to it."""
    if node.negations or node.has("arg1", "arg2"):
        return
    is_negated = any(edge.negated for edge in node.edges if edge.label == "type")
    if (noun := node.concept()) and not is_negated:
        words = (word.name for word in node.targets("privative") if isinstance(word, Symbol))
        yield "_".join((*(word for word in words if imitates(word, noun)), noun))
    for same in node.targets("same"):
        yield from _nouns(same) if isinstance(same, Form) else ()
