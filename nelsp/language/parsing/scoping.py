"""From a meaning to a logical form: gives nodes their variables and quantifiers their scope.

Quantifiers take scope in their own clause, subject first, then negation, then the rest. A `scope`
mark from the grammar asks for a rival reading.
"""

from dataclasses import dataclass, field

from nelsp.errors import NotUnderstood
from nelsp.language.meanings import Edges, Meaning
from nelsp.language.parsing.sharing import spelled_out
from nelsp.logic.forms import Edge, Form, Index, Target
from nelsp.logic.formulas import Constant, Symbol, Variable
from nelsp.logic.scopes import AGGREGATE_LABELS, CLAUSE_LABELS

_UNIVERSAL = ("every", "generic", "these", "no")
_OPAQUE = ("top", "bottom", "rank", "among", "former", *AGGREGATE_LABELS)
_ORDER = {"type": -4, "name": -3, "set": -3, "arg1": -2, "arg2": -1}
_ORDER |= {"det": 1, "tense": 1, "voice": 1, "agent": 1, "mood": 2}
_PASSIVE_ORDER = _ORDER | {"arg1": -1, "arg2": -2}
_WORDS = ("type", "modifier", "quality", "privative")
_PAST, _IS_PASSIVE = ("tense", Symbol("past")), ("voice", Symbol("passive"))
_PASSIVE = {"arg1": "arg2", "arg1_of": "arg2_of", "by": "arg1"}


@dataclass(eq=False, slots=True)
class _Node:
    variable: Variable
    edges: list[tuple[str, "_Node | Target"]] = field(default_factory=list)
    marks: dict[str, list[str]] = field(default_factory=dict)
    """`not`, `scope` and `specific`, which scoping uses up."""
    determiner: str | None = None
    indices: list[Index] = field(default_factory=list)
    negations: int = 0
    raised: int = 0
    denied_type: bool = False

    def has(self, *labels: str) -> bool:
        for label, _ in self.edges:  # noqa: SIM110, as a loop is three times quicker
            if label in labels:
                return True
        return False

    def below(self, *labels: str) -> list["_Node"]:
        return [t for label, t in self.edges if isinstance(t, _Node) and label in labels]


def to_form(meaning: Meaning) -> Form:
    if not isinstance(meaning, tuple):
        raise NotUnderstood("it is not a whole sentence")
    builder = _Builder()
    root = builder.node(meaning, None)
    asks = any(node.determiner == "which" for node in builder.nodes)
    sums = (node for node in builder.nodes if node.has("sum", "average"))
    totals = [inner for node in sums for inner in node.below("sum", "average")]
    for total in totals + (root.below("same") if root.determiner == "which" else []):
        # To ask for the areas of all the states, or for their total, is to ask about each.
        for owner in (node for node in total.below("of") if node.determiner == "every"):
            owner.determiner = None
            owner.edges = [edge for edge in owner.edges if edge[0] != "among"]
    for node in builder.nodes if asks else ():
        # "What are the longest rivers?" is answered by the longest, with any that tie.
        if not any(rank.has("order", "lacking") for rank in node.below("rank")):
            node.edges = [("top" if label == "rank" else label, t) for label, t in node.edges]
    if root.determiner == "which" and any(_is_quantified(n, asks) for n in _arguments(root)):
        root = _Node(builder.variable("e"), [("type", Symbol("exist")), ("arg1", root)])
    _scope_clauses(root, asks, is_clause=root.determiner != "which")
    return _frozen(root)


class _Builder:
    def __init__(self) -> None:
        self.nodes: list[_Node] = []
        self._used: dict[str, int] = {}

    def variable(self, word: str) -> Variable:
        letter = word[0] if "a" <= word[0] <= "z" else "x"
        count = self._used[letter] = self._used.get(letter, 0) + 1
        return Variable(f"{letter}{count}" if count > 1 else letter)

    def node(self, edges: Edges, gap: Variable | None) -> _Node:
        edges = spelled_out(edges)
        types = [target for label, target in edges if label == "type" and isinstance(target, str)]
        node = _Node(self.variable(types[-1] if types else "x"))
        self.nodes.append(node)
        for label, target in edges:
            if label == "det":
                node.determiner = str(target)
            elif label in ("not", "scope", "specific"):
                node.marks.setdefault(label, []).append(str(target))
            elif label == "stranded":
                node.edges.append((str(target), self.target(label, (("gap", "yes"),), gap)))
            else:
                filler = node.variable if label == "such" else gap
                node.edges.append((label, self.target(label, target, filler)))
        return node

    def target(self, label: str, meaning: Meaning, gap: Variable | None) -> "_Node | Target":
        match meaning:
            case str():
                return Constant(meaning.replace("_", " ")) if label == "name" else Symbol(meaning)
            case (("gap", _),):
                if gap is None:
                    raise NotUnderstood("a phrase is missing")
                return gap
            case (("letter", str(letter)),):
                return Variable(letter)
            case ((("name" | "value") as only, leaf),) if not isinstance(leaf, tuple):
                return self.target(only, leaf, gap)
            case tuple():
                return self.node(meaning, gap)
        return meaning


def _leads_to_clause(label: str) -> bool:
    return label in CLAUSE_LABELS or label.endswith("_of")


def _arguments(node: _Node) -> list[_Node]:
    """The noun phrases below a node and within its clause, parents first."""
    subjects: list[_Node] = []
    others: list[_Node] = []
    for label, target in node.edges:
        if isinstance(target, _Node) and not _leads_to_clause(label):
            found = subjects if label == "arg1" else others
            found.append(target)
            if not target.has(*_OPAQUE):
                found += _arguments(target)
    return subjects + others


def _is_quantified(node: _Node, asks: bool) -> bool:
    # "What are the rivers?" asks for each of them; it says nothing of all.
    return node.has("set") or (
        node.determiner in _UNIVERSAL and not (asks and node.determiner == "these")
    )


def _scope_clauses(node: _Node, asks: bool, *, is_clause: bool) -> None:
    if is_clause:
        _scope(node, asks)
    elif "not" in node.marks:
        node.negations = len(node.marks.pop("not"))
    for label, target in node.edges:
        if isinstance(target, _Node):
            _scope_clauses(target, asks, is_clause=_leads_to_clause(label))
    if node.determiner in ("every", "no") or (node.has("set") and "scoped" not in node.marks):
        raise NotUnderstood("a quantifier stands where it can take no scope")


def _scope(clause: _Node, asks: bool) -> None:
    readings = clause.marks.pop("scope", [])
    subjects, arguments = clause.below("arg1"), _arguments(clause)
    _settle_plurals(clause, arguments, asks, is_floated="all" in readings)
    readings = [reading for reading in readings if reading != "all"]
    for group in [node for node in arguments if node.has("member")]:
        _scope_members(group)
    quantified = [node for node in arguments if _is_quantified(node, asks)]
    if not (quantified or readings or "not" in clause.marks):
        return  # It has no operator.
    within_subject = {*subjects, *(node for subject in subjects for node in _arguments(subject))}
    operators: list[_Node | None] = [node for node in quantified if node in within_subject]
    negation = [None] * len(clause.marks.pop("not", []))
    if readings and not _has_rival(readings, clause, quantified, bool(negation)):
        raise NotUnderstood("it has no such reading")
    if "narrow" in readings:
        clause.below("arg2")[0].denied_type, negation = True, []
    operators = negation + operators if "inverse" in readings else operators + negation
    operators += [node for node in quantified if node not in within_subject]

    for operator in operators:
        if operator is None:
            clause.negations += 1
            continue
        node = operator
        for inner in _arguments(node):
            counted = node.has("set") or inner.has("set")
            if inner in quantified and (counted or inner.determiner == "no"):
                raise NotUnderstood("one quantifier stands inside another")
        bound = node.below("set")[0] if node.has("set") else node
        clause.indices.append(Index((bound.variable,), clause.negations))
        clause.negations = int(node.determiner == "no")
        node.marks["scoped"] = []
        if node.determiner in ("every", "no"):
            node.determiner = None
        if readings:
            node.edges = [("size" if label == "exactly" else label, t) for label, t in node.edges]
    if "weak" in readings:
        clause.indices = [Index(tuple(v for index in clause.indices for v in index.variables))]

    depth = clause.negations + sum(1 + index.negations for index in clause.indices)
    # "There is no mill" is about no particular mill.
    for node in subjects if ("type", Symbol("exist")) not in clause.edges else ():
        if _is_indefinite(node) and not any(inner in quantified for inner in _arguments(node)):
            node.raised = depth
    for node in arguments if not quantified else ():
        # "Ann did not sign the treaty" is about one treaty, and does not say that she signed none.
        if "specific" in node.marks and any(node is target for _, target in clause.edges):
            node.raised = depth
    if "wide" in readings:
        node = clause.below("arg2")[0]
        node.raised = 1 if node.has("set") else depth - ("inverse" in readings)


def _settle_plurals(clause: _Node, arguments: list[_Node], asks: bool, *, is_floated: bool) -> None:
    """Decide which plurals without a quantifier speak of a whole kind."""
    parts = clause.below("and")
    is_past = _PAST in clause.edges or bool(parts and all(_PAST in part.edges for part in parts))
    if clause.has("episode") and not is_past:
        raise NotUnderstood("it holds only at certain times")
    has_pronoun = any(subject.has("pronoun") for subject in clause.below("arg1"))
    if (is_past or has_pronoun) and _equates_names(clause):
        raise NotUnderstood("it is unclear whether it gives a name or a role")
    happened = is_past and ("type", Symbol("be")) not in clause.edges
    direct = [target for _, target in clause.edges]
    for node in arguments:
        if node.determiner not in ("these", "generic") or node.has("member"):
            continue
        is_subject = node in clause.below("arg1")
        if is_floated and is_subject:
            node.determiner = "every"
        elif node.determiner == "generic":
            if happened and is_subject:
                node.determiner = None
        elif asks or node not in direct or node.has("rank"):
            node.determiner = None
        elif all(label in _WORDS for label, _ in node.edges):
            # "The rules are simple" is about some rules in hand, not about rules.
            node.determiner = "the"


def _equates_names(clause: _Node) -> bool:
    sides = [target for label, target in clause.edges if label in ("arg1", "arg2")]
    named = [
        isinstance(s, Constant) or (isinstance(s, _Node) and s.has("name", "pronoun"))
        for s in sides
    ]
    return ("type", Symbol("be")) in clause.edges and all(named)


def _has_rival(readings: list[str], clause: _Node, quantified: list[_Node], negated: bool) -> bool:
    subjects, objects = clause.below("arg1"), clause.below("arg2")
    if not (subjects and subjects[0] in quantified and subjects[0].determiner in ("every", None)):
        return False
    indefinite = bool(objects) and _is_indefinite(objects[0]) and objects[0].has("type")
    counted = bool(objects) and objects[0].has("exactly") and not negated
    is_copula = ("type", Symbol("be")) in clause.edges
    possible = {
        "inverse": negated,
        "narrow": negated and indefinite and not is_copula,
        "wide": (indefinite or counted) and not is_copula,
        "weak": len(quantified) == 2 and not negated and quantified[1].determiner != "no",
        "each": counted,
    }
    return all(possible[reading] for reading in readings)


def _scope_members(group: _Node) -> None:
    """In "a cat and every dog" the cat is chosen once, outside the group."""
    for member in group.below("member"):
        if member.has("set") or member.determiner == "no":
            raise NotUnderstood("it joins counted or denied phrases")
        if member.determiner in _UNIVERSAL:
            if group.determiner not in _UNIVERSAL:
                raise NotUnderstood("it has 'or' between quantifiers")
            member.determiner = None
        elif group.determiner == "every" and not member.has("name", "pronoun", "member"):
            member.raised = 2


def _is_indefinite(node: _Node) -> bool:
    plain = node.determiner is None and "scoped" not in node.marks
    return plain and not node.has("name", "pronoun", "set", "of", "operator", *_OPAQUE)


def _frozen(node: _Node) -> Form:
    passive = _is_passive(node) and node.has("arg1")
    edges = []
    for label, target in node.edges:
        if isinstance(target, _Node):
            if label == "arg1_of" and _is_passive(target):
                target.edges = [(_PASSIVE.get(k, k), t) for k, t in target.edges if k != "voice"]
                label = _PASSIVE[label]
            if label == "content" and _is_agentless(target):
                target.edges.append(("agent", Symbol("unsaid")))
            target = _frozen(target)
        if not passive or label != "voice":
            label = _PASSIVE.get(label, label) if passive else label
            label = "aside" if label == "episode" else label
            edges.append(Edge(label, target, node.denied_type and label == "type"))
    if node.determiner:
        edges.append(Edge("det", Symbol(node.determiner)))
    # The subject stays first, in the passive too.
    order = _PASSIVE_ORDER if passive else _ORDER
    edges.sort(key=lambda edge: order.get(edge.label, 0))
    return Form(node.variable, tuple(edges), tuple(node.indices), node.negations, node.raised)


def _is_passive(node: _Node) -> bool:
    return _IS_PASSIVE in node.edges


def _is_agentless(clause: _Node) -> bool:
    """Who says that the mill was sold does not claim to have sold it."""
    return _is_passive(clause) and clause.has("arg1") and not clause.has("by")
