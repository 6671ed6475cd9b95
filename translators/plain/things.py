"""Translates the nodes for noun phrases."""

from nelsp.errors import NotUnderstood
from nelsp.logic import formulas as f
from nelsp.logic.forms import Form, Target
from nelsp.logic.formulas import Formula, Symbol, Variable
from nelsp.logic.quantities import Quantity
from nelsp.logic.scopes import AGGREGATE_LABELS
from nelsp.translators import predicates
from nelsp.translators.plain.rankings import aggregate, described_set
from nelsp.translators.plain.walk import MARKS, UNREAD, WORDS, Role, Walk
from nelsp.translators.predicates import atom

_SET_DESCRIPTIONS = {"top", "bottom", "rank", "among"}
_OPERATORS = {"plus": "+", "minus": "-", "times": "*", "divide": "/"}


def thing(walk: Walk, node: Form, tense: str | None) -> None:
    scope, term = walk.tree.described[node.variable], walk.term(node)
    if node.has("instead"):
        walk.visit(node.target("instead") or node.variable)
        return
    _words(walk, node, tense)
    if node.has("other") and walk.is_index(node) and walk.parties[:1] not in ((), (term,)):
        walk.scoped.add(scope, f.Not(f.Compare("=", term, walk.parties[0])))
    options, operands = [], []
    for position, edge in enumerate(node.edges):
        label, target, role = (
            edge.label,
            edge.target,
            Role(edge.label, edge.target, edge.negated),
        )
        if label in MARKS | WORDS | _SET_DESCRIPTIONS | {"operator"}:
            continue
        if label.endswith("_of"):
            walk.visit(target, (Role(label[:-3], node.variable),), tense)
        elif label == "such":
            walk.visit(target, tense=tense)
        elif label == "compare" and isinstance(target, Form):
            _compare(walk, node, target, tense)
        elif label in AGGREGATE_LABELS and isinstance(target, Form):
            total = aggregate(walk, edge, target, walk.scope_of_edge(node, position))
            walk.scoped.add(scope, f.Compare("=", total, term))
        elif label == "operand":
            walk.visit(target)
            operands.append(walk.term(target))
        elif label == "member":
            option = walk.scope_of_edge(node, position)
            walk.visit(target, tense=tense)
            same = f.Compare("=", term, walk.term(target))
            walk.scoped.add(walk.shared_scope(option, target), same)
            options.append(walk.scoped.close(option))
        elif label in ("same", "value") or (label == "of" and isinstance(target, Quantity)):
            _inherit_subject(walk, node, target)
            walk.visit(target, tense=tense)
            origin = walk.scope_of_edge(node, position)
            same = f.Compare("=", term, walk.term(target))
            walk.scoped.add(walk.shared_scope(origin, target), _signed(same, edge.negated))
        elif label == "bearing":
            # North of the other party, or that north of it: people say both.
            others = [p for p in walk.parties if p != term and not isinstance(p, Variable)]
            walk.scoped.add(scope, atom(None, label, term, walk.term(target), *others[:1]))
        elif label == "content":
            contents = (content for _, content in walk.contents(node))
            walk.scoped.add(scope, *(atom(tense, label, term, c) for c in contents))
        else:
            walk.visit(target, argument=True)
            heads = predicates.nouns(node) if label == "of" else []
            for predicate in [f"{noun}.of" for noun in heads] or [label]:
                walk.link(node, role, predicate, None if label == UNREAD else tense)
    if options:
        walk.scoped.add(scope, f.disjoin(options))
    if node.has("operator"):
        operator = _OPERATORS.get(node.concept("operator") or "")
        if operator is None or len(operands) != 2:
            raise NotUnderstood(
                f"'operator' takes one of {', '.join(_OPERATORS)}, and two operands"
            )
        walk.scoped.add(scope, f.Compare("=", term, f.Arithmetic(operator, *operands)))
    if scope is not walk.tree.home[node.variable]:
        described_set(walk, node, tense)


def _inherit_subject(walk: Walk, node: Form, target: Target) -> None:
    if isinstance(target, Form) and node.variable in walk.subjects:
        walk.subjects[target.variable] = walk.subjects[node.variable]


def _words(walk: Walk, node: Form, tense: str | None) -> None:
    scope, term = walk.tree.described[node.variable], walk.term(node)
    nouns = predicates.nouns(node)
    owners = [target for target in node.targets("of") if not isinstance(target, Quantity)]
    for edge in node.edges:
        names: list[str] = []
        if edge.label == "quality":
            names = predicates.qualities(edge.target, node.concept(), walk.vocabulary)
            if owners and nouns and isinstance(edge.target, Symbol):
                # The chemical formula of salt is chemical only as a formula.
                names = [f"{edge.target.name}.as.{node.concept()}"]
        elif edge.label == "type" and isinstance(edge.target, Symbol):
            is_head = edge.target.name == node.concept()
            if not (is_head and (owners or node.variable in walk.owned)):
                names = nouns if is_head else [edge.target.name]
        if names:
            said = f.conjoin(atom(tense, name, term) for name in names)
            walk.scoped.add(scope, _signed(said, edge.negated))


def _compare(walk: Walk, node: Form, comparison: Form, tense: str | None) -> None:
    standard = comparison.target("than")
    walk.visit(standard or node.variable, argument=True)
    subject = walk.subjects.get(node.variable)
    own = any(predicates.is_number(walk.node(t) or t, walk.vocabulary) for t in (node, subject))
    asked = (other := walk.node(standard)) is not None and other.concept("det") == "which"
    numeric = predicates.is_number(other or standard, walk.vocabulary)
    numeric |= asked and comparison.concept("order") == "equal"
    sides = walk.term(node), walk.term(standard)
    formula = predicates.comparison(
        comparison, sides, (own, numeric), tense, walk.vocabulary, walk.scoped.fresh
    )
    walk.scoped.add(walk.tree.home[comparison.variable], formula)


def _signed(formula: Formula, negated: bool) -> Formula:
    return f.Not(formula) if negated else formula
