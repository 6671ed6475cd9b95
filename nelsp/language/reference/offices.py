"""Finds the offices in a form: the titles of people, which look like names.

"The CEO of Acme" is a role that several people may fill. As a name it would make them one person.
"""

import re
from dataclasses import replace

from nelsp.language.reference.sorts import PERSON, noun_sort
from nelsp.logic.forms import Edge, Form, Target
from nelsp.logic.formulas import Constant, Symbol, Variable
from nelsp.logic.vocabulary import concept_name

_OFFICE = re.compile(
    r"""(?P<office>C[A-Z]O|S?VP|(?:[A-Z][a-z]+[ ])*?
    (?:Chair(?:man|woman)?|Chief|Dean|Director|Head|Lead|Manager|Officer|Secretary|Treasurer
    |Governor|Mayor|Minister|President|Administrator|Commissioner|Superintendent|Ambassador
    |Chancellor|Commander|Editor|Speaker))
    (?:[ ]of[ ](?:the[ ])?(?P<body>.+))?""",
    re.VERBOSE,
)
_DEPUTY_WORDS = frozenset(
    map(Symbol, ("acting", "assistant", "associate", "honorary", "interim", "shadow", "trainee"))
)
_OF_LANGUAGES = ("teacher", "tutor", "instructor", "speaker", "learner", "interpreter")
_LANGUAGES = frozenset(
    """english french german spanish italian latin greek russian chinese japanese korean arabic
    portuguese hebrew dutch polish swedish turkish welsh""".split()  # noqa: SIM905
)


def with_offices(form: Form, title: str | None) -> Form:
    """The `title` of an article stays a name."""
    held = _office_holders(form)

    def change(target: Target) -> Target:
        if not isinstance(target, Form):
            return target
        edges = (replace(e, target=change(_as_owned(e, target))) for e in target.edges)
        node = _with_subject(_as_deputy(_as_one_person(replace(target, edges=tuple(edges)))))
        indices = tuple(i for i in node.indices if not held.issuperset(i.variables))
        return _as_role(replace(node, indices=indices), title)

    changed = change(form)
    assert isinstance(changed, Form)
    return changed


def _as_owned(edge: Edge, parent: Form) -> Target:
    """Makes the name "Acme's CEO" into "the CEO of Acme"."""
    if not isinstance(edge.target, Constant) or edge.label not in ("arg1", "arg2"):
        return edge.target
    body, _, office = edge.target.name.replace("’", "'").partition("'s ")
    if not _OFFICE.fullmatch(office):
        return edge.target
    edges = Edge("name", Constant(f"{office} of {body}")), Edge("det", Symbol("the"))
    return Form(Variable(f"{parent.variable.name}_{edge.label}"), edges)


def _as_role(node: Form, title: str | None) -> Form:
    name = node.target("name")
    if not isinstance(name, Constant) or name.name == title or node.has("type"):
        return node
    match = _OFFICE.fullmatch(name.name)
    if not match or node.concept("det") != "the":
        return node
    # "The Beachy Head" is a place, though "the Head of Sales" is a person.
    if match["office"].endswith((" Head", " Chair", " Lead")) and not match["body"]:
        return node
    owners = [Edge("of", Constant(match["body"]))] if match["body"] else []
    noun = Edge("type", Symbol(concept_name(match["office"])))
    return replace(node, edges=(noun, *owners, *node.without("name").edges))


def _as_deputy(node: Form) -> Form:
    """The assistant manager is not the manager."""
    if not noun_sort(node.concept() or "") & PERSON:
        return node
    edges = (
        replace(e, label="privative")
        if e.label in ("modifier", "quality") and e.target in _DEPUTY_WORDS and not e.negated
        else e
        for e in node.edges
    )
    return replace(node, edges=tuple(edges))


def is_subject_taught(adjective: str, noun: str) -> bool:
    """A French teacher need not be French."""
    return noun in _OF_LANGUAGES and adjective in _LANGUAGES


def _with_subject(node: Form) -> Form:
    def is_subject(edge: Edge) -> bool:
        word = edge.target.name if isinstance(edge.target, Symbol) else ""
        return edge.label == "quality" and is_subject_taught(word, node.concept() or "")

    edges = (replace(e, label="modifier") if is_subject(e) else e for e in node.edges)
    return replace(node, edges=tuple(edges))


def _office_holders(form: Form) -> set[Target]:
    return {node.variable for node in form.nodes() if _as_one_person(node) is not node}


def _as_one_person(node: Form) -> Form:
    """In "singer and actress Ann Lee" both nouns are said of Ann Lee."""
    members = node.targets("member")
    if len(members) < 2 or not isinstance(last := members[-1], Form):
        return node
    titles = [m.name for m in members if isinstance(m, Constant) and _is_title(m.name)]
    is_titled = (
        last.has("name") and not last.has("det") and noun_sort(last.concept() or "") in PERSON
    )
    if not is_titled or len(titles) < len(members) - 1:
        return node
    nouns = (Edge("type", Symbol(concept_name(title))) for title in titles)
    return Form(node.variable, (*nouns, *last.edges))


def _is_title(name: str) -> bool:
    return name[1:].islower() and noun_sort(concept_name(name)) in PERSON
