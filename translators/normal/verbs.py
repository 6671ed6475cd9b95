"""Makes one concept of a verb and its particle, as who gives up a plan does not give it."""

from nelsp.logic.forms import Edge, Form
from nelsp.logic.formulas import Symbol
from nelsp.translators.normal.rewriting import Context


def with_particle_on_verb(node: Form, _: Context) -> Form:
    verb, particle = node.concept(), node.concept("particle")
    if not (verb and particle) or len(node.targets("particle")) > 1:
        return node
    return node.without("type", "particle").adding(Edge("type", Symbol(f"{verb}_{particle}")))
