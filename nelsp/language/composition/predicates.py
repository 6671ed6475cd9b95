"""What one verb, or one predicate after "be", says of its subject."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from nelsp.language.composition import adjuncts, nominals
from nelsp.language.composition.adjectives import (
    degree_of,
    is_connective,
    is_setting,
    predicated,
)
from nelsp.language.composition.agents import is_margin
from nelsp.language.composition.amounts import AMOUNTS, is_partly_counted
from nelsp.language.composition.auxiliaries import Auxiliaries, creates, is_unfinished
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.common_nouns import WHICH, common
from nelsp.language.composition.coordination import conjunction
from nelsp.language.composition.distances import MEASURES
from nelsp.language.composition.modifiers import modifier
from nelsp.language.composition.namings import naming
from nelsp.language.composition.prepositions import is_time, phrase_edges, preposition
from nelsp.language.composition.tree import Node
from nelsp.language.composition.walk import NEGATIONS, Place, Walk
from nelsp.language.meanings import Edges, Meaning
from nelsp.language.words.dictionary import lemmas
from nelsp.logic.vocabulary import POSSIBLE, concept_name

MAX_ROLES = 5
"""Besides the subject. Further ones are passed over."""
SILENT = ("punct", "cc", "cc:preconj", "mark", "expl", "discourse", "goeswith", "fixed")
_COMPLEMENTS = ("obj", "iobj", "xcomp", "ccomp")
_OF_THE_CLAUSE = ("obl", "advcl", "parataxis", "dep", "vocative", "dislocated")
_OF_A_NOUN = ("in", "at", "on", "near", "of", "for")
_AUXILIARIES = ("do", "does", "did", "has", "have", "had")
_BE: Edges = (("type", "be"),)


def predicate(
    walk: Walk,
    node: Node,
    place: Place,
    small: Auxiliaries,
    without: Collection[Node],
    extra: Edges,
) -> Edges:
    """`without` holds the subject, and whatever else the clause reads itself."""
    place = place._replace(
        past=small.tense == "past"
        or (place.past and not node.all("aux", "cop") and node.tag not in ("VBZ", "VBP"))
    )
    is_free = small.operators in (("can",), ("may",)) and place.upward and not walk.asks
    if small.operators:
        place = place.restricting()._replace(denied=small.is_denied, subject=place.subject)
    place = place._replace(free=is_free and node.is_verb)
    rest = [
        c for c in node.children if c.relation not in SILENT and c not in (*without, *small.nodes)
    ]
    if node.is_verb and walk.lemma(node.word, node.tag) == "be":
        edges = _bare_copula(walk, node, place, rest, extra)
    elif node.is_verb:
        edges = _verb(walk, node, place, small.is_passive, rest, extra)
    else:
        edges = (*_copular(walk, node, place, rest, extra), *_BE)
    return small.applied(edges)


def _verb(
    walk: Walk, node: Node, place: Place, is_passive: bool, rest: list[Node], extra: Edges
) -> Edges:
    if is_passive and not extra and node.word in walk.classes["namings"]:
        is_plural = place.subject is not None and place.subject.is_plural
        if title := naming(
            walk, replace(node, children=rest), place, modifier, is_plural=is_plural
        ):
            return (("arg2", title), *_BE)
    if node.phrase("mark") == "as" and node.word in _AUXILIARIES and not rest:
        raise walk.unclear(node, "a verb is left out in {}")  # "It grew, as did Kell."
    verb = "have" if node.word in ("has", "had", "'ve") else walk.concept(node)
    if verb == "have" and node.first("xcomp") and "yet" in walk.sentence.lower[node.end :][:1]:
        verb = "have_yet"  # "Has yet to pay" is no obligation.
    if node.word == "used" and node.first("xcomp") and not (is_passive or node.first("obj")):
        verb = "used_to"
    if noun := light_object(node, verb, walk.classes):
        verb = walk.classes["light_verbs"][f"{verb} {noun.word}"]
        rest = [*(child for child in rest if child is not noun), *noun.children]
    if verb in walk.classes["denying"]:
        place = place.restricting()
    denial = next(
        (c for c in rest if c.relation == "obj" and c.phrase("det") in ("no", "neither")), None
    )
    others = place.restricting() if denial else place
    edges = _with_stranded(walk, node, others, rest) + extra
    is_countable = place.countable and len(rest) == 1 and not is_partly_counted(rest[0])
    own = place._replace(countable=is_countable)
    complement = partial(adjuncts.complement, walk, place=own, is_passive=is_passive)
    for child in (child for child in rest if child.relation in _COMPLEMENTS):
        # Without its complement a verb may say something else: "failed to win".
        edges += walk.attempted(child, place.restricting(), complement)
    edges += roles(walk, [c for c in rest if c.relation not in _COMPLEMENTS], others, len(edges))
    if is_passive and any(map(is_margin, rest)):
        edges = tuple(
            ("extent" if label == "by" and _is_size(t) else label, t) for label, t in edges
        )
    if is_unfinished(node, walk.classes):
        edges = tuple(map(_unmade, edges)) if creates(verb) else edges
        verb = f"{verb}_in_progress"
    return (("type", verb), *edges, *((("voice", "passive"),) if is_passive else ()))


def _is_size(meaning: Meaning) -> bool:
    return isinstance(meaning, tuple) and {*dict(meaning)} <= {"value", "compare", "det"}


def _unmade(role: tuple[str, Meaning]) -> tuple[str, Meaning]:
    """A house that was being built need never have been a house."""
    label, thing = role
    if label != "arg2" or not isinstance(thing, tuple) or {"det", "privative"} & {*dict(thing)}:
        return role
    return (label, (*thing, ("privative", POSSIBLE))) if "type" in dict(thing) else role


def light_object(verb: Node, lemma: str, classes: WordClasses) -> Node | None:
    """The noun of "take place" or "give birth", which is part of the verb."""
    noun = verb.first("obj")
    is_part = noun and noun.start == verb.end and f"{lemma} {noun.word}" in classes["light_verbs"]
    return noun if is_part else None


def _with_stranded(walk: Walk, verb: Node, place: Place, rest: list[Node]) -> Edges:
    """In "which it is made of" the last word goes with the first. Takes both out of `rest`."""
    stranded = next(
        (
            c
            for c in rest
            if c.tag in ("IN", "TO") and not c.children and c.relation != "compound:prt"
        ),
        None,
    )
    fronted = (c for c in rest if c.start < verb.start and not c.first("case"))
    moved = next((c for c in fronted if not walk.gaps.isdisjoint(c.below())), None)
    if not (stranded and moved):
        return ()
    rest[:] = [child for child in rest if child not in (stranded, moved)]
    return phrase_edges(walk, moved, place._replace(role="oblique"), case=stranded.word)


def roles(walk: Walk, dependents: list[Node], place: Place, taken: int = 0) -> Edges:
    edges: Edges = ()
    for child in dependents:
        if taken + sum(label != "aside" for label, _ in edges) >= MAX_ROLES:
            edges += walk.passed_over(child, place)
        else:
            edges += walk.optional(child, place, lambda c: adjuncts.adjunct(walk, c, place))
    return edges


def _bare_copula(walk: Walk, node: Node, place: Place, rest: list[Node], extra: Edges) -> Edges:
    """Where the parser has "be" itself as the head: "The aim is to win", "Where is it?"."""
    if not rest and not extra:
        raise walk.unclear(node)
    said = next((c for c in rest if c.relation in _COMPLEMENTS), None)
    if said is None:
        found = roles(walk, rest, place) + extra
        if all(label == "aside" for label, _ in found):
            raise walk.unclear(node)
        return (("arg2", found), *_BE)
    found = walk.nominal(said, place._replace(role="predicate"))
    return (("arg2", found), *roles(walk, [c for c in rest if c is not said], place), *extra, *_BE)


def _copular(walk: Walk, node: Node, place: Place, rest: list[Node], extra: Edges) -> Edges:
    joined = [child for child in rest if child.relation == "conj"]
    if node.first("case"):
        # "Is between Kell and Tolm" has one preposition for both.
        joined = [
            c
            for c in joined
            if c.kind not in (node.kind, Kind.NAME) or c.first("case") or c.tag[0] != "N"
        ]
        for name in node.all("conj") if node.kind is Kind.WORD else ():
            if (
                name.kind is Kind.NAME
                and name.phrase("case") == ""
                and any(n.phrase("case") == node.phrase("case") for n in name.all("nmod"))
            ):
                raise walk.unclear(name, "a verb is left out in {}")
    rest = [c for c in rest if not nominals.is_degree_of_preposition(c, node, walk.classes)]
    be = node.first("cop")
    is_noun = node.tag[0] not in "JR" or node.first("det", "nmod:poss") is not None

    def is_outer(child: Node) -> bool:
        if (
            child.relation == "advmod"
            and child.word in ("most", "least")
            and child.end == node.start
        ):
            return False
        if child.relation == "advmod":
            is_light = is_connective(walk, child, node) or child.word in walk.classes["wh_roles"]
            is_early = (
                be is not None
                and child.start < be.start
                and not (child is walk.asked and child.word == "how")
            )
            return (
                (is_light and child.word != "how")
                or is_early
                or (is_noun and node.kind not in AMOUNTS)
            )
        is_measure = (
            child.relation in MEASURES and be is not None and be.start < child.start < node.start
        )
        is_place = child.phrase("case") in _OF_A_NOUN and not is_time(walk, child)
        if is_place and is_noun and child.start > node.start and not node.first("case"):
            return False  # "Kell is a town in Tolm" places the town.
        if is_place and not is_noun and is_setting(child, node):
            return False  # "In Tolm, it is legal" does not make it legal.
        if is_measure or not child.relation.startswith(_OF_THE_CLAUSE):
            return False
        return (
            is_noun
            or child.start < node.start
            or (child.relation != "obl" and child.phrase("mark") != "to")
        )

    if is_noun and node.kind is Kind.WORD and not walk.asks:  # Who is only a clerk is a clerk.
        rest = [c for c in rest if c.relation != "advmod" or c.word not in ("only", "merely")]
    outer = [child for child in rest if is_outer(child)]
    further = roles(walk, outer, place) + extra
    is_nouns = (
        is_noun
        and not node.first("case")
        and all(n.tag[0] in "NC" and not n.first("case") for n in joined)
    )
    skipped = [child for child in node.children if child not in rest or child in outer]
    if is_nouns:
        return _said(_property(walk, node, place, skipped)) + further
    if any(other.kind is Kind.NAME and not other.first("case") for other in joined) and not is_noun:
        raise walk.unclear(node, "{} may be names or properties")
    parts = [_property(walk, node, place, [*skipped, *joined])]
    word = conjunction(joined)
    for other in joined:
        denial = [c for c in other.all("advmod") if c.word in NEGATIONS]

        def read(other: Node, denial: list[Node] = denial) -> Edges:
            said = _property(walk, other, place.restricting() if denial else place, denial)
            return (("member", said + ((("not", "yes"),) if denial else ())),)

        found = walk.optional(other, place, read) if word == "and" else read(other)
        if found[0][0] == "member" and isinstance(found[0][1], tuple):
            parts.append(found[0][1])
        else:
            parts[0] += found
    if len(parts) == 1:
        return _said(parts[0]) + further
    mark = (("det", "no"),) if word == "nor" else ()
    label = "same" if word == "and" else "member"
    return _said((*((label, part) for part in parts), *mark)) + further


def _said(complement: Edges) -> Edges:
    """An aside is moved to the clause, so that a name or a number stays a leaf."""
    asides = tuple(edge for edge in complement if edge[0] == "aside")
    return (("arg2", tuple(edge for edge in complement if edge[0] != "aside")), *asides)


def is_people(node: Node, subject: Node | None) -> bool:
    """As "Danes" is in "Those born in Denmark are Danes", where it names a kind."""
    is_bare = not any(
        child.start > node.start or child.relation == "det" for child in node.children
    )
    is_plural = node.kind is Kind.NAME and node.tag == "NNPS" and " " not in node.word
    return is_bare and is_plural and subject is not None and subject.tag == "NNS"


def _property(walk: Walk, node: Node, place: Place, without: list[Node]) -> Edges:
    if node is walk.asked and node.word in walk.classes["wh_roles"]:
        case = preposition(walk, node)  # "Where is it from?"
        return ((concept_name(case) if case else walk.classes["wh_roles"][node.word], WHICH),)
    if node.first("case") and (preposition(walk, node) or node.kind not in AMOUNTS):
        return phrase_edges(walk, node, place.inner(), tuple(without))
    if node.is_verb:
        return (("arg1_of", walk.clause(node, place.inner(), given=True, without=without)),)
    is_ranked = node.tag[0] == "J" and degree_of(walk, node) is not None
    is_adjective = node.tag[0] in "JR" and node.kind is Kind.WORD
    is_pronoun = node.word in walk.classes["parts"]
    if is_adjective and not (node.first("det", "nmod:poss") or is_ranked or is_pronoun):
        return predicated(walk, node, place, without)
    subject = place.subject
    is_known = subject is not None and (subject.kind is Kind.NAME or subject.tag == "PRP")
    is_known &= subject is not None and not nominals.is_common(subject, subject.children)
    own = place._replace(role="predicate", countable=False)
    if is_people(node, subject):
        return (("type", walk.lemma(node.word, "NNS")),)
    if node.kind is Kind.NAME and is_known and not walk.asks:
        # "Ann is Treasurer" gives a role. Two names are not made one by "is" alone.
        others = [other for other in node.all("conj") if other not in without]
        is_list = conjunction(others) == "and" and all(o.kind is Kind.WORD for o in others)
        is_name = node.mark in ("PER", "LOC") or not any(map(lemmas, node.word.split()))
        if (is_name and not node.first("det")) or not is_list:
            raise walk.unclear(node, "it is unclear whether {} is a name or a role")
        rest = [c for c in node.children if c.relation not in nominals.SILENT]
        role = common(walk, node, own, [c for c in rest if c not in (*without, *others)])
        roles = (role, *(walk.nominal(other, own) for other in others))
        return tuple(("same", each) for each in roles) if others else role
    said = walk.nominal(node, own, without)
    is_value = node.kind in (*AMOUNTS, Kind.TIME) and said[0][0] in ("value", "compare", "name")
    if is_value and is_known:
        said = (("time" if node.kind is Kind.TIME else "amount", said),)
    return said
