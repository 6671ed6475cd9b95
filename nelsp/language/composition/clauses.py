"""Clauses: a subject with its predicates, the clauses joined to them, and what qualifies them."""

from collections.abc import Collection
from dataclasses import replace

from nelsp.errors import NotUnderstood
from nelsp.language.composition import copulas, exceptions, qualifiers
from nelsp.language.composition.auxiliaries import NOT, Auxiliaries, auxiliaries, inherited
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.coordination import conjunction
from nelsp.language.composition.fragments import BREAKS, is_finite, is_ungoverned
from nelsp.language.composition.generality import (
    is_collective,
    is_defined_class,
    is_dichotomy,
    is_general,
)
from nelsp.language.composition.implications import implied
from nelsp.language.composition.predicates import predicate
from nelsp.language.composition.subordinates import concessions, is_concession, is_remark
from nelsp.language.composition.titles import name_first
from nelsp.language.composition.tree import Node
from nelsp.language.composition.walk import MAX_CORE_DOUBT, MAX_DOUBT, Detail, Place, Walk
from nelsp.language.meanings import Edges

_QUANTIFIERS = ("every", "generic", "no")


def clause(
    walk: Walk, node: Node, place: Place, given: bool, without: Collection[Node], extra: Edges
) -> Edges:
    if any(
        child.relation == "orphan" for part in (node, *node.all("conj")) for child in part.children
    ):
        raise walk.unclear(node, "a verb is left out in {}")
    node = _with_reported_conjuncts(walk, node, without)
    joined = [c for c in node.all("conj") if c not in without and (c.is_clause or node.is_verb)]
    is_past = auxiliaries(walk, node).tense == "past"
    # It is safe to let a condition cover too much, so it covers all that is joined.
    covered = [
        node,
        *(c for c in joined if not c.subject or walk.token_before(c) not in (",", ";")),
    ]
    found = [q for part in covered for q in qualifiers.qualifiers(walk, part, is_past=is_past)]
    found = [qualifier for qualifier in found if qualifier.node not in without]
    starts = {qualifier.node.extent()[0] for qualifier in found}
    focus = (c for c in node.all("advmod") if c.word in ("only", "even") and c.end in starts)
    without = [*without, *focus, *(qualifier.node for qualifier in found)]
    inner = place
    if found:
        is_rule = (
            len(found) == 1 and found[0].rule in ("if", "unless") and walk.detail is Detail.FULL
        )
        inner = place.restricting()._replace(upward=place.upward and is_rule)
        # "A worker gets a bonus if she signs" is about any worker.
        is_bound = found[0].node.start > node.start and qualifiers.bound_words(node, found[0].node)
        inner = inner._replace(general=is_rule and bool(is_bound))
    word = conjunction(joined)
    if word == "or":
        inner = inner._replace(asserted=False)

    others = [c for c in joined if c.subject or c.first("expl")]
    others += [c for c in node.all("parataxis") if c not in without and c.is_clause and c.subject]
    shared = [c for c in joined if c not in others]
    if given and others:
        raise walk.unclear(others[0])
    parts = [_predications(walk, node, shared, inner, given, [*without, *joined, *others], extra)]
    for other in others:

        def read(other: Node) -> Edges:
            said = walk.clause(other, inner, without=without)
            return (("and", said + ((("not", "yes"),) if other.phrase("cc") == "nor" else ())),)

        is_quoted = walk.is_quoted(other) and not walk.is_quoted(node)
        if word == "or":
            edges = read(other)
        elif is_quoted:
            edges = walk.passed_over(other, inner)
        elif _is_independent(walk, other):
            edges = walk.attempted(other, inner, read)
        else:
            edges = walk.optional(other, inner, read)
        parts = _added(parts, edges)
    body = _joined("or" if word == "or" else "and", parts)
    return qualifiers.qualified(walk, found, body, place, node) if found else body


def _is_independent(walk: Walk, clause: Node) -> bool:
    """It holds whichever of the clauses before it it is joined to."""
    is_joined = walk.token_before(clause) == ":" or clause.phrase("cc") in ("and", "but")
    is_apart = (is_joined and clause.doubt < MAX_CORE_DOUBT) or (
        walk.token_before(clause) in BREAKS
        and is_finite(clause)
        and not any(word in BREAKS for word in walk.sentence.lower[slice(*clause.extent())])
    )
    return is_apart and not clause.first("mark") and is_ungoverned(walk, clause)


def _added(parts: list[Edges], edges: Edges) -> list[Edges]:
    """A further conjunct, or the mark that one was passed over."""
    label, target = edges[0]
    if label == "and" and isinstance(target, tuple):
        return [*parts, target]
    if label == "aside":
        return [parts[0] + edges, *parts[1:]]
    return [*parts, (("type", "exist"), ("arg2", edges))]


def _joined(word: str, parts: list[Edges]) -> Edges:
    return parts[0] if len(parts) == 1 else tuple((word, part) for part in parts)


def _with_reported_conjuncts(walk: Walk, node: Node, without: Collection[Node]) -> Node:
    """In "She claimed that A and B", B is part of the claim, wherever the parser has put it."""
    report = node.first("ccomp")
    if report is None or report.start < node.start:
        return node
    moved = [
        other
        for other in node.all("conj", "parataxis")
        if other.start > report.start and other not in without
        if other.subject or (other.tag in ("VBZ", "VBP") and node.tag == "VBD")
        if other.first("mark") or (other.phrase("cc") != "but" and other.word != node.word)
    ]
    if not moved:
        return node
    longer = replace(report, children=[*report.children, *moved])
    children = [
        longer if child is report else child for child in node.children if child not in moved
    ]
    return replace(node, children=children)


def _predications(
    walk: Walk,
    node: Node,
    shared: list[Node],
    place: Place,
    given: bool,
    without: list[Node],
    extra: Edges,
) -> Edges:
    """One subject, with all that is said of it."""
    small = auxiliaries(walk, node)
    subject = None if given else _subject(walk, node)
    if subject and node.first("expl") and node.phrase("expl") == "there" and not shared:
        return copulas.existence(walk, node, subject, place, small, without, extra)
    if subject and subject.relation.endswith(":outer"):
        return copulas.explanation(walk, node, subject, place, without)
    if (
        subject
        and not (shared or extra)
        and (swapped := copulas.listing(walk, node, subject, place, small, without))
    ):
        return swapped
    participles = [
        c for c in node.all("advcl") if c not in without and _is_participial(walk, node, c)
    ]
    without = [*without, *participles, *filter(None, [subject, subject and node.subject])]
    is_past = small.tense == "past" or (place.past and given and node.tag not in ("VBZ", "VBP"))
    own = place.inner()._replace(past=is_past, subject=subject)
    edges: Edges = ()
    sole: Edges = ()
    is_supposed = False
    if subject:
        is_apart = bool(shared or participles)
        at = own._replace(
            role="subject",
            denied=small.operators[:1] == (NOT,) and not is_apart,
            general=subject not in walk.antecedents
            and (
                (not walk.asked and is_defined_class(walk.sentence, subject, is_past=is_past))
                or (not is_past and (place.general or is_general(walk, node, subject, small)))
            ),
            collective=is_collective(walk, node, subject),
        )
        # "A fire could start" does not say that there is a fire.
        is_supposed = small.is_modal and _is_indefinite(subject) and not walk.asks
        is_supposed &= subject not in walk.antecedents
        is_supposed &= not (at.general and walk.detail is Detail.FULL)
        if is_supposed:
            at = at._replace(upward=False, asserted=False)
        is_sole = not is_past and place.asserted and exceptions.is_sole(walk, subject)
        if is_sole and walk.detail is not Detail.FULL:
            at = at._replace(general=False)
        elif is_sole:
            sole = walk.nominal(subject, at.restricting()._replace(role="predicate"))
            own = own.restricting()
        meaning = sole or walk.nominal(walk.needed(subject), at)
        # A form has no generic in the past.
        if ("det", "generic") in meaning and (is_past or is_dichotomy(walk.sentence, node)):
            meaning = tuple(("det", "every") if e == ("det", "generic") else e for e in meaning)
        edges = (("arg1", meaning),)
        if any(label == "det" and word in _QUANTIFIERS for label, word in meaning):
            own = own._replace(asserted=False, upward=own.upward and ("det", "no") not in meaning)
        is_known = subject.kind is Kind.NAME or subject.tag == "PRP" or not own.asserted
        own = own._replace(countable=is_known and not is_past and walk.detail is Detail.FULL)
        own = own._replace(countable=own.countable and place.asserted)
    word = conjunction(shared)
    if word == "or" and not small.is_denied:
        own = own._replace(asserted=False)
    remarks: list[Node] = []
    if small.operators and own.asserted and own.upward and not walk.asks:
        if small.operators == (NOT,):
            remarks = [c for c in node.children if c not in without and is_remark(walk, c, is_past)]
        without = [*without, *remarks, *concessions(walk, node)]
    elif small.operators and own.upward and not walk.asks:
        conceded = [clause for clause in node.all("advcl") if is_concession(clause)]
        without = [*without, *conceded]
        edges += tuple(mark for clause in conceded for mark in walk.left_out(clause, own))
    parts = [predicate(walk, _with_later_object(walk, node, shared), own, small, without, extra)]
    for other in shared:
        its = _shared_auxiliaries(walk, other, node, small)

        def read(other: Node, its: Auxiliaries = its) -> Edges:
            if not other.is_clause or other.phrase("cc") in ("rather than", "instead of"):
                raise walk.unclear(other)
            later = shared[shared.index(other) + 1 :]
            verb = _with_shared_object(other, node)
            verb = _with_later_agent(verb, later) if its.is_passive else verb
            more = [c for c in verb.all("conj") if c.is_clause]
            said = predicate(walk, verb, own, its, [*without, *more], extra)
            return (("and", said + tuple(e for c in more for e in walk.passed_over(c, own))),)

        parts = _added(parts, walk.optional(other, own, read) if word == "and" else read(other))
    is_choice = word == "or" and not small.is_denied
    parts = [_joined("or" if is_choice else "and", parts)]
    for remark in remarks:
        parts = _added(parts, walk.passed_over(remark, own))
    for participle in participles:

        def state(participle: Node) -> Edges:
            said = walk.clause(participle, own._replace(asserted=False), given=True)
            is_lasting = participle.word in walk.classes["stative"]
            is_before = (participle.tag == "VBN" and not is_lasting) or is_past
            return (
                (
                    "and",
                    said
                    + ((("tense", "past"),) if is_before and ("tense", "past") not in said else ()),
                ),
            )

        parts = _added(parts, walk.optional(participle, own, state))
    if own.upward and not small.operators and not walk.asks:
        parts += implied(walk, node, own, small)
        for other in shared if word == "and" else ():
            its = _shared_auxiliaries(walk, other, node, small)
            if other.doubt < MAX_DOUBT and not its.operators:
                parts += implied(walk, other, own._replace(past=its.tense == "past"), its)
    if sole and subject:
        rule = exceptions.only(sole, _joined("and", parts))
        return _joined("and", [edges + _joined("and", parts), rule]) if subject.value else rule
    edges = _joined("and", exceptions.with_exceptions(edges + _joined("and", parts)))
    return qualifiers.in_context((), edges) if is_supposed else edges


def _subject(walk: Walk, node: Node) -> Node:
    subject = node.subject
    if subject and subject.word == "it" and (later := _extraposed(walk, node)):
        return later
    if subject is None and node.first("expl"):
        subject = node.first("ccomp", "xcomp", "obj")
        if subject is None and node.first("cop"):
            subject = node.first("expl")
    if subject is None:
        raise NotUnderstood("it is not a whole sentence")
    return subject if walk.asks or walk.detail is Detail.CORE else name_first(subject)


def _extraposed(walk: Walk, node: Node) -> Node | None:
    """The real subject in "It is said that it rains" and "It is hard to say"."""
    if later := node.first("csubj", "csubj:pass"):
        return later
    is_impersonal = node.first("aux:pass", "cop") or node.word in ("seems", "appears", "seemed")
    return node.first("ccomp") if is_impersonal else None


def _shared_auxiliaries(walk: Walk, other: Node, head: Node, first: Auxiliaries) -> Auxiliaries:
    own, word = auxiliaries(walk, other), other.phrase("cc")
    if word == "but":
        first = first._replace(operators=tuple(o for o in first.operators if o != NOT))
    its = inherited(own, other, first, head)
    if its.is_denied and not own.is_denied and word == "and":
        raise walk.unclear(other, "it is unclear whether {} is denied")
    if word == "nor" and not its.is_denied:
        return its._replace(operators=(NOT, *its.operators))
    return its


def _with_shared_object(verb: Node, first: Node) -> Node:
    """In "wrote and directed Jaws", the parser gives the object to the first verb alone."""
    later = [
        c for c in first.children if c.start > verb.start and c.relation.startswith(("obj", "obl"))
    ]
    is_bare = not any(c.start > verb.start and c.relation != "punct" for c in verb.children)
    return replace(verb, children=[*verb.children, *later]) if is_bare and later else verb


def _with_later_agent(verb: Node, later: list[Node]) -> Node:
    """As "written" has it in "directed, written and produced by Ann"."""
    is_bare = all(child.start < verb.start for child in verb.children)
    agents = later[-1].all("obl:agent") if later and is_bare else []
    return replace(verb, children=[*verb.children, *agents])


def _with_later_object(walk: Walk, verb: Node, others: list[Node]) -> Node:
    """Or to the last verb alone. "Sang and played the flute" shares none."""
    is_bare = verb.is_verb and all(c.start < verb.start or c in others for c in verb.children)
    if is_bare and verb.word == "born" and [other.word for other in others] == ["died"]:
        places = [n for n in others[0].all("obl") if n.mark == "LOC"]
        is_alone = places == [child for child in others[0].children if child.relation != "cc"]
        return replace(verb, children=[*verb.children, *places]) if is_alone else verb
    if not (is_bare and others and others[-1].tag == verb.tag) or others[-1].first("aux:pass"):
        return verb
    if verb.tag == "VBN" and (verb.first("aux:pass") or not verb.first("aux")):
        shared = others[-1].all("obl:agent")  # written and directed by Ann
        shared += others[-1].all("obl") if verb.word == "born" and not shared else []
    else:
        is_transitive = walk.lemma(verb.word, verb.tag) in walk.classes["transitive"]
        shared = others[-1].all("obj") if is_transitive else []
    return replace(verb, children=[*verb.children, *shared])


def _is_participial(walk: Walk, node: Node, child: Node) -> bool:
    """As in "Born in Leeds, she ...". It is true of the subject."""
    if child.subject or child.tag not in ("VBN", "VBG") or child.first("mark") or walk.asks:
        return False
    if any(
        c.tag == "WRB" or c.word in ("instead", "rather", "far") for c in child.all("advmod")
    ) or (
        child.word in walk.classes["dangling"] and walk.sentence.lower[child.end :][:1] != ("in",)
    ):
        return False
    small = auxiliaries(walk, node)
    # "The storm hit Kell, killing five people."
    is_result = child.tag == "VBG" and walk.token_before(child) == "," and node.tag == "VBD"
    is_result &= not small.operators and child.first("obj") is not None and node.subject is not None
    is_result &= not child.first("xcomp")  # In "making it a port", the whole event does so.
    is_state = child.tag == "VBN" and node.first("cop") is not None
    return child.start < node.start or is_state or is_result


def _is_indefinite(subject: Node) -> bool:
    is_noun = subject.kind is Kind.WORD and subject.tag[0] == "N" and not subject.first("nmod:poss")
    return (
        is_noun
        and subject.phrase("det") in ("", "a", "an")
        and not (subject.tag == "NN" and not subject.children)
    )
