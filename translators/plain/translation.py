"""Sends each node of a form to the part that translates its kind."""

from nelsp.errors import NotUnderstood
from nelsp.logic import formulas as f
from nelsp.logic.forms import Form, Target
from nelsp.logic.formulas import Formula
from nelsp.logic.scopes import member_of
from nelsp.logic.simplify import simplify
from nelsp.logic.temperatures import with_differences
from nelsp.logic.vocabulary import (
    Vocabulary,
)
from nelsp.translators.plain.events import connective, event
from nelsp.translators.plain.presuppositions import with_descriptions_raised
from nelsp.translators.plain.rankings import counted_set
from nelsp.translators.plain.things import thing
from nelsp.translators.plain.walk import CONNECTIVES, UNREAD, Role, Walk


def to_first_order(
    form: Form, vocabulary: Vocabulary | None = None, *, flatten: bool = True
) -> Formula | f.Which:
    """The formula that a form states, or the question that it asks.

    With `flatten`, an event that nothing else refers to becomes a single atom.
    """
    asked = tuple(node.variable for node in form.nodes() if node.concept("det") == "which")
    if len(asked) > 1:
        raise NotUnderstood("it asks for more than one thing")
    form = with_descriptions_raised(form) if asked else form
    translation = Translation(form, vocabulary or Vocabulary(), flatten)
    translation.visit(form)
    body = simplify(translation.scoped.close(translation.tree.root, leaving=asked))
    body = with_differences(body)
    if stray := [variable for variable in f.free_variables(body) if variable not in asked]:
        raise NotUnderstood(f"{stray[0]} is used outside its scope")
    return f.Which(asked, body) if asked else body


class Translation(Walk):
    def visit(
        self,
        target: Target,
        given: tuple[Role, ...] = (),
        tense: str | None = None,
        *,
        argument: bool = False,
    ) -> None:
        if not isinstance(target, Form):
            return
        if target.has("pronoun"):
            raise NotUnderstood(f"it is unclear what '{target.concept('pronoun')}' refers to")
        if target.has("hedge"):
            raise NotUnderstood("it is only said to be probable")
        for stretch in target.targets("aside"):
            self.scoped.add(self.tree.root, f.Atom(UNREAD, (self.term(stretch),)))
        tense = target.concept("tense") or tense
        tense = None if tense == "present" else tense
        if target.has(*CONNECTIVES):
            connective(self, target, given, tense)
        elif target.has("arg1", "arg2") or any(role.label in ("arg1", "arg2") for role in given):
            event(self, target, given, tense, argument)
        elif member := member_of(target):
            counted_set(self, target, member, tense)
        else:
            thing(self, target, tense)
            for role in given:
                self.link(target, role, role.label, tense)
