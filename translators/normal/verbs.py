"""What a verb does to the words around it."""

from nelsp.logic.forms import Edge, Form, Target
from nelsp.logic.formulas import Symbol
from nelsp.logic.vocabulary import POSSIBLE
from nelsp.translators.normal.rewriting import Context, with_target

_INTENSIONAL = dict.fromkeys(
    """want need require seek desire crave await lack imagine envisage plan propose promise
    prevent avoid avert""".split(),  # noqa: SIM905
    "arg2",
)
_INTENSIONAL |= dict.fromkeys(("look", "search", "hope", "wish", "wait", "ask", "call"), "for")
_INTENSIONAL |= {"dream": "of", "apply": "for", "campaign": "for"}
"""For each verb, the role whose thing need not exist."""
_AIMS = ("plan", "proposal", "application", "request", "demand", "need", "search", "hope", "call")
"""Nor need the thing that one of these nouns is for."""
_UNREAL = Edge("privative", Symbol(POSSIBLE))


def with_particle_on_verb(node: Form, _: Context) -> Form:
    """Who gives up a plan does not give it."""
    verb, particle = node.concept(), node.concept("particle")
    if not (verb and particle) or len(node.targets("particle")) > 1:
        return node
    return node.without("type", "particle").adding(Edge("type", Symbol(f"{verb}_{particle}")))


def with_unreal_object(node: Form, context: Context) -> Form:
    """Who wants a house wants a possible house, and there need be no house that she wants."""
    word, is_event = node.concept() or "", node.variable in context.events
    role = _INTENSIONAL.get(word) if is_event else "for" * (word in _AIMS)
    role = "arg1" if role == "arg2" and node.has("voice") else role
    thing = node.target(role) if role else None
    return with_target(node, thing, _unreal(thing, context)) if thing else node


def _unreal(thing: Target, context: Context) -> Target:
    if not isinstance(thing, Form):
        return thing
    if thing.has("member"):
        return thing.map_targets(lambda member: _unreal(member, context))
    is_open = thing.has("type") and not thing.has("det", "entity", "same")
    is_open &= _UNREAL not in thing.edges
    return thing.adding(_UNREAL) if is_open and thing.variable not in context.indices else thing
