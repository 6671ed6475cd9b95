"""What the parts of the plain translation share as they go through one form."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from nelsp.errors import NotUnderstood
from nelsp.logic import formulas as f
from nelsp.logic.forms import Form, Target
from nelsp.logic.formulas import Term, Variable
from nelsp.logic.scopes import Scope, member_of, scope_tree
from nelsp.logic.vocabulary import (
    Vocabulary,
)
from nelsp.translators.predicates import atom
from nelsp.translators.scoped import ScopedConditions

MARKS = {"det", "mood", "tense", "voice", "name", "entity", "former", "degree", "other", "aside"}
MARKS |= {"agent"}
WORDS = {"type", "quality", "modifier", "privative"}
CONNECTIVES = {"if", "then", "and", "or"}
UNREAD = "unread"
"""The predicate for a stretch of a sentence that was passed over."""


@dataclass(frozen=True)
class Role:
    label: str
    target: Target
    negated: bool = False


class Walk(ABC):
    def __init__(self, form: Form, vocabulary: Vocabulary, flatten: bool) -> None:
        self.tree = scope_tree(form)
        self.scoped = ScopedConditions(self.tree)
        self.vocabulary = vocabulary
        self.flatten = flatten
        self.asks = form.has("mood") or any(n.concept("det") == "which" for n in form.nodes())
        targets = (edge.target for node in form.nodes() for edge in node.edges)
        self.referred_to = {target for target in targets if isinstance(target, Variable)}
        self.subjects: dict[Variable, Target] = {}
        """For each argument of a clause, the subject of that clause."""
        self.parties: tuple[Term, ...] = ()
        """The subject and object of the clause in hand."""
        self.owned: set[Variable] = set()
        """Attributes whose owner is given by "have"."""

    @abstractmethod
    def visit(
        self,
        target: Target,
        given: tuple[Role, ...] = (),
        tense: str | None = None,
        *,
        argument: bool = False,
    ) -> None:
        """State what a node says. `given` are roles filled from above, as in a relative clause."""

    def term(self, target: Target | None) -> Term:
        node = self.node(target)
        if node is None:
            if target is None or isinstance(target, Form):
                raise NotUnderstood("an argument is missing")
            return target
        member = member_of(node)
        if member and self.is_index(member):
            return member.variable
        identity = node.target("entity") or node.target("name")
        return node.variable if identity is None else self.term(identity)

    def node(self, target: Target | None) -> Form | None:
        if isinstance(target, Variable):
            return self.tree.nodes.get(target)
        return target if isinstance(target, Form) else None

    def is_index(self, node: Form) -> bool:
        return node.variable in self.tree.home[node.variable].indices

    def scope_of_edge(self, node: Form, position: int) -> Scope:
        return self.tree.opened.get((node.variable, position), self.tree.described[node.variable])

    def shared_scope(self, scope: Scope, target: Target) -> Scope:
        """Where an edge from `scope` to the target is stated: the end that sees the other."""
        term = self.term(target)
        other = self.tree.home.get(term, scope) if isinstance(term, Variable) else scope
        if scope.sees(other):
            return scope
        if other.sees(scope):
            return other
        raise NotUnderstood(f"{term} is out of reach of the node that it is joined to")

    def link(self, node: Form, role: Role, predicate: str, tense: str | None) -> None:
        scope = self.shared_scope(self.tree.described[node.variable], role.target)
        ends = self.term(node), self.term(role.target)
        link = f.Compare("=", *ends) if predicate == "same" else atom(tense, predicate, *ends)
        self.scoped.add(scope, f.Not(link) if role.negated else link)

    def contents(self, node: Form) -> list[tuple[str, Term]]:
        """What is wanted, said or possible, as an opaque term. It may lack its subject."""
        found: list[tuple[str, Term]] = []
        for position, edge in enumerate(node.edges):
            if edge.label == "content" and isinstance(clause := edge.target, Form):
                subject = () if _has_subject(clause) else (self.scoped.fresh("s"),)
                self.visit(clause, tuple(Role("arg1", variable) for variable in subject))
                body = self.scoped.close(self.scope_of_edge(node, position))
                found.append(("content", f.Aggregate(subject, body, "that")))
        return found


def _has_subject(clause: Form) -> bool:
    parts = [e.target for e in clause.edges if e.label in CONNECTIVES]
    inner = (part for part in parts if isinstance(part, Form))
    return clause.has("arg1", "agent") or any(map(_has_subject, inner))
