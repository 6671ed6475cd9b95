"""The other wordings of a noun with a noun: "the oil price", "the price of oil"."""

from collections.abc import Iterator

from nelsp.language.reference.descriptions import name_of
from nelsp.logic.forms import Edge, Form, Target
from nelsp.logic.formulas import Constant, Symbol, Variable
from nelsp.logic.vocabulary import concept_name
from nelsp.reasoning.statements.theory import Theory

_OF_A_NOUN = ("of", "for")
_OF_A_NAME = ("of", "in", "at", "from")


def reworded(node: Form, theory: Theory) -> Iterator[Form]:
    """Only those whose words the theory has."""

    def is_known(word: str) -> bool:
        return bool(theory.indexer.predicates_of(word, theory.vocabulary))

    noun = node.concept()
    if noun is None or node.has("arg1", "arg2", "name", "entity") or not is_known(noun):
        return
    for edge in (edge for edge in node.edges if not edge.negated):
        rest = [other for other in node.edges if other is not edge]
        for other in _ways(node, edge):
            first = other.target.name if isinstance(other.target, Symbol | Constant) else ""
            needed = {"modifier": f"{first}_{noun}", "quality": concept_name(first), "of": noun}
            if is_known(needed.get(other.label, other.label)):
                yield Form(node.variable, (*rest, other), node.indices, node.negations, node.raised)


def _ways(node: Form, edge: Edge) -> Iterator[Edge]:
    target, name = edge.target, name_of(edge.target)
    if edge.label == "modifier" and isinstance(target, Symbol):
        words = [word.name for word in node.targets("modifier") if isinstance(word, Symbol)]
        if target.name == words[-1] and len(words) == 1:
            thing = Form(Variable(f"{node.variable.name}_of"), (Edge("type", target),))
            yield from (Edge(label, thing) for label in _OF_A_NOUN)
    elif edge.label == "quality" and name:
        yield from (Edge(label, target) for label in _OF_A_NAME)
    elif edge.label in _OF_A_NAME and name and not name.islower():
        yield Edge("quality", Constant(name))
    elif edge.label in _OF_A_NOUN and (word := _bare_noun(target)):
        yield Edge("modifier", Symbol(word))


def _bare_noun(target: Target) -> str | None:
    if isinstance(target, Constant):
        return concept_name(target.name)
    is_bare = isinstance(target, Form) and not target.without("type", "det").edges
    return target.concept() if isinstance(target, Form) and is_bare else None
