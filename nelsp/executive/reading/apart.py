"""Reads an article apart from any knowledge base, as far as that can be done.

It takes each name to mean one thing throughout, and different names different things. The drafts
hold for as long as linking the names to stored entities bears that out. See `Reader.merge`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count
from typing import NamedTuple, Self

from nelsp.errors import NotUnderstood
from nelsp.executive.entities.names import name_key
from nelsp.executive.reading import interpreting
from nelsp.executive.reading.drafting import Draft, Drafter, Linked
from nelsp.executive.reading.interpreting import Links
from nelsp.executive.reading.skolemizing import skolemize
from nelsp.executive.workspace.memory import Memory, stored_formula
from nelsp.logic import formulas as f
from nelsp.logic.forms import Form
from nelsp.logic.formulas import Entity, Variable
from nelsp.logic.vocabulary import Vocabulary


class Background(NamedTuple):
    """What the stages need of the theories, in a shape that is cheap to send."""

    vocabulary: Vocabulary
    kinds: Mapping[str, frozenset[str]]
    """Those that each predicate implies of its first argument."""

    @classmethod
    def of(cls, memory: Memory) -> Self:
        kinds, things = {}, (Entity(1), Entity(2))
        for number in sorted(memory.background):
            formula = stored_formula(memory.tables.sentence(number).formula or "")
            for atom in (atom for atom in f.parts_of(formula, f.Atom) if len(atom.args) <= 2):
                fact = f.Atom(atom.predicate, things[: len(atom.args)])
                if implied := memory.resolver.namesakes.said(things[0], fact).kinds:
                    kinds[atom.predicate] = implied
        return cls(memory.theory.vocabulary, kinds)


class Drafted(NamedTuple):
    """A sentence, with entities that are numbered within its article."""

    form: str
    draft: Draft
    links: Links
    introduced: dict[Variable, Entity]


class ArticleDrafter:
    def __init__(
        self, title: str, background: Background, is_doubted: Callable[[str], bool]
    ) -> None:
        self._kinds, self._ids = background.kinds, count(1)
        self._drafter = Drafter(title, background.vocabulary, self, is_doubted)
        self._named: dict[str, Entity] = {}

    def new_entity(self, *, named: bool) -> Entity:
        return Entity(next(self._ids), named)

    def with_longer_name(self, name: str) -> Mapping[Entity, str]:
        return {}

    def read(self, place: tuple[int, int, int], text: str, forms: Iterable[Form]) -> Drafted | str:
        """`place` has its position, line and column. With no draft, gives the reason."""
        self._drafter.arrive(*place)
        try:
            return interpreting.first_meant(forms, lambda form: self._drafted(form, text))
        except NotUnderstood as error:
            self._drafter.pass_over(text)
            return str(error)

    def _drafted(self, form: Form, text: str) -> Drafted:
        draft = self._drafter.draft(form, text, [])
        links = {
            mention.entity: self._named.setdefault(name_key(mention.name), mention.entity)
            for mention in draft.marked.mentions
        }
        meaning = interpreting.linked(draft.formula, draft.marked, links, draft.opener)
        meaning, introduced = skolemize(meaning, draft.descriptions, self, lambda *_: None, [])
        kinds = (
            self._kinds_of(links[draft.subject.entity], meaning.formula) if draft.subject else ()
        )
        self._drafter.remember(draft, Linked(meaning, links, introduced), kinds)
        return Drafted(str(form), draft, links, introduced)

    def _kinds_of(self, thing: Entity, formula: f.Formula) -> Iterator[str]:
        for atom in f.conjuncts(formula):
            if isinstance(atom, f.Atom) and atom.args[:1] == (thing,):
                predicate = atom.predicate.removeprefix("past.")
                yield from self._kinds.get(predicate, ())
                yield from self._kinds.get(predicate.removesuffix(".of"), ())
