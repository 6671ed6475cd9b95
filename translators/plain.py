"""The plain translation of a logical form to first-order logic: no sets, and flat events."""

from dataclasses import dataclass, replace

from nelsp.errors import NotUnderstood
from nelsp.logic import formulas as f
from nelsp.logic.forms import Edge, Form, Target
from nelsp.logic.formulas import Formula, Symbol, Term, Variable
from nelsp.logic.quantities import Quantity
from nelsp.logic.scopes import AGGREGATE_LABELS, Scope, member_of, scope_tree
from nelsp.logic.simplify import simplify
from nelsp.logic.vocabulary import AMOUNT, Signature, Vocabulary, role_order, role_predicate
from nelsp.translators import counting, predicates
from nelsp.translators.predicates import atom
from nelsp.translators.scoped import ScopedConditions

_MARKS = {"det", "mood", "tense", "voice", "name", "entity", "former", "degree"}
_PASSIVE = {"arg1": "arg2", "by": "arg1"}
_WORDS = {"type", "quality", "modifier", "privative"}
_CONNECTIVES = {"if", "then", "and", "or"}
_SET_DESCRIPTIONS = {"top", "bottom", "rank", "among"}
_OPERATORS = {"plus": "+", "minus": "-", "times": "*", "divide": "/"}


def to_first_order(
    form: Form, vocabulary: Vocabulary | None = None, *, flatten: bool = True
) -> Formula | f.Which:
    """The formula that a form states, or the question that it asks.

    With `flatten`, an event that nothing else refers to becomes a single atom.
    """
    translation = _Translation(form, vocabulary or Vocabulary(), flatten)
    translation.visit(form)
    asked = tuple(node.variable for node in form.nodes() if node.concept("det") == "which")
    if len(asked) > 1:
        raise NotUnderstood("it asks for more than one thing")
    body = simplify(translation.scoped.close(translation.tree.root, leaving=asked))
    return f.Which(asked, body) if asked else body


@dataclass(frozen=True)
class _Role:
    label: str
    target: Target
    negated: bool = False


class _Translation:
    def __init__(self, form: Form, vocabulary: Vocabulary, flatten: bool) -> None:
        self.tree = scope_tree(form)
        self.scoped = ScopedConditions(self.tree)
        self.vocabulary = vocabulary
        self.flatten = flatten
        targets = (edge.target for node in form.nodes() for edge in node.edges)
        self.referred_to = {target for target in targets if isinstance(target, Variable)}
        self.subjects: dict[Variable, Target] = {}
        """For each argument of a clause, the subject of that clause."""
        self.owned: set[Variable] = set()
        """Attributes whose owner is given by "have"."""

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

    def visit(
        self,
        target: Target,
        given: tuple[_Role, ...] = (),
        tense: str | None = None,
        *,
        argument: bool = False,
    ) -> None:
        """State what a node says. `given` are roles filled from above, as in a relative clause."""
        if not isinstance(target, Form):
            return
        if target.has("pronoun"):
            raise NotUnderstood(f"it is unclear what '{target.concept('pronoun')}' refers to")
        tense = target.concept("tense") or tense
        if target.has(*_CONNECTIVES):
            self.connective(target, given, tense)
        elif target.has("arg1", "arg2") or any(role.label in ("arg1", "arg2") for role in given):
            self.event(target, given, tense, argument)
        elif member := member_of(target):
            self.counted_set(target, member, tense)
        else:
            self.thing(target, tense)
            for role in given:
                self.link(target, role, role.label, tense)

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

    def link(self, node: Form, role: _Role, predicate: str, tense: str | None) -> None:
        scope = self.shared_scope(self.tree.described[node.variable], role.target)
        ends = self.term(node), self.term(role.target)
        link = f.Compare("=", *ends) if predicate == "same" else atom(tense, predicate, *ends)
        self.scoped.add(scope, f.Not(link) if role.negated else link)

    def connective(self, node: Form, given: tuple[_Role, ...], tense: str | None) -> None:
        roles = (*given, *self.roles(node))
        for role in roles[len(given) :]:
            self.visit(role.target, argument=True)
        options = []
        for position, edge in enumerate(node.edges):
            if edge.label in _CONNECTIVES:
                self.visit(edge.target, roles, tense)
            if edge.label == "or":
                options.append(self.scoped.close(self.scope_of_edge(node, position)))
        if options:
            self.scoped.add(self.tree.home[node.variable], f.disjoin(options))

    def roles(self, node: Form) -> list[_Role]:
        other = _MARKS | _WORDS | _CONNECTIVES | {"content"}
        return [_Role(e.label, e.target, e.negated) for e in node.edges if e.label not in other]

    def event(self, node: Form, given: tuple[_Role, ...], tense: str | None, used: bool) -> None:
        scope, kind = self.tree.home[node.variable], node.concept()
        roles = [*given, *self.roles(node)]
        if node.concept("voice") == "passive":
            roles = [replace(role, label=_PASSIVE.get(role.label, role.label)) for role in roles]
        filled = {role.label: role.target for role in roles}
        for role in roles:
            if (filler := self.node(role.target)) and "arg1" in filled:
                self.subjects[filler.variable] = filled["arg1"]
        had = self.node(filled.get("arg2")) if kind == "have" and len(roles) == 2 else None
        if had and predicates.is_attribute(had, self.vocabulary) and "arg1" in filled:
            self.owned.add(had.variable)
        elif had and not (predicates.is_role(had, self.vocabulary) and not had.has("of")):
            had = None
        for role in roles[len(given) :]:
            if role.label.endswith("_of"):
                self.visit(role.target, (_Role(role.label[:-3], node.variable),))
            else:
                timed = kind == "be" and self.is_predicated(role, filled)
                self.visit(role.target, tense=tense if timed else None, argument=True)
        outgoing = [role for role in roles if not role.label.endswith("_of")]

        if kind == "be":
            if len(roles) > 2 and (tense is None or scope is not self.tree.root):
                raise NotUnderstood("it restricts a state of affairs to a time or place")
            sides = self.term(filled.get("arg1")), self.term(filled.get("arg2"))
            self.scoped.add(scope, f.Compare("=", *sides))
        elif kind == "exist" and len(roles) == 1 and tense is None:
            pass
        elif had:
            pair = self.term(had), self.term(filled["arg1"])
            self.scoped.add(scope, *(atom(tense, f"{n}.of", *pair) for n in predicates.nouns(had)))
        elif kind and not used and len(outgoing) == len(roles) and self.is_flat(node, roles):
            pairs = [(role.label, self.term(role.target)) for role in roles]
            pairs += self.contents(node)
            pairs = [pairs[n] for n in role_order([label for label, _ in pairs])]
            predicate = Signature(kind, tuple(label for label, _ in pairs)).predicate
            self.scoped.add(scope, atom(tense, predicate, *(term for _, term in pairs)))
        else:
            for edge in node.edges:
                if edge.label == "type" and isinstance(edge.target, Symbol):
                    typed = atom(tense, f"{edge.target.name}.event", node.variable)
                    self.scoped.add(scope, f.Not(typed) if edge.negated else typed)
            for role in outgoing:
                self.link(node, role, role_predicate(role.label), None)
            for label, content in self.contents(node):
                self.scoped.add(scope, f.Atom(role_predicate(label), (node.variable, content)))

    def is_predicated(self, role: _Role, filled: dict[str, Target]) -> bool:
        """Whether the tense of "be" falls on this side. "The capital was Bonn" has it left."""
        if role.label != "arg1":
            return role.label == "arg2"
        subject, complement = self.node(role.target), self.node(filled.get("arg2"))
        return complement is None or complement.has("entity") or bool(subject and subject.has("of"))

    def is_flat(self, node: Form, roles: list[_Role]) -> bool:
        scope = self.tree.home[node.variable]
        return (
            self.flatten
            and node.variable not in self.referred_to
            and not self.is_index(node)
            and node.concept("det") != "which"
            and [edge.negated for edge in node.edges if edge.label == "type"] == [False]
            and all(not r.negated and self.shared_scope(scope, r.target) is scope for r in roles)
        )

    def contents(self, node: Form) -> list[tuple[str, Term]]:
        """What is wanted, said or possible, as an opaque term. It may lack its subject."""
        found: list[tuple[str, Term]] = []
        for position, edge in enumerate(node.edges):
            if edge.label == "content" and isinstance(clause := edge.target, Form):
                subject = () if _has_subject(clause) else (self.scoped.fresh("s"),)
                self.visit(clause, tuple(_Role("arg1", variable) for variable in subject))
                body = self.scoped.close(self.scope_of_edge(node, position))
                found.append(("content", f.Aggregate(subject, body, "that")))
        return found

    def counted_set(self, node: Form, member: Form, tense: str | None) -> None:
        self.visit(member, tense=tense)
        home, restrictor = self.tree.home[node.variable], self.tree.home[member.variable]
        sizes = [edge for edge in node.edges if edge.label in counting.SIZES]
        for edge in sizes:
            self.visit(edge.target)
        if not self.is_index(member):
            variable = member.variable
            inside = f.Atom("member", (variable, node.variable))
            described = self.scoped.close(restrictor, leaving=(variable,))
            self.scoped.add(home, f.ForAll((variable,), f.Implies(inside, described)))
            number = counting.count(variable, inside)
            self.scoped.add(home, *(self.size(node, edge, number) for edge in sizes))
        elif any(child.antecedents == [restrictor] for child in home.children):

            def bound(variable: Variable, described: Formula, body: Formula) -> Formula:
                if word := node.concept("share"):
                    return counting.share(word, variable, described, body)
                number = counting.count(variable, described, body)
                return f.conjoin(self.size(node, edge, number) for edge in sizes)

            self.scoped.bound(member.variable, bound)
        elif isinstance(size := node.target("size"), Quantity):
            self.scoped.list_members(member.variable, int(size.value), home)
        else:
            raise NotUnderstood("a raised or weak set needs a 'size' that is a number")

    def size(self, node: Form, edge: Edge, number: Term) -> Formula:
        standard = self.node(edge.target)
        if standard is None or not standard.has("instead"):
            return counting.sized(edge.label, number, self.term(edge.target))
        # "More rivers than Utah": the same count with another subject.
        subject = self.term(self.subjects.get(node.variable))
        other = f.substitute(number, {subject: self.term(standard.target("instead"))})
        if factor := standard.target("times"):
            other = f.Arithmetic("*", self.term(factor), other)
        return counting.sized(edge.label, number, other)

    def thing(self, node: Form, tense: str | None) -> None:
        scope, term = self.tree.described[node.variable], self.term(node)
        if node.has("instead"):
            self.visit(node.target("instead") or node.variable)
            return
        self.words(node, tense)
        options, operands = [], []
        for position, edge in enumerate(node.edges):
            label, target, role = (
                edge.label,
                edge.target,
                _Role(edge.label, edge.target, edge.negated),
            )
            if label in _MARKS | _WORDS | _SET_DESCRIPTIONS | {"operator"}:
                continue
            if label.endswith("_of"):
                self.visit(target, (_Role(label[:-3], node.variable),), tense)
            elif label == "such":
                self.visit(target, tense=tense)
            elif label == "compare" and isinstance(target, Form):
                self.compare(node, target, tense)
            elif label in AGGREGATE_LABELS and isinstance(target, Form):
                total = self.aggregate(edge, target, self.scope_of_edge(node, position))
                self.scoped.add(scope, f.Compare("=", total, term))
            elif label == "operand":
                self.visit(target)
                operands.append(self.term(target))
            elif label == "member":
                option = self.scope_of_edge(node, position)
                self.visit(target, tense=tense)
                same = f.Compare("=", term, self.term(target))
                self.scoped.add(self.shared_scope(option, target), same)
                options.append(self.scoped.close(option))
            elif label in ("same", "value") or (label == "of" and isinstance(target, Quantity)):
                self.inherit_subject(node, target)
                self.visit(target, tense=tense)
                origin = self.scope_of_edge(node, position)
                same = f.Compare("=", term, self.term(target))
                self.scoped.add(self.shared_scope(origin, target), _signed(same, edge.negated))
            elif label == "content":
                contents = (content for _, content in self.contents(node))
                self.scoped.add(scope, *(atom(tense, label, term, c) for c in contents))
            else:
                self.visit(target, argument=True)
                heads = predicates.nouns(node) if label == "of" else []
                for predicate in [f"{noun}.of" for noun in heads] or [label]:
                    self.link(node, role, predicate, tense)
        if options:
            self.scoped.add(scope, f.disjoin(options))
        if node.has("operator"):
            operator = _OPERATORS.get(node.concept("operator") or "")
            if operator is None or len(operands) != 2:
                raise NotUnderstood(
                    f"'operator' takes one of {', '.join(_OPERATORS)}, and two operands"
                )
            self.scoped.add(scope, f.Compare("=", term, f.Arithmetic(operator, *operands)))
        if scope is not self.tree.home[node.variable]:
            self.described_set(node, tense)

    def inherit_subject(self, node: Form, target: Target) -> None:
        if isinstance(target, Form) and node.variable in self.subjects:
            self.subjects[target.variable] = self.subjects[node.variable]

    def words(self, node: Form, tense: str | None) -> None:
        scope, term = self.tree.described[node.variable], self.term(node)
        nouns = predicates.nouns(node)
        owners = [target for target in node.targets("of") if not isinstance(target, Quantity)]
        for edge in node.edges:
            names: list[str] = []
            if edge.label == "quality":
                names = predicates.qualities(edge.target, node.concept(), self.vocabulary)
            elif edge.label == "type" and isinstance(edge.target, Symbol):
                is_head = edge.target.name == node.concept()
                if not (is_head and (owners or node.variable in self.owned)):
                    names = nouns if is_head else [edge.target.name]
            if names:
                said = f.conjoin(atom(tense, name, term) for name in names)
                self.scoped.add(scope, _signed(said, edge.negated))

    def compare(self, node: Form, comparison: Form, tense: str | None) -> None:
        standard = comparison.target("than")
        self.visit(standard or node.variable, argument=True)
        subject = self.subjects.get(node.variable)
        own = any(predicates.is_number(self.node(t) or t, self.vocabulary) for t in (node, subject))
        asked = (other := self.node(standard)) is not None and other.concept("det") == "which"
        numeric = predicates.is_number(other or standard, self.vocabulary)
        numeric |= asked and comparison.concept("order") == "equal"
        sides = self.term(node), self.term(standard)
        formula = predicates.comparison(
            comparison, sides, (own, numeric), tense, self.vocabulary, self.scoped.fresh
        )
        self.scoped.add(self.tree.home[comparison.variable], formula)

    def aggregate(self, edge: Edge, node: Form, scope: Scope) -> Term:
        self.visit(node)
        # Two owners with the same value both count towards a sum.
        owners = [self.term(owner) for owner in node.targets("of")] if edge.label != "count" else []
        variables = (node.variable, *(v for v in scope.variables if v in owners))
        return f.Aggregate(variables, self.scoped.close(scope, leaving=variables), edge.label)

    def described_set(self, node: Form, tense: str | None) -> None:
        """Say where the node stands among all the things that fit its description."""
        home, variable = self.tree.home[node.variable], node.variable
        domain = self.scoped.close(self.tree.described[variable])
        if node.has("former"):
            self.scoped.add(home, _formerly(domain, variable), f.Not(domain))
            return
        self.scoped.add(home, domain)
        for position, edge in enumerate(node.edges):
            if edge.label == "among":
                number = f.Compare("=", counting.count(variable, domain), self.term(edge.target))
                self.scoped.add(self.tree.root if _closed(number) else home, number)
            elif edge.label == "rank" and isinstance(edge.target, Form):
                words = (
                    t.name for t in (e.target for e in edge.target.edges) if isinstance(t, Symbol)
                )
                things = f.Aggregate((variable,), domain, "that")
                self.scoped.add(home, atom(tense, f"rank.as.{'_'.join(words)}", variable, things))
            elif edge.label in ("top", "bottom") and isinstance(edge.target, Form):
                value = self.scoped.fresh("v")
                scope = self.scope_of_edge(node, position)
                measure = self.measure(edge.target, value, variable, scope, tense)
                rising = predicates.scale_of(edge.target, self.vocabulary).rising
                operator = "greatest" if rising == (edge.label == "top") else "least"
                hole = f.Witness(0)
                extreme = f.Extreme((variable, value), domain, measure, hole, operator)
                self.scoped.add(home, f.substitute(extreme, {hole: variable}))

    def measure(
        self, by: Form, value: Variable, thing: Variable, scope: Scope, tense: str | None
    ) -> Formula:
        """What a superlative ranks by: a scale, an attribute, a part, or a count."""
        counted = tuple(node.variable for node in by.nodes() if node.concept("det") == "counted")
        if counted:
            self.visit(by, (_Role("arg1", thing),), tense)
            body = self.scoped.close(scope, leaving=counted[:1])
            return f.Compare("=", counting.count(counted[0], body), value)
        nouns = predicates.nouns(by)
        if not nouns:
            return predicates.measured(by, value, thing, tense, self.vocabulary)
        amount = predicates.scale_of(by, self.vocabulary).attribute == AMOUNT
        if amount or predicates.is_attribute(by, self.vocabulary):
            return f.conjoin(atom(tense, f"{noun}.of", value, thing) for noun in nouns)
        self.visit(by, tense=tense)
        if predicates.is_role(by, self.vocabulary):
            self.scoped.add(scope, atom(tense, f"{nouns[0]}.of", by.variable, thing))
        else:
            self.scoped.add(scope, atom(tense, "have", thing, by.variable))
        self.scoped.add(scope, predicates.measured(by, value, by.variable, tense, self.vocabulary))
        return self.scoped.close(scope)


def _has_subject(clause: Form) -> bool:
    parts = [e.target for e in clause.edges if e.label in _CONNECTIVES]
    return clause.has("arg1") or any(isinstance(p, Form) and _has_subject(p) for p in parts)


def _signed(formula: Formula, negated: bool) -> Formula:
    return f.Not(formula) if negated else formula


def _closed(formula: Formula) -> bool:
    return not f.free_variables(formula)


def _formerly(expression: f.AnyExpression, variable: Variable) -> f.AnyExpression:
    if isinstance(expression, f.Atom) and variable in expression.args:
        predicate = expression.predicate.removeprefix("past.")
        return atom("past", predicate, *expression.args)  # type: ignore[return-value]
    return f.map_children(expression, lambda part: _formerly(part, variable))
