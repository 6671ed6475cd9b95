"""The atoms that nouns, adjectives and comparisons stand for."""

from collections.abc import Callable

from nelsp.errors import NotUnderstood
from nelsp.logic import formulas as f
from nelsp.logic.forms import Form, Target
from nelsp.logic.formulas import Constant, Formula, Symbol, Term, Variable
from nelsp.logic.quantities import Quantity
from nelsp.logic.scopes import AGGREGATE_LABELS
from nelsp.logic.vocabulary import AMOUNT, Scale, Vocabulary, concept_name

_ORDERS = {"more": ">", "less": "<", "least": ">=", "most": "<=", "equal": "="}
_MIRRORED = {">": "<", "<": ">", ">=": "<=", "<=": ">=", "=": "="}


def atom(tense: str | None, predicate: str, *args: Term) -> f.Atom:
    return f.Atom(f"{tense}.{predicate}" if tense else predicate, args)


def nouns(node: Form) -> list[str]:
    """The whole compound and each shorter one: football player, player.

    After a word such as "fictional" the shorter ones do not follow, and are left out.
    """
    head = node.concept()
    if head is None:
        return []
    names = [head]
    for edge in reversed(node.edges):
        if edge.label in ("modifier", "privative") and isinstance(edge.target, Symbol):
            whole = f"{edge.target.name}_{names[0]}"
            names = [whole] if edge.label == "privative" else [whole, *names]
    return names


def is_attribute(node: Form, vocabulary: Vocabulary) -> bool:
    """Whether the node is a number that something has: "the area", "a speed of 5"."""
    valued = any(isinstance(t, Quantity) for t in node.targets("of")) or node.has("value")
    return valued or node.concept() in vocabulary.attributes


def is_role(node: Form, vocabulary: Vocabulary) -> bool:
    return not vocabulary.roles.isdisjoint(nouns(node))


def is_number(target: Target | None, vocabulary: Vocabulary) -> bool:
    if isinstance(target, Form):
        bounds = (bound for bound in target.targets("compare") if isinstance(bound, Form))
        is_range = len(target.edges) > 1 and sum(not b.has("degree") for b in bounds) > 1
        is_computed = target.has("operator", *AGGREGATE_LABELS)
        return is_range or is_computed or is_attribute(target, vocabulary)
    return isinstance(target, Quantity)


def qualities(word: Target, noun: str | None, vocabulary: Vocabulary) -> list[str]:
    """The predicates for an adjective. A small elephant is small only as an elephant."""
    if isinstance(word, Form):
        adjective = word.concept("quality")
        names = [f"{word.concept('manner')}_{adjective}"]
        if adjective and word.has("stress"):
            names += qualities(Symbol(adjective), noun, vocabulary)
        return names
    if isinstance(word, Constant):
        return [concept_name(word.name)]
    if not isinstance(word, Symbol):
        raise NotUnderstood("'quality' needs a concept")
    relative = word.name in vocabulary.scales or word.name in vocabulary.relative
    return [f"{word.name}.as.{noun}" if relative and noun not in (None, "person") else word.name]


def scale_of(degree: Form, vocabulary: Vocabulary) -> Scale:
    adjective = degree.concept("degree")
    if adjective is None:
        return Scale(AMOUNT, rising=True)
    return vocabulary.scales.get(adjective, Scale("", rising=True))


def measured(
    degree: Form, value: Term, thing: Term, tense: str | None, vocabulary: Vocabulary
) -> f.Atom:
    """That the thing has this value on the scale of the adjective."""
    attribute = scale_of(degree, vocabulary).attribute
    own_scale = attribute in ("", AMOUNT)
    predicate = f"{degree.concept('degree') or 'much'}.degree" if own_scale else f"{attribute}.of"
    return atom(tense, predicate, value, thing)


def comparison(
    node: Form,
    sides: tuple[Term, Term],
    are_numbers: tuple[bool, bool],
    tense: str | None,
    vocabulary: Vocabulary,
    fresh: Callable[[str], Variable],
) -> Formula:
    """Compare two sides. A side that is a thing stands for its value on the scale."""
    scale, order = scale_of(node, vocabulary), node.concept("order") or "more"
    if are_numbers[0] or (scale.attribute == AMOUNT and (are_numbers[1] or not node.has("degree"))):
        are_numbers = (True, True)
    values = [side if plain else fresh("v") for side, plain in zip(sides, are_numbers, strict=True)]
    unknowns = [(v, side) for v, side in zip(values, sides, strict=True) if v is not side]
    measures = [measured(node, value, side, tense, vocabulary) for value, side in unknowns]
    relation: Formula
    if order == "about":
        relation = f.Atom("roughly", tuple(values))
    elif isinstance(gap := node.target("by"), Quantity) and order in ("more", "less"):
        larger, smaller = values if scale.rising == (order == "more") else values[::-1]
        exact = f.Compare("=", larger, f.Arithmetic("+", smaller, gap))
        relation = f.conjoin((f.Compare(">", larger, smaller), exact))
    elif order in _ORDERS:
        relation = f.Compare(_ORDERS[order] if scale.rising else _MIRRORED[_ORDERS[order]], *values)
    else:
        raise NotUnderstood(f"'order' must be one of: about, {', '.join(_ORDERS)}")
    variables = (value for value, _ in unknowns if isinstance(value, Variable))
    return f.exists(variables, f.conjoin((*measures, relation)))
