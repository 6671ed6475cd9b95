"""Takes the definite descriptions of a question out of its counts and negations.

"How many people live in the largest city?" first picks the city, and then counts.
"""

from dataclasses import replace

from nelsp.logic.forms import Form, Target
from nelsp.logic.formulas import Variable
from nelsp.logic.scopes import scope_tree


def with_descriptions_raised(question: Form) -> Form:
    for variable in [node.variable for node in question.nodes() if _stands_alone(node, question)]:
        depth = len(list(scope_tree(question).home[variable].upwards())) - 1
        question = _raised(question, variable, depth) if depth else question
    return question


def _stands_alone(node: Form, question: Form) -> bool:
    """Whether it is definite, and depends on nothing around it."""
    if node.concept("det") != "the" or node.has("name", "entity"):
        return False
    inside = {inner.variable for inner in node.nodes()}
    targets = (edge.target for inner in node.nodes() for edge in inner.edges)
    outside = (other for other in question.nodes() if other.variable not in inside)
    indexed = {v for other in outside for index in other.indices for v in index.variables}
    closed = inside.issuperset(target for target in targets if isinstance(target, Variable))
    return closed and inside.isdisjoint(indexed)


def _raised(node: Form, variable: Variable, depth: int) -> Form:
    if node.variable == variable:
        return replace(node, raised=node.raised + depth)

    def change(target: Target) -> Target:
        return _raised(target, variable, depth) if isinstance(target, Form) else target

    return node.map_targets(change)
