"""Puts a new entity in the place of each name, until it is known which thing is meant."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Protocol

from nelsp.executive.entities.names import Names, is_description, name_key
from nelsp.logic import formulas as f
from nelsp.logic.forms import Edge, Form, Target
from nelsp.logic.formulas import Constant, Entity, Symbol, Variable
from nelsp.logic.vocabulary import concept_name
from nelsp.store.records import Mention, Style


class Naming(Protocol):
    """What marking needs of `Names`."""

    def new_entity(self, *, named: bool) -> Entity: ...

    def with_longer_name(self, name: str) -> Mapping[Entity, str]: ...


@dataclass(frozen=True)
class Marked:
    """A form or formula with a new entity for each mention, until that is resolved."""

    mentions: tuple[Mention, ...]
    fresh: frozenset[Entity] = frozenset()
    """Those that give a thing a further name, and so mean no earlier bearer."""
    is_formula: bool = False
    """A constant has no article to tell Ohio from the Ohio."""

    @property
    def names(self) -> dict[Entity, str]:
        return {mention.entity: mention.name for mention in self.mentions}


def mark_form(
    form: Form, names: Naming, bearers_of: Callable[[str], list[Entity]], *, asking: bool
) -> tuple[Form, Marked]:
    mentions: dict[object, Mention] = {}
    fresh: set[Entity] = set()
    general = asking or any(n.indices or n.negations or n.has("if") for n in form.nodes())

    def entity(name: str, style: Style, key: object = None) -> Entity:
        key = key or (name_key(name), style)
        if key not in mentions:
            new = names.new_entity(named=not is_description(name))
            mentions[key] = Mention(new, name, style)
        return mentions[key].entity

    def edges(node: Form, edge: Edge) -> Iterator[Edge]:
        target = edge.target
        if not isinstance(target, Constant) or edge.label == "quality":
            yield replace(edge, target=marked(target))
        elif edge.label == "name":
            style = _style(node, target.name)
            key = node.variable if style is Style.QUALIFIED else None
            yield Edge("entity", entity(target.name, style, key))
        elif edge.label != "named":
            yield replace(edge, target=entity(target.name, Style.BARE))
        elif asking:
            known = [*bearers_of(target.name), *names.with_longer_name(target.name)]
            bearers = known or [entity(target.name, Style.BARE)]
            options = tuple(Edge("member", bearer) for bearer in bearers)
            yield Edge("same", Form(Variable(f"{node.variable.name}_named"), options))
        elif general and not node.has("name"):
            yield Edge("called", Symbol(concept_name(target.name)))
        else:
            fresh.add(new := entity(target.name, Style.BARE, node.variable))
            yield Edge("same", new)

    def marked(target: Target) -> Target:
        if not isinstance(target, Form):
            return target
        return replace(target, edges=tuple(e for edge in target.edges for e in edges(target, edge)))

    result = marked(form)
    assert isinstance(result, Form)
    return result, Marked(tuple(mentions.values()), frozenset(fresh))


def mark_formula(formula: f.AnyExpression, names: Names) -> tuple[f.AnyExpression, Marked]:
    constants = f.parts_of(formula, Constant)
    new = {constant: names.new_entity(named=True) for constant in constants}
    mentions = (Mention(entity, constant.name, Style.BARE) for constant, entity in new.items())
    return f.substitute(formula, new), Marked(tuple(mentions), is_formula=True)


def _style(node: Form, name: str) -> Style:
    if is_description(name):
        return Style.BARE
    if node.has("type", "in"):
        return Style.QUALIFIED
    return Style.ARTICLE if node.target("det") == Symbol("the") else Style.BARE
