"""Keeps what is only drawn, told of or imitated from being a real thing of its kind."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from nelsp.files import read_text
from nelsp.language.words.relatives import NOUN, implied_by, kind_of
from nelsp.language.words.senses import categories
from nelsp.logic.forms import Edge, Form, Target
from nelsp.logic.formulas import Symbol, Variable
from nelsp.logic.vocabulary import POSSIBLE

_DEPICTING = frozenset(("draw", "paint", "sketch", "sculpt", "carve", "depict", "portray"))
_PICTURES = frozenset(
    """picture drawing painting sketch statue sculpture carving figurine effigy image cartoon
    illustration mural tattoo model""".split()  # noqa: SIM905
)
_STORIES = frozenset(
    """story tale novel novella fable legend myth poem ballad song opera musical play drama comedy
    film movie cartoon comic book series show episode game dream joke""".split()  # noqa: SIM905
)
_LEARNERS = frozenset(("student", "trainee", "apprentice", "cadet", "candidate", "pupil"))
_MATERIALS = frozenset(
    """stone marble granite bronze wooden plastic rubber paper cardboard clay porcelain ceramic wax
    chocolate gingerbread tin teddy plush stuffed inflatable mechanical clockwork robot robotic
    cartoon""".split()  # noqa: SIM905
)
_DAIRY = ("milk", "butter")
_MEATLESS = ("vegan", "vegetarian", "veggie", "meatless", "meat_free", "plant_based")
_OF_ANIMALS = frozenset(
    """meat sausage bacon ham steak beef chicken fish burger cheese milk butter cream egg yogurt
    leather""".split()  # noqa: SIM905
)
_STATISTICS = ("maximum", "minimum", "average", "median")
GOALS = ("target", "goal", "aim", "quota", "limit", "capacity", "forecast", "threshold")
_SHOWING = _DEPICTING | _PICTURES
_CLAUSES = ("arg1_of", "arg2_of", "such")
_UNREAL = Edge("privative", Symbol(POSSIBLE))


def with_likenesses(form: Form) -> Form:
    form = _with_goal(form)
    if not any(map(_may_be_unreal, form.nodes())):
        return form
    indices = {v for node in form.nodes() for index in node.indices for v in index.variables}

    def changed(target: Target) -> Target:
        if not isinstance(target, Form):
            return target
        return _with_depictions(_with_imitations(target), indices).map_targets(changed)

    return _with_depictions(form, indices).map_targets(changed)


def _with_goal(clause: Form) -> Form:
    """There need not be the customers of "The target is 10,000 customers"."""
    goal, things = clause.target("arg1"), clause.target("arg2")
    if not (clause.concept() == "be" and isinstance(goal, Form) and isinstance(things, Form)):
        return clause
    if goal.concept() not in GOALS or not (things.has("amount") and things.has("type")):
        return clause
    return clause.map_targets(lambda t: things.adding(_UNREAL) if t is things else t)


def imitates(word: str, noun: str) -> bool:
    """A student nurse is no nurse yet, and neither a stone lion nor a sea lion is a lion.

    Nor is almond milk milk, or the maximum fine the fine.
    """
    if word in _exocentric().get(noun, ()):
        return True
    if word in _MEATLESS:
        return not _OF_ANIMALS.isdisjoint((noun, *implied_by(noun, NOUN)))
    if word == "model":
        return kind_of(noun) != "person" and categories(noun)[:1] == ("artifact",)
    if noun in _DAIRY:
        return "plant" in categories(word)
    if word in _STATISTICS:
        return {"person", "artifact", "place"}.isdisjoint(categories(noun)[:1])
    if word in _LEARNERS:
        return kind_of(noun) == "person"
    return word in _MATERIALS and kind_of(noun) == "animal"


@cache
def _exocentric() -> dict[str, set[str]]:
    """scripts/learn_compounds.py writes the table."""
    table = defaultdict[str, set[str]](set)
    for line in read_text(Path(__file__).with_name("exocentric.txt")).splitlines():
        noun, *words = line.split()
        table[noun].update(words)
    return table


def _words(node: Form) -> Iterator[str]:
    return (edge.target.name for edge in node.edges if isinstance(edge.target, Symbol))


def _may_be_unreal(node: Form) -> bool:
    noun = node.concept() or ""
    return node.has("about") or any(w in _SHOWING or imitates(w, noun) for w in _words(node))


def _with_imitations(node: Form) -> Form:
    def changed(edge: Edge) -> Edge:
        is_word = edge.label in ("modifier", "quality") and not edge.negated
        is_denying = isinstance(edge.target, Symbol) and imitates(
            edge.target.name, node.concept() or ""
        )
        return replace(edge, label="privative") if is_word and is_denying else edge

    return replace(node, edges=tuple(map(changed, node.edges)))


def _with_depictions(node: Form, indices: set[Variable]) -> Form:
    """There need be no lion that Ann drew, and no boy who does what a novel says."""
    word = node.concept()
    if word in _DEPICTING:
        role = "arg1" if node.has("voice") else "arg2"
    else:
        role = "of" if word in _PICTURES else "about"
    if not node.has(role):
        return node

    def changed(edge: Edge) -> Edge:
        thing = edge.target
        if edge.label != role or not isinstance(thing, Form):
            return edge
        if thing.variable in indices and not thing.has("member"):
            return edge
        return replace(edge, target=_depicted(thing, in_story=word in _STORIES))

    return replace(node, edges=tuple(map(changed, node.edges)))


def _depicted(thing: Form, *, in_story: bool) -> Form:
    if thing.has("member"):
        return thing.map_targets(
            lambda t: _depicted(t, in_story=in_story) if isinstance(t, Form) else t
        )
    if thing.has("det", "entity", "same", "set"):
        return thing
    is_creature = kind_of(thing.concept() or "") in ("person", "animal", "group")
    if not (is_creature or in_story):
        return thing
    edges = tuple(_as_content(edge, thing) for edge in thing.edges)
    return replace(thing, edges=(*edges, *[_UNREAL] * is_creature))


def _as_content(edge: Edge, thing: Form) -> Edge:
    """What the thing does is only told."""
    if edge.label not in _CLAUSES or not isinstance(clause := edge.target, Form):
        return edge
    gap = [Edge(edge.label.removesuffix("_of"), thing.variable)] * (edge.label != "such")
    return Edge("content", clause.adding(*gap), edge.negated)
