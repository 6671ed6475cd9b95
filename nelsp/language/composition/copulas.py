"""Clauses with "be" that say more than a predicate does: of what there is, or what a thing is."""

from dataclasses import replace

from nelsp.language.composition import qualifiers
from nelsp.language.composition.auxiliaries import NOT, Auxiliaries, auxiliaries
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.predicates import SILENT, predicate, roles
from nelsp.language.composition.tree import Node
from nelsp.language.composition.walk import Place, Walk
from nelsp.language.meanings import Edges


def existence(
    walk: Walk,
    node: Node,
    subject: Node,
    place: Place,
    small: Auxiliaries,
    without: list[Node],
    extra: Edges,
) -> Edges:
    """In "There is a mill in Kell", the phrases of the clause describe the mill."""
    rest = [
        c
        for c in node.children
        if c.relation not in SILENT and c not in (*without, *small.nodes, subject)
    ]
    is_past = small.tense == "past"
    if walk.lemma(node.word, node.tag) != "be":
        said = predicate(
            walk, node, place._replace(past=is_past), small, [*without, subject], extra
        )
        return (
            ("arg1", walk.nominal(subject, place._replace(role="subject", past=is_past))),
            *said,
        )
    is_denied = small.is_denied or subject.phrase("det") == "no"
    inner = place.restricting() if small.operators or is_denied else place
    at = inner._replace(role="object", past=is_past, denied=small.is_denied)
    thing = walk.nominal(subject, at)
    if ("det", "no") in thing and not small.operators:
        thing, small = (
            tuple(e for e in thing if e != ("det", "no")),
            small._replace(operators=(NOT,)),
        )
    further = roles(walk, rest, inner) + extra
    if is_past or any(label not in ("in", "aside") for label, _ in further):
        further = (
            (
                (
                    "arg1_of",
                    (("type", "exist"), *further, *((("tense", "past"),) if is_past else ())),
                ),
            )
            if any(label != "aside" for label, _ in further)
            else further
        )
    if len(thing) == 1 and thing[0][0] in ("name", "pronoun") and further:
        return small._replace(tense="").applied(
            (("type", "be"), ("arg1", thing), ("arg2", further))
        )
    said = small._replace(operators=tuple(o for o in small.operators if o == NOT)).applied(
        (("type", "exist"), ("arg1", thing + further))
    )
    modals = tuple(("manner", o) for o in small.operators if o != NOT)
    return qualifiers.in_context(modals, said) if modals else said


def explanation(walk: Walk, node: Node, subject: Node, place: Place, without: list[Node]) -> Edges:
    """ "The reason is that it rained": the tree has one head for both clauses."""
    be = node.first("cop")
    marks = (mark.start for mark in node.all("mark") if be and mark.start > be.start)
    start = min(marks, default=be.end if be else 0)  # "is not that it rained"
    outer = [child for child in node.children if child.start < start]
    inner = replace(node, children=[child for child in node.children if child not in outer])
    if subject not in outer or not inner.is_clause:
        raise walk.unclear(node)
    small = auxiliaries(walk, replace(node, tag="NN", children=outer))
    said = walk.clause(inner, place.restricting(), given=not inner.subject, without=without)
    rest = [
        c for c in outer if c.relation not in SILENT and c not in (subject, *small.nodes, *without)
    ]
    rest = [child for child in rest if child.word not in walk.classes["connectives"]]
    if (
        place.asserted
        and not (small.operators or rest or walk.asks)
        and is_reason(subject, walk.classes)
    ):
        walk.tried(inner, lambda clause: walk.hoist(clause, without) if clause.subject else ())
    passed = (edge for child in rest for edge in walk.passed_over(child, place))
    complement = small.applied((("type", "be"), ("arg2", (("content", said), *passed))))
    return (("arg1", walk.nominal(subject, place._replace(role="subject"))), *complement)


def is_reason(noun: Node, classes: WordClasses) -> bool:
    """Whether what it is said to be is so. Not so with "the stated reason" or "Bo's point"."""
    is_plain = all(
        child.word in classes["plain_ranks"]
        or child.phrase("case") in ("for", "of", "between", "with")
        for child in noun.children
    )
    return is_plain and noun.word in classes["reasons"]


def listing(
    walk: Walk, node: Node, subject: Node, place: Place, small: Auxiliaries, without: list[Node]
) -> Edges:
    """ "Its members are A and B", or "include" them, says that each of these is a member."""
    if not (subject.tag == "NNS" and subject.kind is Kind.WORD) or small.operators or walk.asks:
        return ()
    if subject.first("conj") or walk.lemma(subject.word, "NNS") in walk.classes["sorts"]:
        return ()
    own = [
        c for c in node.children if c.relation in SILENT or c in (subject, *small.nodes, *without)
    ]
    rest = [child for child in node.children if child not in own]
    if (
        node.word in ("include", "included")
        and not small.is_passive
        and [c.relation for c in rest] == ["obj"]
    ):
        listed, skipped = rest[0], []
    elif (
        node.first("cop")
        and node.first("conj")
        and node.kind is Kind.NAME
        and not node.first("case")
    ):
        listed, skipped = node, own
    else:
        return ()
    if listed.kind is not Kind.NAME:
        return ()
    at = place.inner()._replace(past=small.tense == "past")
    counts = subject.all("det", "nummod") + [
        c for c in subject.all("amod") if c.word in walk.classes["vague"]
    ]
    kind = walk.nominal(subject, at._replace(role="predicate"), counts)
    names = walk.nominal(listed, at._replace(role="subject"), skipped)
    return small.applied(
        (("arg1", names), ("arg2", tuple(e for e in kind if e[0] != "det")), ("type", "be"))
    )
